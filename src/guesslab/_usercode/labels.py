"""Users' names as they may stand in a file's name, a command or a regular expression."""

import hashlib
import re
import unicodedata


def label_of(name: str) -> str:
    """It depends on this name alone, so a late entry changes no other's, and different names get different labels."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,69}", name):
        return name
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join([*re.findall(r"[a-z0-9]+", plain[:40]), hashlib.sha256(name.encode()).hexdigest()[:8]])
