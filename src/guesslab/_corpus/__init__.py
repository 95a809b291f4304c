"""From a source to a vocabulary: downloading, decoding and cleaning."""

LANGUAGE_TAG = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"
