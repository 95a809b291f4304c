"""Count the runs of bytes between separators, in a kernel. Worth its start-up only for long texts."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, inlined, kernel

# A record in the arena is a run's count, its length, and its bytes eight to a cell.
_COUNT, _LENGTH, _BYTES = range(3)
_RUNS_HELD, _CELLS_USED = range(2)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
_ALL_BITS = np.uint64(2**64 - 1)


def count_runs(blocks: Iterable[bytes], separators: bytes, slots: int = 1 << 19) -> Iterable[Counter[bytes]]:
    """Yields partial counts. No run spans two blocks, and `slots` is a power of two."""
    in_run = np.ones(256, np.uint8)
    in_run[list(separators)] = 0
    index, arena, used = np.zeros(slots, np.int32), np.zeros(2 * slots, np.uint64), np.array([0, 1])

    def emptied() -> Counter[bytes]:
        records, text = index[index > 0].astype(int), arena[: used[_CELLS_USED]].tobytes()
        columns = (8 * (records + _BYTES), arena[records + _LENGTH], arena[records + _COUNT])
        rows = zip(*(column.tolist() for column in columns), strict=True)
        index[:], used[:] = 0, (0, 1)
        return Counter({text[start : start + length]: count for start, length, count in rows})

    for block in blocks:
        padded = block + separators[:1] * 8
        edges = np.empty(len(padded), np.int32)
        edges = edges[: _find_edges(np.frombuffer(padded, np.uint8), in_run, edges)]
        eights = np.ndarray(len(block), np.uint64, padded, strides=1)  # the eight bytes from each offset
        if (cells := len(padded) // 8 + _BYTES + 1) > len(arena):  # so that any run fits an empty arena
            yield emptied()
            arena = np.zeros(cells, np.uint64)
        while len(edges := edges[_count(eights, edges, index, arena, used) :]):
            yield emptied()
    yield emptied()


@kernel
def _find_edges(data: Array, in_run: Array, edges: Array) -> int:
    """Write where runs start and end, in turn. No branch depends on the text, so none is mispredicted."""
    found, before = np.uint64(0), np.uint8(0)
    for position in range(len(data)):
        now = in_run[data[position]]
        edges[found] = position
        found += np.uint64(now ^ before)
        before = now
    return as_int(found)


@inlined
def _cell(eights: Array, position: int, end: int) -> np.uint64:
    """Up to eight bytes of a run, and zeros for those beyond its end."""
    cell: np.uint64 = eights[np.uint64(position)] & _ALL_BITS >> np.uint64(8 * max(position + 8 - end, 0))
    return cell


@inlined
def _holds(arena: Array, record: int, eights: Array, start: int, end: int) -> bool:
    if arena[np.uint64(record + _LENGTH)] != np.uint64(end - start):
        return False
    while start < end and arena[np.uint64(record + _BYTES)] == _cell(eights, start, end):
        record, start = record + 1, start + 8
    return start >= end


@kernel
def _count(eights: Array, edges: Array, index: Array, arena: Array, used: Array) -> int:
    """Count runs until they end or the table is full, and return how many edges are done.

    The index is an open hash table of places in the arena, with 0 for none. It is never more than half
    full, so every probe ends, and runs are compared in full, so the hash decides only the speed.
    """
    mask = np.uint64(len(index) - 1)
    for edge in range(0, len(edges), 2):
        start, end, digest = as_int(edges[edge]), as_int(edges[edge + 1]), np.uint64(0)
        for position in range(start, end, 8):
            digest = (digest >> np.uint64(32) ^ digest ^ _cell(eights, position, end)) * _SCATTER
        slot = (digest >> np.uint64(32) ^ digest) * _SCATTER >> np.uint64(32) & mask
        while index[slot] and not _holds(arena, index[slot], eights, start, end):
            slot = slot + np.uint64(1) & mask
        if not index[slot]:
            record, cells = used[_CELLS_USED], (end - start + 7) // 8
            if 2 * used[_RUNS_HELD] == len(index) or record + _BYTES + cells > len(arena):
                return edge
            arena[record + _COUNT], arena[record + _LENGTH], index[slot] = 0, end - start, record
            for cell in range(cells):
                arena[record + _BYTES + cell] = _cell(eights, start + 8 * cell, end)
            used[_RUNS_HELD] += 1
            used[_CELLS_USED] += _BYTES + cells
        arena[np.uint64(index[slot] + _COUNT)] += np.uint64(1)
    return len(edges)
