"""One greedy or user's strategy on every answer of one list in one mode, for each opener and threshold."""

from functools import cache, partial
from typing import Any

import polars as pl

from guesslab._checker.wordle import check_tree
from guesslab._store.job import Job
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.play import Position, games_of, play_all
from guesslab._studies.wordle.game.thresholds import ThresholdCurves
from guesslab._studies.wordle.game.user import user_chooser
from guesslab._studies.wordle.stored import load_game, read_opening
from guesslab._studies.wordle.tables import describe_games, tree_file
from guesslab._study.stored import save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import paired, threshold_curve, tree_check
from guesslab._trees.tree import Tree
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec


def run(
    job: Job,
    *,
    name: str,
    mode: str,
    max_guesses: int,
    openers: list[str],
    player: dict[str, Any],
    thresholds: list[int],
) -> None:
    game = load_game(job)
    lists = game.lists
    allowed = set(lists.guesses)
    spec = StrategySpec(**player)
    strategy = _UsersStrategy(job, game, mode, spec) if spec.code else _BuiltIn(game, mode, spec)
    play = cache(strategy.play)
    parts = []
    for opener in openers:
        auto = opener == "auto"
        opening = () if auto else read_opening(job, lists, opener)
        for threshold in thresholds:
            tree = play(opening, threshold)
            games = games_of(game, tree)
            total = game.total(tree)
            word = lists.written(opening or (int(tree.move[0]),))
            named = "the-word-auto" if word == "auto" else word
            file = tree_file(name, mode, spec.label, "auto" if auto else named, f"t{threshold}")
            check_tree(games, lists.answers, allowed, mode, total, None, lists.weight_of)
            job.write_text(file, "\n".join(games) + "\n")
            tables = describe_games(lists, games, max_guesses)
            tables["wordle_trees"] = tree_check(file, len(games), total)
            if threshold:
                plain = play(opening, 0)
                by_weight = (total - game.total(plain)) / lists.weight
                tables["wordle_paired"] = paired(tree.costs, plain.costs).with_columns(mean_difference=by_weight)
            parts.append(labelled(tables, opener=word, auto=auto, threshold=threshold))
            job.log(f"opener {word}, threshold {threshold}: {total:,} guesses for {len(games):,} answers")
        if isinstance(strategy, _BuiltIn):
            parts.append(strategy.curve(play(opening, 0), opening))
    save_tables(job, labelled(stacked(parts), list=name, mode=mode, strategy=spec.name))


class _BuiltIn:
    def __init__(self, game: Game, mode: str, spec: StrategySpec) -> None:
        self._game = game
        self._mode = MODES.index(mode)
        self._greedy = Greedy(game.matrix, spec.name, **spec.args)
        self._curves = ThresholdCurves(game, self._greedy)
        self._chosen: dict[tuple[object, ...], int] = {}  # spares each threshold the positions that others share

    def play(self, opening: Opening, threshold: int) -> Tree:
        return play_all(self._game, self._mode, partial(self._choose, threshold), opening, ask_always=False)

    def curve(self, plain: Tree, opening: Opening) -> Tables:
        lists = self._game.lists
        curve = threshold_curve(self._game.total(plain), self._curves.changes(plain, len(opening)), lists.weight)
        # With a threshold above the number of answers, the strategy's own opener is a candidate too.
        early = lists.written(opening or (int(plain.move[0]),))
        late = lists.written(opening or (self._curves.first_guess_always_on(),))
        word = pl.when(pl.col("threshold") > len(lists.answers)).then(pl.lit(late)).otherwise(pl.lit(early))
        return {"wordle_thresholds": curve.select(word.alias("opener"), pl.lit(not opening).alias("auto"), pl.all())}

    def _choose(self, threshold: int, position: Position) -> int:
        key = (position.played, int(position.members[0]), len(position.members) < threshold)
        if key not in self._chosen:
            self._chosen[key] = self._greedy.choose(position.members, position.legal, threshold)
        return self._chosen[key]


class _UsersStrategy:
    def __init__(self, job: Job, game: Game, mode: str, spec: StrategySpec) -> None:
        self._seed = job.seed
        self._game = game
        self._mode = MODES.index(mode)
        self._code = start_user_code(job, spec, f"strategy '{spec.name}'")

    def play(self, opening: Opening, threshold: int) -> Tree:
        choose = user_chooser(self._game, self._mode, self._code.load(self._seed))
        return play_all(self._game, self._mode, choose, opening)
