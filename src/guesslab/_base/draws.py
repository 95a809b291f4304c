"""The stream of splitmix.py, for kernels."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from guesslab._base.jit import inlined
from guesslab._base.splitmix import FIRST_MULTIPLIER, GAMMA, SECOND_MULTIPLIER

STEP = np.uint64(GAMMA)
_FIRST, _SECOND = np.uint64(FIRST_MULTIPLIER), np.uint64(SECOND_MULTIPLIER)


def _high_product(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(arguments[0], wide), builder.zext(arguments[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.int64(types.uint64, types.int64), emit


_scale = intrinsic(_high_product)


@inlined
def mix(state: np.uint64) -> np.uint64:
    state = (state ^ state >> np.uint64(30)) * _FIRST
    state = (state ^ state >> np.uint64(27)) * _SECOND
    return state ^ state >> np.uint64(31)


@inlined
def below(state: np.uint64, bound: int) -> int:
    """The draw in range(bound) of a state that the caller has just advanced by STEP."""
    drawn: int = _scale(mix(state), bound)
    return drawn
