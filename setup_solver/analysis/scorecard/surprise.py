"""The Russian factors that the garrison rules leave exposed to surprise (GS 9.82, 9.83)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from setup_solver.analysis.ranges import RangeFinder
from setup_solver.analysis.scorecard.score import AXIS, RUSSIA, SURPRISE, Score
from setup_solver.game.data import load_table
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import LEGAL
from setup_solver.rules.language import read_selection
from setup_solver.tactics.odds.surprise import is_russia_surprised

_ABOUT = "The fewest ground and air factors that its garrisons let it keep there (GS 9.82, 9.83)."


def _with_garrisons_binding(scenario: Scenario) -> Scenario:
    rules = (
        replace(rule, breach="violation")
        if rule.breach == "due" and RUSSIA in rule.selection.nations
        else rule
        for rule in scenario.rules
    )
    return replace(scenario, rules=tuple(rules))


def _exposed(scenario: Scenario) -> tuple[int | None, str]:
    if not is_russia_surprised(scenario):
        return 0, "No surprise effects apply to Russia here (GS 9.83A, 9.92B)."
    zone, flaws = read_selection(load_table("fronts")["exposed"], scenario.board, ())
    if flaws:
        return None, "The scenario's map lacks a country on Russia's western border."
    finder = RangeFinder(_with_garrisons_binding(scenario), [zone])
    if finder.report.verdict != LEGAL:
        return None, "We found no legal setup in which Russia meets its garrisons."
    return finder.range(zone).min, _ABOUT


def surprise_scores(scenario: Scenario) -> Iterator[Score]:
    if RUSSIA in scenario.nations:
        name, (factors, note) = "factors exposed to surprise", _exposed(scenario)
        yield Score(SURPRISE, RUSSIA, name, factors, f"Russian {name}", AXIS, RUSSIA, note=note)
