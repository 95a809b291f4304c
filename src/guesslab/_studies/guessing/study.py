"""The section of the config for games that are given by their reply, and the artefacts that it asks for."""

from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._corpus.plan import plan_corpus
from guesslab._engine.strategies import STRATEGIES
from guesslab._engine.study.plan import CapOrNone, GamePlan, GuessingKeys, Opener, plan_tables
from guesslab._framework.fields import Choices, Name, Section
from guesslab._framework.planner import Planner, Study
from guesslab._studies.guessing.rules import REPLIES
from guesslab._usercode.config import UserFunction, built_in_or
from guesslab._usercode.entries import Entry, plan_code, plan_players

_Reply = built_in_or(REPLIES, UserFunction)


class GameEntry(Section):
    name: Name
    answers: Name
    guesses: Name | None = None
    reply: _Reply  # type: ignore[valid-type]
    openers: Choices[Opener] = ["auto"]


class GuessingConfig(GuessingKeys):
    games: list[GameEntry] = []
    max_guesses: CapOrNone = None


def plan(planner: Planner, section: GuessingConfig) -> list[str]:
    if not section.games:
        raise GuesslabError("guessing.games: list a game, such as {name: mastermind, answers: CORPUS, reply: pegs}")
    players = plan_players(planner, section.strategies, STRATEGIES)
    games: list[GamePlan] = []
    parts, figures = [], []
    for index, entry in enumerate(section.games):
        key = f"guessing.games[{index}]"
        if entry.name in [game.name for game in games]:
            raise GuesslabError(f"{key}.name: '{entry.name}' is listed twice")
        games.append(_plan_game(planner, section, entry, key))
        arms, drawn = games[-1].plan(players)
        parts += arms
        figures += drawn
    return [*plan_tables(planner, games, parts), *figures]


def _plan_game(planner: Planner, section: GuessingConfig, entry: GameEntry, key: str) -> GamePlan:
    names = {"answers": entry.answers, "guesses": entry.guesses or entry.answers}
    sources = {role: plan_corpus(planner, name, f"{key}.{role}") for role, name in names.items()}
    reply: Any = entry.reply
    limits = []
    if isinstance(reply, UserFunction):
        code = plan_code(planner, Entry("reply", reply.file, reply.model_dump(mode="json"), f"{key}.reply"))
        reply, limits = code.code, code.limits()
        sources |= code.inputs
    return GamePlan(planner, section, [{"game": entry.name}], entry.openers, sources, {"reply": reply}, key, 4, limits)


STUDY = Study("guessing", GuessingConfig, plan, place=4)
