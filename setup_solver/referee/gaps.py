"""What a verdict leaves unchecked, so that it never overstates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.compile import nations_with_forces
from setup_solver.rules.findings import Finding
from setup_solver.rules.regions import Atlas
from setup_solver.rules.wording import joined, sentence, with_article


def scenario_gaps(scenario: Scenario, nations: tuple[str, ...]) -> Iterator[Finding]:
    """What cannot be checked for these nations, whatever their setup."""
    if unknown := [name for name in nations if not scenario.forces[name].complete]:
        message = f"The forces of {joined(unknown)} are not known, so no unit count is compared with them."
        hint = "A scenario can list them under [forces], or give a Gathering Storm end state."
        yield Finding(
            "unknown-forces", "forces", (), f"{message} {hint}", unknown[0] if len(unknown) == 1 else None
        )
    for name in nations:
        if scenario.forces[name].complete and (unlisted := scenario.forces[name].unlisted):
            message = f"The scenario does not give all the {joined(unlisted)} units of {with_article(name)}"
            yield Finding("unlisted-forces", "forces", (), f"{message}; any more are not checked.", name)
    if scenario.at_setup and any(scenario.nations[name].status == "major" for name in nations):
        message = "Local limits on the scenario cards are checked only if the scenario enters them as rules."
        yield Finding("scenario-cards", "deployment", (), message)
    atlas = Atlas(scenario, scenario.board)
    if held := [
        name for name in nations if scenario.nations[name].home and not atlas.free_homeland(name).certain
    ]:
        message = f"A major power holds all of {joined(held)}; whether an army is left there is not checked."
        yield Finding("held-minors", "territory", (), message)
    for rule in scenario.disabled:
        yield Finding(
            rule.id, rule.kind, rule.cites, f"The scenario switches off {rule.id}: {sentence(rule.text)}"
        )
    for remark in scenario.remarks:
        yield Finding("scenario-changes", "house", (), sentence(remark))


def _shared_hexes(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    places, owners = scenario.board.places, defaultdict(set)
    for each in setup.placements:
        if each.place not in places or places[each.place].kind in ("hex", "site", "city"):
            owners[each.place].add(scenario.nations[each.nation].patron or each.nation)
    if shared := tuple(name for name, powers in owners.items() if len(powers) > 1):
        message = (
            f"Our texts lack the rules on who may share a hex, as powers do in {joined(shared, most=4)}."
        )
        yield Finding("shared-hexes", "stacking", ("AWAW 53",), message, places=shared)


def sheet_gaps(scenario: Scenario, setup: Setup) -> Iterator[Finding]:
    nations, places = setup.nations, scenario.board.places
    if absent := [name for name in nations_with_forces(scenario) if name not in nations]:
        if not any(scenario.nations[name].home for name in nations):
            absent = [*(name for name in absent if not scenario.nations[name].home), "the minor countries"]
        yield Finding("absent-nations", "forces", (), f"Not on the sheet: {joined(absent)}.")
    yield from scenario_gaps(scenario, nations)
    yield from _shared_hexes(scenario, setup)
    unmapped = [
        each
        for each in setup.placements
        if each.unit.branch in ("air", "naval")
        and (each.place not in places or places[each.place].kind in ("area", "city"))
    ]
    if unmapped:
        names = tuple(dict.fromkeys(each.place for each in unmapped))
        message = (
            f"We have no Pacific hex map, so the bases in {joined(names, most=4)} are taken at your word."
        )
        yield Finding("pacific-bases", "basing", (), message, places=names)
