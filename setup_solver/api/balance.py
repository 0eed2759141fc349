"""The designer's balance report."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from setup_solver.api.generating import generate
from setup_solver.api.result import Chart, Judged, conflict_json
from setup_solver.api.scorecard import Paged, ScorecardResult, card_json, card_of, studied
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_from
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Finding, Report
from setup_solver.solver.clock import OutOfTime, deadline_in, until

if TYPE_CHECKING:
    from setup_solver.analysis.comparison import Change
    from setup_solver.analysis.scorecard.card import Scorecard
    from setup_solver.analysis.study import Study
    from setup_solver.views.balance.layout import Layout

SAMPLES, MOST_SAMPLES = 40, 10_000


@dataclass(frozen=True, repr=False)
class BalanceResult(Paged, Judged):
    """With `against`, it shows the scorecard and the `changes` alone."""

    report: Report
    study: Study
    against: Scenario | None = None
    changes: tuple[Change, ...] = ()
    sample_count: int = SAMPLES
    seed: int = 0
    time_limit: float | None = None
    _card: Scorecard | None = field(default=None, kw_only=True)

    @cached_property
    def scorecard(self) -> ScorecardResult:
        return ScorecardResult(self.report, self.study, self._card or card_of(self.study, None, False))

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
        card = {"scorecard": card_json(self.scorecard.card)}
        if self.against is None:
            return head | card | self.study.to_json()
        kept = {key: head[key] for key in ("format", "verdict", "scenario", "feasible", "conflict")}
        return {**kept, "against": self.against.name, **card, "changes": self.rows()}

    def _layout(self) -> Layout:
        from setup_solver.views.balance.layout import balance_layout, changes_layout

        card = self.scorecard.card
        return (
            changes_layout(self.study, card, self.changes)
            if self.against
            else balance_layout(self.study, card)
        )

    def to_html(self) -> str:
        from setup_solver.views.balance.page import balance_page

        if self.against:
            return super().to_html()
        return balance_page(self._layout(), self.study, self.samples, self.seed)

    def chart(self, of: str = "fronts") -> Chart:
        """One of the page's pictures: fronts, trade-offs, forces or heat."""
        from setup_solver.views.balance.charts import forces_chart, fronts_chart, trade_off_chart
        from setup_solver.views.balance.heat import heat_picture

        charts = {"fronts": fronts_chart, "trade-offs": trade_off_chart, "forces": forces_chart}
        if of not in (*charts, "heat"):
            raise InputError("The charts are fronts, trade-offs, forces and heat.")
        if not self.feasible:
            raise InputError("There is no chart without a legal setup.")
        if of == "heat":
            return Chart(heat_picture(self.study, self.samples))
        return Chart(charts[of](self.study))


def balance(
    scenario: ScenarioSource = "classic-1939",
    *,
    against: ScenarioSource | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
    thorough: bool = False,
    time_limit: float | None = None,
) -> BalanceResult:
    """A scenario's scorecard and what its forces and rules allow, or with `against` what changed.

    `thorough` searches longer for the best defenses. `samples` and `seed` affect only the heat maps.
    """
    from setup_solver.analysis.comparison import changes_between
    from setup_solver.analysis.study import Depth

    if not 0 <= samples <= MOST_SAMPLES:
        raise InputError(f"The number of samples must be from 0 to {MOST_SAMPLES:,}.")
    scenario, other = scenario_from(scenario), None if against is None else scenario_from(against)
    with until(deadline_in(time_limit)):
        study = studied(scenario, Depth(thorough=thorough))
        before = studied(other, Depth(thorough=thorough)) if other else None
        card = card_of(study, before, thorough)
    changes = tuple(changes_between(before, study)) if before else ()
    return BalanceResult(study.report, study, other, changes, samples, seed, time_limit, _card=card)
