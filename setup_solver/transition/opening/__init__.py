"""The opening position that follows from a Gathering Storm end state (GS 1-3 and 5-12)."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Report
from setup_solver.transition.opening.allotments import allotment_figures
from setup_solver.transition.opening.asia import asia_figures
from setup_solver.transition.opening.economy import economy_figures
from setup_solver.transition.opening.figures import Figure, Opening
from setup_solver.transition.opening.minors import minor_figures
from setup_solver.transition.opening.mobilization import mobilization_figures
from setup_solver.transition.opening.pact import pact_figures
from setup_solver.transition.opening.research import research_figures
from setup_solver.transition.opening.russia import russia_figures
from setup_solver.transition.opening.territory import territory_figures
from setup_solver.transition.opening.united_states import united_states_figures
from setup_solver.transition.opening.violations import (
    end_state_doubts,
    end_state_notes,
    end_state_violations,
    special_start_report,
    unknown_polish_fate,
)
from setup_solver.transition.opening.war import war_figures
from setup_solver.transition.pool import pool_report
from setup_solver.transition.switches import switched_off

__all__ = ["Figure", "Opening", "end_state_report", "work_out_opening"]


def end_state_report(scenario: Scenario) -> Report:
    """What the rules forbid in the scenario's end state, and any gap in it that leaves the map in doubt."""
    state = scenario.end_state
    if state is None:
        return Report()
    report = Report(
        violations=tuple(end_state_violations(state)),
        undecided=tuple(end_state_doubts(state)),
        not_checked=unknown_polish_fate(state),
    )
    return switched_off(report + special_start_report(state, scenario.facts), scenario.disabled)


def work_out_opening(scenario: Scenario, of_the_war: Iterable[Figure] = ()) -> Opening:
    """Every opening figure with its working, and any that a higher layer has worked out `of_the_war`."""
    state = scenario.end_state
    if state is None:
        raise InputError(
            f'The scenario "{scenario.name}" has no Gathering Storm end state to work from. Add a '
            "[gathering_storm] table to a scenario file (`setup-solver template end-state` writes a blank "
            "one), or try the shipped historical-1939."
        )
    topics = {
        "The war": war_figures(state, of_the_war),
        "Mobilization and construction": mobilization_figures(state),
        "Economy": economy_figures(state),
        "Research and diplomatic points": allotment_figures(state),
        "Research carried over": research_figures(state),
        "Territory": territory_figures(state, scenario),
        "The Nazi-Soviet Pact": pact_figures(state),
        "Minor countries": minor_figures(state, scenario),
        "Russia": russia_figures(state),
        "The United States and Japan": united_states_figures(state),
        "China, Manchuria and Siberia": asia_figures(scenario.facts),
    }
    figures = tuple(each._replace(topic=topic) for topic, found in topics.items() for each in found)
    gaps = tuple(gap for each in figures if (gap := each.gap()))
    pools = pool_report(scenario)
    own = Report(
        pools.violations, undecided=pools.undecided, not_checked=gaps, notes=tuple(end_state_notes(state))
    )
    return Opening(scenario.name, figures, end_state_report(scenario) + own)
