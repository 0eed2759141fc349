"""Lets a scenario's `disable` switch off what is found wrong with a force pool or an end state."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.errors import fold
from setup_solver.game.rule import Rule
from setup_solver.rules.findings import Finding, Report


@cache
def switches() -> tuple[Rule, ...]:
    """Each id and citation that such a finding can have, as a rule that a scenario can list as disabled."""
    table = load_table("switches")
    ids = [f"pool-{power.lower()}-{topic}" for power in EUROPEAN_POWERS for topic in table["pool"]]
    ids += [f"end-state-{topic}" for topic in table["end_state"]]
    ids += [f"end-state-flags-{fold(country)}" for country in load_table("minors")["country"]]
    cites = [
        f"GS {number}{letter}" for number, letters in table["cites"].items() for letter in ("", *letters)
    ]
    text = "Force pools and the end state are held to the transition rules"
    return tuple(Rule(name, text, "pool", each="counter") for name in (*ids, *cites))


def stands(finding: Finding, disabled: Sequence[Rule]) -> bool:
    own = Rule(finding.rule, finding.message, cites=finding.cites)
    return not any(own.answers_to(rule.id) for rule in disabled)


def switched_off(report: Report, disabled: Sequence[Rule]) -> Report:
    """The report with its disabled violations and doubts listed as not checked."""
    off = tuple(
        replace(each, message=f"The scenario switches off this objection: {each.message}")
        for each in (*report.violations, *report.undecided)
        if not stands(each, disabled)
    )
    return replace(
        report,
        violations=tuple(each for each in report.violations if stands(each, disabled)),
        undecided=tuple(each for each in report.undecided if stands(each, disabled)),
        not_checked=off + report.not_checked,
    )
