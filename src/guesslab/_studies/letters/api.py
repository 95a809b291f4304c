"""The letter game from Python: help with one position, and strategies on every word."""

import re
from typing import Literal, NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._base.threads import available_cores, in_parallel
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import HERE, Project, Source, read_vocabulary
from guesslab._corpus.words import Spelling
from guesslab._framework.fields import budget_argument, whole_argument
from guesslab._framework.messages import validated
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import STRATEGIES, Aim, play_heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.letters.solver.letter_values import Cost, LetterValues, usual_budget
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.study import LettersConfig
from guesslab._terminal.output import Progress
from guesslab._usercode.comparing import Comparing, Played
from guesslab._usercode.in_process import InProcess

_BLANKS = "_.·"
_WILDCARDS = "?*"  # blanks too, unless the words hold them, as equations do
_OTHER_AIMS: tuple[Aim, ...] = ("misses", "total")


class Letter(NamedTuple):
    letter: str
    hit_chance: float
    win_chance: float
    misses: float
    questions: float
    exact: bool


class Hangman(Comparing):
    """The letter game on a file, a corpus or a collection of words.

    A position is a pattern such as `_a___` and the letters that were missed. It may be shared between threads.
    """

    _BUILT_IN = tuple(STRATEGIES)

    def __init__(
        self,
        corpus: Source = "english",
        lives: int = 6,
        *,
        language: str | None = None,
        symbols: str = "letters",
        _project: Project = HERE,
    ) -> None:
        self._lives = whole_argument("lives", lives, 1)
        options = validated(CleaningOptions, {"language": language, "symbols": symbols}, "options")
        vocabulary = read_vocabulary(corpus, options, _project)
        self._words = list(vocabulary.counts)
        self._counts = list(vocabulary.counts.values())
        self._blanks = {*_BLANKS, *set(_WILDCARDS).difference("".join(self._words))}
        self._spelling = Spelling.of(vocabulary.options.reading())

    def candidates(self, pattern: str, missed: str = "") -> list[str]:
        """The words that would give exactly those replies, alphabetical."""
        places = self._letters(pattern)
        if isinstance(pattern, str) and _is_a_phrase(self._spelling(pattern)):
            raise GuesslabError(
                f"{pattern!r} looks like a phrase, and the game is about one word; ask about each in turn"
            )
        absent = set(self._letters(missed)) - {","}
        shown = set(places).difference(self._blanks)
        if not places:
            raise GuesslabError("the pattern is empty; write one like _a___")
        if both := sorted(shown & absent):
            raise GuesslabError(f"'{both[0]}' is both shown in the pattern and missed")
        if blanks := sorted(absent & self._blanks):
            raise GuesslabError(f"missed: '{blanks[0]}' is no letter")
        blank = f"[^{re.escape(''.join(sorted(shown | absent)))}]" if shown or absent else "."
        fits = re.compile("".join(blank if place in self._blanks else re.escape(place) for place in places)).fullmatch
        found = [word for word in self._words if len(word) == len(places) and fits(word)]
        if not found:
            without = f" without {', '.join(sorted(absent))}" if absent else ""
            raise GuesslabError(
                f"no word fits {places}{without}. A letter that was found must be shown in all of its places"
            )
        return found

    def best_moves(
        self, pattern: str, missed: str = "", top: int | None = 5, *, budget: int | Literal["auto"] | None = "auto"
    ) -> list[Letter]:
        """The letters that split the candidates: by the chance of winning, then by misses, then by questions.

        `budget` limits the work, and None lifts the limit. If it runs out, a letter's `exact` is false. The default
        is enough for 300 candidates.
        """
        words = self.candidates(pattern, missed)
        count = None if top is None else whole_argument("top", top, 1)
        work = usual_budget(len(words)) if budget == "auto" else budget_argument(budget)
        misses = len(set(self._letters(missed)) - {","})
        if misses >= self._lives:
            raise GuesslabError(f"no lives are left: {misses} letters were missed, and `lives` is {self._lives}")
        if len(words) == 1:
            return []
        values = LetterValues(words, self._lives - misses)
        lost, spent = values.costs("lost", values.letters, work and work // 2)
        # Only those that win a place, or tie for one, need the other two aims.
        ranked = sorted(values.letters, key=lambda letter: lost[letter].amount)
        letters = [letter for letter in ranked if lost[letter].amount <= lost[ranked[:count][-1]].amount]
        settled = all(lost[letter].exact for letter in ranked[len(letters) :])
        share = work and max(work - spent, 0) // 2
        others = [
            costs
            for costs, _ in in_parallel(lambda aim: values.costs(aim, letters, share), _OTHER_AIMS, 2, values.stop)
        ]
        moves = [_record(letter, words, [costs[letter] for costs in (lost, *others)]) for letter in letters]
        moves.sort(key=lambda move: (-move.win_chance, move.misses, move.questions, move.letter))
        settled = settled and all(move.exact for move in moves[len(moves[:count]) :])
        return [move._replace(exact=move.exact and settled) for move in moves[:count]]

    @property
    def _secrets(self) -> int:
        return len(self._words)

    def _play(self, strategy: str | InProcess, threshold: int, progress: Progress) -> Played:
        """A search has the budget that the config gives it by default."""
        game, lives, proven = LetterGame(self._words, self._counts), self._lives, None
        if isinstance(strategy, InProcess):
            tree = game.play_all(user_strategy(game, strategy))
        elif aim := STRATEGIES[strategy].aim:
            budget = LettersConfig().search_settings(aim)["budget"]
            tree, bounds = find_optimum(game, budget, available_cores(), aim=aim, lives=lives, progress=progress)
            proven = int(game.scores(tree, lives)[aim].sum()) == sum(bounds.values())
        else:
            tree = play_heuristic(game, strategy).at(threshold)
        sums = {name: int(each.sum()) for name, each in game.scores(tree, lives).items()}
        asked = dict(zip(game.words, game.questions(tree), strict=True))
        return Played(asked, sums.pop("total"), len(asked), proven, sums)

    def _letters(self, typed: str) -> str:
        if isinstance(typed, list | tuple | set | frozenset):
            typed = "".join(map(self._spelling, typed))
        return "".join(self._spelling(typed).split())


def _is_a_phrase(pattern: str) -> bool:
    """Spaces that stand evenly between all the places only set the blanks apart."""
    parts = pattern.split()
    return len(parts) > 1 and (max(map(len, parts)) > 1 or len(set(re.findall(r"\s+", pattern))) > 1)


def _record(letter: str, words: list[str], costs: list[Cost]) -> Letter:
    lost, misses, questions = (cost.amount for cost in costs)
    size = len(words)
    hits = sum(letter in word for word in words)
    exact = all(cost.exact for cost in costs)
    return Letter(letter, hits / size, (size - lost) / size, misses / size, questions / size, exact)
