"""Facts stated against the rules (`constraints/tables/clashes.toml`) or against the calendar."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from setup_solver.game.data import load_table
from setup_solver.game.rule import holds
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import shown
from setup_solver.rules.findings import Finding, Report

_TAKEN = "The facts are taken as stated."


def _rows(scenario: Scenario) -> Iterator[Mapping[str, Any]]:
    return (row for row in load_table("clashes")["clash"] if holds(tuple(row["when"]), scenario.facts))


def clash_report(scenario: Scenario, nations: Collection[str]) -> Report:
    undecided, taken = [], []
    for row in _rows(scenario):
        if row.get("undecided"):
            undecided.append(Finding(row["id"], "house", tuple(row["cites"]), row["text"]))
        elif set(row.get("nations", nations)) & set(nations):
            taken.append(Finding(row["id"], "house", tuple(row["cites"]), f"{row['text']} {_TAKEN}"))
    for name, value in scenario.fact_sources.by_calendar.items():
        message = f"The fact {name} is said to be {shown(scenario.facts[name])}, but the others make it"
        taken.append(Finding("fact-against-calendar", "house", (), f"{message} {shown(value)}. {_TAKEN}"))
    return Report(undecided=tuple(undecided), not_checked=tuple(taken))


def suspect_facts(scenario: Scenario) -> set[str]:
    """Those that cannot be true as they are stated. Turn 1 is only a default, which proves nothing."""
    sources = scenario.fact_sources
    certain = (
        row
        for row in _rows(scenario)
        if sources.turn_is_stated or not all(option.get("turn") == 1 for option in row["when"])
    )
    return {*sources.by_calendar, *(name for row in certain for name in row.get("suspects", ()))}
