"""Finds keys of a rule that cannot go together, and rules that could never count a unit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from setup_solver.game.board import Board
from setup_solver.game.errors import nearest
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation
from setup_solver.game.rule import Clause, Limit, Rule, Selection
from setup_solver.game.shapes import Flaw, KeyPath
from setup_solver.game.units import unit_types
from setup_solver.rules.language.parsing import rulebook
from setup_solver.rules.language.shape import BRANCH_KEYS, MOST_BRANCHES

DEEPEST_BRANCH = 8


def contradictions(rule: Rule, board: Board) -> Iterator[Flaw]:
    branches = dict(_clauses(rule.clause, ()))
    if max(map(len, branches)) > 2 * DEEPEST_BRANCH:
        yield Flaw((), f"nests any_of and all_of more than {DEEPEST_BRANCH} deep.")
    elif len(branches) > MOST_BRANCHES + 1:
        yield Flaw((), f"has more than {MOST_BRANCHES} entries under any_of and all_of in all.")
    for path, clause in branches.items():
        if rule.each != "counter":
            yield from bound_flaws(clause, path)
    yield from _each_flaws(rule, board)
    for name in rule.room.get("extra", ()):
        if name not in board.spellings:
            yield Flaw(("room",), f'names no known place: "{name}".', nearest(name, board.spellings))
    shipped = [each.id for each in rulebook() if each.min]
    limits = [limit for clause in branches.values() for limit in (clause.min, clause.max) if limit]
    for name in (rule.after, *rule.waits_for, *(limit.shortfall_of for limit in limits)):
        if name and name not in shipped:
            message = f'refers to "{name}", which is no minimum of the rulebook.'
            yield Flaw((), message, nearest(name, shipped))


def _clauses(clause: Clause, path: KeyPath) -> Iterator[tuple[KeyPath, Clause]]:
    yield path, clause
    for key in BRANCH_KEYS:
        for index, branch in enumerate(getattr(clause, key)):
            yield from _clauses(branch, (*path, key, index))


def _is_number(limit: Limit | None) -> bool:
    return limit is not None and limit == Limit(limit.base)


def bound_flaws(clause: Clause, path: KeyPath = ()) -> Iterator[Flaw]:
    least, most = clause.min, clause.max
    if not (least or most or clause.any_of or clause.all_of):
        yield Flaw(path, "needs a min or a max, or entries under any_of or all_of.")
    if least and most:
        if _is_number(least) and _is_number(most) and least.base > most.base:
            yield Flaw((*path, "min"), f"is {least.base}, above the max of {most.base}.")
        shares = [each.percent or 0 for each in (least, most) if each == Limit(percent=each.percent or 0)]
        if len(shares) == 2 and shares[0] > shares[1]:
            yield Flaw((*path, "min"), f"is {shares[0]} percent, above the max of {shares[1]}.")
    for limit in filter(None, (least, most)):
        if limit.table and not limit.fact:
            yield Flaw(path, "has a table, but no fact to look it up by.")
        if limit.per_turn is not None and not limit.pool:
            yield Flaw(path, "has per_turn, which needs pool = true.")


def _each_flaws(rule: Rule, board: Board) -> Iterator[Flaw]:
    if rule.room and rule.each != "hex":
        yield Flaw(("room",), 'needs each = "hex".')
    elif rule.room and (rule.min or not _is_number(rule.max) or rule.any_of or rule.all_of):
        yield Flaw(("room",), "takes a number as its max, and no min, any_of or all_of.")
    if rule.each in ("counter", "ship") and rule.id not in (each.id for each in rulebook()):
        yield Flaw(("each",), f'is "{rule.each}", which only the rulebook can use.')
    chosen = rule.selection
    if rule.each == "place" and not (
        chosen.places or chosen.areas or chosen.fronts or chosen.near or chosen.border
    ):
        yield Flaw(("each",), 'is "place", which needs a list of places, or areas, fronts, near or border.')
    if rule.each == "hex" and any(clause.min for clause in rule.clause.counts()):
        yield from _hexless_flaws(chosen, board)


def _hexless_flaws(chosen: Selection, board: Board) -> Iterator[Flaw]:
    """A minimum for each hex needs hexes that the map can list."""
    named = board.region(chosen.places, chosen.areas).union(board.fronts(chosen.fronts)).possible
    named |= board.kind_masks["hex"] if chosen.near or chosen.border or chosen.own_territory else 0
    spots = named if chosen.names_places else board.everywhere.possible
    spots &= ~board.region(chosen.except_places).certain
    spots = board.everywhere.possible & ~spots if chosen.outside else spots
    spots &= board.theater(chosen.theater).possible if chosen.theater else -1
    unmapped = spots & board.kind_masks["area"]
    # Control and terrain may yet leave such areas out.
    if unmapped and not (chosen.controlled_by or chosen.terrain):
        area = next(board.spots_in(unmapped)).name
        message = f'is "hex" with a min, but our map lacks the hexes of {area}. List the hexes under places.'
        yield Flaw(("each",), message)
    elif not spots & ~board.kind_masks["box"]:
        yield Flaw(("each",), 'is "hex" with a min, but its places hold no hex.')


def can_select(rule: Rule, nations: Mapping[str, Nation], forces: Mapping[str, Forces]) -> bool:
    """Whether any nation of the rule has, or for all we know may have, a unit that it counts."""
    selections = [clause.selection for clause in rule.clause.counts()] or [rule.selection]
    return any(
        _may_have(nations[name], forces[name], chosen)
        for chosen in selections
        for name in set(chosen.nations or nations) - set(chosen.except_nations)
        if not chosen.sides or nations[name].side in chosen.sides
    )


def _may_have(nation: Nation, pool: Forces, chosen: Selection) -> bool:
    if not chosen.units:
        return True
    if set(chosen.units) <= set(chosen.except_units):
        return False
    may_grow = not pool.complete or nation.status == "major"
    if may_grow and (not pool.complete or pool.unlisted):
        return True
    units = [*pool.whole_pool(), *pool.producible, *(nation.counters if may_grow else ())]
    outside_pool = [each for each in unit_types().values() if each.installation or each.face]
    words = {word for each in outside_pool for word in (each.name, *each.groups) if may_grow or each.face}
    words |= {each.branch for each in outside_pool if may_grow and each.installation}
    return any(word in words or any(unit.matches(word) for unit in units) for word in chosen.units)
