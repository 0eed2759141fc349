"""Keeps a sheet from changing, by its `set:` lines, a game that the one who checks it has named."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios.chain import open_scenario, read_chain
from setup_solver.files.scenarios.layers import Problems
from setup_solver.files.scenarios.shape import scenario_shape, standard_word
from setup_solver.game.errors import InputError
from setup_solver.game.facts import default_facts
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.findings import LEGAL, Finding, Report
from setup_solver.rules.wording import joined

# The facts that play can change. The others say how the game began.
_CHANGED_BY_PLAY = frozenset(
    [
        *("moment", "turn", "rgt", "usjt", "britain_japan_war", "russia_germany_war", "russia_japan_war"),
        *("allied_turns_since_japan_war", "japanese_indian_objectives", "russian_civilian_factory"),
        *("siberian_release", "chinese_ground_factors", "chinese_resistance", "russo_polish_border_war"),
    ]
)


def changes_of_game(settings: Sequence[str]) -> list[str]:
    """Those of a loaded scenario's settings that do more than state a fact."""

    def states_fact(setting: str) -> bool:
        first = setting.partition("=")[0].split(".")[0]
        return standard_word(first, scenario_shape().keys) in (None, "facts")

    return [each for each in settings if not states_fact(each)]


def _rewritten_start(scenario: Scenario, asked: Sequence[str]) -> list[str]:
    """The settings that overrule what the named game itself says of how it began."""
    defaults = default_facts()
    facts = {each: standard_word(each.partition("=")[0].split(".")[-1], defaults) for each in asked}
    of_start = {each: name for each, name in facts.items() if name and name not in _CHANGED_BY_PLAY}
    agreed = _without(list(of_start), scenario) if of_start else None
    if agreed is None:
        return []
    from setup_solver.transition.apply import derived_facts  # Slow to load, and seldom needed.

    derived = derived_facts(agreed.end_state) if agreed.end_state else {}
    settled = {
        "springs_played",
        *derived,
        *_stated_facts(agreed),
    }
    return [
        each
        for each, name in of_start.items()
        if name in settled and agreed.facts[name] != scenario.facts[name]
    ]


def _stated_facts(scenario: Scenario) -> list[str]:
    files = read_chain(open_scenario(scenario.source, Path()), Problems())
    return [name for each in files for name, _ in each.layer.entries("facts")]


def _without(changes: Sequence[str], scenario: Scenario) -> Scenario | None:
    try:
        return load_scenario(scenario.source, [each for each in scenario.settings if each not in changes])
    except InputError:
        return None


def unagreed_terms(
    scenario: Scenario, setup: Setup, asked: Sequence[str], judge: Callable[[Scenario], Report]
) -> Iterator[Finding]:
    """A doubt, if a setup that passes in the scenario needs the changes that its own sheet asked for."""
    changes = list(dict.fromkeys(changes_of_game(asked) + _rewritten_start(scenario, asked)))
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
    if (agreed := _without(changes, scenario)) is None:
        return None
    invented = scenario.board.places.keys() - agreed.board.places.keys()
    used = {each.place for each in setup.placements} | {force.place for force in setup.task_forces}
    return None if invented & used else judge(agreed)
