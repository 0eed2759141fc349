"""Keeps a sheet from passing by its own `set:` lines: against the named game, or against the rules."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios.shape import scenario_shape, standard_word
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.referee.clashes import suspect_facts
from setup_solver.rules.findings import LEGAL, Finding, Report
from setup_solver.rules.wording import joined


def changes_of_game(settings: Sequence[str]) -> list[str]:
    """Those of a loaded scenario's settings that do more than state a fact."""

    def states_fact(setting: str) -> bool:
        first = setting.partition("=")[0].split(".")[0]
        return standard_word(first, scenario_shape().keys) in (None, "facts")

    return [each for each in settings if not states_fact(each)]


def _stating(facts: Collection[str], settings: Sequence[str]) -> list[str]:
    """The settings that give any of these facts. `facts={...}` may give them all."""
    keys = {each: each.partition("=")[0].split(".")[-1] for each in settings} if facts else {}
    return [each for each, key in keys.items() if standard_word(key, (*facts, "facts"))]


def unagreed_terms(
    scenario: Scenario,
    setup: Setup,
    asked: Sequence[str],
    game_given: bool,
    judge: Callable[[Scenario], Report],
) -> Iterator[Finding]:
    """A doubt, if a setup that passes in the scenario needs the changes that its own sheet asked for."""
    changes = _stating(suspect_facts(scenario), asked)
    if game_given:
        changes += changes_of_game(asked) + _stating(scenario.fact_sources.overruled, asked)
    changes = list(dict.fromkeys(changes))
    if not changes:
        return
    report = _report_without(changes, scenario, setup, judge)
    if report and report.verdict == LEGAL:
        return
    faults = report.violations or report.undecided if report else ()
    otherwise = [f"Without {'them' if changes[1:] else 'it'}: {each.message}" for each in faults[:1]]
    message = [
        f"The sheet passes only through its own change to the game: {joined(changes, most=4)}.",
        *otherwise,
        "If you agreed to the change, repeat it with --set.",
    ]
    yield Finding(
        "sheet-changes-game",
        "house",
        (),
        " ".join(message),
        lines=tuple(sorted({line for each in faults for line in each.lines})),
        places=tuple(dict.fromkeys(place for each in faults for place in each.places)),
    )


def _report_without(
    changes: Sequence[str], scenario: Scenario, setup: Setup, judge: Callable[[Scenario], Report]
) -> Report | None:
    """None if the sheet makes no sense in the game as it was named."""
    try:
        agreed = load_scenario(scenario.source, [each for each in scenario.settings if each not in changes])
    except InputError:
        return None
    invented = scenario.board.places.keys() - agreed.board.places.keys()
    used = {each.place for each in setup.placements} | {force.place for force in setup.task_forces}
    return None if invented & used else judge(agreed)
