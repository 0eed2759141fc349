"""Generating legal setups."""

from __future__ import annotations

import math
import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from setup_solver.api.best import USUAL_SECONDS, Aim, Best, BestOdds, BestPlan, best_json
from setup_solver.api.context import end_state_findings, ruleset_for
from setup_solver.api.result import Judged, conflict_json, finding_rows
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_from
from setup_solver.api.threats import Names
from setup_solver.game.arguments import listed, nation_names
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.referee.gaps import scenario_gaps
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.report_text import conflict_headline, report_text

if TYPE_CHECKING:
    from setup_solver.solver.generate.generator import Generator

MOST_SETUPS = 100_000


class NoLegalSetup(Exception):
    """Raised on asking for the setups of a `Generation` that has none. Its `report` says why."""

    def __init__(self, generation: Generation) -> None:
        super().__init__(generation.to_text())
        self.report = generation.report


@dataclass(eq=False, repr=False)
class Generation(Judged):
    """Setups, made one at a time as they are asked for; or, unless `verdict` is legal, why there are none."""

    report: Report
    scenario: Scenario
    seed: int
    count: int
    keep: Setup
    _generator: Generator | None = None
    _remarks: Sequence[str] = ()
    # What is left of the time limit, and how many setups have been made within it.
    _seconds: float = math.inf
    _made: int = 0
    _best: Best | None = None

    @property
    def conflict(self) -> tuple[Finding, ...]:
        return self.report.violations

    @property
    def best(self) -> tuple[BestOdds, ...]:
        """With `best=True`, the odds and the bound of each defense and attack that was searched for."""
        return self._best.odds if self._best else ()

    @property
    def optimal(self) -> bool | None:
        """Whether all of `best` are proven; None for ordinary setups."""
        return all(each.optimal for each in self.best) if self.best else None

    @property
    def notes(self) -> list[str]:
        """What was left out and which preferences were dropped; after the last setup, also if fewer exist."""
        if self._best:
            return [*self._best.notes, *self._remarks]
        return [*self._remarks, *(self._generator.notes if self._generator else ())]

    @contextmanager
    def _timed(self, number: int) -> Iterator[None]:
        """Only the making of a new setup counts against the limit: not the caller's time, nor a repeat."""
        if number <= self._made:
            yield
            return
        started = time.monotonic()
        try:
            with until(started + self._seconds):
                yield
        finally:
            self._seconds -= time.monotonic() - started
        self._made = number

    def _setups(self, generator: Generator) -> Iterator[dict[Position, int]]:
        if generator.is_spent:
            self._generator = generator = generator.again()
        setups = generator.setups(self.count)
        for number in range(1, self.count + 1):
            with self._timed(number):
                counts = next(setups, None)
            if counts is None:
                return
            yield counts

    def __iter__(self) -> Iterator[Sheet]:
        """The same setups, each time that it is called."""
        if self._generator is None:
            raise NoLegalSetup(self)
        for number, counts in enumerate(
            [self._best.counts] if self._best else self._setups(self._generator), 1
        ):
            origin = f"Setup {number} of seed {self.seed}." if self.count > 1 else f"Seed {self.seed}."
            yield Sheet.of(self._with_kept_lines(counts), self.scenario, [origin, *self.notes])

    def _with_kept_lines(self, counts: dict[Position, int]) -> Setup:
        """Unbuilt units and task forces stay on the sheet."""
        if not (self.keep.unbuilt or self.keep.task_forces):
            return Setup.from_counts(counts)
        return self.keep.with_counts(counts)

    def first(self) -> Sheet:
        return next(iter(self))

    def caption(self) -> str:
        return f"Setups of seed {self.seed}" if self._generator else conflict_headline(self.report)

    def rows(self) -> list[dict[str, Any]]:
        if self._generator is None:
            return finding_rows(self.report)
        return [{"setup": number, **row} for number, sheet in enumerate(self, 1) for row in sheet.rows()]

    def to_json(self) -> dict[str, Any]:
        setups = [sheet.to_json() for sheet in self] if self._generator else []
        return {**conflict_json(self.report), "seed": self.seed, **best_json(self.best), "setups": setups}

    def to_text(self) -> str:
        if self._best:
            return "\n".join(self._best.notes)
        if self._generator:
            return f"{self.count:,} of the {self.caption().lower()} for {self.scenario.name}"
        return report_text(self.report, self.scenario, self.keep, self.caption(), conflict=True)


def generate(
    scenario: ScenarioSource = "classic-1939",
    *,
    seed: int | None = None,
    count: int = 1,
    nations: Iterable[str] | str = (),
    keep: Setup | None = None,
    uniform: bool = False,
    time_limit: float | None = None,
    best: bool = False,
    target: str | None = None,
    attackers: Names = (),
    defenders: Names = (),
) -> Generation:
    """Different legal setups: plausible ones, unless `uniform`. Without a seed, one is drawn and recorded.

    `keep` is part of a setup to fill in. The time limit covers all the setups together.

    With `best`, the one setup that does best on the defender's capital, or on `target`, by the first-turn
    model; `attackers` and `defenders` are as for `threats`. Ctrl-C or the time limit, which is then two
    minutes by default, gives the best so far. The result's `optimal` and `best` say what is proven.
    """
    from setup_solver.rules.known_units import nations_to_place
    from setup_solver.solver.explain.conflicts import explain, unplaced_conflict
    from setup_solver.solver.explain.wording import conflict_report
    from setup_solver.solver.generate.generator import Generator
    from setup_solver.tactics.habits.planner import placer_for

    if not 1 <= count <= MOST_SETUPS:
        raise InputError(f"The count must be from 1 to {MOST_SETUPS:,}.")
    if best and count > 1:
        raise InputError("A search for the best gives one setup. Leave out the count, and vary the seed.")
    if not best and (target is not None or listed(attackers) or listed(defenders)):
        raise InputError(
            "A target, an attacker and a defender are only for the best setup: ask for that too."
        )
    time_limit = USUAL_SECONDS if best and time_limit is None else time_limit
    scenario, keep, deadline = scenario_from(scenario), keep or Setup(), deadline_in(time_limit)
    seed = secrets.randbelow(10**6) if seed is None else seed
    asked = nation_names(nations)
    with until(deadline):
        known = nations_to_place(scenario)
        chosen = (
            [name for name in asked if name in known or scenario.forces[name].at_start] if asked else known
        )
        ruleset = ruleset_for(scenario, keep, chosen)
        report = end_state_findings(scenario) + Report(
            not_checked=tuple(scenario_gaps(scenario, ruleset.nations))
        )
        remarks = list(_remarks(scenario, asked or list(scenario.nations), ruleset.nations))
        generator = None
        plan = (
            BestPlan(ruleset, keep, Aim(target, attackers, defenders)) if best and ruleset.nations else None
        )
        if not ruleset.nations:
            message = " ".join(["There is nothing to place.", *remarks])
            report += Report(undecided=(Finding("unknown-forces", "forces", (), message),))
        elif plan and not plan.contests:
            report += Report(undecided=(Finding("unknown-forces", "forces", (), plan.obstacle),))
        elif not report.violations:
            generator = Generator(ruleset, placer_for(ruleset, uniform), keep.placements, seed)
            if generator.stuck:
                report += conflict_report(explain(generator.stuck))
            elif not asked and (conflict := unplaced_conflict(ruleset)):
                report += conflict_report(conflict)
    usable = generator if not (report.violations or report.undecided) else None
    found = plan.search(usable, uniform, seed, deadline) if plan and usable else None
    seconds = deadline - time.monotonic()
    return Generation(report, scenario, seed, count, keep, usable, remarks, seconds, _best=found)


def _remarks(scenario: Scenario, wanted: Sequence[str], placed: Sequence[str]) -> Iterator[str]:
    unknown = [name for name in wanted if not scenario.forces[name].complete]
    if partly := [name for name in placed if not scenario.forces[name].complete]:
        yield f"The forces of {joined(partly)} are not known in full, so only listed units are placed."
    if left_out := [name for name in unknown if name not in placed]:
        yield f"The forces of {joined(left_out)} are not known, so they are left out."
    if occupied := [
        name for name in wanted if name not in (*placed, *unknown) and scenario.forces[name].at_start
    ]:
        yield f"Left out, as wholly held by a major power: {joined(occupied)}."
    if scenario.illustrative:
        yield "The scenario is illustrative: some of its figures are our choice, not the rule texts'."
