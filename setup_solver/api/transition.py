"""Force pools, the calendar and the opening position, from a Gathering Storm end state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from setup_solver.api.result import Judged, Tabular
from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.game.arguments import NationName, nation_names
from setup_solver.game.scenario import Scenario
from setup_solver.referee.clashes import clash_report
from setup_solver.rules.findings import Report
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import report_text

if TYPE_CHECKING:
    from setup_solver.game.turns import GameTurn
    from setup_solver.transition.calendar.mobilizations import Mobilizations
    from setup_solver.transition.calendar.schedule import Calendar
    from setup_solver.transition.opening import Figure, Opening
    from setup_solver.transition.pool import Pool, Pools
    from setup_solver.transition.pool.arrivals import Arrival


@dataclass(frozen=True, repr=False)
class CalendarResult(Tabular):
    """Turns are numbers, with 1 the first of the war; `name` and `number` convert them."""

    scenario: Scenario
    _calendar: Calendar

    @property
    def first_turn(self) -> GameTurn:
        return self._calendar.first_turn

    @property
    def arrivals(self) -> tuple[Arrival, ...]:
        return self._calendar.arrivals

    @property
    def mobilizations(self) -> Mapping[str, Mobilizations]:
        return self._calendar.mobilizations

    @property
    def turns_to_full_mobilization(self) -> dict[str, int | None]:
        """For each European power: 0 if it is fully mobilized, None if no turn is fixed."""
        return {power: each.turns_to_full for power, each in self.mobilizations.items()}

    @property
    def notes(self) -> list[str]:
        """What the calendar assumes, and what it cannot tell."""
        from setup_solver.views.transition.calendar_text import calendar_notes

        return list(calendar_notes(self._calendar))

    def name(self, number: int) -> str:
        return self._calendar.name(number)

    def number(self, name: str) -> int | None:
        return self._calendar.number(name)

    def rows(self) -> list[dict[str, Any]]:
        from setup_solver.views.transition.calendar_text import calendar_rows

        return calendar_rows(self._calendar)

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, "scenario": self.scenario.name, **self._calendar.to_json()}

    def to_text(self) -> str:
        from setup_solver.views.transition.calendar_text import calendar_text

        return calendar_text(self._calendar)


@dataclass(frozen=True, repr=False)
class PoolResult(Judged):
    report: Report
    scenario: Scenario
    _converted: Pools

    @property
    def pools(self) -> Mapping[str, Pool]:
        return self._converted.pools

    @property
    def calendar(self) -> CalendarResult:
        return calendar(self.scenario)

    def rows(self) -> list[dict[str, Any]]:
        return self._converted.rows()

    def to_json(self) -> dict[str, Any]:
        return {**self._converted.to_json(), "calendar": self.calendar._calendar.to_json()}

    def to_text(self) -> str:
        from setup_solver.views.transition.pool_text import pools_text

        blocks = (pools_text(self._converted).rstrip(), self.calendar.to_text())
        return "\n\n".join((*blocks, report_text(self.report, self.scenario)))


@dataclass(frozen=True, repr=False)
class OpeningResult(Judged):
    report: Report
    scenario: Scenario
    _opening: Opening
    # Those whose pages it holds; none for the whole position.
    nations: tuple[str, ...] = ()

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self._opening.figures

    def rows(self) -> list[dict[str, Any]]:
        return self._opening.rows()

    def to_json(self) -> dict[str, Any]:
        return self._opening.to_json()

    def to_text(self) -> str:
        from setup_solver.views.transition.opening_text import opening_text

        figures = opening_text(self._opening, summary=not self.nations)
        return f"{figures.rstrip()}\n\n{report_text(self.report, self.scenario)}"


def calendar(scenario: ScenarioSource) -> CalendarResult:
    """Work out the war's schedule: when delayed units arrive, and when each power mobilizes."""
    from setup_solver.transition.calendar.schedule import calendar_of

    scenario = scenario_from(scenario)
    return CalendarResult(scenario, calendar_of(scenario))


def pool(scenario: ScenarioSource, *, time_limit: float | None = None) -> PoolResult:
    """Convert the five European powers' units to force pools, and judge any pool that the scenario claims."""
    from setup_solver.transition.pool import convert_pools

    scenario = scenario_from(scenario)
    with until(deadline_in(time_limit)):
        converted = convert_pools(scenario)
    return PoolResult(converted.report, scenario, converted)


def _setup_order(scenario: Scenario) -> Figure:
    from setup_solver.tactics.war import War
    from setup_solver.transition.opening.figures import heading

    war = War(scenario)
    order = [name for name in war.setup_order if name in war.at_war and war.land(name)]
    return heading("setup_order", "Order of setup", "2.43").worked(order, war.order_in_words())


def opening(
    scenario: ScenarioSource,
    *,
    nations: Iterable[NationName] | NationName = (),
    time_limit: float | None = None,
) -> OpeningResult:
    """Work out the opening position, each figure with its working and its rule, for all or some nations."""
    from setup_solver.transition.opening import work_out_opening
    from setup_solver.transition.opening.pages import pages

    scenario = scenario_from(scenario)
    names = nation_names(nations)
    with until(deadline_in(time_limit)):
        position = work_out_opening(scenario, [_setup_order(scenario)])
    position = replace(position, report=position.report + clash_report(scenario, scenario.nations))
    position = pages(position, names) if names else position
    return OpeningResult(position.report, scenario, position, tuple(names))
