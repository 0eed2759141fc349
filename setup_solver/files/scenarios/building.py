"""Builds a scenario from its layers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from setup_solver.files.scenarios.chain import ScenarioFile, read_boxes, read_chain
from setup_solver.files.scenarios.layers import Layer, Problems, merged, overlaid
from setup_solver.files.scenarios.sections.control import map_control, read_control
from setup_solver.files.scenarios.sections.counters import read_nations
from setup_solver.files.scenarios.sections.dropped import dropped_theater, read_dropped, theater_facts
from setup_solver.files.scenarios.sections.facts import read_own_facts, settle_facts
from setup_solver.files.scenarios.sections.forces import (
    UNKNOWN_FORCES,
    Listing,
    on_calendar,
    read_listings,
    with_listings,
    with_turn_numbers,
)
from setup_solver.files.scenarios.sections.fronts import read_fronts
from setup_solver.files.scenarios.sections.hosts import with_guests
from setup_solver.files.scenarios.sections.map import CorrectedMap, read_map
from setup_solver.files.scenarios.sections.plausibility import read_plausibility
from setup_solver.files.scenarios.sections.printed import Printed
from setup_solver.files.scenarios.sections.rules import read_rules
from setup_solver.files.scenarios.sections.stated_hexes import with_stated_hexes
from setup_solver.files.scenarios.sections.war import read_war
from setup_solver.files.scenarios.settings import read_settings
from setup_solver.files.scenarios.shape import END_STATE
from setup_solver.game.board import Board
from setup_solver.game.combat import shipped_combat
from setup_solver.game.forces import Forces
from setup_solver.game.nations import shipped_nations
from setup_solver.game.pools import commonwealth_forces, with_additions
from setup_solver.game.scenario import Scenario
from setup_solver.game.selectors import own_selectors
from setup_solver.rules.language import OwnNames

if TYPE_CHECKING:
    from setup_solver.game.end_state import EndState


def build_scenario(
    top: ScenarioFile, settings: Iterable[str], folder: Path | None, box: Layer | None = None
) -> Scenario:
    """Later wins: defaults, the files beneath an end state, what follows from it, the other layers."""
    problems, settings = Problems(), tuple(settings)
    layers = _read_layers(top, settings, folder, box, problems)
    beneath, above = _split_at_end_state(layers)
    corrected = read_map(layers, problems)
    board, hex_remarks = with_stated_hexes(corrected.board, layers, problems)
    nations, own_facts = read_nations(layers, problems), read_own_facts(layers, problems)
    earlier, later = read_listings(beneath, nations, problems), read_listings(above, nations, problems)
    own_forces = [each.nation.name for each in (*earlier, *later) if not each.layer.is_classic]
    control = map_control(board) | read_control(beneath, board, problems)

    derived = None
    if end_state := _read_end_state(layers, Printed(layers, problems), board, problems):
        from setup_solver.game.end_state import EUROPEAN_POWERS
        from setup_solver.transition.apply import apply_end_state

        claimed = (each for each in later if each.nation.name in EUROPEAN_POWERS)
        powers = with_listings(
            {}, (with_turn_numbers(each, end_state.first_turn, problems) for each in claimed)
        )
        listed = {name: forces for name, forces in powers.items() if forces != UNKNOWN_FORCES}
        derived = apply_end_state(end_state, board, control, listed)
        control = dict(derived.control)
        settled = derived.forces.keys() & set(EUROPEAN_POWERS)
        later = [each for each in later if each.nation.name not in settled]

    implied = {**(derived.facts if derived else {}), **theater_facts(dropped_theater(layers))}
    facts, fact_remarks, fact_sources = settle_facts(beneath, implied, above, own_facts, end_state, problems)
    control |= read_control(above, board, problems)
    control |= _inherited_control(corrected, control, layers, problems)
    earlier, later = (
        [on_calendar(each, facts, problems) for each in listings] for listings in (earlier, later)
    )
    forces = dict.fromkeys(shipped_nations(), UNKNOWN_FORCES) | commonwealth_forces(facts)
    forces = with_listings(forces, earlier) | dict(derived.forces if derived else {})
    forces = with_additions(with_listings(forces, later), facts)
    nations, host_remarks = with_guests(nations, layers, board, control, problems)
    names = OwnNames(tuple(own_facts.values()), own_selectors(nations.values(), forces))
    dropped = read_dropped(layers, board, control, own_forces, problems)
    forces |= dict.fromkeys(dropped.nations, Forces())

    rules = read_rules(layers, board, nations, forces, names, dropped, problems)
    fronts = read_fronts(layers, board, problems)
    plausibility = read_plausibility(layers, board, problems)
    stated_war = read_war(layers, board, problems)
    if problems:
        raise problems.error()
    unknown = [name for name, each in forces.items() if not each.complete]
    own = [layer for layer in layers if layer is top.layer or layer.is_setting]
    return Scenario(
        name=_last(own, "name") or PurePath(top.layer.source).stem,
        board=board,
        nations=nations,
        facts=facts,
        forces=forces,
        control=control,
        rules=rules.in_force,
        disabled=rules.disabled,
        description=_last(own, "description"),
        illustrative=any(layer.get("illustrative") for layer in layers),
        source=top.address,
        settings=settings,
        remarks=(
            *fact_remarks,
            *dropped.remarks(rules.dropped, facts, [*own_forces, *unknown]),
            *host_remarks,
            *rules.remarks,
            *hex_remarks,
            *corrected.remarks,
            *_force_remarks([*earlier, *later]),
            *_heading_remarks(layers),
        ),
        end_state=end_state,
        claims=derived.claims if derived else {},
        unit_values=merged(layers, "values"),
        plausibility=plausibility,
        fronts=fronts,
        terrain=corrected.terrain,
        combat=shipped_combat()._replace(**merged(layers, "combat")),
        stated_war=stated_war,
        own_facts=names.facts,
        dropped_nations=dropped.nations,
        fact_sources=fact_sources,
    )


def _read_layers(
    top: ScenarioFile, settings: Iterable[str], folder: Path | None, box: Layer | None, problems: Problems
) -> list[Layer]:
    """The shipped files, the box files, the user's own files, and the settings."""
    files = read_chain(top, problems)
    own_facts = [name for each in files for name, _ in each.layer.entries("own_facts")]
    changes = read_settings(settings, own_facts, problems)
    named_by = [(each.layer, [each.folder] if each.folder else []) for each in files]
    named_by += [(layer, [folder, Path()] if folder else []) for layer in changes]
    boxes = [*([box] if box else []), *read_boxes(named_by, problems)]
    for layer in boxes:
        problems.of(layer, layer.shape_flaws)
    shipped = list(takewhile(lambda layer: layer.is_shipped, (each.layer for each in files)))
    return [*shipped, *boxes, *(each.layer for each in files[len(shipped) :]), *changes]


def _heading_remarks(layers: Sequence[Layer]) -> Iterator[str]:
    for layer in layers:
        for each in (each for each in layer.stray_keys.values() if each.fits_above):
            yield (
                f"In {PurePath(layer.source).name}, {each.key} on line {each.line} counts for the table "
                f"above {each.heading}, since that heading is still a comment."
            )


def _last(layers: Sequence[Layer], key: str) -> str:
    return next((layer.table[key] for layer in reversed(layers) if key in layer.table), "")


def _split_at_end_state(layers: Sequence[Layer]) -> tuple[Sequence[Layer], Sequence[Layer]]:
    """The layers that an end state overrides, and those that override it."""
    first = next((index for index, layer in enumerate(layers) if END_STATE in layer.table), 0)
    if layers[first].is_setting:
        # An end state that settings alone give belongs to the user's file, if there is one.
        top = sum(not layer.is_setting for layer in layers) - 1
        first = top + 1 if layers[top].is_shipped else top
    return layers[:first], layers[first:]


def _read_end_state(
    layers: Sequence[Layer], printed: Printed, board: Board, problems: Problems
) -> EndState | None:
    if all(layer.get(END_STATE) is None for layer in layers):
        return None
    from setup_solver.files.scenarios.end_state.reader import END_STATE_SHAPE, read_end_state

    # What is printed replaces a shipped file's stand-ins, and gives way to the user's own figures.
    table = merged(layers, END_STATE)
    table = overlaid(table, printed.end_state_keys(table))
    table = overlaid(table, merged((each for each in layers if not each.is_shipped), END_STATE))
    problems.of_merger(layers, END_STATE, END_STATE_SHAPE.flaws(table))
    if any(END_STATE_SHAPE.flaws(table)):
        return None
    end_state, flaws = read_end_state(table, board)
    problems.of_merger(layers, END_STATE, flaws)
    return None if flaws else end_state


def _inherited_control(
    corrected: CorrectedMap, control: Mapping[str, str], layers: Sequence[Layer], problems: Problems
) -> dict[str, str]:
    """An area that a map correction splits off stays with its old area's controller, unless given one."""
    named = read_control(layers, corrected.board, problems) if corrected.split_from else {}
    return {area: control[old] for area, old in corrected.split_from.items() if area not in named}


def _force_remarks(listings: Iterable[Listing]) -> Iterator[str]:
    """Own up to forces that differ in origin from those the rule texts give in full."""
    names = {
        nation.name: None
        for layer, nation, *_ in listings
        if (nation.status in ("commonwealth", "minor") or nation.name == "United States")
        and not layer.is_classic
    }
    if names:
        yield f"The scenario replaces the forces that the rule texts give to {', '.join(names)}."
