"""Hangman, where only misses count."""

import polars as pl

from guesslab._base.wording import counted
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, PALE, RED, percentages, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._charts.word_games import OWN_ROWS
from guesslab._studies.letters.figures.results import ARM, Results, draw_share_solved, label, labels

_HARDEST = 15


def _lives(results: Results) -> tuple[int, str]:
    lives = results.summary["lives"][0]
    return lives, "1 life" if lives == 1 else f"{lives:,} lives"


@figure(
    "letters_lost",
    "Hangman: how often each strategy loses",
    "A miss is a letter that is not in the word, and a word is lost once its misses reach the number of lives. Every "
    "word is played once. The summary table also has the losses of the trees that were searched for other aims.",
    key=True,
)
def lost(sheet: Sheet, results: Results) -> Drawing | None:
    arms, subject = results.arms("lost", OWN_ROWS)
    if arms.is_empty():
        return None
    arms = arms.sort("lost", pl.col("aim").is_null(), maintain_order=True)
    (axes,) = sheet.rows(labels(arms))
    finding = ""
    for place, arm in enumerate(arms.iter_rows(named=True)):
        axes.barh(place, arm["lost_share"], sheet.bar, color=INK if arm["aim"] else BLUE)
        sheet.note(axes, f"{arm['lost_share']:.1%} ({counted(arm['lost'], 'word')})", arm["lost_share"], place)
        if arm["aim"] and arm["proven"]:
            finding = f"The best possible play loses {counted(arm['lost'], 'word')} of {arm['words']:,}."
        elif arm["aim"]:
            bound = arm["lower_bound"] / arm["words"]
            unproven = "unproven: the optimum is in this part"
            axes.barh(place, arm["lost_share"] - bound, sheet.bar, left=bound, color=PALE, label=unproven)
            finding = f"The best possible play loses between {arm['lower_bound']:,} and {arm['lost']:,} words."
    axes.set(xlabel=f"Words lost with {_lives(results)[1]}", xlim=(0, max(*arms["lost_share"], 0.01)))
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    percentages(axes.xaxis)
    table = arms.select("corpus", *ARM, "words", "lives", "lost", "lost_share", "lower_bound", "proven", SOURCE)
    return Drawing(table, subject, finding)


@figure(
    "letters_misses",
    "Hangman: words solved within a number of misses",
    "A miss is a letter that is not in the word. Each label ends with the mean number of misses. The fewest-misses "
    "tree is chosen for its mean, so another curve may pass it at single steps.",
)
def misses(sheet: Sheet, results: Results) -> Drawing | None:
    arms, subject = results.arms("misses")
    if arms.is_empty():
        return None
    table, (lives, in_words) = results.rows("letters_misses", arms), _lives(results)
    (axes,) = sheet.panels()
    for arm, rows, look in results.curves(table, arms):
        draw_share_solved(axes, rows, "misses", look | {"label": f"{look['label']}: {arm['mean_misses']:.2f}"})
    if lives <= table["misses"].to_numpy().max():
        axes.axvline(lives - 0.5, color=GREY, linestyle=":", label=f"beyond this line a game with {in_words} is lost")
    axes.set_xlabel("Misses")
    return Drawing(table, subject, also=[arms])


@figure(
    "letters_first",
    "Hangman: the best first letter for each length",
    "The first letter of the tree with the fewest misses; another letter may be just as good. It need not be the "
    "likeliest letter, since where a letter stands tells something too.",
)
def first(sheet: Sheet, results: Results) -> Drawing | None:
    firsts = results.tables["letters_first_letters"]
    table = firsts.filter(aim="misses")
    if table.is_empty():
        return None
    likeliest = firsts.filter(strategy="coverage")
    table = table.join(likeliest.select("length", likeliest="letter"), "length", "left", maintain_order="left")
    (axes,) = sheet.rows([counted(length, "letter") for length in table["length"]])
    for place, row in enumerate(table.iter_rows(named=True)):
        share = row["hits"] / row["words"]
        colour, standing = (BLUE, "proven best") if row["proven"] else (PALE, "best found")
        axes.barh(place, share, sheet.bar, color=colour, label=standing)
        other = f" (likeliest: {row['likeliest']})" if row["likeliest"] not in (None, row["letter"]) else ""
        sheet.note(axes, row["letter"], share, place, weight="bold", size="medium")
        sheet.note(axes, f"     {other}", share, place, color=GREY)
    axes.set(xlabel="Words of that length that hold the letter", xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1])
    percentages(axes.xaxis)
    return Drawing(table, results.subject, also=[likeliest])


@figure(
    "letters_hardest",
    "Hangman: the hardest words",
    "The words with the most misses under the strategy named, the best of those played. Which words are hard "
    "depends on the strategy, and more words may tie with the last one shown.",
)
def hardest(sheet: Sheet, results: Results) -> Drawing | None:
    best = results.arms("misses")[0].sort("misses", pl.col("aim").is_null(), maintain_order=True).head(1)
    table = results.rows("letters_hardest_by_misses", best).filter(pl.col("misses") > 0).head(_HARDEST)
    if table.is_empty():
        return None
    lives, in_words = _lives(results)
    (axes,) = sheet.rows(table["word"].to_list())
    for place, (word, count, asked) in enumerate(table.select("word", "misses", "asked").iter_rows()):
        colour, outcome = (RED, f"lost with {in_words}") if count >= lives else (PALE, f"won with {in_words}")
        axes.barh(place, count, sheet.bar, color=colour, label=outcome)
        missed = "".join(letter for letter in asked if letter not in word)
        sheet.note(axes, f"{count}: {missed if sheet.narrow else ' '.join(missed)}", count, place)
    axes.set(xlabel="Misses, and the letters that missed", xlim=(0, table["misses"][0]))
    whole_numbers(axes.xaxis)
    return Drawing(table, f"{results.subject}; {label(best.row(0, named=True))}")
