"""Making and checking certificates. A tiny game loads the kernels first, and the search is not timed."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.bench import Bench
from benchmarks.measure import cost, print_header, print_row, run_case
from benchmarks.stopwatch import dispatch, timed
from guesslab._base.threads import available_cores

if TYPE_CHECKING:
    from guesslab._proofs.prover import ProofGame
    from guesslab._proofs.rules import CertifiedGame

WORDLE = "wordle"
_ALL_PLAY = "all"


def certificates(bench: Bench) -> None:
    claims = {"`salet`": (WORDLE, "salet"), "`lalka-summary`": ("lalka-summary", "all")}
    if bench.options.novel:
        claims[f"the 2,000 commonest words of {bench.options.novel.name}"] = (bench.options.novel.absolute(), "all")
    _measure(bench, claims)


def whole_certificate(bench: Bench) -> None:
    _measure(bench, {"all 12,972 openers": (WORDLE, _ALL_PLAY)})


def _measure(bench: Bench, claims: dict[str, tuple[str, str]]) -> None:
    print_header("Certificates (CPU time, warm)", "claim", "total", "rows", "file", "making", "checking")
    file = bench.folder / "proof.csv.gz"
    for title, (words, move) in claims.items():
        made = run_case("certificates", "make", file, words, move)
        checked = run_case("certificates", "check", file, words)
        total, rows = made.answer
        if checked.answer != total:
            sys.exit(f"{title}: the search gives {total}, and the certificate {checked.answer}")
        size = f"{file.stat().st_size / 1000:,.0f} kB"
        print_row(title, f"{total:,}", f"{rows:,}", size, cost([made]), cost([checked]))


def _vocabulary(corpus: str) -> list[str]:
    from guesslab._corpus.config import CleaningOptions
    from guesslab._corpus.sources import read_counts

    return list(read_counts(corpus, CleaningOptions(top=2000)))


def _claims(corpus: str, move: str, most_words: int | None) -> "list[tuple[ProofGame, dict[str, int]]]":
    from guesslab._engine.lists import Opening, WordLists
    from guesslab._engine.openers import OpenerSearch
    from guesslab._engine.outcome import Terms
    from guesslab._proofs.prover import ALL_PLAY
    from guesslab._studies.letters.game.game import LetterGame
    from guesslab._studies.letters.solver.optimal import find_optimum
    from guesslab._studies.letters.steps.prove_letters import proof_game as letters_proof_game
    from guesslab._studies.wordle.certifying import proof_game
    from guesslab._studies.wordle.game import WordleGame
    from guesslab._studies.wordle.words import read_words

    if corpus != WORDLE:
        words = _vocabulary(corpus)[:most_words]
        totals = find_optimum(LetterGame(words, [1] * len(words)), None).lower_bounds
        return [
            (letters_proof_game([word for word in words if len(word) == length]), {ALL_PLAY: total})
            for length, total in totals.items()
        ]
    lists = read_words().lists
    game = WordleGame(WordLists.of(lists.answers[:most_words], ["salet"]) if most_words else lists)
    [salet] = OpenerSearch(game, Terms()).solve([Opening(["salet"])])
    assert salet.total
    return [(proof_game(game, 6), {ALL_PLAY if move == _ALL_PLAY else move: salet.total})]


def make(file: str, corpus: str, move: str) -> None:
    """The answer is the search's total and the number of rows."""
    from guesslab._proofs.prover import prove, write_certificate

    def write(claims: "list[tuple[ProofGame, dict[str, int]]]") -> list[int]:
        proofs = prove(claims, available_cores(), lambda share, note: None)
        write_certificate(Path(file), proofs)
        return [sum(sum(goals.values()) for _, goals in claims), sum(proof.size for proof in proofs)]

    write(_claims(corpus, "salet", 50))
    claims = _claims(corpus, move, None)
    timed(lambda: write(claims), list)


def check(file: str, corpus: str) -> None:
    """The answer is the total that the file proves."""
    from guesslab._proofs.certificate import check_certificate
    from guesslab._studies.letters import rules as letters
    from guesslab._studies.wordle import rules as wordle
    from guesslab._studies.wordle.words import read_words

    lists = read_words().lists
    words = [] if corpus == WORDLE else _vocabulary(corpus)

    def game_of(length: int) -> "CertifiedGame":
        return letters.certified_game(words, length) if words else wordle.certified_game(lists.answers, lists.guesses)

    def total(path: Path) -> int:
        claims = check_certificate(path, game_of, available_cores(), lambda share, note: None)
        return sum(claim.at_least for claim in claims)

    tiny = Path(file).with_name("tiny.csv")
    tiny.write_text("depth,move,reply,at_least\n0,,BBBBB,0\n")
    total(tiny)
    timed(lambda: total(Path(file)), int)


if __name__ == "__main__":
    dispatch(globals())
