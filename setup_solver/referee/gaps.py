"""What a verdict leaves unchecked, so that it never overstates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import EUROPE
from setup_solver.rules.compile import nations_with_forces
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.regions import Atlas
from setup_solver.rules.wording import joined, sentence, with_article


def unknown_forces(scenario: Scenario, nations: Collection[str]) -> list[str]:
    """Those of the nations whose units cannot be compared with a list."""
    return [name for name in nations if not scenario.forces[name].complete]


def scenario_gaps(scenario: Scenario, nations: tuple[str, ...]) -> Iterator[Finding]:
    """What cannot be checked for these nations, whatever their setup."""
    if unknown := unknown_forces(scenario, nations):
        message = f"The forces of {joined(unknown)} are not known."
        source = "their units in the end state" if scenario.end_state else "a Gathering Storm end state"
        hint = f"A scenario can list them under [forces], or give {source}."
        yield Finding(
            "unknown-forces", "forces", (), f"{message} {hint}", unknown[0] if len(unknown) == 1 else None
        )
    for name in nations:
        if scenario.forces[name].complete and (unlisted := scenario.forces[name].unlisted):
            message = f"The scenario does not give all the {joined(unlisted)} units of {with_article(name)}"
            yield Finding("unlisted-forces", "forces", (), f"{message}; any more are not checked.", name)
    if scenario.at_setup and any(scenario.nations[name].status == "major" for name in nations):
        message = "Local limits on the scenario cards, unless the scenario enters them as rules."
        yield Finding("scenario-cards", "deployment", (), message)
    atlas = Atlas(scenario, scenario.board)
    if held := [
        name for name in nations if scenario.nations[name].home and not atlas.free_homeland(name).certain
    ]:
        message = f"A major power holds all of {joined(held)}; whether an army is left there is not checked."
        yield Finding("held-minors", "territory", (), message)
    yield from _scenario_changes(scenario, nations)


def garrison_gaps(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    """What a check of the garrisons alone leaves out."""
    message = (
        "Units that the sheet leaves out, whether there is a legal place for them all, "
        "and nations that are not on it."
    )
    yield Finding("garrisons-only", "forces", (), message)
    yield from _scenario_changes(scenario, setup.nations)
    yield from _unmapped_hexes(scenario, setup)


def _scenario_changes(scenario: Scenario, nations: tuple[str, ...]) -> Iterator[Finding]:
    for rule in scenario.disabled:
        if _may_bind(rule, nations):
            message = f"The scenario switches off {rule.id}: {sentence(rule.text)}"
            yield Finding(rule.id, rule.kind, rule.cites, message)
    for remark in scenario.remarks:
        yield Finding("scenario-changes", "house", (), sentence(remark))


def _may_bind(rule: Rule, nations: Collection[str]) -> bool:
    selections = [each.selection for each in rule.clause.counts()] or [rule.selection]
    return any(
        set(each.nations or nations).intersection(nations) - set(each.except_nations) for each in selections
    )


def bearing_on(nations: Collection[str], report: Report) -> Report:
    """The report without what it leaves unchecked for other nations alone."""
    kept = (each for each in report.not_checked if each.nation is None or each.nation in nations)
    return replace(report, not_checked=tuple(kept))


def sheet_gaps(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    yield from _absent_nations(scenario, setup.nations)
    yield from scenario_gaps(scenario, setup.nations)
    yield from _shared_hexes(scenario, setup)
    yield from _unmapped_bases(scenario, setup)
    yield from _unmapped_hexes(scenario, setup)


def _absent_nations(scenario: Scenario, nations: tuple[str, ...]) -> Iterator[Finding]:
    """Names only the partners of a nation shown, whose units count toward the same stacking limits."""

    def camp(name: str) -> str:
        leader = scenario.nations[scenario.nations[name].patron or name]
        return leader.side if leader.status == "major" and leader.theater == EUROPE else leader.name

    if absent := [name for name in nations_with_forces(scenario) if name not in nations]:
        shown = set(map(camp, nations))
        partners = joined((with_article(name) for name in absent if camp(name) in shown), most=3)
        message = f"Nations that are not on the sheet{f', such as {partners}' if partners else ''}."
        yield Finding("absent-nations", "forces", (), message)


def _shared_hexes(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    places, owners = scenario.board.places, defaultdict(set)
    for each in setup.placements:
        if each.place not in places or places[each.place].kind in ("hex", "site", "city", "stated"):
            owners[each.place].add(scenario.nations[each.nation].patron or each.nation)
    if shared := tuple(name for name, powers in owners.items() if len(powers) > 1):
        message = f"Our texts lack the rules on who may share a hex, as in {joined(shared, most=4)}."
        yield Finding("shared-hexes", "stacking", ("AWAW 53",), message, places=shared)


def _unmapped_bases(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    places = scenario.board.places
    based = [each.place for each in setup.placements if each.unit.branch in ("air", "naval")]
    based += [force.place for force in setup.task_forces]
    if names := tuple(
        name
        for name in dict.fromkeys(based)
        if name not in places or places[name].kind in ("area", "city", "stated")
    ):
        message = (
            f"We have no Pacific hex map, so the bases in {joined(names, most=4)} are taken at your word."
        )
        yield Finding("pacific-bases", "basing", (), message, places=names)


def stated_places(scenario: Scenario, setup: Setup) -> tuple[str, ...]:
    """The Pacific hexes that the sheet names after their areas."""
    places = scenario.board.places
    used = [*(each.place for each in setup.placements), *(each.place for each in setup.task_forces)]
    return tuple(name for name in dict.fromkeys(used) if name not in places or places[name].kind == "stated")


def _unmapped_hexes(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    if names := stated_places(scenario, setup):
        hexes = joined(names, most=4)
        message = f"We have no Pacific hex map, so {hexes} may lie in another area than the sheet says."
        yield Finding("pacific-hexes", "territory", (), message, places=names)
