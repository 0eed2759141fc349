"""The result of `pool`: each power's forces, with the working and the choices behind them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation
from setup_solver.game.power_state import Hull
from setup_solver.game.scenario import Scenario
from setup_solver.game.turns import GameTurn, first_turn
from setup_solver.game.units import Unit, listing_order
from setup_solver.rules.findings import Report
from setup_solver.transition.pool.arrivals import Arrival, arrivals_of, pool_arrivals
from setup_solver.transition.pool.conversion import by_state, forces_of
from setup_solver.transition.pool.judge import Judgment, judge_power, whole_report
from setup_solver.transition.pool.ledger import STATE_KEYS, Choice
from setup_solver.transition.pool.navy import shipyard_places
from setup_solver.transition.pool.totals import WorkingLine, required_brps, requirement, working
from setup_solver.transition.unit_tables import unit_table

CONVERTED, CLAIMED, LISTED = "converted", "claimed", "listed"


def is_ground_or_air(unit: Unit) -> bool:
    return unit.branch in ("ground", "air")


def is_ship(unit: Unit) -> bool:
    """Strategic warfare units go with the ships."""
    return unit.branch in ("naval", "warfare")


@dataclass(frozen=True, slots=True)
class Pool:
    nation: Nation
    # Converted from the end state, claimed by the player, or only listed in the scenario.
    source: str
    forces: Forces
    total_cite: str
    # None if too little is known of the forces.
    working: tuple[WorkingLine, ...] | None = None
    required_brps: int | None = None
    requirement: str = ""
    # The choices with more than one option, and those that the scenario fixes.
    choices: tuple[Choice, ...] = ()
    # Whether those choices give the claim. If not, they give `nearest`.
    gives_claim: bool = False
    nearest: Forces | None = None
    # Each ship with its shipyard, where the power has two.
    under_construction: tuple[tuple[Hull, str], ...] = ()
    # When the delayed units come, and the turn from which those count.
    arrivals: tuple[Arrival, ...] = ()
    first_turn: GameTurn | None = None

    @property
    def counted_brps(self) -> int | None:
        return None if self.working is None else sum(term.brps for term in self.working)

    def _lists(self, forces: Forces, wanted: Callable[[Unit], bool]) -> dict[str, dict[str, int]]:
        lists = zip((*STATE_KEYS, "all"), (*by_state(forces), forces.whole_pool()), strict=True)
        return {
            key: unit_table(self.nation, {unit: count for unit, count in units.items() if wanted(unit)})
            for key, units in lists
        }

    def _arrivals(self, exact: bool) -> dict[str, dict[str, int]]:
        return {
            str(self.first_turn.later(each.turn - 1)): unit_table(self.nation, each.units)
            for each in self.arrivals
            if each.turn and self.first_turn and each.exact == exact
        }

    def to_json(self) -> dict[str, Any]:
        choices = [
            {"name": each.name, "key": each.key, "about": each.about, "cites": [each.cite]}
            | {"value": each.value, "options": list(each.options), "fixed": each.fixed}
            for each in self.choices
        ]
        hulls = [
            {
                "ship": self.nation.phrase(hull.ship, 1),
                "row": hull.row,
                "season": hull.season,
                "yard": yard or None,
            }
            for hull, yard in self.under_construction
        ]
        return {
            "source": self.source,
            "complete": self.forces.complete,
            **self._lists(self.forces, is_ground_or_air),
            "arrivals": self._arrivals(exact=True),
            "arrivals_at_latest": self._arrivals(exact=False),
            "counted_brps": self.counted_brps,
            "required_brps": self.required_brps,
            "working": [
                {"label": term.label, "brps": term.brps, "cites": [term.cite]} for term in self.working or ()
            ],
            "ships": {**self._lists(self.forces, is_ship), "under_construction": hulls},
            "choices": choices,
            "claim_choices": {each.name: each.value for each in self.choices} if self.gives_claim else None,
            "nearest": self._lists(self.nearest, is_ground_or_air) if self.nearest else None,
        }

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "nation": self.nation.name,
                "state": key,
                "branch": unit.branch,
                "unit": self.nation.label(unit),
                "name": unit.name,
                "count": unit.written_count(units[unit]),
                "brps": None if (value := unit.brps()) is None else value * units[unit],
            }
            for key, units in zip(STATE_KEYS, by_state(self.forces), strict=True)
            for unit in sorted(units, key=listing_order)
        ]


@dataclass(frozen=True, slots=True)
class Pools:
    report: Report
    pools: Mapping[str, Pool]

    def to_json(self) -> dict[str, Any]:
        return {**self.report.to_json(), "pools": {name: pool.to_json() for name, pool in self.pools.items()}}

    def rows(self) -> list[dict[str, Any]]:
        """One row for each nation, state and unit; `brps` is the counters' face value."""
        return [row for pool in self.pools.values() for row in pool.rows()]


def _pool(scenario: Scenario, judged: Judgment) -> Pool:
    basis, conversion = judged.basis, judged.conversion
    converted = forces_of(conversion) if conversion else None
    forces, source = scenario.forces.get(basis.power) or Forces(complete=False), LISTED
    if basis.claim and basis.power in basis.end_state.powers:
        source = CLAIMED
    elif converted:
        forces, source = converted, CONVERTED
    choices = conversion.choices if conversion else []
    return Pool(
        scenario.nations[basis.power],
        source,
        forces,
        basis.cite("total"),
        working(basis, forces) if forces.complete or source == CLAIMED else None,
        required_brps(basis),
        "" if basis.state.mobilizations is None else requirement(basis),
        tuple(each for each in choices if each.fixed or len(each.options) > 1),
        judged.gives_claim,
        converted if source == CLAIMED and not judged.gives_claim else None,
        tuple(shipyard_places(basis)),
        tuple(pool_arrivals(basis, forces) if source != LISTED else arrivals_of(scenario, basis.power)),
        first_turn(scenario.facts),
    )


def convert_pools(scenario: Scenario) -> Pools:
    """The pools of the five European powers, and what is wrong with them or cannot be checked."""
    end_state = scenario.end_state or EndState()
    judgments = {power: judge_power(scenario, end_state, power) for power in EUROPEAN_POWERS}
    report = whole_report(scenario, end_state, judgments.values())
    return Pools(report, {power: _pool(scenario, each) for power, each in judgments.items()})
