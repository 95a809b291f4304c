"""`guesslab letters`."""

import sys
from typing import Annotated

from typer import Argument, Option

from guesslab._base.wording import chance, listed
from guesslab._terminal.options import ReadingOptions, command_group, with_option_groups
from guesslab._terminal.output import candidates_line, note, print_csv, rounded, warn

COMMANDS = command_group("Help with a game of hangman.")
Lives = Annotated[int, Option(min=1, max=1000, help="The misses that lose a word.")]


@COMMANDS.command("next")
@with_option_groups
def next_letter(
    pattern: Annotated[list[str], Argument(metavar="PATTERN", help="The word so far, such as _a___.")],
    missed: Annotated[str, Option(metavar="LETTERS", help="The letters that were asked and are not in the word.")] = "",
    corpus: Annotated[str, Option(metavar="FILE|CORPUS", help="The words that the secret may be.")] = "english",
    lives: Lives = 6,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Give only the N best letters. Default: all.")] = None,
    budget: Annotated[
        int | None, Option(min=0, metavar="N", help="The most work to do. Default: enough for 300 candidates.")
    ] = None,
    *,
    reading: ReadingOptions,
) -> None:
    """Rank the letters by their exact chance of winning. Prints CSV when piped."""
    from guesslab._corpus.sources import Project
    from guesslab._studies.letters.api import Hangman, Letter

    project = Project(reading.directory, reading.configfile)
    player = Hangman(corpus, lives, language=reading.language, symbols=reading.symbols, _project=project)
    word = " ".join(pattern)
    letters = player.best_moves(word, missed, top, budget="auto" if budget is None else budget)
    candidates = player.candidates(word, missed)
    if not letters:
        sentence = f"The word is {candidates[0]}."
    else:
        best = letters[0]
        tied = listed([each.letter for each in letters[1:] if each[2:5] == best[2:5]])
        play = "the best play" if best.exact else "the best play found"
        sentence = (
            f"Ask {best.letter}: it is in {chance(best.hit_chance)} of the candidates, and with {play} wins "
            f"{chance(best.win_chance)} of the games{f' (as good: {tied})' if tied else ''}."
        )
    if sys.stdout.isatty():
        print(candidates_line(candidates))
        if letters:
            print("\nletter   hit   win  misses  questions")
        for each in letters:
            shares = f"{chance(each.hit_chance):>5} {chance(each.win_chance):>5}"
            print(f"{each.letter:^6}{shares} {each.misses:7.2f} {each.questions:10.2f}{'' if each.exact else '  ≈'}")
        print(f"\n{sentence}")
    else:
        note(candidates_line(candidates))
        print_csv(Letter._fields, map(rounded, letters))
        note(sentence)
    if not all(each.exact for each in letters):
        warn("the work ran out, so some numbers are those of the best play found; a larger --budget may settle them")
