"""Words as arrays of letter numbers."""

from collections.abc import Sequence

import numpy as np

from guesslab._base.arrays import Array


def spell(words: Sequence[str]) -> tuple[str, Array]:
    """The alphabet in code point order, and [word, position] indexes into it, with -1 past a word's end."""
    points = np.array(words, dtype=np.str_).view(np.uint32).reshape(len(words), -1)
    used = np.flatnonzero(np.bincount(points.ravel())[1:]) + 1
    index = np.full(used[-1] + 1, -1, np.int32)
    index[used] = np.arange(len(used))
    return "".join(map(chr, used.tolist())), index[points]
