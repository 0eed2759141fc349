"""What a reader of first-turn odds must be told about them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from setup_solver.game.combat import shipped_combat
from setup_solver.game.outbreak import ASSUMED
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.shapes import shown
from setup_solver.game.units import Unit
from setup_solver.rules.wording import joined
from setup_solver.tactics.odds.battleground import AAF, Battleground
from setup_solver.tactics.odds.situation import Situation
from setup_solver.tactics.odds.threat import Threat

LEFT_OUT = (
    *("dice", "weather", "supply", "overruns", "attrition", "airdrops", "invasions"),
    *("the staging of air units", "the cost of offensives"),
)
MODEL_NOTE = (
    "These odds come from a model of the first turn, not from the game's combat rules, and from a map that "
    f"has not been compared with the printed one. The model leaves out {joined(LEFT_OUT)}."
)


def changed_figures(scenario: Scenario) -> dict[str, int | bool]:
    usual = shipped_combat()._asdict()
    return {key: value for key, value in scenario.combat._asdict().items() if value != usual[key]}


def war_caveats(ground: Battleground) -> Iterator[str]:
    """Those that hold wherever the units stand."""
    scenario, attack = ground.scenario, ground.attack
    if attack.source == ASSUMED:
        yield f"The scenario does not say that {joined(attack.attackers)} may attack; we assume so."
    if neutrals := [name for name in attack.through if name not in attack.defenders]:
        yield (
            f"No unit marches through {joined(neutrals, 'or')}. To allow that, name them as defenders "
            f"together with {joined(attack.defenders)}."
        )
    if ground.surprise_note:
        yield ground.surprise_note + " Our map has no ICs, so only objectives are spared." * ground.surprised
    if scenario.facts["polish_resistance"] and "Germany" in attack.attackers:
        yield "The German units that Polish resistance pins down (GS 2.45A) are counted as free to attack."
    if changed := changed_figures(scenario):
        settings = ", ".join(f"{key} = {shown(value)}" for key, value in changed.items())
        yield f"The scenario changes the model: {settings}."


def caveats(setup: Setup, situations: Sequence[Situation], threats: Sequence[Threat]) -> list[str]:
    if not situations:
        return [
            "The scenario allows no attack in the first turn. Name an attacker and a defender to try one."
        ]
    notes = [note for each in situations for note in war_caveats(each.ground)]
    scenario = situations[0].ground.scenario
    attacks = [each.ground.attack for each in situations]
    axis = [each for each in situations if each.ground.moves_first]
    if later := [
        name for each in situations if axis and each not in axis for name in each.ground.attack.attackers
    ]:
        notes.append(
            f"An attack by {joined(dict.fromkeys(later), 'or')} is judged as if the Axis had not moved first."
        )
    warring = dict.fromkeys(name for each in attacks for name in (*each.attackers, *each.defenders))
    present = {each.nation for each in setup.placements}
    armies = (name for name in warring if name in scenario.forces and name not in present)
    if absent := [
        name for name in armies if scenario.forces[name].at_start or not scenario.forces[name].complete
    ]:
        notes.append(f"The sheet has no units of {joined(absent)}.")
    for (nation, place), units in left_out(setup, scenario, list(warring)).items():
        listing = scenario.nations[nation].listing(units)
        notes.append(f"Left out, being listed by area and not by hex: {nation}, {listing} in {place}.")
    terrain = scenario.terrain
    fought = {each.hex for threat in threats for each in (threat, threat.breakthrough) if each}
    if doubtful := sorted(name for name in fought if terrain.ground(name).source == "disputed"):
        notes.append(f"Our map may have the terrain of {joined(doubtful)} wrong.")
    return list(dict.fromkeys(notes))


def left_out(
    setup: Setup, scenario: Scenario, nations: Sequence[str]
) -> dict[tuple[str, str], Counter[Unit]]:
    """By nation and place, the units that would count if the sheet said which European hex they are in."""
    found: dict[tuple[str, str], Counter[Unit]] = {}
    for (nation, unit, name), count in setup.counts().items():
        place = scenario.board.places.get(name)
        is_vague = place and place.kind == "spread" and place.mask & scenario.board.kind_masks["hex"]
        if is_vague and nation in nations and (unit.branch == "ground" or unit.type == AAF.type):
            found.setdefault((nation, name), Counter())[unit] += count
    return found
