"""The words for a verdict. Every sentence, label and command takes them from here, so none claims more than is known."""

from typing import NamedTuple

from guesslab._base.verdict import Kind, Verdict
from guesslab._base.wording import counted


class Words(NamedTuple):
    label: str  # in a legend or a table's cell
    play: str  # the play that was found, as a noun after "the"; empty where there is none
    proof: str  # a sentence


_CLAIMS = {
    Kind.OPTIMUM: Words("optimal", "best possible play", "That is proven by our search."),
    Kind.BEST_OF_SEARCHED: Words(
        "best of {searched} searched",
        "best play from the {searched} searched",
        "That leaves out {left_out}, which may do better.",
    ),
    Kind.BEST_FOUND: Words("best found", "best play found", "The work ran out, so a better one may exist."),
    Kind.IMPOSSIBLE: Words("cannot keep the cap", "", "No play keeps the cap. That is proven by our search."),
    Kind.IMPOSSIBLE_FOR_SEARCHED: Words(
        "cannot keep the cap from the {searched} searched",
        "",
        "No play keeps the cap from the {searched} searched. That leaves out {left_out}, which may keep it.",
    ),
    Kind.NONE_FOUND: Words(
        "no tree found", "", "The work ran out before a play that keeps the cap was found, so there may be one."
    ),
}
_CERTIFIED = "That is certified: a checker that shares no code with the search has confirmed it."


def claim(verdict: Verdict) -> Words:
    counts = {"searched": counted(verdict.searched, "opener"), "left_out": counted(verdict.left_out, "opener")}
    words = Words(*(text.format(**counts) for text in _CLAIMS[verdict.kind]))
    if verdict.certified and verdict.proven:
        return words._replace(proof=_CERTIFIED)
    return words
