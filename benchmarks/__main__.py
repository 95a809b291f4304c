"""Choose the comparisons, run them, and print Markdown tables."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import certificates, kernels, pipeline, proofs
from benchmarks.bench import Bench
from benchmarks.measure import print_header, run_process

KERNELS = (kernels.openers, kernels.matrix, kernels.entropy, kernels.letters, kernels.menace, kernels.cleaning)
OTHERS = (kernels.threads, kernels.player, kernels.learners, kernels.scaling, certificates.certificates)
USUAL = (*KERNELS, *OTHERS, pipeline.pipeline)
WORDLE = (
    proofs.proof,
    proofs.ranking,
    proofs.worst_case,
    proofs.against_a_total,
    proofs.other_proof,
    proofs.longer_words,
)
LONG = (*WORDLE, proofs.guessing, proofs.losses, proofs.searches, certificates.whole_certificate)
PARTS = {part.__name__: part for part in (*USUAL, *LONG)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=[part.__name__ for part in USUAL])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--selby", type=Path, metavar="PROGRAM", help="the solver of alex1770/wordle")
    parser.add_argument("--mmstrat", type=Path, metavar="PROGRAM", help="the solver of widmaN/mastermind-strategy")
    parser.add_argument("--plain-losses", type=Path, metavar="PROGRAM", help="another search for hangman's losses")
    parser.add_argument("--doddle", metavar="PYTHON", help="a Python that can import doddle")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a checkout of a release, after `make setup`")
    parser.add_argument("--lists", type=Path, nargs=2, metavar=("ANSWERS", "GUESSES"), help="other words for Wordle")
    parser.add_argument("--novel", type=Path, metavar="FILE", help="a text, for certificates")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts at its parent's.
        run_process([sys.executable, "-m", "benchmarks.inputs", folder, *options.only])
        bench = Bench(Path(folder), options)
        if any(PARTS[name] in KERNELS for name in options.only):
            title = f"CPU time on one core: median (least–most) of {options.repeats} runs, and peak memory"
            print_header(title, "work", "guesslab, warm", "guesslab, cold", "against", "theirs", "ratio, warm")
        for name, part in PARTS.items():
            if name in options.only:
                part(bench)


main()
