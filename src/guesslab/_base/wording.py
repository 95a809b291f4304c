"""Numbers in sentences."""


def counted(number: int, noun: str) -> str:
    """`1 word`, `2,315 words`, `3 guesses`."""
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"
