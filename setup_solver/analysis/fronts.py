"""The least and most that each side can bring to each front."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from setup_solver.files.scenarios import read_front
from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Front, Scenario
from setup_solver.tactics.war import War

if TYPE_CHECKING:
    from setup_solver.analysis.ranges import RangeFinder


@dataclass(frozen=True, slots=True)
class SideRange:
    """As a `Range`. `min` is None too if nothing is known of the side's forces."""

    name: str
    selection: Selection
    min: int | None
    max: int | None
    least_possible: int | None
    most_possible: int | None

    def to_json(self) -> dict[str, Any]:
        numbers = {key: getattr(self, key) for key in ("min", "max", "least_possible", "most_possible")}
        return {"name": self.name, "measure": self.selection.measure, **numbers}


def _ratio(first: int | None, second: int | None) -> float | None:
    return round(first / second, 2) if first is not None and second else None


@dataclass(frozen=True, slots=True)
class FrontRange:
    name: str
    sides: tuple[SideRange, SideRange]
    # The report shows only such fronts; JSON and sweeps have them all.
    in_this_war: bool = True

    @property
    def ratios(self) -> dict[str, float | None]:
        """The first side to the second: both at their most, and the extremes. None: unknown or endless."""
        first, second = self.sides
        return {
            "ratio": _ratio(first.max, second.max),
            "least_ratio": _ratio(first.min, second.max),
            "most_ratio": _ratio(first.max, second.min),
        }

    def to_json(self) -> dict[str, Any]:
        sides = [side.to_json() for side in self.sides]
        return {"name": self.name, "sides": sides, **self.ratios, "in_this_war": self.in_this_war}


@lru_cache(maxsize=4)
def _shipped_fronts(board: Board) -> tuple[Front, ...]:
    """A front is left out if corrections to the map have removed one of its places."""
    read = (read_front(table, board)[0] for table in load_table("fronts")["front"])
    return tuple(front for front in read if front)


def _opponents(front: Front) -> list[tuple[str, str]]:
    """The first nation of the first side, with each of the second."""
    (_, first), (_, second) = front.sides
    return [(leader, enemy) for leader in first.nations[:1] for enemy in second.nations]


def _is_fought(front: Front, war: War) -> bool:
    return any(enemy in war.enemies_of(leader) for leader, enemy in _opponents(front))


def _minor_fronts(scenario: Scenario, covered: set[tuple[str, str]]) -> Iterator[Front]:
    """One for each minor country under attack that has no other."""
    pattern = load_table("fronts")["minor"]
    for attack in War(scenario).attacks:
        attacker = attack.attackers[0]
        for name in attack.defenders:
            minor = scenario.nations.get(name)
            if minor and minor.home and (attacker, name) not in covered:
                near = {"places": list(minor.home), "within": pattern["within"]}
                counted = {key: pattern[key] for key in ("units", "measure")}
                sides = [
                    {"name": each, "nations": [each], "near": near, **counted} for each in (attacker, name)
                ]
                if front := read_front({"name": f"{attacker} and {name}", "sides": sides}, scenario.board)[0]:
                    yield front


def fronts_of(scenario: Scenario) -> list[Front]:
    """The shipped fronts and then the scenario's own, which replace any of the same name."""
    shipped = _shipped_fronts(scenario.board)
    covered = {pair for front in (*shipped, *scenario.fronts) for pair in _opponents(front)}
    fronts = (*shipped, *_minor_fronts(scenario, covered), *scenario.fronts)
    return list({fold(front.name) or front.name: front for front in fronts}.values())


def _side_range(finder: RangeFinder, name: str, chosen: Selection) -> SideRange:
    scenario, placed = finder.ruleset.scenario, finder.ruleset.nations
    nations = [each for each in chosen.nations or scenario.nations if each not in chosen.except_nations]
    found = finder.range(chosen)
    if all(each in placed or scenario.forces[each].complete for each in nations):
        least = None if found.max is None and not found.min else found.min
        return SideRange(name, chosen, least, found.max, found.least_possible, found.most_possible)
    return SideRange(name, chosen, found.min or None, None, found.least_possible or None, None)


def front_range(finder: RangeFinder, front: Front) -> FrontRange:
    first, second = (_side_range(finder, *side) for side in front.sides)
    scenario = finder.ruleset.scenario
    return FrontRange(
        front.name, (first, second), front in scenario.fronts or _is_fought(front, War(scenario))
    )
