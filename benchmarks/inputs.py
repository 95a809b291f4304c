"""Write the benchmarks' input files into a folder: `python -m benchmarks.inputs FOLDER`."""

import itertools
import random
import sys
from pathlib import Path

from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts
from guesslab._studies.wordle.words import read_words


def _prose(vocabulary: list[str], megabytes: int, target: Path) -> None:
    """Zipf-distributed words with capitals, punctuation and two-byte letters, like a Polish novel."""
    draw = random.Random(1)
    accents = str.maketrans("yq", "łą")
    words = [word.translate(accents) for word in sorted(draw.sample(vocabulary, len(vocabulary)), key=len)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    with target.open("wb") as file:
        while file.tell() < megabytes * 10**6:
            first, second = (" ".join(draw.choices(words, cum_weights=weights, k=k)) for k in (6, 7))
            file.write(
                draw.choice(["{}, {}.\n", "„{}” — {}!\n", "{}; {}…\n"]).format(first.capitalize(), second).encode()
            )


def main(folder: Path, with_prose: bool) -> None:
    classic = read_words().lists
    english = list(read_counts("english", CleaningOptions()))
    lists = {"answers": classic.answers, "guesses": classic.guesses}
    lists |= {f"answers-{size}": sorted(random.Random(1).sample(classic.answers, size)) for size in (500, 1000, 2000)}
    for length in (6, 8, 11):
        lists[f"length-{length}"] = sorted(random.Random(1).sample([w for w in english if len(w) == length], 2000))
    lists["english-4-to-7"] = [word for word in english if len(word) <= 7]
    lists["every-500th"] = classic.guesses[::500]
    lists["english-6"] = [word for word in english if len(word) == 6]
    for name, words in lists.items():
        (folder / name).write_text("\n".join(words) + "\n")
    if with_prose:
        _prose(english, 100, folder / "prose")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "cleaning" in sys.argv[2:])
