"""The best play, and how far the other strategies are from it."""

from collections.abc import Iterator

import polars as pl

from guesslab._base.wording import counted, listed, rounded_down, sentences
from guesslab._studies.wordle.chapter.information import PUBLISHED, classic_name
from guesslab._studies.wordle.chapter.lookups import best_trees
from guesslab._studies.wordle.results import Contest, WordleArm, WordleResults
from guesslab._study.chapter import Block, Heading, Paragraph, Table, beside_published, table_of
from guesslab._study.claims import claim
from guesslab._study.word_games import ties_left_out


def best_play(results: WordleResults) -> Iterator[Block]:
    contests = results.contests
    if not contests:
        return
    searched = [contest for contest in contests if contest.verdict]
    yield Heading("The best play" if searched else "The strategies compared")
    rules = {arm.strategy: arm.strategy_label for arm in results.arms if not (arm.searched or arm.own)}
    if rules:
        named = listed([f"“{label}” ({name} in the config)" for name, label in rules.items()])
        yield f"A simple strategy looks one guess ahead, and picks the word that splits the candidates best: {named}."
    if searched:
        yield (
            "The search (optimal in the config) looks for the decision tree with the fewest guesses that wins every "
            f"game within the cap of {results.cap}."
        )
    for contest in contests:
        name = contest.sizes.name
        floor = ""
        if (verdict := contest.verdict) and not verdict.settled:
            bound = rounded_down(verdict.lower_bound or 0, contest.sizes.weight, 4)
            floor = f"None of the {counted(verdict.searched, 'opener')} searched takes fewer than {bound} a game."
        finding = contest.finding or f"In {contest.mode} mode:"
        text = sentences(f"The {name} list.", finding, floor, contest.uncertified, simple_play(contest, 4))
        yield Paragraph(text, f"wordle_ladder-{name}", shown=name == contests[0].sizes.name)
    yield _beside_published(results)
    yield from (_best_openers(contest) for contest in searched)
    yield from map(_every_strategy, contests)
    yield from (_hardest(contest, contest.best) for contest in contests if contest.best)
    yield from best_trees(results)


def simple_play(contest: Contest, decimals: int) -> str:
    """A sentence on the quickest of the strategies that need no search."""
    if not (leaders := contest.quickest_simple):
        return ""
    first = leaders[0]
    names = listed([f"“{arm.label}”" for arm in leaders], most=3)
    cost = f"{first.mean:.{decimals}f} guesses a game"
    rivals = [arm for arm in contest.simple if bool(arm.over_cap) == bool(first.over_cap)]
    if len(rivals) == len(leaders):
        text = f"Without a search, {names} {'takes' if len(leaders) == 1 else 'each take'} {cost}."
    else:
        conditions = ["need no search", "choose their own opener" if first.auto else "were given an opener"]
        if len(rivals) < len(contest.simple):
            conditions.append("keep the cap")
        verb = "is" if len(leaders) == 1 else "tie for"
        text = f"Of the {len(rivals)} strategies that {listed(conditions)}, {names} {verb} the quickest, with {cost}."
    if first.over_cap:
        text += " They all break the cap." if len(rivals) > 1 else " It breaks the cap."
    return text


def _beside_published(results: WordleResults) -> Table:
    published = PUBLISHED["optima"]
    contests = {contest.mode: contest for contest in results.contests if contest.sizes.name == classic_name(results)}
    compared = [
        (f"Guesses in all from {opener}, {mode} mode", f"{result.total:,}", f"{theirs:,}")
        for mode, opener, theirs in published["rows"]
        if mode in contests and results.cap == published["max_guesses"]
        for result in contests[mode].opener_results
        if result.opener == opener and result.proven
    ]
    return beside_published(compared, "wordle_optimal", published["source"])


def _best_openers(contest: Contest) -> Table:
    rows = contest.ranked.select(
        pl.col("opener").alias("Opener"),
        pl.col("rank").alias("Rank"),
        pl.col("total").alias(f"{contest.sizes.unit.capitalize()} in all"),
        (pl.col("total") / contest.sizes.weight).alias("A game"),
    )
    title = f"The best openers {contest.ranked_among}: {contest.title}"
    note = "Each rank is proven by our search, and equal totals share one."
    return Table(title, rows, "wordle_optimal", note, decimals=4)


def _every_strategy(contest: Contest) -> Table:
    def proof(arm: WordleArm) -> str | None:
        verdict = contest.verdict if arm is contest.best else arm.verdict
        if not verdict:
            return None
        words = claim(verdict)
        return words.standing if arm.total else f"{words.label}: {words.standing}"

    rows = table_of(
        {
            "Strategy": arm.label,
            "Opener": "its own" if arm.auto else "given",
            "Mean guesses": arm.mean,
            "In all": arm.total,
            "Above the best tree": contest.distance(arm),
            "Most guesses": arm.max,
            "Answers over the cap": arm.over_cap,
            "Proof": proof(arm),
        }
        for arm in contest.distinct_arms
    )
    flattered = contest.best and any(arm.over_cap for arm in contest.arms)
    note = (
        "The best tree keeps the cap, so the comparison flatters those that break it. Their gap is empty in the data."
    )
    return Table(f"Every strategy: {contest.title}", rows, "wordle_summary", note if flattered else "", decimals=4)


def _hardest(contest: Contest, best: WordleArm) -> Table:
    rows = contest.results.rows("wordle_hardest", [best])
    counts = contest.results.rows("wordle_distribution", [best]).select("guesses", "words")
    return Table(
        f"The hardest answers for the best tree: {contest.title}",
        rows.select(Answer="answer", Guesses="depth", Game="path"),
        "wordle_hardest",
        ties_left_out(rows["depth"], counts, "answer"),
    )
