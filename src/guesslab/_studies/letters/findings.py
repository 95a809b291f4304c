"""The letter game's chapter of the report, in sentences filled from its tables."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._studies.letters.game.strategies import STRATEGIES
from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Row, Table, beside_published, first
from guesslab._study.heuristic import best_threshold, featured, paired, with_heuristic
from guesslab._study.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))["letters"]
_ORIGINAL = "frequency-hits"
_SEARCHED = pl.col("aim").is_not_null()
_RULES = {
    "frequency-hits": "asks in order of frequency and ignores misses",
    "frequency": "asks in order of frequency and uses every reply",
    "coverage": "asks for the letter that most candidates hold",
    "entropy": "asks for the letter whose reply tells most",
    "optimal": "comes from a search of all decision trees",
}
_GAME = (
    "A game like hangman. One word of a known vocabulary is the secret, and the player is told its length. A question "
    "names a letter, and the reply shows all of that letter's places in the word. The words that still fit are the "
    "candidates, and the game ends when one is left. Each strategy plays every word once, so the numbers are exact."
)


def _label(row: Row) -> str:
    record = STRATEGIES.get(row["strategy"])
    return with_heuristic(record.label if record else row["strategy"], row["threshold"])


def _corpora(tables: Tables) -> list[pl.DataFrame]:
    return tables["letters_summary"].partition_by("corpus", maintain_order=True)


def _off_and_on(arms: pl.DataFrame, config: dict[str, Any]) -> tuple[Row, Row] | None:
    """The original study's strategy, without the heuristic and with it."""
    rows = arms.filter(strategy=_ORIGINAL)
    off, on = first(rows.filter(threshold=0)), featured(rows, config["letters"]["featured_threshold"])
    return (off, on) if off and on else None


def _headline(tables: Tables, config: dict[str, Any]) -> str | Paragraph:
    if "letters_summary" not in tables:
        return "Every strategy failed; the leaderboard says why."
    arms = _corpora(tables)[0]
    best = arms.sort("total", ~_SEARCHED, maintain_order=True).row(0, named=True)
    proven = best["aim"] == "total" and best["proven"]
    goal = f"To find a secret among {counted(best['words'], 'word')} by asking for letters"
    if pair := _off_and_on(arms, config):
        off, on = pair
        text = (
            f"{goal}, trying the commonest first succeeds 80% of the time within {counted(off['p80'] + 1, 'attempt')}, "
            f"or {on['p80'] + 1} with a simple rule for the last few words."
        )
        if best["strategy"] != _ORIGINAL:
            text += f" The play that is {'proven best' if proven else 'best of those tried'} on average does it in "
            text += f"{best['p80'] + 1}."
        return Paragraph(text, f"letters_attempts-{best['corpus']}")
    play = "the best possible play" if proven else f"the best strategy tried, “{_label(best)}”,"
    return Paragraph(
        f"{goal}, {play} needs {best['mean']:.2f} questions on average.", f"letters_solved-{best['corpus']}"
    )


def _body(tables: Tables, config: dict[str, Any]) -> Iterator[Block]:
    if "letters_summary" not in tables:
        return
    corpora = _corpora(tables)
    yield from _original(tables, corpora[0], config)
    yield Heading("The fewest questions")
    played = set(tables["letters_summary"]["strategy"])
    yield " ".join(
        f"“{STRATEGIES[name].label.capitalize()}” {rule}." for name, rule in _RULES.items() if name in played
    )
    for arms in corpora:
        yield Paragraph(_optimum(arms), f"letters_ladder-{arms['corpus'][0]}", shown=arms is corpora[0])
        yield _every_strategy(arms)
    yield from _thresholds(tables, corpora, config)
    yield Heading("Hangman: how often is the game lost?")
    yield (
        f"A miss is a letter that the word does not hold. In hangman only misses count, and a word is lost once they "
        f"reach {config['letters']['lives']}. The fewest questions, misses and losses are three different aims."
    )
    for arms in corpora:
        yield Paragraph(_hangman(arms), f"letters_lost-{arms['corpus'][0]}", shown=arms is corpora[-1])
        yield from _advice(tables, arms)


def _original(tables: Tables, arms: pl.DataFrame, config: dict[str, Any]) -> Iterator[Block]:
    same = tables["corpus_summary"].filter(digest=_PUBLISHED["digest"])["corpus"].to_list()
    if pair := _off_and_on(arms, config):
        off, on = pair
        yield Heading("The original study's result")
        yield (
            "The study that this chapter starts from (pgorak/word-guess) asks for letters in order of their frequency "
            "in a text, and learns nothing from a miss. It then adds one rule, called the heuristic on this page: "
            f"with few candidates left (here, fewer than {on['threshold']}), skip the letters that none of them holds. "
            "It counts attempts, which are the questions and one more to name the word."
        )
        text = " of that study's own text, a Polish summary of the novel Lalka" * (on["corpus"] in same)
        yield Paragraph(
            f"On {on['corpus']} (the {counted(on['words'], 'word')}{text or ' of that vocabulary'}), "
            "80% of words take at most "
            f"{counted(off['p80'] + 1, 'attempt')} without the heuristic, and {on['p80'] + 1} with it. The rest of "
            f"this chapter counts questions, in which these are {off['p80']} and {on['p80']}.",
            f"letters_attempts-{on['corpus']}",
            shown=True,
        )
        yield Paragraph(
            f"The heuristic is aimed at stragglers, games that drag on with few candidates left. The longest game "
            f"takes {counted(off['max'], 'question')} without it, and {on['max']} with it.",
            f"letters_candidates-{on['corpus']}",
        )
    ours = tables["letters_summary"].filter(pl.col("corpus").is_in(same), strategy=_ORIGINAL)
    rows = [
        (
            f"Attempts for 80% of words, {'with' if int(threshold) else 'without'} the heuristic",
            f"{p80 + 1}",
            f"{theirs}",
        )
        for threshold, theirs in _PUBLISHED["attempts"].items()
        for p80 in ours.filter(threshold=int(threshold))["p80"].head(1)
    ]
    yield beside_published(rows, "letters_summary", _PUBLISHED["source"])


def _optimum(arms: pl.DataFrame) -> str:
    sentences = [f"The vocabulary {arms['corpus'][0]} has {counted(arms['words'][0], 'word')}."]
    best = first(arms.filter(aim="total"))
    if best and best["proven"]:
        sentences.append(
            f"The best possible play takes {best['mean']:.3f} questions a word, or {best['total']:,} in all, and that "
            "is proven."
        )
    elif best:
        sentences.append(
            f"The best play found takes {best['mean']:.3f} questions a word. The search ran out of work, and proves "
            f"only that no play takes fewer than {best['lower_bound'] * 1000 // best['words'] / 1000:.3f}."
        )
    if rival := first(arms.filter(~_SEARCHED).sort("total", maintain_order=True)):
        gap = f" ({rival['gap']:+,} in all)" if best else ""
        sentences.append(
            f"The best of the simple strategies is “{_label(rival)}”, with {rival['mean']:.3f} questions a word{gap}."
        )
    return " ".join(sentences)


def _every_strategy(arms: pl.DataFrame) -> Table:
    units = {"total": "questions", "misses": "misses", "lost": "lost words"}
    rows = [
        {
            "Strategy": _label(row),
            "Mean questions": row["mean"],
            "Questions for 80%": row["p80"],
            "Most questions": row["max"],
            "Questions in all": row["total"],
            "Above the best tree": row["gap"],
            "Mean misses": row["mean_misses"],
            "Words lost": row["lost"],
            "Proof": row["aim"]
            and (
                "proven optimal"
                if row["proven"]
                else f"not proven; at least {row['lower_bound']:,} {units[row['aim']]}"
            ),
            "Name in the config": row["strategy"],
        }
        for row in arms.iter_rows(named=True)
    ]
    return Table(
        f"Every strategy on {arms['corpus'][0]}", pl.DataFrame(rows, infer_schema_length=None), "letters_summary"
    )


def _thresholds(tables: Tables, corpora: list[pl.DataFrame], config: dict[str, Any]) -> Iterator[Block]:
    if "letters_paired" not in tables:
        return
    yield Heading("When should the heuristic start?")
    yield "With fewer candidates left than its threshold, the heuristic asks only for letters that one of them holds."
    for arms in corpora:
        sentences = []
        for rows in arms.partition_by("strategy", maintain_order=True):
            if on := featured(rows, config["letters"]["featured_threshold"]):
                pair = tables["letters_paired"].filter(**{key: on[key] for key in ("corpus", "strategy", "threshold")})
                sentences.append(
                    f"For “{STRATEGIES[on['strategy']].label}”, a threshold of {on['threshold']} "
                    f"{paired(pair.row(0, named=True), 'word')}. {best_threshold(rows, 'questions a word')}"
                )
        yield Paragraph(f"On {arms['corpus'][0]}: {' '.join(sentences)}", f"letters_threshold-{arms['corpus'][0]}")


def _hangman(arms: pl.DataFrame) -> str:
    def lost(row: Row) -> str:
        return f"{counted(row['lost'], 'word')} ({row['lost_share']:.1%})"

    sentences = [f"On {arms['corpus'][0]}:"]
    if best := first(arms.filter(aim="lost")):
        sentences.append(
            f"The safest possible play loses {lost(best)}."
            if best["proven"]
            else f"The safest play found loses {lost(best)}, and none can lose fewer than {best['lower_bound']:,}."
        )
    if rival := first(arms.filter(~_SEARCHED).sort("lost", "misses", maintain_order=True)):
        sentences.append(f"Of the simple strategies, “{_label(rival)}” is safest, and loses {lost(rival)}.")
    if quickest := first(arms.filter(aim="total")):
        sentences.append(f"Playing for the fewest questions loses {lost(quickest)}.")
    if best := first(arms.filter(aim="misses")):
        floor = best["lower_bound"] * 1000 // best["words"] / 1000
        sentences.append(
            f"The fewest misses possible are {best['mean_misses']:.3f} a word."
            if best["proven"]
            else f"The fewest misses possible are between {floor:.3f} and {best['mean_misses']:.3f} a word."
        )
    return " ".join(sentences)


def _advice(tables: Tables, arms: pl.DataFrame) -> Iterator[Table]:
    """What to ask first, and which secrets are hardest, against the best of this run's strategies."""
    corpus = arms["corpus"][0]
    careful, quick = (
        arms.sort(aim, pl.col("aim").ne_missing(aim), maintain_order=True).row(0, named=True)
        for aim in ("misses", "total")
    )

    def of(table: str, row: Row) -> pl.DataFrame:
        return tables[table].filter(corpus=corpus, strategy=row["strategy"], threshold=row["threshold"])

    letters = of("letters_first_letters", careful).select(Length="length", Words="words")
    for row in (careful, quick, *arms.filter(aim="lost").iter_rows(named=True)):
        letter = pl.when(~pl.col("proven")).then(pl.col("letter") + " (not proven)").otherwise("letter")
        letters = letters.with_columns(of("letters_first_letters", row).select(letter.alias(f"By “{_label(row)}”")))
    yield Table(f"The first letter to ask for each length, on {corpus}", letters, "letters_first_letters")
    for table, measure, row in (
        ("letters_hardest_by_misses", "misses", careful),
        ("letters_hardest", "questions", quick),
    ):
        words = of(table, row).select(Word="word", Misses="misses", Questions="questions", Asked="asked")
        yield Table(f"The hardest words of {corpus} by {measure}", words, table, f"As played by “{_label(row)}”.")


CHAPTER = Chapter("The letter game", _headline, _GAME, _body)
