"""Pair a study's arms in two runs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from guesslab._framework.results import Arm, Results


class Pair(NamedTuple):
    """An arm of each run, or of only one. A `role` pairs arms whose keys differ."""

    old: Arm | None
    new: Arm | None
    role: str = ""

    @property
    def arms(self) -> list[Arm]:
        return [arm for arm in (self.old, self.new) if arm]

    def change(self, column: str) -> str:
        """The value, or both where they differ."""
        return " → ".join(dict.fromkeys(_text(arm.row[column]) for arm in self.arms))

    def has(self, column: str) -> bool:
        """An older release may lack the column."""
        return all(column in arm.row for arm in self.arms) and any(arm.row[column] is not None for arm in self.arms)

    def differs(self, column: str) -> bool:
        return self.has(column) and (not self.old or not self.new or self.old.row[column] != self.new.row[column])


class Comparison(NamedTuple):
    study: str
    results: type[Results[Any]]
    names: tuple[str, str]  # of the runs
    pairs: list[Pair]

    def changed(self, pair: Pair) -> bool:
        return any(map(pair.differs, (*pair.arms[0].KEY, *self.results.COMPARED)))

    def lines(self) -> Iterator[str]:
        for pair in filter(self.changed, self.pairs):
            arm = " ".join(f"{key}={pair.change(key)}" for key in pair.arms[0].KEY)
            remark = pair.role if pair.old and pair.new else f"only in {self.names[not pair.old]}"
            numbers = ", ".join(f"{key} {pair.change(key)}" for key in self.results.COMPARED if pair.has(key))
            yield f"{arm} ({remark}): {numbers}" if remark else f"{arm}: {numbers}"


def compare(study: str, names: tuple[str, str], old: Results[Any], new: Results[Any]) -> Comparison:
    """Arms pair by their keys, and by their roles: the featured threshold, say, whatever its value in each run."""

    def by_key(results: Results[Any], with_roles: bool) -> dict[tuple[Any, ...], Arm]:
        return {tuple((arm.key | results.role(arm) if with_roles else arm.key).values()): arm for arm in results.arms}

    found: dict[tuple[Arm, Arm], Pair] = {}
    for with_roles in (False, True):
        after = by_key(new, with_roles)
        for key, arm in by_key(old, with_roles).items():
            if other := after.get(key):
                role = [name for column, name in zip(arm.KEY, key, strict=True) if arm.row[column] != other.row[column]]
                found.setdefault((arm, other), Pair(arm, other, ", ".join(role)))
    paired = {arm for both in found for arm in both}
    pairs = [*found.values(), *(Pair(arm, None) for arm in old.arms if arm not in paired)]
    pairs += [Pair(None, arm) for arm in new.arms if arm not in paired]
    return Comparison(study, type(new), names, pairs)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
