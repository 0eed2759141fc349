"""What each nation and side has, and how much of it garrisons tie down."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from setup_solver.game.forces import Forces
from setup_solver.game.nations import NEUTRAL
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.regions import Atlas

STATES = ("at_start", "allowable", "delayed", "tied", "free", "due")
BRANCHES = ("ground", "air", "naval")
_SIDES = {"Axis": "Axis", "Allies": "Allied", "Russia": "Russian", NEUTRAL: "Neutral"}


class Strength(NamedTuple):
    """Some units' worth in BRPs, and their factors by branch."""

    brps: int
    ground: int
    air: int
    naval: int

    def less(self, other: Strength) -> Strength:
        return Strength(*(max(mine - theirs, 0) for mine, theirs in zip(self, other, strict=True)))


def strength_of(units: Iterable[tuple[Unit, int]], values: Mapping[str, int]) -> Strength:
    totals: Counter[str] = Counter()
    for unit, count in units:
        totals["brps"] += (unit.brps(values) or 0) * count
        totals[unit.branch] += unit.factor * count
    return Strength(*(totals[name] for name in Strength._fields))


@dataclass(frozen=True, slots=True)
class Holding:
    """A nation's forces or a side's. None stands for unknown."""

    name: str
    side: str
    # The nations counted, and those of a side that are left out because their forces are unknown.
    nations: tuple[str, ...]
    without: tuple[str, ...] = ()
    # The figures, of `Strength`'s, to which units that the scenario does not list or value may add.
    open_ended: tuple[str, ...] = ()
    at_start: Strength | None = None
    allowable: Strength | None = None
    delayed: Strength | None = None
    tied: Strength | None = None
    # What due garrisons ask for beyond `tied`. It is part of `free`.
    due: Strength | None = None

    @property
    def side_title(self) -> str:
        return f"{_SIDES[self.side]} side"

    @property
    def free(self) -> Strength | None:
        return self.at_start.less(self.tied) if self.at_start and self.tied else None

    def figure(self, state: str, measure: str) -> int | None:
        """One number. A nought that only means "none listed" is unknown."""
        strength: Strength | None = getattr(self, state)
        number: int | None = getattr(strength, measure) if strength else None
        none_listed = self.at_start and not getattr(self.at_start, measure)
        return None if none_listed and self.may_be_more(state, measure) else number

    def may_be_more(self, state: str, measure: str) -> bool:
        return measure in self.open_ended and state in ("at_start", "free")

    def to_json(self) -> dict[str, Any]:
        states = {
            state: getattr(self, state) and {each: self.figure(state, each) for each in Strength._fields}
            for state in STATES
        }
        lists = {key: list(getattr(self, key)) for key in ("nations", "without", "open_ended")}
        return {"name": self.name, "side": self.side, **lists, **states}


def _side_of(atlas: Atlas, name: str) -> str:
    """A minor country is on the side that the scenario gives its land to."""
    nation = atlas.scenario.nations[name]
    home = atlas.free_homeland(name).certain if nation.home else 0
    return next(
        (side for side in ("Axis", "Allies") if home & atlas.controlled((side,)).certain), nation.side
    )


def _open_ended(scenario: Scenario, forces: Forces) -> set[str]:
    unlisted = [
        unit
        for name in unit_types()
        for factor in range(1, 6)
        if forces.unlisted and not forces.knows_all(unit := Unit(name, factor))
    ]
    values = scenario.unit_values
    more_brps = any(unit.brps(values) != 0 for unit in unlisted)
    more_brps |= any(unit.brps(values) is None for unit in forces.at_start)
    return {unit.branch for unit in unlisted} | ({"brps"} if more_brps else set())


def _holding(scenario: Scenario, name: str, side: str, members: list[str]) -> Holding:
    known = [each for each in members if scenario.forces[each].complete]
    if not known:
        return Holding(name, side, tuple(members))
    forces = [scenario.forces[each] for each in known]

    def total(units_of: Callable[[Forces], Mapping[Unit, int]]) -> Strength:
        return strength_of((pair for each in forces for pair in units_of(each).items()), scenario.unit_values)

    open_ended = {figure for each in forces for figure in _open_ended(scenario, each)}
    return Holding(
        name,
        side,
        tuple(known),
        tuple(each for each in members if each not in known),
        tuple(figure for figure in Strength._fields if figure in open_ended),
        total(lambda each: each.at_start),
        total(lambda each: each.allowable),
        total(Forces.all_delayed),
    )


def holdings_of(atlas: Atlas) -> tuple[list[Holding], list[Holding]]:
    """The sides, and the nations side by side; without what is tied down, which takes the solver."""
    scenario, members = atlas.scenario, defaultdict(list)
    for name, nation in scenario.nations.items():
        forces = scenario.forces[name]
        if (not forces.complete or forces.whole_pool()) and (
            not nation.home or atlas.free_homeland(name).certain
        ):
            members[_side_of(atlas, name)].append(name)
    sides = [_holding(scenario, side, side, members[side]) for side in _SIDES if members[side]]
    return sides, [_holding(scenario, name, side, [name]) for side in _SIDES for name in members[side]]


def with_garrisons(holding: Holding, bound: Strength, with_due: Strength) -> Holding:
    """Unknown forces may be under limits that only their card gives, so a nought is unknown there."""
    due = with_due.less(bound)
    if holding.at_start is None:
        return replace(holding, tied=bound if any(bound) else None, due=due if any(due) else None)
    return replace(holding, tied=bound, due=due)
