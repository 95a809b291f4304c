"""Check a certificate's rows as `plain` does, on arrays and on several threads."""

from collections.abc import Iterator

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._checker import kernels
from guesslab._checker.kernels import BLOCK, NONE, NumberedGame, NumberedRows, Scratch
from guesslab._checker.plain import CertifiedGame, FaultyLine, Rows, does_not_hold

_ROWS_IN_A_TASK = 2_000
_PAIRS_AT_ONCE = 200_000  # their replies fit the processor's cache


def check_rows(rows: Rows, threads: int) -> Iterator[int]:
    """Raise at the first row that does not hold. Until then, yield each further number of rows that do."""
    game, numbered_rows = _numbered(rows)
    kinds = int(game.replies.max()) + 1
    scratch = _new_scratch(game, kinds)
    kernels.index_rows(game, numbered_rows, scratch.words, np.argsort(numbered_rows.at_least))
    if not numbered_rows.size.all():
        raise FaultyLine(rows.line[numbered_rows.size.argmin()], "this row names no word")
    most_of_all = kernels.count_classes(game, scratch.words, scratch)

    def check_from(start: int) -> int:
        stop = min(start + _ROWS_IN_A_TASK, len(rows.line))
        path = [start]
        while rows.parent[path[-1]] != NONE:
            path.append(rows.parent[path[-1]])
        ancestors = np.array(path[:0:-1], np.int64)
        row, move, total = kernels.first_failure(
            game, numbered_rows, _new_scratch(game, kinds), ancestors, start, stop, most_of_all
        )
        if row != NONE:
            named = None if move == NONE else rows.game.moves[move]
            raise does_not_hold(rows.line[row], rows.at_least[row], total, named)
        return stop - start

    return in_parallel(check_from, range(0, len(rows.line), _ROWS_IN_A_TASK), threads)


def reply_codes(game: CertifiedGame) -> Array:
    """[word, move]: the reply's tiles as digits, B being 0, the first tile first.

    `tile_numbers` gets the letters of some words and of the moves, and where they agree, and gives one position's
    digits. The last move is repeated to fill a block, which changes no verdict.
    """
    length = len(game.words[0])
    alphabet = {letter: number for number, letter in enumerate(sorted(set("".join([*game.words, *game.moves]))))}
    moves = [*game.moves, *[game.moves[-1]] * (-len(game.moves) % BLOCK)]
    small = np.min_scalar_type(len(alphabet))
    word_letters = np.array([[alphabet[letter] for letter in word] for word in game.words], small)
    move_letters = np.array([[alphabet[letter] for letter in move] for move in moves], small).T.copy()
    base = len(game.tiles)
    codes = np.zeros((len(game.words), len(moves)), np.min_scalar_type(base**length - 1))
    step = _PAIRS_AT_ONCE // len(moves) + 1
    for start in range(0, len(game.words), step):
        secret = word_letters[start : start + step].T[:, :, None]  # [position, word, 1]
        green = secret == move_letters[:, None, :]  # [position, word, move]
        block = codes[start : start + step]
        for position in range(length):
            block *= base
            block += game.tile_numbers(secret, move_letters, green, position)
    return codes


def _numbered(rows: Rows) -> tuple[NumberedGame, NumberedRows]:
    game, number_of = rows.game, rows.game.move_numbers
    digits = str.maketrans(game.tiles, "012"[: len(game.tiles)])
    turn_moves = np.array([number_of.get(move, NONE) for move, _ in rows.turns], np.int32)
    turn_replies = [int(reply.translate(digits), len(game.tiles)) for _, reply in rows.turns]
    replies = reply_codes(game)
    if replies.itemsize > 1:
        # Codes are too sparse to index a tally, so each move's replies are numbered instead.
        codes = replies
        replies = np.zeros(replies.shape, np.uint16 if len(game.words) <= 2**16 else np.uint32)
        occurring = []
        for move in range(codes.shape[1]):
            distinct, replies[:, move] = np.unique(codes[:, move], return_inverse=True)
            occurring.append(distinct)
        for turn, move in enumerate(turn_moves):
            found = np.flatnonzero(occurring[move] == turn_replies[turn])
            turn_replies[turn] = int(found[0]) if len(found) else NONE
    winning = np.array([number_of[word] if game.wins(word, word) else NONE for word in game.words], np.int32)
    keys = np.random.default_rng(0).integers(2**32, size=len(game.words), dtype=np.uint32)
    turns = np.asarray(rows.turn)
    count = len(rows.turn)
    return NumberedGame(*game.bounds, replies, winning, keys), NumberedRows(
        parent=np.asarray(rows.parent),
        move=turn_moves[turns],
        reply=np.array(turn_replies, np.int32)[turns],
        at_least=np.asarray(rows.at_least),
        size=np.zeros(count, np.int32),
        key=np.zeros(count, np.uint32),
        first_in_bucket=np.full(4 * count, NONE, np.int32),
        next_in_bucket=np.full(count, NONE, np.int32),
    )


def _new_scratch(game: NumberedGame, kinds: int) -> Scratch:
    words, moves = game.replies.shape
    counter = np.uint16 if words < 2**16 - 1 else np.uint32
    return Scratch(
        words=np.arange(words, dtype=np.uint32),
        classes=np.zeros(moves, counter),
        largest=np.zeros(moves, counter),
        repeats=np.zeros(moves, np.uint8),
        tally=np.zeros((kinds, BLOCK), counter),
        class_size=np.zeros(kinds, np.int64),
        class_key=np.zeros(kinds, np.uint32),
        first_word=np.full(kinds, NONE, np.int32),
        next_word=np.full(words, NONE, np.int32),
    )
