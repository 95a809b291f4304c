"""The replay of a guessing game's tree, by rules that share nothing with the engine's matrix."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from guesslab._base.errors import GuesslabError


class PlainRules(NamedTuple):
    reply: Callable[[str, str], Hashable]  # to a guess, from a secret
    obeys: Callable[[str, Sequence[tuple[str, Any]]], bool] = lambda guess, history: True


def check_tree(
    games: Sequence[Sequence[str]],
    answers: Collection[str],
    allowed: Collection[str],
    rules: PlainRules,
    total: int,
    cap: int | None,
    weights: Mapping[str, int] | None = None,
) -> None:
    """Raise unless the games are one legal strategy that solves every answer in `total` guesses, by weight."""
    if sorted(game[-1] for game in games) != sorted(answers):
        raise GuesslabError("the tree does not end one game on each answer")
    choices: dict[Hashable, str] = {}
    for game in games:
        answer = game[-1]
        if answer in game[:-1]:
            raise GuesslabError(f"the game for '{answer}' goes on after it is won")
        if cap is not None and len(game) > cap:
            raise GuesslabError(f"the game for '{answer}' takes more than {cap} guesses")
        history: tuple[tuple[str, Hashable], ...] = ()
        for guess in game:
            if (chosen := choices.get(history)) is None:
                # The answer gave the history, so no rule can forbid it.
                if guess not in allowed or not (guess == answer or rules.obeys(guess, history)):
                    raise GuesslabError(f"'{guess}' is illegal in the game for '{answer}'")
                choices[history] = guess
            elif chosen != guess:
                raise GuesslabError(f"the tree plays both '{chosen}' and '{guess}' after {history}")
            if guess != answer:
                history += ((guess, rules.reply(guess, answer)),)
    if (played := sum(len(game) * (weights[game[-1]] if weights else 1) for game in games)) != total:
        raise GuesslabError(f"the tree takes {played} guesses, not the {total} claimed")
