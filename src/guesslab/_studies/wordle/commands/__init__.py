"""`guesslab wordle`. Each command imports what it needs when it runs, so that all start quickly."""

from guesslab._studies.wordle.commands import export, grade, optimal, play, review
from guesslab._terminal.options import command_group, with_option_groups

COMMANDS = command_group("Score, solve and grade Wordle.")
COMMANDS.command("next")(with_option_groups(play.next_guess))
for command in (play.score, optimal.optimal, review.review, grade.grade, export.export):
    COMMANDS.command()(with_option_groups(command))
