"""Help while a setup is being made: how far each minimum is met, and where a counter may go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import reduce
from operator import or_

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.rules.capacity import Loads
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.known_units import known_units
from setup_solver.rules.quantities import TermCounts, counting_in, span_of, terms_of
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import AllOf, Node, Requirement, Tally
from setup_solver.rules.wording import joined, places_text
from setup_solver.rules.wording.numbers import counted_text, standing_of, where_text


@dataclass(frozen=True, slots=True)
class Progress:
    rule: str
    cites: tuple[str, ...]
    nation: str
    # What the minimum asks for, such as "10 x 2-3 infantry in the border zone".
    label: str
    have: int
    min: int
    max: int | None
    met: bool
    # False for a quota that is only due.
    binds: bool
    _: KW_ONLY
    nations: tuple[str, ...] = ()
    # Where it can be met, on the nations' own ground if any is; and the sheet's lines that count toward it.
    places: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()


def _conjuncts(node: Node) -> Iterator[Tally]:
    """The tallies that must hold whichever branches are taken."""
    if isinstance(node, Tally):
        yield node
    elif isinstance(node, AllOf):
        for branch in node.branches:
            yield from _conjuncts(branch)


def _is_excused(requirement: Requirement, count: TermCounts) -> bool:
    return any(each.outcome(count).certainly for each in requirement.excuses)


def _progress(
    ruleset: Ruleset, setup: Setup, requirement: Requirement, tally: Tally, count: TermCounts
) -> Iterator[Progress]:
    _, least, most = standing_of(tally, count, certain=False)
    if not least:
        return
    rule, board, terms = requirement.rule, ruleset.board, list(terms_of(tally.amount, raising=True))
    spots = terms[0].region.certain if terms else 0
    own = spots & reduce(or_, (ruleset.atlas.territory(name).certain for name in tally.nations), 0)
    counted = (
        each.line
        for each in setup.placements
        for term in terms
        if each.nation in term.nations and term.weight(each.nation, each.unit, board.places[each.place]).low
    )
    label = f"{counted_text(ruleset, tally, least)} {where_text(tally)}"
    yield Progress(
        *(rule.id, rule.cites, joined(tally.nations), label, span_of(tally.amount, count).low, least, most),
        *(tally.outcome(count).certainly, requirement.binds),
        nations=tally.nations,
        places=tuple(spot.name for spot in board.spots_in(own or spots)),
        lines=tuple(sorted({line for line in counted if line})),
    )


def _hexes_held(rule: Requirement, each_hex: Sequence[Progress]) -> Progress:
    """One bar for a rule that holds in each hex: how many of them meet it."""
    held = sum(each.met for each in each_hex)
    return replace(
        each_hex[0],
        label=f"{len(each_hex)} hexes held {places_text(rule.rule.selection)}",
        have=held,
        min=len(each_hex),
        max=None,
        met=held == len(each_hex),
        places=tuple(place for each in each_hex for place in each.places),
        lines=tuple(sorted({line for each in each_hex for line in each.lines})),
    )


def progress_of(ruleset: Ruleset, setup: Setup) -> list[Progress]:
    count, _ = evaluator_for(ruleset).add_up(setup.counts())
    bars: list[Progress] = []
    by_hex: dict[str, tuple[Requirement, list[Progress]]] = {}
    for each in ruleset.requirements:
        if each.to_build or each.breach in ("note", "not_checked") or _is_excused(each, count):
            continue
        found = by_hex.setdefault(each.rule.id, (each, []))[1] if each.place else bars
        for tally in _conjuncts(each.demand):
            found += _progress(ruleset, setup, each, tally, count)
    return bars + [_hexes_held(rule, each_hex) for rule, each_hex in by_hex.values() if each_hex]


def still_to_place(ruleset: Ruleset, setup: Setup) -> dict[str, Counter[Unit]]:
    """By nation, the known starting counters that the sheet lacks, in the pool that suits it best."""
    known, accounted = known_units(ruleset.scenario), Counter[Kind]()
    for each in setup.placements:
        accounted[each.nation, each.unit.face_up] += each.counters
    if not ruleset.scenario.at_setup:
        accounted.update(dict(ruleset.counting.holdings.accounts.unbuilt))
    else:
        for (name, unit), number in ruleset.allowances.chosen_for(accounted, unfinished=True).items():
            known[name][unit] = number if ruleset.scenario.forces[name].knows_all(unit) else known[name][unit]
    for (name, unit), number in accounted.items():
        known[name][unit] -= number
    return {name: +units for name, units in known.items() if +units}


def places_open_to(ruleset: Ruleset, setup: Setup, nation: str, unit: Unit) -> list[str]:
    board, counts, evaluator = ruleset.board, setup.counts(), evaluator_for(ruleset)
    count, _ = evaluator.add_up(counts)
    spots = board.everywhere.certain & ~(board.kind_masks["city"] | board.kind_masks["stated"])
    for each in ruleset.requirements:
        for tally in _conjuncts(each.demand) if each.binds and not each.excuses else ():
            if (term := tally.term) and tally.most and term.counts(nation, unit):
                more = span_of(tally.amount, count).high + term.weigh(unit).high
                spots &= ~term.region.possible if more > span_of(tally.most, count).low else -1
    spots &= ~_closed_by_hex_rules(ruleset, counts, nation, unit)
    places = list(board.spots_in(spots))
    for capacity in ruleset.capacities:
        if (net := capacity.net(nation, unit)) > 0:
            loads, fleet = Loads(), capacity.fleet(nation, unit)
            for (owner, other, name), number in counts.items():
                loads.add(name, capacity.fleet(owner, other), capacity.net(owner, other) * number)
            places = [
                each for each in places if net <= loads.spare(each.name, fleet, capacity.of_place(each).low)
            ]
    return [place.name for place in places]


def _closed_by_hex_rules(ruleset: Ruleset, counts: Counter[Position], nation: str, unit: Unit) -> int:
    """The occupied hexes in which one more such counter would break a rule for each hex."""
    board, closed = ruleset.board, 0
    rules = [
        rule
        for rule in ruleset.hex_rules
        if rule.whole.binds and any(term.counts(nation, unit) for term in rule.whole.terms())
    ]
    stacks: dict[str, Counter[Position]] = {}
    for position, number in counts.items() if rules else ():
        if not board.places[position.place].is_wide:
            stacks.setdefault(position.place, Counter([Position(nation, unit, position.place)]))[
                position
            ] += number
    for name, stack in stacks.items():
        place, count = board.places[name], counting_in(board, stack)
        if any(
            rule.region.possible & place.mask and not rule.at(place.mask).outcome(count).certainly
            for rule in rules
        ):
            closed |= place.mask
    return closed
