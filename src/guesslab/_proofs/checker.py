"""Check a certificate's rows as rules.py does, on several threads. Words, moves and replies are numbers here."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined, kernel
from guesslab._base.threads import in_parallel
from guesslab._proofs.rules import CertifiedGame, FaultyLine, Rows, does_not_hold

NONE = -1
BLOCK = 64  # moves that are tallied together
_FEW = 32  # up to this many words, comparing every pair is faster than a tally
_ROWS_IN_A_TASK = 2_000
_PAIRS_AT_ONCE = 200_000  # their replies fit the processor's cache


class NumberedGame(NamedTuple):
    last: int  # these three are the game's `Bounds`
    floor_slope: int
    capacity_slope: int
    replies: Array  # [word, move]
    winning: Array  # for each word, the move that wins at once, or NONE
    keys: Array  # for each word, random bits. Their exclusive or finds a set's rows, and is never trusted


class NumberedRows(NamedTuple):
    parent: Array  # NONE at depth 0
    move: Array  # NONE where a row of depth 0 gives none
    reply: Array
    at_least: Array
    # `index_rows` fills in the rest. The rows below depth 0 form a hash table, each chain highest bound first.
    size: Array
    key: Array
    first_in_bucket: Array
    next_in_bucket: Array


class Tallies(NamedTuple):
    words: Array  # kept in such an order that the set of the row in hand, and of each ancestor, comes first
    classes: Array  # by move
    largest: Array  # by move: the size of its largest class
    repeats: Array  # by move
    tally: Array  # [reply, move of the block]
    class_size: Array  # by reply
    class_key: Array  # by reply
    first_word: Array  # by reply
    next_word: Array  # by word: the next of its class, or NONE


@inlined
def _enter(game: NumberedGame, rows: NumberedRows, row: int, words: Array) -> int:
    """Move the row's set to the front of its parent's, and return its size."""
    if rows.parent[row] == NONE:
        return len(words)
    move = rows.move[row]
    reply = rows.reply[row]
    size = 0
    for place in range(rows.size[rows.parent[row]]):
        if game.replies[words[place], move] == reply:
            words[size], words[place] = words[place], words[size]
            size += 1
    return size


@kernel
def index_rows(game: NumberedGame, rows: NumberedRows, words: Array, lowest_bound_first: Array) -> None:
    for row in range(len(rows.parent)):
        members = words[: _enter(game, rows, row, words)]
        rows.size[row] = len(members)
        for word in members:
            rows.key[row] ^= game.keys[word]
    for row in lowest_bound_first:
        if rows.parent[row] != NONE:
            bucket = rows.key[row] % len(rows.first_in_bucket)
            rows.next_in_bucket[row] = rows.first_in_bucket[bucket]
            rows.first_in_bucket[bucket] = row


@inlined
def _names_class(game: NumberedGame, rows: NumberedRows, row: int, scratch: Tallies, reply: int) -> bool:
    """Whether the row names exactly this class: as many words, each of which gives all the replies that lead there."""
    if rows.key[row] != scratch.class_key[reply] or rows.size[row] != scratch.class_size[reply]:
        return False
    while rows.parent[row] != NONE:
        word = scratch.first_word[reply]
        while word != NONE:
            if game.replies[word, rows.move[row]] != rows.reply[row]:
                return False
            word = scratch.next_word[word]
        row = rows.parent[row]
    return True


@inlined
def _floor(game: NumberedGame, size: int) -> int:
    return game.floor_slope * size - game.last if size > 1 else game.last


@inlined
def _capacity(game: NumberedGame, size: int, most_classes: int) -> int:
    return game.capacity_slope * size - most_classes


@helper
def _total(game: NumberedGame, rows: NumberedRows, scratch: Tallies, members: Array, move: int, most: int) -> int:
    """The size of the set, plus the bounds of the move's classes."""
    for word in members:
        if game.winning[word] != move:
            reply = game.replies[word, move]
            scratch.class_size[reply] += 1
            scratch.class_key[reply] ^= game.keys[word]
            scratch.next_word[word] = scratch.first_word[reply]
            scratch.first_word[reply] = word
    total = len(members)
    for word in members:
        reply = game.replies[word, move]
        size = scratch.class_size[reply]
        if size:
            bound = max(_floor(game, size), _capacity(game, size, most) if size > 1 else 0)
            row = rows.first_in_bucket[scratch.class_key[reply] % len(rows.first_in_bucket)]
            while row != NONE and rows.at_least[row] > bound:
                if _names_class(game, rows, row, scratch, reply):
                    bound = rows.at_least[row]
                row = rows.next_in_bucket[row]
            total += bound
            scratch.class_size[reply] = scratch.class_key[reply] = 0
            scratch.first_word[reply] = NONE
    return total


@inlined
def _count_by_pairs(replies: Array, members: Array, scratch: Tallies) -> None:
    """A word starts a class if no earlier word repeats its reply."""
    classes, largest, repeats = scratch.classes, scratch.largest, scratch.repeats
    for place in range(len(members)):
        own = replies[members[place]]
        for earlier in members[:place]:
            other = replies[earlier]
            for move in range(len(own)):
                repeats[move] += own[move] == other[move]
        for move in range(len(own)):
            classes[move] += repeats[move] == 0
            largest[move] = max(largest[move], np.uint8(repeats[move] + 1))
            repeats[move] = 0


@inlined
def _count_by_tally(replies: Array, members: Array, scratch: Tallies) -> None:
    tally = scratch.tally
    for start in range(0, replies.shape[1], BLOCK):
        for word in members:
            block = replies[word, start:]
            for move in range(BLOCK):
                tally[block[move], move] += 1
        classes, largest = scratch.classes[start:], scratch.largest[start:]
        for reply in range(len(tally)):
            for move in range(BLOCK):
                classes[move] += tally[reply, move] != 0
                largest[move] = max(largest[move], tally[reply, move])
                tally[reply, move] = 0


@kernel
def count_classes(game: NumberedGame, members: Array, scratch: Tallies) -> int:
    """Fill in each move's classes, counted as for K, and the size of its largest. Return K."""
    scratch.classes.fill(0)
    scratch.largest.fill(0)
    if len(members) <= _FEW:
        _count_by_pairs(game.replies, members, scratch)
    else:
        _count_by_tally(game.replies, members, scratch)
    for word in members:
        if game.winning[word] != NONE:
            scratch.classes[game.winning[word]] += 1  # it counts two more, and has been counted once as a class
    most = 0
    for classes in scratch.classes:
        most = max(most, classes)
    return most


@kernel
def first_failure(
    game: NumberedGame, rows: NumberedRows, scratch: Tallies, ancestors: Array, start: int, stop: int, most_of_all: int
) -> tuple[int, int, int]:
    """The first row from `start` that does not hold, the move at fault and its total; or NONE for each.

    `ancestors` lead from depth 0 to the first row, and `most_of_all` is K for all the words.
    """
    for row in ancestors:
        _enter(game, rows, row, scratch.words)
    for row in range(start, stop):
        members = scratch.words[: _enter(game, rows, row, scratch.words)]
        size = len(members)
        at_least = rows.at_least[row]
        if at_least <= _floor(game, size):
            continue
        if rows.parent[row] == NONE and rows.move[row] != NONE:
            total = _total(game, rows, scratch, members, as_int(rows.move[row]), most_of_all)
            if total < at_least:
                return row, rows.move[row], total
            continue
        if size == 1 and not game.last:
            return row, NONE, 0
        most = count_classes(game, members, scratch)
        for move in range(game.replies.shape[1]):
            classes, largest = as_int(scratch.classes[move]), as_int(scratch.largest[move])
            # The floors alone give the first term or more, and the largest class's capacity adds the second.
            if _capacity(game, size, classes) + max(largest - most + 1, 0) >= at_least:
                continue
            if classes > 1:  # the move splits the set
                total = _total(game, rows, scratch, members, move, most)
                if total < at_least:
                    return row, move, total
    return NONE, NONE, NONE


def check_rows(rows: Rows, threads: int) -> Iterator[int]:
    """Raise at the first row that does not hold. Until then, yield each further number of rows that do."""
    game, numbered_rows = _numbered(rows)
    kinds = int(game.replies.max()) + 1
    scratch = _new_scratch(game, kinds)
    index_rows(game, numbered_rows, scratch.words, np.argsort(numbered_rows.at_least))
    if not numbered_rows.size.all():
        raise FaultyLine(rows.line[numbered_rows.size.argmin()], "this row names no word")
    most_of_all = count_classes(game, scratch.words, scratch)

    def check_from(start: int) -> int:
        stop = min(start + _ROWS_IN_A_TASK, len(rows.line))
        path = [start]
        while rows.parent[path[-1]] != NONE:
            path.append(rows.parent[path[-1]])
        ancestors = np.array(path[:0:-1], np.int64)
        row, move, total = first_failure(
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


def _new_scratch(game: NumberedGame, kinds: int) -> Tallies:
    words, moves = game.replies.shape
    counter = np.uint16 if words < 2**16 - 1 else np.uint32
    return Tallies(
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
