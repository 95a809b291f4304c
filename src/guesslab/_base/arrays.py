"""The array type of signatures, and words as arrays. Each function's docstring gives shapes and meanings."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def spell(words: Sequence[str]) -> tuple[str, Array]:
    """The alphabet in code point order, and [word, position] indexes into it, with -1 past a word's end."""
    points = np.array(words, dtype=np.str_).view(np.uint32).reshape(len(words), -1)
    used = np.flatnonzero(np.bincount(points.ravel())[1:]) + 1
    index = np.full(int(points.max()) + 1, -1, np.int32)
    index[used] = np.arange(len(used))
    return "".join(map(chr, used.tolist())), index[points]
