"""What the API's guessing games share. It plays and searches by the code and the defaults of the pipeline."""

from abc import abstractmethod
from typing import NamedTuple

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._base.threads import available_cores
from guesslab._base.wording import counted
from guesslab._engine.game import Game
from guesslab._engine.greedy import Greedy
from guesslab._engine.lists import Opening
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import OPENER_BUDGET, Shortlist, Terms, verdict_of
from guesslab._engine.own import user_chooser
from guesslab._engine.smallest_cap import SmallestCap
from guesslab._engine.strategies import GREEDY, OPTIMAL, STRATEGIES
from guesslab._proofs.replay import PlainRules, check_tree
from guesslab._terminal.output import Progress
from guesslab._usercode.comparing import Comparing, Played
from guesslab._usercode.in_process import InProcess


class Setting(NamedTuple):
    game: Game
    rules: PlainRules
    cap: int | None
    opening: Opening = Opening()
    shortlist: Shortlist = "auto"


class GuessingPlayer(Comparing):
    _BUILT_IN = tuple(STRATEGIES)

    @property
    def answers(self) -> list[str]:
        """The possible secrets, alphabetical."""
        return list(self._setting.game.lists.answers)

    @property
    def guesses(self) -> list[str]:
        """All that may be guessed, the answers too, alphabetical."""
        return list(self._setting.game.lists.guesses)

    @property
    @abstractmethod
    def _setting(self) -> Setting: ...

    @property
    def _secrets(self) -> int:
        return len(self._setting.game.lists.answers)

    def _play(self, strategy: str | InProcess, threshold: int, progress: Progress) -> Played:
        game, rules, _, opening, _ = self._setting
        lists, proven = game.lists, None
        if isinstance(strategy, InProcess):
            tree = game.play_all(user_chooser(game, rules.reply, strategy), opening)
            games, total = game.games_of(tree), game.total(tree)
        elif strategy in GREEDY:
            tree = game.play_all(Greedy(game.matrix, strategy).chooser(threshold), opening, ask_always=False)
            games, total = game.games_of(tree), game.total(tree)
        else:
            games, total, proven = self._search(strategy, progress)
        check_tree(games, lists.answers, lists.numbers, rules, total, None, lists.weight_of)
        return Played(dict(zip(lists.answers, games, strict=True)), total, lists.weight, proven)

    def _search(self, strategy: str, progress: Progress) -> tuple[list[list[str]], int, bool]:
        """With an opening, `proven` speaks of play from that alone."""
        game, _, cap, opening, shortlist = self._setting
        terms = Terms(cap, 0, budget=None) if opening else Terms(cap, shortlist, budget=OPENER_BUDGET)
        search = (OpenerSearch if strategy == OPTIMAL else SmallestCap)(game, terms, available_cores(), progress)
        results = search.run([opening] if opening else [])
        verdict = verdict_of(results, 1 if opening else len(game.lists.guesses))
        settled = verdict.settled if opening else verdict.proven
        best = results[0]
        if not (best.tree and best.total):
            within = counted(cap or limits.LONGEST_GAME, "guess")
            raise GuesslabError(
                f"no strategy is sure to win within {within}" if settled else f"no sure win within {within} was found"
            )
        return best.tree, best.total, settled and (isinstance(search, OpenerSearch) or search.at_least == search.cap)
