"""The proven least and most of some units in some places, over all legal setups."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from setup_solver.analysis.study import UNCAPPED_BUILDS
from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.referee.gaps import scenario_gaps
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.known_units import nations_to_place
from setup_solver.rules.quantities import Term, Weigher
from setup_solver.rules.reading import Reading, Span
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.wording import joined
from setup_solver.solver.bounds.extremes import Explorer, Extreme
from setup_solver.solver.explain.conflicts import explain, stuck_components, unplaced_conflict
from setup_solver.solver.explain.wording import conflict_report
from setup_solver.solver.model.focus import components_for


@dataclass(frozen=True)
class Range:
    """`min` and `max` are reached by certainly legal setups. None: unknown forces leave it unbounded."""

    min: int
    max: int | None
    # No setup goes beyond these, however the doubts fall: disputed hexes, bases that the map may lack.
    least_possible: int
    most_possible: int | None
    ends: tuple[Extreme, Extreme]


@cache
def _valued(weigh: Weigher) -> Weigher:
    """Counts a unit without a BRP value as nothing."""
    return lambda unit: Span(weigh(unit).low, weigh(unit).low)


def valued_term(ruleset: Ruleset, chosen: Selection) -> Term:
    term = ruleset.counting.term(chosen)
    return replace(term, weigh=_valued(term.weigh))


class RangeFinder:
    """Ranges for selections that are known beforehand. Ask only if `report` has the verdict legal."""

    def __init__(self, scenario: Scenario, selections: Sequence[Selection], also: Iterable[str] = ()) -> None:
        self._scenario = scenario
        self.ruleset = ruleset = compile_rules(scenario, [*nations_to_place(scenario), *also])
        terms = {chosen: ruleset.counting.term(chosen) for chosen in selections}
        self._terms = {chosen: valued_term(ruleset, chosen) for chosen in selections}
        gaps = (*scenario_gaps(scenario, ruleset.nations), *self._own_gaps(terms.values()))
        self.report = Report(not_checked=gaps)
        stuck = stuck_components(ruleset)
        if conflict := explain(stuck) if stuck else unplaced_conflict(ruleset):
            self.report += conflict_report(conflict)

    def _own_gaps(self, terms: Iterable[Term]) -> Iterator[Finding]:
        scenario = self._scenario
        if not scenario.at_setup:
            yield Finding("uncapped-builds", "forces", (), UNCAPPED_BUILDS)
        unvalued = {
            unit.type
            for term in terms
            for name in term.nations
            for unit in scenario.forces[name].whole_pool()
            if term.weigh(unit).low != term.weigh(unit).high
        }
        if unvalued:
            message = f"The texts give {joined(sorted(unvalued))} units no BRP value, so they count as none."
            yield Finding(
                "unvalued-units", "forces", (), f"{message} A scenario can give one under [values]."
            )

    @cached_property
    def _cautious(self) -> Explorer:
        return Explorer(self.ruleset, self._terms.values(), Reading.CAUTIOUS)

    @cached_property
    def _generous(self) -> Explorer:
        return Explorer(self.ruleset, self._terms.values(), Reading.GENEROUS)

    def _counts_unknown_units(self, term: Term) -> bool:
        return any(
            name in term.nations and term.weigh(unit).high and not self._scenario.forces[name].knows_all(unit)
            for name, unit in self._generous.problem.supplies
        )

    def range(self, chosen: Selection) -> Range:
        term = self._terms[chosen]
        least, most = self._cautious.extremes(term)
        lowest, highest = self._generous.extremes(term)
        unbounded = highest.value is None and self._counts_unknown_units(term)
        low, high = least.value or 0, None if unbounded else most.value
        if high is not None and high < low:
            # Every setup has a unit on a disputed hex, so the count lies between the two readings.
            low, high, least, most = high, low, most, least
        return Range(low, high, lowest.value or 0, highest.value, (least, most))

    def any_setup(self) -> dict[Position, int]:
        return self._cautious.witness(Extreme(None, (), components_for(self._cautious.problem)))

    def example(self, extreme: Extreme) -> Setup:
        """A legal setup that reaches one end of a range."""
        return Setup.from_counts(self._cautious.witness(extreme))
