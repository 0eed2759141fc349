"""Lowers a written rule, with all its special keys, to the tree of `rules/tally.py`.

| key | becomes |
|---|---|
| `min`, `max` | a tally |
| `all_of`, `any_of` | the same, over their branches |
| `each` | a requirement for each nation, place or hex; or one for the hexes that need it; or a capacity |
| `only_if_any`, `waits_for` | any of: the demand, or that the condition fails |
| `yields_to_forces` | a maximum that is the greater of the limit and what the scenario lists |
| `lacking`, `after`, `has_fact` | a minimum that is the lesser of the quota and what the nation has |
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from setup_solver.game.places import Region
from setup_solver.game.rule import Clause, Guard, Limit, Rule, Selection, holds
from setup_solver.rules.capacity import Capacity, capacity_of
from setup_solver.rules.lowering.counting import Counting
from setup_solver.rules.quantities import Lesser, Total, constant_of, empty_board, fixed, total
from setup_solver.rules.reading import UNBOUNDED
from setup_solver.rules.tally import AllOf, AnyOf, ForEachHex, Node, Requirement, Tally

Lowered = Requirement | ForEachHex | Capacity
_NO_PLACES = {"places": (), "areas": (), "fronts": (), "near": (), "border": ()}
# Holds or fails as a disputed hex falls.
_HEX_MAY_BE_OUTSIDE = Tally(
    fixed(0, 1), fixed(1), doubt="Our map's sources dispute whether the rule covers this hex."
)


def lowered(rule: Rule, counting: Counting) -> Iterator[Lowered]:
    """Nothing, for a rule that concerns no nation on the sheet."""
    if rule.yields_to_forces and counting.holdings.has_whole_lists(rule.selection.nations):
        return
    if rule.each == "nation":
        for name in counting.counted(rule.selection):
            yield from _Lowering(_for_nation(rule, name), counting).for_the_board()
    elif rule.each == "place":
        for chosen in _each_place(rule.selection):
            yield from _Lowering(replace(rule, selection=chosen), counting).for_its_place()
    elif rule.each == "hex":
        yield from _Lowering(rule, counting).for_each_hex()
    else:
        yield from _Lowering(rule, counting).for_the_board()


def _shortages_before(rule: Rule, counting: Counting) -> Iterator[Tally]:
    """For each garrison that the rule waits for and that may be short: a tally that holds while it is."""
    for earlier in (counting.rules[name] for name in rule.waits_for if name in counting.rules):
        chosen = earlier.selection
        quota, available = counting.bound(earlier.min, chosen, earlier), counting.available(earlier)
        if quota and available:
            short = Tally(available, most=Total((quota, fixed(-1))), selection=chosen, where=earlier.where)
            if not constant_of(available) or short.outcome(empty_board).possibly:
                yield short


def _for_nation(rule: Rule, name: str) -> Rule:
    """The rule for one nation. A branch that names other nations than the rule does keeps them."""

    def narrowed(clause: Clause) -> Clause:
        inherits = clause.selection.nations == rule.selection.nations
        return replace(
            clause,
            selection=replace(clause.selection, nations=(name,)) if inherits else clause.selection,
            any_of=tuple(map(narrowed, clause.any_of)),
            all_of=tuple(map(narrowed, clause.all_of)),
        )

    if not (rule.any_of or rule.all_of):
        return replace(rule, selection=replace(rule.selection, nations=(name,)))
    own = narrowed(rule.clause)
    return replace(rule, selection=own.selection, any_of=own.any_of, all_of=own.all_of)


def _each_place(chosen: Selection) -> Iterator[Selection]:
    """One selection for each place named; with its own surroundings, if `near` measures from it."""
    blank = replace(chosen, **_NO_PLACES)  # type: ignore[arg-type]
    for name in dict.fromkeys([*chosen.places, *(name for zone in chosen.near for name in zone.places)]):
        near = tuple(replace(zone, places=(name,)) for zone in chosen.near if name in zone.places)
        yield replace(blank, places=(name,) * (name in chosen.places), near=near)
    yield from (replace(blank, areas=(name,)) for name in chosen.areas)
    yield from (replace(blank, fronts=(name,)) for name in chosen.fronts)
    yield from (replace(blank, border=(each,)) for each in chosen.border)


class _Lowering:
    def __init__(self, rule: Rule, counting: Counting) -> None:
        self._rule, self._counting = rule, counting
        self._breach = counting.breach(rule)
        self._clause = rule.clause
        self._limits_hexes = rule.each == "hex" and not any(each.min for each in self._clause.counts())

    def _is_strict(self, here: Region | None) -> bool:
        """Whether units listed by area are taken to fit: under the rulebook, and without a hex map."""
        if not (self._limits_hexes and here):
            return False
        return bool(self._rule.origin) or not here.possible & self._counting.atlas.board.kind_masks["hex"]

    def _applies(self) -> bool:
        rule, counting = self._rule, self._counting
        selections = [each.selection for each in self._clause.counts()]
        if all(name in rule.none_if_absent for each in selections for name in counting.counted(each)):
            return False
        if rule.min and rule.min.shortfall_of and not counting.shortfall(rule.min.shortfall_of):
            return False
        if rule.yields_to_forces:
            holdings, terms = counting.holdings, [*map(counting.term, selections)]
            return holdings.turn is not None or not all(map(holdings.knows_all, terms))
        return True

    def for_the_board(self) -> Iterator[Requirement]:
        if self._applies():
            yield from self._with_what_is_lacking(self._requirement())

    def for_its_place(self) -> Iterator[Requirement]:
        if self._applies():
            yield from self._with_what_is_lacking(self._requirement(self._region()))

    def for_each_hex(self) -> Iterator[Lowered]:
        rule, counting = self._rule, self._counting
        if not self._applies():
            return
        chosen, board = rule.selection, counting.atlas.board
        plain = not (rule.min or rule.any_of or rule.all_of or rule.only_if_any or rule.waits_for)
        if plain and rule.max and rule.max == Limit(rule.max.base) and not (chosen.zoc or chosen.ashore):
            yield capacity_of(rule, self._breach, counting.atlas, counting.term(chosen), rule.max.base)
            return
        region = self._region()
        # An unmapped area's cities are hexes to limit, but not hexes to fill, unless the rule names them.
        hexes = board.single_spots if self._limits_hexes or not region.by_area else board.mapped_spots
        region = region.intersection(Region(hexes, hexes, False))

        @cache
        def at(spots: int) -> Requirement:
            place = next(board.spots_in(spots))
            made = self._requirement(Region(spots, spots, False), f"in {place.title}")
            excuses = made.excuses + (_HEX_MAY_BE_OUTSIDE,) * bool(spots & ~region.certain)
            return replace(made, excuses=excuses, place=place.name)

        whole = self._requirement(region)
        if whole.outcome(empty_board).certainly and all(term.region is region for term in whole.terms()):
            yield ForEachHex(whole, region, at)
        else:
            yield from (at(spot.mask) for spot in board.spots_in(region.possible))

    def _region(self) -> Region:
        return self._counting.term(self._rule.selection).region

    def _requirement(self, here: Region | None = None, where: str = "") -> Requirement:
        """With `here`, the rule's own count is taken there, and so is any other that names no place."""
        rule = self._rule
        waits = rule.waits_for and holds(rule.waits_when, self._counting.facts)
        shortages = tuple(_shortages_before(rule, self._counting)) if waits else ()
        excuses: list[Node] = [*shortages]
        if rule.only_if_any:
            guarded = here if rule.each == "hex" else None
            excuses.append(AllOf(tuple(self._unmet(guard, guarded) for guard in rule.only_if_any)))
        demand = self._node(self._clause, here, where)
        return Requirement(rule, demand, self._breach, tuple(excuses), shortages=shortages)

    def _node(self, clause: Clause, here: Region | None, where: str) -> Node:
        nodes: list[Node] = [self._tally(clause, here, where)] if clause.min or clause.max else []
        nodes += [self._node(each, here, where) for each in clause.all_of]
        if clause.any_of:
            nodes.append(AnyOf(tuple(self._node(each, here, where) for each in clause.any_of)))
        return nodes[0] if len(nodes) == 1 else AllOf(tuple(nodes))

    def _tally(self, clause: Clause, here: Region | None, where: str) -> Tally:
        rule, counting, chosen = self._rule, self._counting, clause.selection
        is_own = chosen is rule.selection
        if not is_own and chosen.names_places:
            here, where = None, ""
        elif here and not (is_own or where):
            chosen = replace(chosen, **{key: getattr(rule.selection, key) for key in _NO_PLACES})
        most = counting.bound(clause.max, chosen, rule)
        return Tally(
            counting.amount(chosen, here, self._is_strict(here)),
            counting.bound(clause.min, chosen, rule),
            counting.raised_to_forces(most, chosen) if most and rule.yields_to_forces else most,
            absent=counting.absent(chosen, rule) if clause.min else (),
            selection=chosen,
            nations=counting.counted(chosen),
            where=where or (rule.where if is_own else ""),
            doubt=self._doubt(clause),
        )

    def _unmet(self, guard: Guard, here: Region | None) -> Tally:
        counting, chosen = self._counting, guard.selection
        here = None if chosen.names_places else here
        amount = counting.amount(chosen, here, self._is_strict(here))
        amount = counting.with_unseen(amount, chosen, self._rule)
        if chosen.nations and counting.absent(chosen, self._rule):
            amount = total(amount, fixed(0, UNBOUNDED))
        return Tally(amount, most=fixed(guard.min - 1), selection=chosen)

    def _with_what_is_lacking(self, requirement: Requirement) -> Iterator[Requirement]:
        """A minimum asks only for what the nation has. The rest may be due: to be built."""
        rule, tally = self._rule, requirement.tally
        excusable = tally and tally.least and rule.min and rule.lacking != "binds" and not tally.absent
        available = self._counting.available(rule) if excusable else None
        if not (tally and tally.least and available):
            yield requirement
            return
        quota, supply = constant_of(tally.least), constant_of(available)
        if quota and supply and supply.low >= quota.high:
            yield requirement
            return
        unseen = self._counting.holdings.unseen(self._counting.term(rule.selection))
        yield replace(
            requirement,
            demand=replace(tally, least=Lesser((tally.least, available))),
            with_unseen=replace(tally, amount=total(tally.amount, unseen)) if unseen else None,
        )
        if rule.lacking == "due" and self._breach != "note":
            lack = Tally(available, tally.least, selection=tally.selection, nations=tally.nations)
            yield Requirement(
                rule, replace(lack, where=tally.where), "due", requirement.excuses, to_build=True
            )

    def _doubt(self, clause: Clause) -> str:
        """Why the scenario or the choice of nations may leave the clause undecided."""
        rule, counting = self._rule, self._counting
        limits = [limit for limit in (clause.min, clause.max) if limit and (limit.counts or limit.fact)]
        if not limits and not rule.only_if_any:
            return ""
        counts = [count for limit in limits for count in limit.counts]
        others = [count.selection for count in counts] + [guard.selection for guard in rule.only_if_any]
        absent = dict.fromkeys(
            name for each in others if each.nations for name in counting.absent(each, rule)
        )
        facts = [*(limit.fact for limit in limits), *(count.or_fact for count in counts)]
        steps = [f"put {' and '.join(absent)} on the sheet"] * bool(absent)
        steps += [f"set the fact {name}" for name in facts if name and counting.facts[name] is None]
        if any(count.produced for count in counts):
            steps.append("show the produced unit as well as every such unit of the force pool")
        return f"To decide this, {', or '.join(steps)}." if steps else ""
