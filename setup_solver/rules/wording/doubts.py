"""Why a requirement is undecided, and what would settle it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from setup_solver.game.forces import Kind
from setup_solver.game.names import with_article
from setup_solver.game.places import Place
from setup_solver.game.setup import Placement
from setup_solver.game.units import Unit
from setup_solver.rules.quantities import TermCounts
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement, Tally
from setup_solver.rules.wording.phrases import MOST_LISTED, joined


def doubts_about(
    ruleset: Ruleset, requirement: Requirement, count: TermCounts, placements: Sequence[Placement]
) -> list[str]:
    unsettled = [each for each in requirement.tree.tallies() if len(set(each.outcome(count))) > 1]
    doubts = [each.doubt for each in (*requirement.demand.tallies(), *unsettled) if each.doubt]
    doubts += _about_entries(ruleset, unsettled, placements)
    if absent := dict.fromkeys(name for each in unsettled for name in each.absent):
        names = joined(map(with_article, absent), "or", MOST_LISTED)
        doubts.append(f"Units of {names}, not on the sheet, might make it up.")
    doubts += _about_missing_units(ruleset, unsettled, placements)
    return list(dict.fromkeys(doubts))


def _about_entries(
    ruleset: Ruleset, tallies: Sequence[Tally], placements: Sequence[Placement]
) -> Iterator[str]:
    unsure: dict[str, Place] = {}
    unvalued = False
    for term in (term for tally in tallies for term in tally.terms()):
        for each in placements:
            place = ruleset.board.places[each.place]
            if term.weight(each.nation, each.unit, place).is_vague:
                unvalued = unvalued or term.weigh(each.unit).is_vague
                if not term.region.holds(place)[0]:
                    unsure[place.name] = place
    if vague := [with_article(name) for name, place in unsure.items() if place.kind != "hex"]:
        yield f"It depends on where in {joined(vague, most=MOST_LISTED)} the units stand: name the hexes."
    if disputed := [place.title for place in unsure.values() if place.kind == "hex"]:
        hexes = joined(disputed, most=MOST_LISTED)
        yield f"Our map's sources dispute a border that decides whether units in {hexes} count."
    if unvalued:
        yield "The texts give some of these units no BRP value: a scenario can, under [values]."


def _about_missing_units(
    ruleset: Ruleset, tallies: Sequence[Tally], placements: Sequence[Placement]
) -> Iterator[str]:
    shown = Counter[Kind]()
    for each in placements:
        shown[each.nation, each.unit.face_up] += each.counters
    terms = [term for tally in tallies for term in tally.terms()]
    missing: dict[str, dict[Unit, int]] = defaultdict(dict)
    for (name, unit), number in ruleset.counting.holdings.unaccounted(terms, shown).items():
        missing[name][unit] = number
    for name, units in missing.items():
        yield (
            f"The sheet does not account for {ruleset.scenario.nations[name].listing(units)} of "
            f"{with_article(name)}'s At Start units. Place them, list them on an Unbuilt: line, "
            "or check the garrisons alone (--garrisons)."
        )
