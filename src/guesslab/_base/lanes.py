"""Sixty-four unsigned integers handled at once inside a kernel.

These are LLVM's portable vectors, so each processor gets its own best instructions.
A lane mask is an int64 whose bit i speaks of lane i.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from guesslab._base.arrays import Array

LANES = 64


def padded_rows(rows: int, columns: int, dtype: np.dtype) -> Array:
    """Zeros whose rows are whole blocks of lanes, each starting on a cache line."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + LANES, dtype)
    skip = -memory.ctypes.data % 64 // dtype.itemsize
    return memory[skip : skip + rows * width].reshape(rows, width)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.IntType(lanes.dtype.bitwidth), LANES))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array_type = signature.args[0]
    data = context.make_array(array_type)(context, builder, arguments[0]).data
    offset = context.cast(builder, arguments[1], signature.args[1], types.intp)
    vector = context.get_value_type(_Lanes(array_type.dtype))
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


def _load(_: Any, array: Any, offset: Any) -> Any:
    """The lanes that start at a flat offset of a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return _Lanes(array.dtype)(array, offset), emit


def _store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)
        return context.get_dummy_value()

    return types.none(array, offset, _Lanes(array.dtype)), emit


def _spread(_: Any, like: Any, value: Any) -> Any:
    """One value in every lane, as wide as the elements of the array `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        scalar = context.cast(builder, arguments[1], signature.args[1], like.dtype)
        blank = ir.Constant(context.get_value_type(signature.return_type), None)
        first = builder.insert_element(blank, scalar, ir.IntType(32)(0))
        return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))

    return _Lanes(like.dtype)(like, value), emit


def _keep(_: Any, lanes: Any, mask: Any) -> Any:
    """Zero the lanes outside a lane mask."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.bitcast(arguments[1], ir.VectorType(ir.IntType(1), LANES))
        return builder.select(chosen, arguments[0], ir.Constant(arguments[0].type, None))

    return lanes(lanes, types.int64), emit


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """One of LLVM's own functions on vectors."""
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    full_name = f"llvm.{name}.v{LANES}{arguments[0].type.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, full_name), arguments)


def _largest(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        top = _call(builder, "vector.reduce.umax", arguments[0].type.element, arguments[0])
        return context.cast(builder, top, lanes.dtype, types.int64)

    return types.int64(lanes), emit


# A lane of marks has 32 bits. Four lanes of bytes fill one such word, and shifts part them faster than widening
# would, so the marks hold every word's first byte, then every word's second, and so on.
_BYTES, _WORDS = ir.VectorType(ir.IntType(8), LANES), ir.VectorType(ir.IntType(32), LANES // 4)


def _lanes_from(builder: Any, left: Any, right: Any, first: int, count: int) -> Any:
    """A run of the lanes of two vectors that stand side by side."""
    places = ir.Constant(ir.VectorType(ir.IntType(32), count), list(range(first, first + count)))
    return builder.shuffle_vector(left, right, places)


def _marked(_: Any, marks: Any, numbers: Any) -> Any:
    """In each lane of the marks, also set the bit with that lane's number, which is below 32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = builder.bitcast(builder.trunc(arguments[1], _BYTES), _WORDS)
        parts = (builder.and_(builder.lshr(words, _WORDS(8 * byte)), _WORDS(255)) for byte in range(4))
        a, b, c, d = (builder.shl(_WORDS(1), part) for part in parts)
        halves = _lanes_from(builder, a, b, 0, LANES // 2), _lanes_from(builder, c, d, 0, LANES // 2)
        return builder.or_(arguments[0], _lanes_from(builder, *halves, 0, LANES))

    return marks(marks, numbers), emit


def _count_marks(_: Any, like: Any, marks: Any) -> Any:
    """The bits set in each lane, as wide as the elements of the array `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = _call(builder, "ctpop", arguments[1].type, arguments[1])
        words = _WORDS(0)
        for byte in range(4):
            part = _lanes_from(builder, counts, counts, byte * _WORDS.count, _WORDS.count)
            words = builder.or_(words, builder.shl(part, _WORDS(8 * byte)))
        return builder.zext(builder.bitcast(words, _BYTES), context.get_value_type(signature.return_type))

    return _Lanes(like.dtype)(like, marks), emit


def _prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Start to fetch the cache line at a flat offset, which may lie outside the array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        to_read_data_soon = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
        shape = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, *to_read_data_soon])
        return context.get_dummy_value()

    return types.none(array, offset), emit


def _into_row(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """Combine a row of one contiguous table of four int64 columns into a row of another."""

    def typed(_: Any, table: Any, row: Any, source: Any, source_row: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            def address(index: int) -> Any:
                data = context.make_array(signature.args[index])(context, builder, arguments[index]).data
                rows = builder.bitcast(data, ir.VectorType(ir.IntType(64), 4).as_pointer())
                number = context.cast(builder, arguments[index + 1], signature.args[index + 1], types.intp)
                return builder.gep(rows, [number])

            result = operation(builder, builder.load(address(0), align=8), builder.load(address(2), align=8))
            builder.store(result, address(0), align=8)
            return context.get_dummy_value()

        return types.none(table, row, source, source_row), emit

    return intrinsic(typed)


def _pairwise(operation: Callable[[Any, Any, Any], Any], gives_mask: bool = False) -> Any:
    def typed(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            result = operation(builder, *arguments)
            return builder.bitcast(result, ir.IntType(64)) if gives_mask else result

        return (types.int64 if gives_mask else left)(left, right), emit

    return intrinsic(typed)


def _bit_count(name: str, *flags: Any) -> Any:
    def typed(_: Any, mask: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            shape = ir.FunctionType(ir.IntType(64), [ir.IntType(64), *(flag.type for flag in flags)])
            function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.i64")
            return builder.call(function, [arguments[0], *flags])

        return types.int64(types.int64), emit

    return intrinsic(typed)


load = intrinsic(_load)
store = intrinsic(_store)
spread = intrinsic(_spread)
keep = intrinsic(_keep)
largest = intrinsic(_largest)
marked = intrinsic(_marked)
count_marks = intrinsic(_count_marks)
prefetch = intrinsic(_prefetch)
add = _pairwise(lambda b, x, y: b.add(x, y))
add_saturating = _pairwise(lambda b, x, y: _call(b, "uadd.sat", x.type, x, y))
smaller = _pairwise(lambda b, x, y: _call(b, "umin", x.type, x, y))
subtract = _pairwise(lambda b, x, y: b.sub(x, y))
either = _pairwise(lambda b, x, y: b.or_(x, y))
without = _pairwise(lambda b, x, y: b.and_(x, b.not_(y)))
# A true lane has every bit set, so it counts as -1.
equal = _pairwise(lambda b, x, y: b.sext(b.icmp_unsigned("==", x, y), x.type))
greater = _pairwise(lambda b, x, y: b.sext(b.icmp_unsigned(">", x, y), x.type))
where_equal = _pairwise(lambda b, x, y: b.icmp_unsigned("==", x, y), gives_mask=True)
where_unequal = _pairwise(lambda b, x, y: b.icmp_unsigned("!=", x, y), gives_mask=True)
where_greater = _pairwise(lambda b, x, y: b.icmp_unsigned(">", x, y), gives_mask=True)
add_row = _into_row(lambda b, x, y: b.add(x, y))
subtract_row = _into_row(lambda b, x, y: b.sub(x, y))
lane_count = _bit_count("ctpop")
first_lane = _bit_count("cttz", ir.IntType(1)(0))
