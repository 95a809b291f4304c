"""The words for a verdict. Every sentence, label and command takes them from here, so none claims too much."""

from typing import NamedTuple

from guesslab._base.verdict import Kind, Verdict
from guesslab._base.wording import counted


class Wording(NamedTuple):
    label: str  # in a legend
    play: str  # the play that was found, as a noun after "the"; empty where there is none
    standing: str  # in a table's cell
    proof: str  # a sentence


_WORDS = {
    Kind.OPTIMUM: Wording("optimal", "best possible play", "proven by our search", "That is proven by our search."),
    Kind.BEST_OF_SEARCHED: Wording(
        "optimal",
        "best play from the {searched} searched",
        "proven for the {searched} searched",
        "That leaves out {left_out}, and one may do better.",
    ),
    Kind.BEST_FOUND: Wording("best found", "best play found", "not proven", "The work ran out before that was proven."),
    Kind.IMPOSSIBLE: Wording(
        "cannot keep the cap", "", "proven by our search", "No play keeps the cap, which is proven by our search."
    ),
    Kind.IMPOSSIBLE_FOR_SEARCHED: Wording(
        "cannot keep the cap",
        "",
        "proven for the {searched} searched",
        "The {searched} searched cannot keep the cap. That leaves out {left_out}, and one may keep it.",
    ),
    Kind.NONE_FOUND: Wording(
        "no tree found",
        "",
        "not proven",
        "The work ran out before a play that keeps the cap was found; there may be one.",
    ),
}
_CERTIFIED = "That is certified: a checker that shares no code with the search has confirmed it."


def claim(verdict: Verdict) -> Wording:
    counts = {"searched": counted(verdict.searched, "opener"), "left_out": counted(verdict.left_out, "opener")}
    words = Wording(*(text.format(**counts) for text in _WORDS[verdict.kind]))
    if not verdict.certified:
        return words
    if verdict.left_out:
        return words._replace(standing=f"certified for the {counts['searched']} searched")
    return words._replace(standing="certified", proof=_CERTIFIED)
