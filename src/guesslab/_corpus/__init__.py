"""From a source to a vocabulary: downloading, decoding and cleaning."""
