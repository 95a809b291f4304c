"""Pair the rows of a study's headline table in two runs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from guesslab._study.study import Headline, Study

Row = dict[str, Any]


class Side(NamedTuple):
    name: str
    rows: list[Row]
    section: dict[str, Any]  # the study's, in that run's config


class Pair(NamedTuple):
    """A row of each run, or of only one. A `role` pairs rows whose keys differ."""

    old: Row | None
    new: Row | None
    role: str = ""

    def change(self, column: str) -> str:
        """The value, or both where they differ."""
        return " → ".join(dict.fromkeys(_text(row[column]) for row in (self.old, self.new) if row))

    def has(self, column: str) -> bool:
        """An older release may lack the column."""
        rows = [row for row in (self.old, self.new) if row]
        return all(column in row for row in rows) and any(row[column] is not None for row in rows)

    def differs(self, column: str) -> bool:
        return self.has(column) and (not self.old or not self.new or self.old[column] != self.new[column])


class Comparison(NamedTuple):
    study: str
    headline: Headline
    names: tuple[str, str]
    pairs: list[Pair]

    def changed(self, pair: Pair) -> bool:
        return any(map(pair.differs, (*self.headline.keys, *self.headline.numbers)))

    def lines(self) -> Iterator[str]:
        for pair in filter(self.changed, self.pairs):
            arm = " ".join(f"{key}={pair.change(key)}" for key in self.headline.keys)
            remark = pair.role if pair.old and pair.new else f"only in {self.names[not pair.old]}"
            numbers = ", ".join(f"{key} {pair.change(key)}" for key in self.headline.numbers if pair.has(key))
            yield arm + f" ({remark})" * bool(remark) + f": {numbers}"


def compare(study: Study, old: Side, new: Side) -> Comparison:
    """Rows pair by their keys, and by their roles: the featured threshold, say, whatever its value in each run."""
    keys, found = study.headline.keys, dict[tuple[int, int], Pair]()

    def by_arm(side: Side, with_roles: bool) -> dict[tuple[Any, ...], Row]:
        named = [(row | study.headline.roles(row, side.section) if with_roles else row, row) for row in side.rows]
        return {tuple(names[key] for key in keys): row for names, row in named}

    for with_roles in (False, True):
        before, after = by_arm(old, with_roles), by_arm(new, with_roles)
        for arm, row in before.items():
            if other := after.get(arm):
                role = ", ".join(name for key, name in zip(keys, arm, strict=True) if row[key] != other[key])
                found.setdefault((id(row), id(other)), Pair(row, other, role))
    paired = {identity for both in found for identity in both}
    pairs = [*found.values(), *(Pair(row, None) for row in old.rows if id(row) not in paired)]
    pairs += [Pair(None, row) for row in new.rows if id(row) not in paired]
    return Comparison(study.name, study.headline, (old.name, new.name), pairs)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
