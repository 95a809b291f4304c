"""The letter game's chapter of the report."""

import tomllib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import polars as pl

from guesslab._base.wording import chance, counted, listed, rounded_down, sentences
from guesslab._framework.chapter import Block, Chapter, Heading, Paragraph, Table, beside_published
from guesslab._framework.claims import claim
from guesslab._framework.contest import tied_for_least, when_on
from guesslab._studies.letters.results import ORIGINAL, LettersArm, LettersContest, LettersResults, verdict_of

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))["letters"]
_RULES = {
    "frequency-hits": "asks in order of frequency and ignores misses",
    "frequency": "asks in order of frequency and uses every reply",
    "coverage": "asks for the letter that most candidates hold",
    "entropy": "asks for the letter whose reply tells most",
    "optimal": "searches all decision trees for the fewest questions",
    "fewest-misses": "searches them for the fewest misses",
    "fewest-losses": "searches them for the fewest lost words",
}
_GAME = (
    "A game like hangman. One word of a known vocabulary is the secret, and the player is told its length. A question "
    "names a letter, and the reply shows all of that letter's places in the word. The words that still fit are the "
    "candidates, and the game ends when one is left. Each strategy plays every word once, so the numbers are exact."
)


def _off_and_on(contest: LettersContest) -> tuple[LettersArm, LettersArm] | None:
    """The original study's strategy, without the heuristic and with it."""
    off = contest.at(0, ORIGINAL)
    on = contest.featured(ORIGINAL)
    return (off, on) if off and on else None


def _quoted(arms: list[LettersArm]) -> str:
    return listed([f"“{arm.label}”" for arm in arms], most=4)


def _is_the_originals(contest: LettersContest) -> bool:
    return len(contest.results.tables["corpus_summary"].filter(digest=_PUBLISHED["digest"], corpus=contest.corpus)) > 0


def _vocabulary(contest: LettersContest) -> str:
    origin = " (from a Polish summary of the novel Lalka)" if _is_the_originals(contest) else ""
    return f"the {counted(contest.words, 'word')} of the vocabulary “{contest.corpus}”{origin}"


def _headline(results: LettersResults) -> str | Paragraph:
    if not results.arms:
        return "Every strategy failed; the leaderboard says why."
    contest = results.contests[0]
    goal = f"To find a secret among {_vocabulary(contest)}"
    if pair := _off_and_on(contest):
        off, on = pair
        text = (
            f"{goal}, asking for the commonest letters first and learning nothing from a miss succeeds 80% of the "
            f"time within {counted(off.p80 + 1, 'attempt')}, or {on.p80 + 1} with a simple rule that skips useless "
            "letters. Attempts are the letters asked, and one more to name the word."
        )
        return Paragraph(text, f"letters_attempts-{contest.corpus}")
    if searched := contest.searched("total"):
        text = f"{goal}, the {claim(searched[1]).play} needs {searched[0].mean:.2f} questions on average."
    else:
        best = tied_for_least(contest.arms, lambda arm: arm.total)
        rivals = f", the fewest of the {len(contest.arms)} tried" if len(contest.arms) > len(best) else ""
        verb = "needs" if len(best) == 1 else "each need"
        text = f"{goal}, {_quoted(best)} {verb} {best[0].mean:.2f} questions on average{rivals}."
    return Paragraph(text, f"letters_solved-{contest.corpus}")


def _answer(results: LettersResults) -> Iterator[Block]:
    """The first corpus tells of questions, and the last of hangman."""
    first, last = results.contests[0], results.contests[-1]
    best, verdict = last.searched("lost") or (last.ranked("lost")[0], None)
    player = f"the {claim(verdict).play}" if verdict else f"“{best.label}”, the safest strategy tried,"
    among = f"the {counted(last.words, 'word')}" if last is first else _vocabulary(last)
    hangman = (
        f"In hangman with {best.its_lives}, {player} loses {best.lost:,} of {among}, "
        f"or {chance(best.lost / best.words, 1)}."
    )
    figure = f"letters_attempts-{first.corpus}" if _off_and_on(first) else f"letters_lost-{last.corpus}"
    yield _lesson(first)
    yield Paragraph(sentences(hangman, _first_letters(last)), figure, shown=True)


def _lesson(contest: LettersContest) -> str:
    if not (strategy := contest.first_with_heuristic):
        return ""
    curve = contest.curves[strategy, None]
    rule = "skipping the letters that no remaining word holds, a rule that this page calls the heuristic,"
    play = "asking in order of frequency" + " and ignoring misses" * (strategy == ORIGINAL)
    text = f"On {contest.corpus}, {play} takes {curve.plain['mean']:.2f} questions a word"
    if curve.helps:  # it only takes out questions, so no threshold beats the highest
        text += f", and {rule} cuts that to {curve.best['mean']:.2f}. It never hurts, so leave the heuristic always on."
    else:
        text += f", and {rule} changes nothing."
    if searched := contest.searched("total"):
        text += (
            f" The {claim(searched[1]).play} chooses each letter for the words left, and takes {searched[0].mean:.2f}."
        )
    return text


def _first_letters(contest: LettersContest) -> str:
    if not (searched := contest.searched("misses")):
        return ""
    table = contest.results.rows("letters_first_letters", searched[:1])
    groups = table.group_by("letter", maintain_order=True).agg("length")
    choices = [f"“{letter}” for {_ranges(lengths)}" for letter, lengths in groups.iter_rows()]
    best = "a best first letter" if table["proven"].all() else "the best first letter found"
    return f"For the fewest misses there, {best} is, by the word's length: {'; '.join(choices)}." if choices else ""


def _ranges(numbers: list[int]) -> str:
    """`4, 6 to 9 and 12`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    parts = [part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    return listed(parts, len(parts))


def _body(results: LettersResults) -> Iterator[Block]:
    contests = results.contests
    if not contests:
        return
    yield from _answer(results)
    yield from _original(results)
    yield Heading("The fewest questions")
    played = {arm.strategy: arm.strategy_label for arm in results.arms}
    yield sentences(
        *(
            f"“{played[name].capitalize()}” ({name} in the config) {rule}."
            for name, rule in _RULES.items()
            if name in played
        )
    )
    for contest in contests:
        yield Paragraph(_optimum(contest), f"letters_ladder-{contest.corpus}", shown=contest is contests[0])
        yield contest.every_strategy()
    yield from _thresholds(results)
    yield Heading("Hangman: how often is the game lost?")
    yield (
        f"A miss is a letter that the word does not hold. In hangman only misses count, and a word is lost once they "
        f"reach {results.arms[0].lives}. The fewest questions, misses and losses are three different aims."
    )
    for contest in contests:
        yield Paragraph(_hangman(contest), f"letters_lost-{contest.corpus}", shown=contest is contests[-1])
        yield Paragraph(contest.lives_needed, f"letters_misses-{contest.corpus}")
        yield from _advice(contest)


def _original(results: LettersResults) -> Iterator[Block]:
    same = [contest.corpus for contest in results.contests if _is_the_originals(contest)]
    if pair := _off_and_on(results.contests[0]):
        off, on = pair
        yield Heading("The original study's result" if on.corpus in same else "The original study's method")
        yield Paragraph(
            "The study that this chapter starts from (pgorak/word-guess) asks for letters in order of their frequency "
            "in a text, and learns nothing from a miss. It turns the heuristic on once fewer candidates are left than "
            f"a threshold ({when_on(on.threshold)} here). That is aimed at games that drag on: the longest "
            f"takes {counted(off.max, 'question')} without it, and {on.max} with it. The study counts attempts, "
            "as the figure above does. The rest of this chapter counts questions, which are one fewer.",
            f"letters_candidates-{on.corpus}",
        )
    ours = {arm.threshold: arm for arm in results.arms if arm.corpus in same and arm.strategy == ORIGINAL}
    rows = [
        (
            f"Attempts for 80% of words, {'with' if arm.threshold else 'without'} the heuristic",
            f"{arm.p80 + 1}",
            f"{theirs}",
        )
        for threshold, theirs in _PUBLISHED["attempts"].items()
        if (arm := ours.get(int(threshold)))
    ]
    yield beside_published(rows, "letters_summary", _PUBLISHED["source"])


def _optimum(contest: LettersContest) -> str:
    parts = [f"On {contest.corpus}:", contest.finding]
    gap = ""
    rivals = tied_for_least(contest.simple, lambda arm: arm.total)
    if contest.best:
        parts.append(contest.uncertified)
        gap = f" ({contest.distance(rivals[0]):+,} in all)" if rivals else ""
    if rivals:
        cost = f"{rivals[0].mean:.3f} questions a word{gap}"
        parts.append(_leaders(contest, rivals, "quickest", cost))
    return sentences(*parts)


def _leaders(contest: LettersContest, leaders: list[LettersArm], superlative: str, cost: str) -> str:
    if len(leaders) == len(contest.simple):
        return f"Without a search, {_quoted(leaders)} {'has' if len(leaders) == 1 else 'each have'} {cost}."
    verb = "is" if len(leaders) == 1 else "tie for"
    return f"Of those that need no search, {_quoted(leaders)} {verb} the {superlative}, with {cost}."


def _thresholds(results: LettersResults) -> Iterator[Block]:
    contests = [contest for contest in results.contests if contest.curves]
    if not contests:
        return
    yield Heading("When should the heuristic start?")
    yield Paragraph(
        sentences("Every threshold is measured, whichever the config lists.", results.across_corpora),
        "letters_corpora",
        shown=True,
    )
    for contest in contests:
        parts = [
            f"“{contest.on_curve(name)[0].strategy_label.capitalize()}” on {contest.corpus}: "
            + contest.on_heuristic(name)
            for name, _ in contest.curves
        ]
        yield Paragraph(sentences(*parts), f"letters_threshold-{contest.corpus}", shown=len(contests) == 1)


def _hangman(contest: LettersContest) -> str:
    def lost(arm: LettersArm) -> str:
        return f"{counted(arm.lost, 'word')} ({chance(arm.lost / arm.words, 1)})"

    parts = [f"On {contest.corpus}:"]
    if searched := contest.searched("lost"):
        best, verdict = searched
        parts.append(f"The {claim(verdict).play} for that aim loses {lost(best)}. {claim(verdict).proof}")
        if verdict.lower_bound and not verdict.proven:
            parts.append(f"No play loses fewer than {verdict.lower_bound:,}.")
    if rivals := tied_for_least(contest.simple, lambda arm: arm.lost):
        parts.append(_leaders(contest, rivals, "safest", f"{lost(rivals[0])} lost"))
    if searched := contest.searched("total"):
        parts.append(f"The tree that was searched for the fewest questions loses {lost(searched[0])}.")
    if searched := contest.searched("misses"):
        best, verdict = searched
        mean = f"{best.misses / best.words:.3f}"
        amount = mean if verdict.proven else f"between {rounded_down(verdict.lower_bound or 0, best.words)} and {mean}"
        parts.append(f"The fewest misses possible are {amount} a word.")
    return sentences(*parts)


def _advice(contest: LettersContest) -> Iterator[Table]:
    """What to ask first, and which secrets are hardest, against the best of this run's strategies."""
    results = contest.results
    careful = contest.ranked("misses")[0]
    quick = contest.ranked("total")[0]
    letters = results.rows("letters_first_letters", [careful]).select(Length="length", Words="words")
    for arm in (careful, quick, *(contest.searched("lost") or ())[:1]):
        verdicts = {row["length"]: verdict_of(row) for row in results.rows("letters_by_length", [arm]).to_dicts()}
        texts = [
            letter if not (verdict := verdicts[length]) or verdict.proven else f"{letter} ({claim(verdict).label})"
            for length, letter in results.rows("letters_first_letters", [arm]).select("length", "letter").iter_rows()
        ]
        letters = letters.with_columns(pl.Series(f"By “{arm.strategy_label}”", texts, pl.String))
    yield Table(f"The first letter to ask for each length, on {contest.corpus}", letters, "letters_first_letters")
    for table, unit, arm in (("letters_hardest_by_misses", "misses", careful), ("letters_hardest", "questions", quick)):
        words = results.rows(table, [arm])
        note = sentences(f"As played by “{arm.label}”.", contest.ties_below(arm, words, unit))
        shown = words.select(Word="word", Misses="misses", Questions="questions", Asked="asked")
        yield Table(f"The hardest words of {contest.corpus} by {unit}", shown, table, note)


CHAPTER = Chapter("The letter game", LettersResults, _headline, _GAME, _body)
