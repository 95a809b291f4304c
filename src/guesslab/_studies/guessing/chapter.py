"""The study's chapter of the report: that of any guessing game, with the results that others have published."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from guesslab._base.wording import listed, sentences
from guesslab._engine.study.chapter import answer, describe_list, headline, ordinary_player, strategies, thresholds
from guesslab._framework.chapter import Block, Chapter, Table, beside_published
from guesslab._studies.guessing.results import GameResults

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_GAME = (
    "The player must guess a secret, and each guess gets a reply that rules some secrets out. The first guess is the "
    "opener, and the secrets that still fit are the candidates. Each strategy plays every secret once, and the winning "
    "guess counts, so the numbers are exact."
)
_REPLIES = {
    "pegs": "A reply gives the places that agree, and the further symbols that guess and secret share.",
    "shared": "A reply gives the number of symbols that guess and secret share.",
}


def _body(results: GameResults) -> Iterator[Block]:
    yield from answer(results)
    for entry in results.settings["games"]:
        reply = entry["reply"]
        rule = _REPLIES[reply] if isinstance(reply, str) else f"The function “{reply['function']}” gives its replies."
        yield sentences(describe_list(results.lists[entry["name"]]), rule)
    yield from strategies(results, _beside_published(results))
    yield from ordinary_player(results)
    yield from thresholds(results)


def _beside_published(results: GameResults) -> Table:
    with_pegs = [entry["name"] for entry in results.settings["games"] if entry["reply"] == "pegs"]
    shapes = dict(results.tables["guessing_lists"].select("game", "codes").iter_rows())
    rows, sources = [], []
    for arm in results.arms:
        game = arm.row["game"]
        if game in with_pegs and arm.auto and arm.total and not arm.threshold:
            for strategy, cap, total, source in PUBLISHED.get(shapes[game], ()):
                if strategy == arm.strategy and (not arm.searched or cap == (results.cap or 0)):
                    rows.append(
                        (f"{game}, {arm.strategy_label}: guesses in all", f"{arm.total:,}", f"{total:,} ({source})")
                    )
                    sources.append(source)
    return beside_published(rows, "guessing_summary", listed(list(dict.fromkeys(sources)), most=len(sources)))


CHAPTER = Chapter("Guessing games", GameResults, headline, _GAME, _body)
