"""Count the runs of bytes between separators, in a kernel. Worth its start-up only for long texts."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import inlined, kernel

_START, _LENGTH, _COUNT = range(3)
_FNV_PRIME = np.uint64(0x100000001B3)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def count_runs(blocks: Iterable[bytes], separators: bytes, slots: int = 1 << 19) -> Iterable[Counter[bytes]]:
    """Yields partial counts. No run spans two blocks, and `slots` is a power of two."""
    is_separator = np.zeros(256, bool)
    is_separator[list(separators)] = True
    index, runs = np.zeros(slots, np.int32), np.zeros((slots // 2, 3), np.int64)
    arena, used = np.zeros(8 * slots, np.uint8), np.zeros(2, np.int64)

    def emptied() -> Counter[bytes]:
        text = arena[: used[1]].tobytes()
        found = Counter({text[start : start + length]: count for start, length, count in runs[: used[0]].tolist()})
        index[:], used[:] = 0, 0
        return found

    for block in blocks:
        data, done = np.frombuffer(block + separators[:1], np.uint8), 0
        if len(data) > len(arena):  # so that any run fits an empty arena
            yield emptied()
            arena = np.zeros(len(data), np.uint8)
        while (done := _count(data, done, is_separator, index, runs, arena, used)) < len(data):
            yield emptied()
    yield emptied()


@inlined
def _holds(arena: Array, row: Array, run: Array) -> bool:
    offset = 0
    if row[_LENGTH] != len(run):
        return False
    while offset < len(run) and arena[np.uint64(row[_START] + offset)] == run[np.uint64(offset)]:
        offset += 1
    return offset == len(run)


@kernel
def _count(data: Array, first: int, is_separator: Array, index: Array, runs: Array, arena: Array, used: Array) -> int:
    """Count from `first` until the data ends or the table is full, and return where the next run starts.

    The index is an open hash table of rows of `runs`, counted from 1. It is never more than half full,
    so every probe ends, and runs are compared byte by byte, so the hash decides only the speed.
    """
    start, digest, mask = first, np.uint64(0), np.uint64(len(index) - 1)
    for position in range(first, len(data)):
        byte = data[np.uint64(position)]
        if not is_separator[byte]:
            digest = (digest ^ np.uint64(byte)) * _FNV_PRIME
            continue
        if position > start:
            run, slot = data[start:position], digest * _SCATTER >> np.uint64(36) & mask
            while index[slot] and not _holds(arena, runs[index[slot] - 1], run):
                slot = slot + np.uint64(1) & mask
            if not index[slot]:
                if used[0] == len(runs) or used[1] + len(run) > len(arena):
                    return start
                runs[used[0], _START], runs[used[0], _LENGTH], runs[used[0], _COUNT] = used[1], len(run), 0
                for offset in range(len(run)):
                    arena[used[1] + offset] = run[offset]
                used[0] += 1
                used[1] += len(run)
                index[slot] = used[0]
            runs[index[slot] - 1, _COUNT] += 1
        start, digest = position + 1, np.uint64(0)
    return len(data)
