"""MENACE's chapter of the report."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from guesslab._base.wording import chance, counted, sentences
from guesslab._framework.chapter import Block, Chapter, Fold, Heading, Paragraph, Table, beside_published, table_of
from guesslab._framework.means import is_clear
from guesslab._framework.tables import Row
from guesslab._studies.menace.results import MenaceResults
from guesslab._studies.menace.variants import by_experiment, varying
from guesslab._studies.menace.wording import changed_rules, difference, full_name, setting, with_error

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_MICHIE = {"learner": "menace", "opponent": "perfect", "seats": "first", "symmetry": "moves", "empty_box": "resign"}
_MICHIE_BEADS = {"reinforcement_win": 3, "reinforcement_draw": 1, "reinforcement_loss": -1}
_MOST_DEATHS = 4
_GAME = (
    "MENACE is Donald Michie's machine of matchboxes that learns tic-tac-toe (noughts and crosses). Each position has "
    "a box of beads, a colour for each move, and a bead drawn at random picks the move. After a game, the moves played "
    "gain or lose beads by the result. The reward is +3 for a win, +1 for a draw and −1 for a loss. A trial trains "
    "one fresh machine, and a ± is one standard error across trials. A score, or final reward, is the exact expected "
    "reward of the final policy. A curve shows the games played on the way, so its last point differs."
)


def _figure(row: Row) -> str:
    """An experiment's first figure, of whichever kind."""
    return f"menace_[a-z]+-{row['experiment']}"


def _headline(results: MenaceResults) -> str | Paragraph:
    if not results.arms:
        return "Every learner failed; the leaderboard says why."
    row = results.classroom or min(results.variants, key=lambda row: row["learner"] != "menace")
    variants = by_experiment(results.variants)[row["experiment"]]
    keys = [key for key in varying(variants) if key not in ("learner", "opponent", "games")] + changed_rules(variants)
    learner = "a machine of matchboxes and beads" if row["learner"] == "menace" else setting(row, "learner")
    if keys:
        learner += f" ({difference(row, keys)})"
    text = (
        f"After {counted(row['games'], 'game')} of tic-tac-toe {setting(row, 'opponent')}, {learner} "
        f"scores {row['final_reward']:.2f} a game, where a win is 3 and a loss −1."
    )
    if row["ceiling"] is not None:
        text += f" Random moves score {row['baseline']:z.2f}, and the best possible play {row['ceiling']:.2f}."
    return Paragraph(text, _figure(row))


def _body(results: MenaceResults) -> Iterator[Block]:
    if not results.arms:
        return
    experiments = by_experiment(results.variants)
    classroom = results.classroom
    first = experiments.pop(classroom["experiment"] if classroom else next(iter(experiments)))
    yield Paragraph(sentences(_answer(results, first), _limits(first)), _figure(first[0]), shown=True)
    if classroom:
        yield Heading("The classroom result")
        side = "above" if classroom["final_reward"] > classroom["baseline"] else "no higher than"
        yield (
            "A homework notebook of the course COMPSCI 389 has students build MENACE, train it against a random player "
            "and plot its learning curve, which should climb above the reward without learning. The figure above is "
            f"that curve, and the machine ends {side} that line."
        )
        yield _notebook(results, classroom)
    if experiments:
        yield Heading("Further experiments")
    for name, variants in sorted(experiments.items(), key=lambda each: "learner" not in varying(each[1])):
        text = sentences(f"Experiment “{name}”.", _answer(results, variants), _limits(variants))
        finding = Paragraph(text, _figure(variants[0]), shown=True)
        yield finding if "learner" in varying(variants) else Fold(f"“{name}”: {_gist(variants)}", [finding])
    yield _michie(results.variants)._replace(title="Michie's own machine, beside the published values", shown=False)
    yield _every_variant(results.variants)


def _gist(variants: list[Row]) -> str:
    """Each experiment stands beside its own ceiling, since opponents and seats differ."""
    rewards = sorted(row["final_reward"] for row in variants)
    scores = " to ".join(dict.fromkeys(with_error(reward, None, "z.2f") for reward in (rewards[0], rewards[-1])))
    games = "" if "games" in varying(variants) else f" after {counted(variants[0]['games'], 'game')}"
    ceiling, *others = {row["ceiling"] for row in variants}
    return f"{scores} a game{games}" + ("" if others or ceiling is None else f", of a possible {ceiling:.2f}")


def _answer(results: MenaceResults, variants: list[Row]) -> str:
    finding = _alone(results, variants[0]) if len(variants) == 1 else _sweep(results, variants)
    return sentences(finding, _deaths(variants))


def _conditions(variants: list[Row]) -> str:
    """What they share, where it is not the classroom protocol's."""
    row = variants[0]
    differing = varying(variants)
    keys = changed_rules(variants)
    if row["seats"] != "alternate" and "seats" not in differing:
        keys.insert(0, "seats")
    games = "training" if "games" in differing else counted(row["games"], "game")
    opponent = "" if "opponent" in differing else setting(row, "opponent")
    return sentences(games, opponent, f"({difference(row, keys)})" if keys else "")


def _limits(variants: list[Row]) -> str:
    row = variants[0]
    if row["ceiling"] is None or any(other["ceiling"] != row["ceiling"] for other in variants):
        return ""
    baseline = with_error(row["baseline"], None)
    return f"Random moves score {baseline}, and no play can expect more than {row['ceiling']:.3f}, the ceiling."


def _alone(results: MenaceResults, row: Row) -> str:
    reward = with_error(row["final_reward"], row["final_reward_se"])
    text = f"After {_conditions([row])}, {setting(row, 'learner')} scores {reward} a game."
    if (loss := row["loss_to_perfect"]) is None:
        return f"{text} That score is the mean of its last window of games, and not exact."
    points = results.tables["menace_checkpoints"].filter(experiment=row["experiment"]).tail(2).to_dicts()
    before, last = points[0], points[-1]
    if last["reward_se"] and is_clear(last["reward"] - before["reward"], before["reward_se"], last["reward_se"]):
        text += f" It was still improving: at {counted(before['games'], 'game')} it scored {before['reward']:.3f}."
    return f"{text} It would lose {chance(loss, 1)} of games to a perfect player."


def _sweep(results: MenaceResults, variants: list[Row]) -> str:
    keys = varying(variants)
    learner = "" if "learner" in keys else f" of {setting(variants[0], 'learner')}"
    parts = [
        f"{len(variants):,} variants{learner} are compared after {_conditions(variants)}.",
        results.comparison(variants),
    ]
    if "menace_best" in results.tables:
        for fresh in results.tables["menace_best"].filter(experiment=variants[0]["experiment"]).iter_rows(named=True):
            score = with_error(fresh["fresh_reward"], fresh["fresh_reward_se"])
            parts.append(f"Trained again on fresh seeds, that variant scores {score}.")
    worst = min(variants, key=lambda row: row["final_reward"])
    if any(row["final_reward"] > worst["final_reward"] for row in variants):
        lowest = with_error(worst["final_reward"], worst["final_reward_se"])
        parts.append(f"The lowest score is {lowest}, for “{difference(worst, keys)}”.")
    if len({row["ceiling"] for row in variants}) > 1:
        parts.append("Their ceilings differ, so they do not play the same game.")
    if len({row["loss_to_perfect"] is None for row in variants}) > 1:
        parts.append(
            "A built-in learner's score here is exact, and a user's is the mean of its last window; the leaderboard "
            "scores both by that window."
        )
    return sentences(*parts)


def _deaths(variants: list[Row]) -> str:
    mortal = sorted((row for row in variants if row["died"]), key=lambda row: -row["died"])
    if not mortal:
        return ""
    keys = varying(variants)
    shares = [
        f"{with_error(row['died'], row['died_se'], '.1%')} of trials{f' with {difference(row, keys)}' if keys else ''}"
        for row in mortal[:_MOST_DEATHS]
    ]
    more = f"In all, {len(mortal)} variants can die." if len(mortal) > _MOST_DEATHS else ""
    return sentences(f"The machine dies, its first box empty, in {', and in '.join(shares)}.", more)


def _notebook(results: MenaceResults, classroom: Row) -> Table:
    notebook = _PUBLISHED["notebook"]
    rows = [("Reward without learning", f"{classroom['baseline']:.3f}", notebook["baseline"])]
    for boxes in results.tables[results.SUMMARY].filter(learner="menace", seats="first", symmetry="moves")["boxes"][:1]:
        rows.append(("Matchboxes for the first player, with symmetry", str(boxes), notebook["boxes"]))
    return beside_published(rows, "menace_summary", notebook["source"])


def _michie(variants: list[Row]) -> Table:
    # Deaths come early, so any longer run estimates the same share.
    machines = [row for row in variants if row["games"] >= 200 and (_MICHIE | _MICHIE_BEADS).items() <= row.items()]
    by_beads = {row["beads"]: with_error(row["died"], row["died_se"], ".1%") for row in reversed(machines)}
    rows = [
        (f"Machines that die against perfect play, with {beads} beads", by_beads[beads], theirs)
        for beads, theirs in _PUBLISHED["deaths"]["by_beads"].items()
        if beads in by_beads
    ]
    return beside_published(rows, "menace_summary", _PUBLISHED["deaths"]["source"])


def _every_variant(variants: list[Row]) -> Table:
    rows = [
        {
            "Variant": full_name(row, variants),
            "Final reward": row["final_reward"],
            "Standard error": row["final_reward_se"],
            "Ceiling": row["ceiling"],
            "Games": row["games"],
            "Trials": row["trials"],
            "Share that died": row["died"],
            "Share of games lost to perfect play": row["loss_to_perfect"],
        }
        for row in variants
    ]
    note = "A final reward is the final policy's exact value. For a user's learner it is the mean of the last window."
    return Table("Every variant", table_of(rows), "menace_summary", note)


CHAPTER = Chapter("MENACE", MenaceResults, _headline, _GAME, _body)
