"""The proven least and most of some units in some places, over all legal setups."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.compile import Compiler
from setup_solver.rules.findings import Report
from setup_solver.rules.gaps import scenario_gaps
from setup_solver.solver.conflicts import explain, stuck_parts, unplaced_conflict
from setup_solver.solver.explanation import conflict_report
from setup_solver.solver.extremes import Explorer, Extreme
from setup_solver.solver.supply import nations_to_place


@dataclass(frozen=True)
class Range:
    """`min` and `max` are reached by certainly legal setups. None: unknown forces leave it unbounded."""

    min: int
    max: int | None
    # No setup goes beyond these, however the doubts fall: disputed hexes, bases that the map may lack.
    least_possible: int
    most_possible: int | None
    ends: tuple[Extreme, Extreme]


class RangeFinder:
    """Ranges for selections that are known beforehand. Ask only if `report` has the verdict legal."""

    def __init__(self, scenario: Scenario, selections: Sequence[Selection], also: Iterable[str] = ()) -> None:
        self._scenario = scenario
        compiler = Compiler(scenario, [*nations_to_place(scenario), *also])
        self.ruleset = ruleset = compiler.ruleset()
        self._terms = {chosen: compiler.term(chosen) for chosen in selections}
        self.report = Report(not_checked=tuple(scenario_gaps(scenario, ruleset.nations)))
        stuck = stuck_parts(ruleset)
        if conflict := explain(stuck) if stuck else unplaced_conflict(ruleset):
            self.report += conflict_report(conflict)
        terms = list(self._terms.values())
        self._cautious = Explorer(ruleset, terms, generous=False, unknown=True)
        self._generous = Explorer(ruleset, terms, generous=True, unknown=True)

    def range(self, chosen: Selection) -> Range:
        term = self._terms[chosen]
        least, most = self._cautious.extremes(term)
        lowest, highest = self._generous.extremes(term)
        forces = [self._scenario.forces[name] for name in term.nations]
        unbounded = highest.value is None and not all(each.complete for each in forces)
        return Range(
            least.value or 0,
            None if unbounded else most.value,
            lowest.value or 0,
            highest.value,
            (least, most),
        )

    def example(self, extreme: Extreme) -> Setup:
        """A legal setup that reaches one end of a range."""
        return Setup.from_counts(self._cautious.witness(extreme))
