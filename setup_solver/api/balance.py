"""The designer's balance report."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from setup_solver.api.context import end_state_findings
from setup_solver.api.generating import generate
from setup_solver.api.result import Chart, Judged, conflict_json
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_from
from setup_solver.files.atomic import write_atomically
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Finding, Report
from setup_solver.solver.clock import OutOfTime, deadline_in, until
from setup_solver.views.notebook import table_html

if TYPE_CHECKING:
    from setup_solver.analysis.comparison import Change
    from setup_solver.analysis.study import Study

SAMPLES, MOST_SAMPLES = 40, 10_000


@dataclass(frozen=True, repr=False)
class BalanceResult(Judged):
    """With `against`, the text, JSON, frame and page hold only the `changes`."""

    report: Report
    study: Study
    against: Scenario | None = None
    changes: tuple[Change, ...] = ()
    sample_count: int = SAMPLES
    seed: int = 0
    time_limit: float | None = None

    @property
    def feasible(self) -> bool | None:
        """Whether a legal setup exists; None if that is undecided."""
        return self.study.feasible

    @property
    def conflict(self) -> tuple[Finding, ...]:
        return self.report.violations

    @property
    def redundant(self) -> list[str]:
        return self.study.redundant

    @property
    def no_slack(self) -> list[str]:
        return self.study.no_slack

    @cached_property
    def samples(self) -> list[Sheet]:
        """The setups behind the heat map, drawn when first needed; fewer if time runs out."""
        drawn: list[Sheet] = []
        if self.feasible and self.sample_count:
            with suppress(OutOfTime):
                setups = generate(
                    self.study.scenario, seed=self.seed, count=self.sample_count, time_limit=self.time_limit
                )
                for sheet in () if setups.exit_status else setups:
                    drawn.append(sheet)
        return drawn

    def caption(self) -> str:
        from setup_solver.views.balance.tables import headline

        return headline(self.study)

    def rows(self) -> list[dict[str, Any]]:
        from setup_solver.analysis.comparison import figures_of

        return [each._asdict() for each in (self.changes if self.against else figures_of(self.study))]

    def to_json(self) -> dict[str, Any]:
        head = {**conflict_json(self.report), "scenario": self.study.scenario.name, "feasible": self.feasible}
        if self.against is None:
            return head | self.study.to_json()
        kept = {key: head[key] for key in ("format", "verdict", "scenario", "feasible", "conflict")}
        return {**kept, "against": self.against.name, "changes": self.rows()}

    def to_text(self) -> str:
        from setup_solver.views.balance.text import balance_text, changes_text

        return (
            changes_text(self.study, self.against, self.changes) if self.against else balance_text(self.study)
        )

    def to_html(self) -> str:
        """One page with its charts and styles inside."""
        from setup_solver.views.balance.page import balance_page, changes_page

        if self.against:
            return changes_page(self.study, self.against, self.changes)
        return balance_page(self.study, self.samples, self.seed)

    def save(self, path: str | Path) -> None:
        write_atomically(path, self.to_html())

    def chart(self, of: str = "fronts") -> Chart:
        """One of the page's pictures: fronts, forces or heat."""
        from setup_solver.views.balance.charts import forces_chart, fronts_chart
        from setup_solver.views.balance.page import heat_map

        if of not in ("fronts", "forces", "heat"):
            raise InputError("The charts are fronts, forces and heat.")
        if not self.feasible:
            raise InputError("There is no chart without a legal setup.")
        if of == "heat":
            return Chart(heat_map(self.study.scenario, self.samples))
        return Chart((fronts_chart if of == "fronts" else forces_chart)(self.study))

    def _repr_html_(self) -> str:
        """The conflict, the changes, or else the house rules and the fronts."""
        from setup_solver.views.balance.tables import tables_of

        if not self.feasible:
            findings = self.report.violations or self.report.undecided
            return table_html(
                self.caption(), [{"rule": each.rule, "message": each.message} for each in findings]
            )
        if self.against:
            return table_html(f"Changes from {self.against.name}", self.rows())
        return table_html(self.caption(), []) + "".join(
            table_html(table.title, [dict(zip(table.heads, row, strict=True)) for row in table.rows])
            for table in tables_of(self.study)
            if table.key in ("house", "fronts")
        )


def balance(
    scenario: ScenarioSource = "classic-1939",
    *,
    against: ScenarioSource | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
    time_limit: float | None = None,
) -> BalanceResult:
    """What a scenario's forces and rules allow, or with `against` what changed from another scenario.

    Every figure is proven. `samples` and `seed` affect only the heat map.
    """
    from setup_solver.analysis.balance import study_of
    from setup_solver.analysis.comparison import changes_between

    if not 0 <= samples <= MOST_SAMPLES:
        raise InputError(f"The number of samples must be from 0 to {MOST_SAMPLES:,}.")
    scenario, other = scenario_from(scenario), None if against is None else scenario_from(against)
    with until(deadline_in(time_limit)):
        study = study_of(scenario, end_state_findings(scenario))
        changes = changes_between(study_of(other, end_state_findings(other)), study) if other else ()
    return BalanceResult(study.report, study, other, tuple(changes), samples, seed, time_limit)
