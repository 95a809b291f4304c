"""The parts of a chapter that every guessing game has: the best play, the other strategies, and the heuristic."""

from collections.abc import Iterator

import polars as pl

from guesslab._base.wording import chance, counted, listed, rounded_down, sentences
from guesslab._engine.strategies import SMALLEST_CAP
from guesslab._engine.study.results import GuessingArm, GuessingContest, GuessingResults, Sizes
from guesslab._framework.chapter import Block, Fold, Heading, Paragraph, Table, table_of
from guesslab._framework.claims import claim
from guesslab._framework.contest import ties_left_out


def headline(results: GuessingResults) -> Paragraph:
    if not results.contests:
        top = results.tables[f"{results.STUDY}_openers"].row(0, named=True)
        text = f"Every strategy failed. No opener tells more than “{top['word']}”, with {top['entropy']:.2f} bits."
        return Paragraph(text, f"{results.STUDY}_openers-{next(iter(results.lists))}")
    contest = results.contests[0]
    sizes = contest.sizes
    where = f"On the {sizes.title}'s {sizes.counted_answers}"
    if contest.mode not in (None, "normal"):
        where += f" in {contest.mode} mode"
    if contest.best and contest.verdict:
        words = claim(contest.verdict)
        first, *others = contest.best_openers
        tied = f" (tied with {listed(others, most=3)})" if others else ""
        found = (
            f"{where}, the {words.play} opens with “{first}”{tied} and takes {contest.best.mean:.3f} guesses a game."
        )
        rival = _most_information(contest, 3) or _simple_play(contest, 3)
        return Paragraph(sentences(found, words.proof, rival), _best_figure(contest))
    proof = claim(contest.verdict).proof if contest.verdict else ""
    return Paragraph(sentences(f"{where}:", proof, _simple_play(contest, 3)), _best_figure(contest))


def _best_figure(contest: GuessingContest) -> str:
    kind = "exact" if len(contest.ranked) > 1 else "ladder" if contest.best else "guesses"
    return f"{contest.results.STUDY}_{kind}-{contest.sizes.name}"


def answer(results: GuessingResults) -> Iterator[Block]:
    """What opens the chapter: the first contest's best play."""
    for contest in results.contests[:1]:
        found = _search(contest) or sentences(contest.in_mode and f"{contest.in_mode}:", _simple_play(contest, 4))
        found = f"On the {contest.sizes.title}, {found[:1].lower()}{found[1:]}" if found else ""
        cap = f"The cap is {results.cap}: a game that takes more guesses is lost." if results.cap else ""
        if cap and contest.best:
            cap += " That play loses none."
        yield Paragraph(sentences(found, cap), _best_figure(contest), shown=True)


def _search(contest: GuessingContest) -> str:
    floor = ""
    if (verdict := contest.verdict) and not verdict.settled:
        bound = rounded_down(verdict.lower_bound or 0, contest.sizes.weight, 4)
        floor = f"None of the {counted(verdict.searched, 'opener')} searched takes fewer than {bound} a game."
    return sentences(contest.finding, floor, contest.uncertified)


def strategies(results: GuessingResults, published: Table) -> Iterator[Block]:
    """The first contest in the open, and each further one in a fold."""
    if not results.contests:
        return
    first, *others = results.contests
    yield Heading("The strategies compared")
    rules = {arm.strategy: arm.strategy_label for arm in results.arms if arm.simple and not arm.own}
    if rules:
        named = listed([f"“{label}” ({name} in the config)" for name, label in rules.items()])
        yield f"A simple strategy looks one guess ahead, and picks the word that splits the candidates best: {named}."
    yield from _comparison(first, shown=True)
    for contest in others:
        yield Fold(_gist(contest), [_search(contest), *_comparison(contest, shown=False)])
    yield published


def _comparison(contest: GuessingContest, shown: bool) -> Iterator[str | Paragraph | Table]:
    said = shown and not contest.verdict  # as the chapter's answer
    simple = "" if said else sentences(_simple_play(contest, 4), _most_information(contest, 4))
    text = simple and (f"On the {contest.title}: {simple}" if shown else simple)
    yield Paragraph(text, f"{contest.results.STUDY}_ladder-{contest.sizes.name}", shown)
    yield _worst_case(contest)
    if contest.verdict:
        yield _best_openers(contest)
    yield contest.every_strategy()
    if contest.best:
        yield _hardest(contest, contest.best)


def _gist(contest: GuessingContest) -> str:
    if not contest.verdict:
        return f"The {contest.title}"
    words = claim(contest.verdict)
    found = f"{contest.best.mean:.4f} guesses a game from “{contest.best.opener}”" if contest.best else words.label
    return f"The {contest.title}: {found} ({words.standing})"


def _most_information(contest: GuessingContest, decimals: int) -> str:
    """A sentence on the gap of the best known simple strategy."""
    arm = contest.at(0, "entropy")
    if not arm or (gap := contest.distance(arm)) is None:
        return ""
    total = f"{abs(gap):,} {'more' if gap > 0 else 'fewer'} in all than" if gap else "as many as"
    lost = f", but needs over {contest.results.cap} for {counted(arm.over_cap, 'answer')}" if arm.over_cap else ""
    return (
        f"Always guessing the most informative word takes {arm.mean:.{decimals}f} a game, {total} the best tree{lost}."
    )


def _worst_case(contest: GuessingContest) -> str:
    """What `smallest-cap` has shown, if it was played."""
    arms = [arm for arm in contest.arms if arm.strategy == SMALLEST_CAP]
    if not (arm := min(arms, key=lambda arm: (arm.max, not arm.auto, arm.total), default=None)):
        return ""
    row = arm.row
    text = f"On the {contest.title}, {counted(arm.max, 'guess')} always suffice{'s' * (arm.max == 1)}"
    if too_few := row["max_lower_bound"] - 1:
        text += f" and {too_few} do{'es' * (too_few == 1)} not"
        if row["openers_searched"] < row["openers_allowed"]:
            text += (
                f" from the {counted(row['openers_searched'], 'opener')} searched"
                if arm.auto
                else f" from {arm.opener}"
            )
    tree = "The best such tree" if row["proven"] else "The best such tree found"
    return (
        f"{text}, even against a setter who changes the word as you play. {tree} opens with "
        f"“{arm.opener}” and takes {arm.total:,} {contest.sizes.unit} in all."
    )


def ordinary_player(results: GuessingResults) -> Iterator[Block]:
    means = {name: rows for name in results.lists if len(rows := results.ordinary(name))}
    if not means:
        return
    yield Heading("Which answers are hard for people?")
    yield (
        "An ordinary player guesses any word that still fits, each as likely as the next. Its results here are exact, "
        "but it is only a model of people, who know some words better than others and sometimes guess to learn."
    )
    for place, (name, rows) in enumerate(means.items()):
        opener, mean, lost = rows.sort("mean", maintain_order=True).row(0)
        traps = results.tables[f"{results.STUDY}_traps"].filter(pl.col(results.ARM.KEY[0]) == name, opener=opener)
        trap = traps.row(0, named=True)
        text = f"On the {results.lists[name].title}, from “{opener}”, it takes {mean:.3f} guesses a game"
        if lost:
            text += f" and loses {chance(lost, 2)} of them."
            text += f" Its worst trap is “{trap['answer']}”, lost {chance(trap['lost'], 1)} of the time."
        else:
            text += f". Its hardest answer is “{trap['answer']}”, which takes {trap['mean']:.2f}."
        yield Paragraph(text, f"{results.STUDY}_traps-{name}", shown=not place)


def _simple_play(contest: GuessingContest, decimals: int) -> str:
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


def _best_openers(contest: GuessingContest) -> Table:
    rows = contest.ranked.select(
        pl.col("name").alias("Opener"),
        pl.col("rank").alias("Rank"),
        pl.col("total").alias(f"{contest.sizes.unit.capitalize()} in all"),
        (pl.col("total") / contest.sizes.weight).alias("A game"),
    )
    title = f"The best openers {contest.ranked_among}: {contest.title}"
    note = "Each rank is proven by our search, and equal totals share one."
    return Table(title, rows, f"{contest.results.STUDY}_optimal", note, decimals=4)


def _hardest(contest: GuessingContest, best: GuessingArm) -> Table:
    rows = contest.results.rows(f"{contest.results.STUDY}_hardest", [best])
    counts = contest.results.rows(f"{contest.results.STUDY}_distribution", [best]).select("guesses", "words")
    return Table(
        f"The hardest answers for the best tree: {contest.title}",
        rows.select(Answer="answer", Guesses="depth", Game="path"),
        f"{contest.results.STUDY}_hardest",
        ties_left_out(rows["depth"], counts, "answer"),
    )


def describe_list(sizes: Sizes) -> str:
    text = f"The {sizes.title} has {counted(sizes.answers, 'answer')}"
    if sizes.guesses == sizes.answers:
        text += ", which are the only allowed words."
    else:
        text += f" and {sizes.guesses - sizes.answers:,} further allowed words, or {sizes.guesses:,} in all."
    return sentences(text, "In its means and totals an answer counts by its weight." if sizes.weighted else "")


def thresholds(results: GuessingResults) -> Iterator[Block]:
    contests = [contest for contest in results.contests if contest.curves]
    if not contests:
        return
    yield Heading("Does the heuristic help?")
    yield (
        "Here the heuristic is this rule: with fewer candidates left than its threshold, guess only among them. Every "
        "threshold is measured, whichever the config lists."
        + (" These means include any games over the cap." if results.cap else "")
    )
    rows = []
    for contest in contests:
        for (strategy, named), curve in contest.curves.items():
            arms = contest.on_curve(strategy, named)
            player = f"{arms[0].strategy_label} from {named or 'its own opener'}"
            row = {"Strategy": player, "Where": contest.title}
            row |= {"Without": curve.plain["mean"], "At best": curve.best["mean"]}
            opening = f", where the opener becomes {curve.new_opener}" if curve.new_opener else ""
            rows.append(row | {"Best thresholds": curve.best_thresholds + opening if curve.helps else "off"})
            if len(rows) == 1:
                text = sentences(
                    f"For “{player}”, {contest.title}:", curve.advice, contest.on_heuristic(strategy, named)
                )
                yield Paragraph(text, f"{results.STUDY}_threshold-{contest.sizes.name}")
    yield Table("The best threshold of each strategy", table_of(rows), f"{results.STUDY}_thresholds", decimals=4)
