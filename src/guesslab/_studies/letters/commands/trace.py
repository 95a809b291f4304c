"""The letter game's side of `guesslab trace`."""

from collections.abc import Iterator

import numpy as np
from rich.markup import escape

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.verdict import Verdict
from guesslab._base.wording import counted
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import Project, read_vocabulary
from guesslab._framework.claims import claim
from guesslab._framework.messages import validated
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import STRATEGIES, play_heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.letters.results import ORIGINAL
from guesslab._studies.letters.rules import reply
from guesslab._studies.letters.solver.letter_values import LetterValues
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.study import LettersConfig
from guesslab._terminal.options import ReadingOptions
from guesslab._terminal.output import note, tiles
from guesslab._trees.tree import Tree
from guesslab._usercode.process import UserCode

_BUDGET = 30_000_000  # for each question: about a second's worth
_FEW = 6  # candidates that are named


def trace(
    typed: str, corpus: str | None, strategy: str | UserCode, threshold: str, lives: int, reading: ReadingOptions
) -> Iterator[str]:
    """Lines of Rich markup."""
    section = validated(LettersConfig, {"featured_threshold": threshold, "lives": lives}, "options")
    options = validated(CleaningOptions, {"language": reading.language, "symbols": reading.symbols}, "options")
    project = Project(reading.directory, reading.configfile)
    configured = {} if corpus else {key: value for key, value in project.section("letters").items() if key == "corpora"}
    names = [corpus] if corpus else validated(LettersConfig, configured, "config").corpora
    for name in names:
        vocabulary = read_vocabulary(name, options, project)
        if (word := vocabulary.spelling(typed)) in vocabulary.counts:
            break
    else:
        advice = suggestion(word, vocabulary.counts) or " --corpus names other words."
        raise GuesslabError(f"'{typed}' is not in {' or '.join(names)}.{advice}")
    game, tree = _tree(word, vocabulary.counts, strategy, section)
    secret = np.array([game.words.index(word)])
    asked = game.questions(tree, secret)[0]
    left = tree.along_paths(tree.candidates, secret)[0].tolist()
    candidates = believed = [other for other in game.words if len(other) == len(word)]
    hits_only = strategy == ORIGINAL
    yield f"{counted(left[0], 'candidate')} of {len(word)} letters in {escape(name)}{_named(believed)}"
    misses = 0
    for turn, letter in enumerate(asked, 1):
        shown = "".join(found if found in asked[:turn] else "·" for found in word)
        pattern = "".join("G" if found in asked[:turn] else "B" for found in word)
        outcome = "hit " if letter in word else "miss"
        regret = escape(_regret(candidates, letter))
        candidates = [other for other in candidates if reply(letter, other) == reply(letter, word)]
        believed = [other for other in believed if _fits(other, letter, word, hits_only)]
        facts = f"{counted(left[turn], 'candidate')} left{_named(believed)}; {regret}"
        misses += letter not in word
        if letter not in word and misses == lives:
            facts += f"; that is miss {lives}, so the game is lost"
        yield f"{turn:2}. {escape(letter)}?  {outcome}  {tiles(shown, pattern)}  {facts}"
    ending = f", lost with {lives} {'life' if lives == 1 else 'lives'}" if misses >= lives else ""
    yield f"{escape(word)}: {counted(len(asked), 'question')}, {counted(misses, 'miss')}{ending}"


def _fits(other: str, letter: str, secret: str, hits_only: bool) -> bool:
    """Whether the player keeps it as a candidate."""
    theirs, true = reply(letter, other), reply(letter, secret)
    return set(true) <= set(theirs) if hits_only else true == theirs


def _named(candidates: list[str]) -> str:
    return f" ({escape(' '.join(candidates))})" if 1 < len(candidates) <= _FEW else ""


def _regret(candidates: list[str], letter: str) -> str:
    """The questions that it is expected to cost beyond the best letter."""
    values = LetterValues(candidates, lives=1) if len(candidates) > 1 else None
    if not values or letter not in values.letters:
        return "cost 1.00 questions, as its reply was known"
    costs, _ = values.costs("total", values.letters, _BUDGET)
    best = min(costs, key=lambda other: costs[other].amount)
    regret = (costs[letter].amount - costs[best].amount) / len(candidates)
    exact = all(cost.exact for cost in costs.values())
    if not regret:
        return "a best question" if exact else "as good as any question found"
    return f"cost {'' if exact else 'about '}{regret:.2f} questions against {best}"


def _tree(
    word: str, counts: dict[str, int], strategy: str | UserCode, section: LettersConfig
) -> tuple[LetterGame, Tree]:
    """A tree that holds the word's game."""
    aim = STRATEGIES[strategy].aim if isinstance(strategy, str) else None
    if aim:  # no other length bears on a search
        counts = {other: count for other, count in counts.items() if len(other) == len(word)}
    game = LetterGame(list(counts), list(counts.values()))
    if not isinstance(strategy, str):
        return game, game.play_all(user_strategy(game, strategy, game.words.index(word)))
    if not aim:
        return game, play_heuristic(game, strategy).at(section.featured_threshold)
    tree, bounds = find_optimum(game, **section.search_settings(aim))
    verdict = Verdict(int(game.scores(tree, section.lives)[aim].sum()), bounds[len(word)])
    if not verdict.proven:
        note(f"This is the {claim(verdict).play}. {claim(verdict).proof}")
    return game, tree
