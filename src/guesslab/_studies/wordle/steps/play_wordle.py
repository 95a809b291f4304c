"""One greedy or user's strategy on every answer of one list in one mode, for each opener and threshold."""

from functools import cache
from typing import Any

from guesslab._base.arrays import Array
from guesslab._checker.wordle import check_tree
from guesslab._store.job import Job
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.play import Chooser, Position, games_of, play_all
from guesslab._studies.wordle.game.user import user_chooser
from guesslab._studies.wordle.stored import read_opening
from guesslab._studies.wordle.stored_game import load_game
from guesslab._studies.wordle.tables import describe_games, tree_file
from guesslab._study.stored import save_tables
from guesslab._study.tables import labelled, stacked
from guesslab._trees.costs import paired, tree_check
from guesslab._usercode.loading import start_user_code


def run(
    job: Job,
    *,
    name: str,
    mode: str,
    max_guesses: int,
    openers: list[str],
    strategy: str,
    thresholds: list[int],
    call: dict[str, Any] | None = None,
) -> None:
    game = load_game(job)
    lists, answers = game.lists, job.inputs["matrix"].upstream()["answers"]
    allowed, chosen = set(lists.guesses), dict[tuple[object, ...], int]()
    openings = {opener: () if opener == "auto" else read_opening(lists, opener, mode, answers) for opener in openers}
    label = call.get("label", strategy) if call else strategy

    code = start_user_code(job, call, f"strategy '{strategy}'") if call else None

    @cache
    def play(opener: str, threshold: int) -> tuple[list[str], int, Array]:
        if code:
            choose = user_chooser(game, MODES.index(mode), code.load(job.seed))
        else:
            choose = _chooser(game, strategy, threshold, chosen)
        tree = play_all(game, MODES.index(mode), choose, openings[opener], ask_always=bool(call))
        return games_of(game, tree), game.total(tree), tree.costs

    parts = []
    for opener in openers:
        for threshold in thresholds:
            games, total, costs = play(opener, threshold)
            word, auto = lists.written(openings[opener]) or games[0].split(",")[0], opener == "auto"
            named = "auto" if auto else "the-word-auto" if word == "auto" else word
            file = tree_file(name, mode, label, named, f"t{threshold}")
            check_tree(games, lists.answers, allowed, mode, total, None, lists.weight_of)
            job.write_text(file, "\n".join(games) + "\n")
            tables = describe_games(lists, games, max_guesses)
            tables["wordle_trees"] = tree_check(file, len(games), total)
            if threshold:
                _, plain_total, plain_costs = play(opener, 0)
                by_weight = (total - plain_total) / lists.weight
                tables["wordle_paired"] = paired(costs, plain_costs).with_columns(mean_difference=by_weight)
            names = {"list": name, "mode": mode, "strategy": strategy}
            parts.append(labelled(tables, **names, opener=word, auto=auto, threshold=threshold))
            job.log(f"opener {word}, threshold {threshold}: {total:,} guesses for {len(games):,} answers")
    save_tables(job, stacked(parts))


def _chooser(game: Game, strategy: str, threshold: int, chosen: dict[tuple[object, ...], int]) -> Chooser:
    """`chosen` spares each threshold the positions that it shares with the others."""
    greedy = Greedy(game.matrix, strategy)

    def choose(position: Position) -> int:
        key = (position.played, int(position.members[0]), len(position.members) < threshold)
        if key not in chosen:
            chosen[key] = greedy.choose(position.members, position.legal, threshold)
        return chosen[key]

    return choose
