"""Small games, their true costs by brute force, and certificates as text."""

import random
from functools import cache

from wordle_games import random_lists, random_words

from guesslab._base.errors import GuesslabError
from guesslab._proofs import checker
from guesslab._proofs import rules as plain
from guesslab._proofs.certificate import read_certificate
from guesslab._studies.letters import rules as letters
from guesslab._studies.wordle import rules as wordle

HEADER = "depth,move,reply,at_least\n"


def small_game(seed, words=9):
    """Wordle for an even seed, and the letter game for an odd one."""
    draw = random.Random(seed)
    length = draw.choice([2, 3, 3, 4, 6, 11])
    if seed % 2 == 0:
        lists = random_lists(seed, length, words, 6)
        return wordle.certified_game(lists.answers, lists.guesses)
    return letters.certified_game(
        sorted(set(random_words(draw, draw.randint(1, words + 3), length, "abcdeżя"))), length
    )


@cache
def _cost(game, words):
    totals = [true_cost(game, words, move) for move in game.moves if words not in game.classes(move, words)]
    return min(totals, default=0)


def true_cost(game, words=None, opener=""):
    words = frozenset(game.words) if words is None else words
    if opener:
        return len(words) + sum(true_cost(game, part) for part in game.classes(opener, words))
    return _cost(game, words)


def whole_certificate(game, opener=""):
    """A row for every set that play can reach, with its true cost. Each row is [depth, move, reply, at_least]."""
    rows = [[0, opener, "B" * len(game.words[0]), true_cost(game, opener=opener)]]
    seen = set()

    def descend(depth, words, moves):
        for move in moves:
            for part in game.classes(move, words):
                if part not in seen and (part != words or opener):
                    seen.add(part)
                    rows.append([depth, move, game.reply(move, min(part)), true_cost(game, part)])
                    descend(depth + 1, part, game.moves)

    descend(1, frozenset(game.words), [opener] if opener else game.moves)
    return rows


def written(path, rows):
    path.write_text(HEADER + "".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def fault(path, game):
    """What both checkers say of a file, which must be the same; None if it holds."""
    faults = []
    for check in (plain.check_rows, lambda rows: sum(checker.check_rows(rows, 2))):
        try:
            for rows in read_certificate(path, lambda length: game)[1].values():
                check(rows)
            faults.append(None)
        except GuesslabError as error:
            faults.append(str(error))
    assert faults[0] == faults[1]
    return faults[0]
