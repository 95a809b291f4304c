"""guesslab's side of each comparison. Unless `start` is cold, a tiny problem loads the kernels first."""

import zlib
from collections.abc import Iterable
from dataclasses import fields
from itertools import permutations, product
from pathlib import Path
from typing import Literal

from benchmarks.stopwatch import dispatch, timed, words


def matrix(start: str, answers: str, guesses: str) -> None:
    from guesslab._engine.lists import WordLists
    from guesslab._studies.wordle.game import pattern_matrix

    lists = WordLists.of(words(answers), words(guesses))
    if start != "cold":
        pattern_matrix(WordLists.of(lists.answers[:9], []))
    timed(lambda: pattern_matrix(lists), lambda codes: zlib.crc32(codes.T.tobytes()))


def entropy_tree(start: str, answers: str, guesses: str) -> None:
    from guesslab._engine.greedy import Greedy
    from guesslab._engine.lists import WordLists
    from guesslab._studies.wordle.game import WordleGame

    def total(game: WordleGame) -> int:
        greedy = Greedy(game.matrix, "entropy")
        return game.play_all(greedy.chooser()).total

    game = WordleGame(WordLists.of(words(answers), words(guesses)))
    if start != "cold":
        total(WordleGame(WordLists.of(game.lists.answers[:300], [])))
    timed(lambda: total(game), int)


def best_opener(start: str, answers: str, guesses: str) -> None:
    from guesslab._engine.lists import Opening, WordLists
    from guesslab._engine.openers import OpenerSearch
    from guesslab._engine.outcome import Terms
    from guesslab._engine.splits import rank_openers
    from guesslab._studies.wordle.game import WordleGame

    def total(lists: WordLists) -> int | None:
        game = WordleGame(lists)
        return OpenerSearch(game, Terms(10)).solve([Opening([lists.guesses[rank_openers(game).guess[0]]])])[0].total

    lists = WordLists.of(words(answers), words(guesses))
    if start != "cold":
        total(WordLists.of(lists.answers[:9], []))
    timed(lambda: total(lists), lambda found: found)


def below_a_total(start: str, answers: str, guesses: str, openers: str, mode: str, cut: str) -> None:
    """The preparation of the game is timed too, as it is for the other solver."""
    from guesslab._engine.lists import Opening, WordLists
    from guesslab._engine.one_opener import OpenerSolver
    from guesslab._studies.wordle.game import WordleGame

    def below(lists: WordLists, first_guesses: list[str]) -> str:
        solver = OpenerSolver(WordleGame(lists, mode), 6, False)
        results = [solver.solve(Opening([word]), int(cut), None) for word in first_guesses]
        return f"{sum(result.proven for result in results)} of {len(results)}"

    lists = WordLists.of(words(answers), words(guesses))
    if start != "cold":
        below(WordLists.of(lists.answers[:9], []), lists.answers[:1])
    timed(lambda: below(lists, words(openers)), str)


def weighted_opener(start: str, answers: str, guesses: str) -> None:
    from guesslab._engine.lists import Opening
    from guesslab._engine.openers import OpenerSearch
    from guesslab._engine.outcome import Terms
    from guesslab._studies.wordle.game import WordleGame
    from guesslab._studies.wordle.words import read_words

    def total(game: WordleGame) -> int | None:
        return OpenerSearch(game, Terms(6)).solve([Opening(["trace"])])[0].total

    if start != "cold":
        total(WordleGame(read_words(words(answers)[:99], ["trace"], "english-frequency").lists))
    game = WordleGame(read_words(answers, guesses, "english-frequency").lists)
    timed(lambda: total(game), lambda found: found)


def letters_optimum(start: str, file: str, aim: Literal["total", "misses"] = "total") -> None:
    from guesslab._studies.letters.game.game import LetterGame
    from guesslab._studies.letters.solver.optimal import find_optimum

    def solve(vocabulary: list[str]) -> int | None:
        game = LetterGame(vocabulary, [1] * len(vocabulary))
        tree, bounds = find_optimum(game, None, aim=aim)
        found = int(game.misses(tree).sum()) if aim == "misses" else tree.total
        return found if found == sum(bounds.values()) else None

    if start != "cold":
        solve(words(file)[:99])
    timed(lambda: solve(words(file)), lambda total: total)


def fewest_losses(start: str, file: str) -> None:
    """Its answer is the lost words of all lengths, for one to six lives."""
    from guesslab._studies.letters.game.game import LetterGame
    from guesslab._studies.letters.solver.optimal import search_lengths

    def solve(vocabulary: list[str]) -> list[int]:
        _, found = search_lengths(LetterGame(vocabulary, [1] * len(vocabulary)), None, 1, "lost", 6, 0, lambda *_: None)
        return [sum(each.by_lives[lives][1] for each in found.values()) for lives in range(6)]

    if start != "cold":
        solve(words(file)[:99])
    timed(lambda: solve(words(file)), list)


def guessing_optimum(start: str, symbols: str, length: str, repeats: str) -> None:
    """The matrix, its symmetries and the replay of the tree are timed too."""
    from guesslab import GuessingGame

    def total(codes: Iterable[tuple[str, ...]]) -> int | None:
        best = GuessingGame(map("".join, codes), "pegs").compare("optimal").row(0, named=True)
        return best["total"] if best["proven"] else None

    if start != "cold":
        total(product("1234", repeat=3))
    codes = product(symbols, repeat=int(length)) if repeats == "True" else permutations(symbols, int(length))
    timed(lambda: total(codes), lambda found: found)


def menace(start: str, trials: str = "100", threads: str = "1") -> None:
    from guesslab._studies.menace.config import Variant
    from guesslab._studies.menace.game.boxes import beads_of
    from guesslab._studies.menace.game.players import random_player
    from guesslab._studies.menace.game.trials import Trainer, TrialSettings

    # The baseline evaluates no policy, so neither does this, apart from the final one.
    values = Variant(checkpoints=1).model_dump()
    trainer = Trainer(
        TrialSettings(**{f.name: values[f.name] for f in fields(TrialSettings)}), beads_of(random_player())
    )
    if start != "cold":
        trainer.run(0, [0])
    timed(
        lambda: trainer.run(2026, range(int(trials)), int(threads)).tallies,
        lambda tallies: float(tallies.sum(axis=(0, 1, 2)) @ (3, 1, -1) / tallies.sum()),
    )


def cleaning(start: str, file: str) -> None:
    from guesslab._corpus.cleaning import clean_files
    from guesslab._corpus.config import CleaningOptions

    timed(lambda: clean_files([Path(file)], CleaningOptions()).counts, lambda counts: zlib.crc32(repr(counts).encode()))


def player(start: str, visit: str) -> None:
    """Microseconds for one step of a training loop, on positions reached by random guesses."""
    import random

    from guesslab import Wordle, score

    reference = Wordle()
    draw = random.Random(1)
    answers = reference.candidates()
    games = [draw.sample(answers, draw.choice((2, 3, 4))) for _ in range(2000)]
    histories = [[(guess, score(guess, game[0])) for guess in game[1:]] for game in games]
    reference.depth(answers[0])

    def loop() -> int:
        return sum(reference.best_guess(history) in reference.candidates(history) for history in histories)

    if visit == "again":
        loop()
    timed(loop, int, 1e6 / len(histories))


if __name__ == "__main__":
    dispatch(globals())
