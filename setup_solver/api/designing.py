"""For scenario designers: ranges and maps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from setup_solver.api.checking import check
from setup_solver.api.context import end_state_findings
from setup_solver.api.result import Chart, Judged, conflict_json
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_for, scenario_from
from setup_solver.api.threats import threats
from setup_solver.game.arguments import NationName, as_written
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import Unit
from setup_solver.rules.findings import LEGAL, Report
from setup_solver.rules.language import OwnNames, read_selection
from setup_solver.solver.clock import deadline_in, until
from setup_solver.tactics.odds.caveats import MODEL_NOTE
from setup_solver.views.range_text import range_headline, range_text
from setup_solver.views.report_text import conflict_headline, report_text

Names = Iterable[str] | str


@dataclass(frozen=True, repr=False)
class RangeResult(Judged):
    """`max` is None where unknown forces leave it unbounded; all are None if there is no legal setup."""

    report: Report
    scenario: Scenario
    selection: Selection
    min: int | None = None
    max: int | None = None
    # The same, if every disputed hex and unmapped base falls the way that widens the range.
    least_possible: int | None = None
    most_possible: int | None = None
    min_setup: Sheet | None = None
    max_setup: Sheet | None = None

    def caption(self) -> str:
        if self.min is None:
            return conflict_headline(self.report)
        return range_headline(self.selection, self.min, self.max)

    def rows(self) -> list[dict[str, Any]]:
        return [{key: getattr(self, key) for key in ("min", "max", "least_possible", "most_possible")}]

    def to_json(self) -> dict[str, Any]:
        ends = {"min_setup": self.min_setup, "max_setup": self.max_setup}
        setups = {key: sheet.to_json() if sheet else None for key, sheet in ends.items()}
        return {**conflict_json(self.report), "measure": self.selection.measure, **self.rows()[0], **setups}

    def to_text(self) -> str:
        if self.min is None:
            return report_text(self.report, self.scenario, headline=self.caption(), conflict=True)
        ends = (self.min, self.min_setup), (self.max, self.max_setup)
        possible = self.least_possible, self.most_possible
        return range_text(self.scenario, self.selection, ends, possible, self.report)


def _selector(unit: Unit | str, scenario: Scenario) -> str:
    """A rule's word for a unit. Any nation's movement factor will do in it."""
    if not isinstance(unit, Unit):
        return str(unit)
    return unit.name or next(iter(scenario.nations.values())).plain_label(unit)


def unit_range(
    scenario: ScenarioSource,
    *,
    nations: Iterable[NationName] | NationName = (),
    units: Iterable[Unit | str] | Unit | str = (),
    places: Names = (),
    areas: Names = (),
    measure: str = "units",
    time_limit: float | None = None,
) -> RangeResult:
    """The least and most of some units in some places over all legal setups, with a setup for each."""
    from setup_solver.analysis.ranges import RangeFinder

    scenario = scenario_from(scenario)
    selectors = [_selector(each, scenario) for each in ([units] if isinstance(units, Unit | str) else units)]
    given = {"nations": nations, "units": selectors, "places": places, "areas": areas}
    lists = {key: as_written(names) for key, names in given.items()}
    chosen, flaws = read_selection(
        {key: each for key, each in lists.items() if each} | {"measure": measure},
        scenario.board,
        own=OwnNames.of(scenario),
    )
    if flaws:
        raise InputError(
            *(
                Problem(f"The choice of {flaw.path[0]} {flaw.message}", suggestion=flaw.suggestion)
                for flaw in flaws
            )
        )
    with until(deadline_in(time_limit)):
        finder = RangeFinder(scenario, [chosen], chosen.nations)
        report = finder.report + end_state_findings(scenario)
        if report.verdict != LEGAL:
            return RangeResult(report, scenario, chosen)
        found = finder.range(chosen)
        ends = zip((found.min, found.max), found.ends, strict=True)
        least, most = (
            None if value is None else Sheet.of(finder.example(end), scenario) for value, end in ends
        )
    numbers = found.min, found.max, found.least_possible, found.most_possible
    return RangeResult(report, scenario, chosen, *numbers, least, most)


@dataclass(frozen=True, repr=False)
class Drawing(Chart):
    """A setup on the map, with the report whose findings it marks."""

    report: Report


def draw_map(
    setup: Setup,
    scenario: ScenarioSource | None = None,
    *,
    odds: bool = False,
    attack: str | None = None,
    attackers: Names = (),
    defenders: Names = (),
) -> Drawing:
    """The setup on the hex map, with its violations marked.

    In their place, `odds` shades hexes by first-turn odds, and `attack` draws the strongest attack on a hex
    or city. `attackers` and `defenders` are as for `threats`.
    """
    from setup_solver.views import map as maps

    scenario = scenario_for(setup, scenario)
    report = check(setup, scenario).report
    if not (odds or attack or attackers or defenders):
        return Drawing(maps.draw_map(scenario, setup, report, title=scenario.name), report)
    found = threats(setup, scenario, attackers=attackers, defenders=defenders, hexes=attack or ())
    drawn = found.on(found.picked[0]) if attack else None
    said = (found.explain(attack) or [f"No attack on {attack} was found."]) if attack else found.summary()
    svg = maps.draw_map(
        scenario,
        setup,
        title="First-turn odds, by a model",
        threats=found if odds or not drawn else None,
        attack=drawn,
        notes=[*said, *found.notes, MODEL_NOTE],
    )
    return Drawing(svg, report)
