"""Force pools and the opening position, from a Gathering Storm end state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from setup_solver.api.result import Judged
from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Report
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import report_text

if TYPE_CHECKING:
    from setup_solver.transition.opening import Figure, Opening
    from setup_solver.transition.pool import Pool, Pools


@dataclass(frozen=True, repr=False)
class PoolResult(Judged):
    report: Report
    scenario: Scenario
    _converted: Pools

    @property
    def pools(self) -> Mapping[str, Pool]:
        return self._converted.pools

    def rows(self) -> list[dict[str, Any]]:
        return self._converted.rows()

    def to_json(self) -> dict[str, Any]:
        return self._converted.to_json()

    def to_text(self) -> str:
        from setup_solver.views.pool_text import pools_text

        return f"{pools_text(self._converted).rstrip()}\n\n{report_text(self.report, self.scenario)}"


@dataclass(frozen=True, repr=False)
class OpeningResult(Judged):
    report: Report
    scenario: Scenario
    _opening: Opening

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self._opening.figures

    def rows(self) -> list[dict[str, Any]]:
        return self._opening.rows()

    def to_json(self) -> dict[str, Any]:
        return self._opening.to_json()

    def to_text(self) -> str:
        from setup_solver.views.opening_text import opening_text

        return f"{opening_text(self._opening).rstrip()}\n\n{report_text(self.report, self.scenario)}"


def pool(scenario: ScenarioSource, *, time_limit: float | None = None) -> PoolResult:
    """Convert the five European powers' units to force pools, and judge any pool that the scenario claims."""
    from setup_solver.transition.pool import convert_pools

    scenario = scenario_from(scenario)
    with until(deadline_in(time_limit)):
        converted = convert_pools(scenario)
    return PoolResult(converted.report, scenario, converted)


def opening(scenario: ScenarioSource) -> OpeningResult:
    """Work out the opening position, each figure with its working and its rule."""
    from setup_solver.transition.opening import work_out_opening

    scenario = scenario_from(scenario)
    position = work_out_opening(scenario)
    return OpeningResult(position.report, scenario, position)
