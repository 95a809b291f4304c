"""Hangman, where only misses count."""

import polars as pl

from guesslab._base.wording import chance, counted, sentences
from guesslab._charts.contest import OWN_ROWS
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, ORANGE, PALE, RED, bars, dots, percentages, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._framework.claims import claim
from guesslab._framework.contest import with_best_own
from guesslab._studies.letters.figures.arms import HARDEST, draw_families, shown_arms
from guesslab._studies.letters.results import LettersArm, LettersContest, verdict_of


@figure(
    "letters_lost",
    "Hangman: how often each strategy loses",
    "A miss is a letter that is not in the word, and a word is lost once its misses reach the number of lives. Every "
    "word is played once.",
    key=True,
)
def lost(sheet: Sheet, contest: LettersContest) -> Drawing:
    arms, note = with_best_own(contest.ranked("lost"), lambda arm: arm.lost, OWN_ROWS)
    (axes,) = sheet.rows([arm.label for arm in arms])
    for colour, is_best in ((INK, True), (BLUE, False)):
        own = {place: arm.lost / arm.words for place, arm in enumerate(arms) if (arm.aim == "lost") == is_best}
        bars(axes, own, own.values(), sheet.bar, color=colour)
    for place, arm in enumerate(arms):
        share = arm.lost / arm.words
        sheet.note(axes, f"{chance(share, 1)} ({counted(arm.lost, 'word')})", share, place)
    finding = ""
    if searched := contest.searched("lost"):
        best, verdict = searched
        finding = (
            f"The {claim(verdict).play} loses {counted(best.lost, 'word')} of {best.words:,}. {claim(verdict).proof}"
        )
        if verdict.lower_bound and not verdict.proven:
            label = f"lower bound: no play loses fewer than {verdict.lower_bound:,}"
            axes.axvline(verdict.lower_bound / best.words, color=ORANGE, linestyle="--", label=label)
    axes.set(xlabel=f"Words lost with {arms[0].its_lives}", xlim=(0, max(arms[-1].lost / contest.words, 0.01)))
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    percentages(axes.xaxis)
    columns = (*LettersArm.KEY, "words", "lives", "lost", "lost_share", "aim", "lower_bound", "proven", SOURCE)
    return Drawing(contest.results.rows("letters_summary", arms).select(columns), contest.subject + note, finding)


@figure(
    "letters_misses",
    "Hangman: words solved within a number of misses",
    "A miss is a letter that is not in the word. Each label ends with the mean number of misses.",
)
def misses(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    arms, subject = shown_arms(contest, "misses")
    if not arms:
        return None
    table = contest.results.rows("letters_misses", arms)
    readings = ["The tree with the fewest misses is chosen for its mean, so another curve may pass it at single steps."]
    readings *= bool(contest.searched("misses"))
    panels = draw_families(
        sheet, contest, arms, "letters_misses", "misses", lambda arm: f"{arm.misses / arm.words:.2f}"
    )
    if (ceiling := contest.ceiling) is not None:
        ceiling = ceiling.filter(pl.col("misses") <= table["misses"].max())
        table = table.join(ceiling.drop("reached"), "misses", "left", maintain_order="left")
        if ceiling["reached"].all():
            readings.append("Each mark of the ceiling is reached, by the tree that loses least with one life more.")
        else:
            readings.append("The work ran out, so the true ceiling may be lower.")
    for axes in panels:
        if ceiling is not None:
            look = {
                "marker": "_",
                "color": RED,
                "linewidth": 14 * sheet.em,
                "label": "the ceiling: no play can pass it",
            }
            dots(axes, ceiling["misses"], ceiling["ceiling"], 2, **look)
        if (table["misses"] >= arms[0].lives).any():
            label = f"beyond this line a game with {arms[0].its_lives} is lost"
            axes.axvline(arms[0].lives - 0.5, color=GREY, linestyle=":", label=label)
    also = [] if contest.by_lives is None else [contest.by_lives]
    return Drawing(table, subject, reading=sentences(*readings), also=also)


@figure(
    "letters_first",
    "Hangman: the first letter to ask for each length",
    "The first letter of the tree with the fewest misses found; another letter may be just as good. It need not be the "
    "likeliest letter, since where a letter stands tells something too.",
)
def first(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    if not (searched := contest.searched("misses")):
        return None
    results = contest.results
    table = results.rows("letters_first_letters", searched[:1])
    if table.is_empty():
        return None
    likeliest = results.tables["letters_first_letters"].filter(strategy="coverage")
    table = table.join(likeliest.select("length", likeliest="letter"), "length", "left", maintain_order="left")
    verdicts = {row["length"]: verdict_of(row) for row in results.rows("letters_by_length", searched[:1]).to_dicts()}
    (axes,) = sheet.rows([counted(length, "letter") for length in table["length"]])
    for proven, rows in table.with_row_index().partition_by("proven", as_dict=True).items():
        verdict = verdicts[rows["length"][0]]
        assert verdict
        look = {"color": BLUE if proven[0] else PALE, "label": claim(verdict).label}
        bars(axes, rows["index"], rows["hits"] / rows["words"], sheet.bar, **look)
    for place, row in enumerate(table.iter_rows(named=True)):
        share = row["hits"] / row["words"]
        other = f" (likeliest: {row['likeliest']})" if row["likeliest"] not in (None, row["letter"]) else ""
        sheet.note(axes, row["letter"], share, place, weight="bold", size="medium")
        sheet.note(axes, f"     {other}", share, place, color=GREY)
    axes.set(xlabel="Words of that length that hold the letter", xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1])
    percentages(axes.xaxis)
    return Drawing(table, contest.subject, also=[likeliest])


@figure(
    "letters_hardest_by_misses",
    "Hangman: the words with the most misses",
    "As played by the strategy named. Which words are hard depends on the strategy.",
)
def hardest_by_misses(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    best = contest.ranked("misses")[0]
    table = contest.results.rows("letters_hardest_by_misses", [best]).filter(pl.col("misses") > 0).head(HARDEST)
    if table.is_empty():
        return None
    (axes,) = sheet.rows(table["word"].to_list())
    for colour, outcome in ((RED, "lost"), (PALE, "won")):
        rows = table.with_row_index().filter((pl.col("misses") >= best.lives) == (outcome == "lost"))
        bars(axes, rows["index"], rows["misses"], sheet.bar, color=colour, label=f"{outcome} with {best.its_lives}")
    for place, (word, count, asked) in enumerate(table.select("word", "misses", "asked").iter_rows()):
        missed = "".join(letter for letter in asked if letter not in word)
        sheet.note(axes, f"{count}: {missed if sheet.narrow else ' '.join(missed)}", count, place)
    axes.set(xlabel="Misses, and the letters that missed", xlim=(0, table["misses"][0]))
    whole_numbers(axes.xaxis)
    return Drawing(table, f"{contest.subject}; {best.label}", reading=contest.ties_below(best, table, "misses"))
