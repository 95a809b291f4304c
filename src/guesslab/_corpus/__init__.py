"""From a source to a vocabulary: downloading, decoding and cleaning."""

LANGUAGE_TAG = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"
# Holds each corpus's whole `url` by its name, as JSON, since the saved plan has only what may be shown.
URLS_VARIABLE = "GUESSLAB_URLS"
