"""Wordle's chapter of the report."""

from collections.abc import Iterator

from guesslab._base.wording import counted, listed, sentences
from guesslab._studies.wordle.chapter.agents import agents
from guesslab._studies.wordle.chapter.information import information, reference_solver
from guesslab._studies.wordle.chapter.lookups import any_opener
from guesslab._studies.wordle.chapter.optimum import best_play, simple_play
from guesslab._studies.wordle.results import Sizes, WordleResults
from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Table, table_of
from guesslab._study.claims import claim
from guesslab._study.word_games import paired, when_on

_GAME = (
    "The player must guess a secret word. Each letter of a guess turns green if it is in the right place, yellow if "
    "the secret has it elsewhere, and grey if not. The first guess is the opener, and the answers that still fit are "
    "the candidates. Each strategy plays every answer once, so the numbers are exact."
)
_MODES = {
    "normal": "In normal mode any allowed word may be played.",
    "hard": "In hard mode a guess must keep the greens and reuse the yellows.",
    "strict": "In strict mode a guess must fit all the colours so far.",
}


def _headline(results: WordleResults) -> Paragraph:
    if not results.contests:
        top = results.tables["wordle_openers"].row(0, named=True)
        text = f"Every strategy failed. No opener tells more than “{top['word']}”, with {top['entropy']:.2f} bits."
        return Paragraph(text, f"wordle_openers-{top['list']}")
    contest = results.contests[0]
    sizes = contest.sizes
    where = f"On the {sizes.name} list's {sizes.counted_answers}"
    if contest.mode != "normal":
        where += f" in {contest.mode} mode"
    if contest.best and contest.verdict:
        words = claim(contest.verdict)
        first, *others = contest.best_openers
        tied = f" (tied with {listed(others, most=3)})" if others else ""
        found = (
            f"{where}, the {words.play} opens with “{first}”{tied} and takes {contest.best.mean:.3f} guesses a game."
        )
        return Paragraph(sentences(found, words.proof, simple_play(contest, 3)), f"wordle_ladder-{sizes.name}")
    proof = claim(contest.verdict).proof if contest.verdict else ""
    return Paragraph(sentences(f"{where}:", proof, simple_play(contest, 3)), f"wordle_guesses-{sizes.name}")


def _body(results: WordleResults) -> Iterator[Block]:
    yield sentences(*map(_describe_list, results.lists.values()), *(_MODES[mode] for mode in results.settings["modes"]))
    yield any_opener(results)
    yield from information(results)
    yield from reference_solver(results)
    yield from best_play(results)
    yield from _thresholds(results)
    if "wordle_agents" in results.tables:
        yield from agents(results)


def _describe_list(sizes: Sizes) -> str:
    text = f"The {sizes.name} list has {counted(sizes.answers, 'answer')}"
    if sizes.guesses == sizes.answers:
        text += ", which are the only allowed words."
    else:
        text += f" and {sizes.guesses - sizes.answers:,} further allowed words, or {sizes.guesses:,} in all."
    return sentences(text, "In its means and totals an answer counts by its weight." if sizes.weighted else "")


def _thresholds(results: WordleResults) -> Iterator[Block]:
    contests = [contest for contest in results.contests if contest.curves]
    if not contests:
        return
    yield Heading("Does the heuristic help?")
    yield (
        "Here the heuristic is this rule: with fewer candidates left than its threshold, guess only among them. Every "
        "threshold is measured, whichever the config lists. These means include any games over the cap."
    )
    rows = []
    for contest in contests:
        for place, ((strategy, named), curve) in enumerate(contest.curves.items()):
            arms = contest.on_curve(strategy, named)
            player = f"{arms[0].strategy_label} from {named or 'its own opener'}"
            row = {"Strategy": player, "List and mode": f"{contest.sizes.name}, {contest.mode}"}
            row |= {"Without": curve.plain["mean"], "At best": curve.best["mean"]}
            opening = f", where the opener becomes {curve.new_opener}" if curve.new_opener else ""
            rows.append(row | {"Best thresholds": curve.best_thresholds + opening if curve.helps else "it never helps"})
            if place == 0:
                featured = [arm for arm in arms if arm.threshold and arm.threshold == results.featured_threshold]
                effects = [
                    f"The heuristic {when_on(pair['threshold'])} {paired(pair, 'answer')}."
                    for pair in (results.rows("wordle_paired", featured).to_dicts() if featured else ())
                ]
                text = sentences(
                    f"For “{player}” ({strategy}), {contest.title}:", curve.finding("guesses a game"), *effects
                )
                yield Paragraph(text, f"wordle_threshold-{contest.sizes.name}")
    yield Table("The best threshold of each strategy", table_of(rows), "wordle_thresholds", decimals=4)


CHAPTER = Chapter("Wordle", WordleResults, _headline, _GAME, _body)
