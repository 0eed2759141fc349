"""Reads rules: the rulebook in `constraints/`, and house rules in the same language."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from setup_solver.game.board import Board
from setup_solver.game.data import data_path
from setup_solver.game.errors import nearest
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation
from setup_solver.game.rule import Count, Guard, Limit, Near, Rule, Selection
from setup_solver.game.shapes import Flaw, KeyPath, Table
from setup_solver.game.units import selector_words
from setup_solver.rules.language.names import Speller, as_list
from setup_solver.rules.language.shape import RULE_SHAPE, SELECTION_KEYS

__all__ = ["RULE_SHAPE", "SELECTION_KEYS", "can_select", "read_rule", "read_selection", "rulebook"]

_SINGLE_VALUES = ("measure", "own_territory", "outside", "theater")
_LIST_VALUES = ("cites", "when", "binds_when", "waits_for", "none_if_absent")


def _selection(table: Mapping[str, Any]) -> Selection:
    fields: dict[str, Any] = {
        key: value if key in _SINGLE_VALUES else tuple(as_list(value))
        for key, value in table.items()
        if key in SELECTION_KEYS
    }
    fields["near"] = tuple(
        Near(tuple(as_list(zone["places"])), zone["within"], tuple(as_list(zone.get("controlled_by", []))))
        for zone in fields.get("near", ())
    )
    return Selection(**fields)


def _other_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(as_list(value)) if key in _LIST_VALUES else value
        for key, value in table.items()
        if key not in SELECTION_KEYS
    }


def _limit(value: int | Mapping[str, Any]) -> Limit:
    if isinstance(value, int):
        return Limit(base=value)
    counts = tuple(Count(_selection(each), **_other_keys(each)) for each in value.get("counts", ()))
    return Limit(**{**value, "counts": counts, "table": tuple(value.get("table", ()))})


def _rule(table: Mapping[str, Any], origin: str = "") -> Rule:
    fields = {"text": f"House rule {table['id']}", **_other_keys(table)}
    fields |= {key: _limit(table[key]) for key in ("min", "max") if key in table}
    fields["only_if_any"] = tuple(
        Guard(_selection(each), each["min"]) for each in table.get("only_if_any", ())
    )
    return Rule(**fields, selection=_selection(table), origin=origin)


def rulebook_tables() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each shipped rule's file name and table, with the file's `[defaults]` filled in."""
    for path in sorted(data_path("constraints").glob("*.toml")):
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        for table in file["rule"]:
            yield path.name, {"lacking": "due", **file.get("defaults", {}), **table}


@cache
def rulebook() -> tuple[Rule, ...]:
    """The shipped rules. Tests hold them to the checks of `read_rule`, so start-up need not."""
    return tuple(_rule(table, origin) for origin, table in rulebook_tables())


def read_rule(table: Any, board: Board, path: KeyPath = ()) -> tuple[Rule | None, list[Flaw]]:
    """A rule from a user's table, or all that is wrong with it."""
    speller = Speller(board)
    if flaws := list(RULE_SHAPE.flaws(table, path)):
        if isinstance(table, dict):
            # The names under the sound keys are checked too, so that all faults come at once.
            faulty = {flaw.path[len(path)] for flaw in flaws if len(flaw.path) > len(path)}
            speller.respell({key: value for key, value in table.items() if key not in faulty}, path)
        return None, flaws + speller.flaws
    rule = _rule(speller.respell(table, path))
    flaws = speller.flaws or [Flaw((*path, *key), *rest) for key, *rest in _contradictions(rule, board)]
    return (None if flaws else rule), flaws


def read_selection(
    table: Mapping[str, Any], board: Board, path: KeyPath = ()
) -> tuple[Selection, list[Flaw]]:
    """The selection keys of a table; any other key is left to the caller."""
    own = {key: value for key, value in table.items() if key in SELECTION_KEYS}
    if flaws := list(Table(SELECTION_KEYS).flaws(own, path)):
        return Selection(), flaws
    speller = Speller(board)
    return _selection(speller.respell(own, path)), speller.flaws


def _contradictions(rule: Rule, board: Board) -> Iterator[tuple[Any, ...]]:
    limits = [limit for limit in (rule.min, rule.max) if limit]
    if not limits and rule.each != "counter":
        yield (), "needs a min or a max."
    if (
        len(limits) == 2
        and all(each == Limit(each.base) for each in limits)
        and limits[0].base > limits[1].base
    ):
        yield ("min",), f"is {limits[0].base}, above the max of {limits[1].base}."
    if any(limit.table and not limit.fact for limit in limits):
        yield (), "has a table, but no fact to look it up by."
    if (rule.each == "hex") != bool(rule.room):
        yield (), 'needs each = "hex" and room together.'
    plain_max = rule.max and rule.max == Limit(rule.max.base)
    if rule.each == "hex" and (rule.min or not plain_max or rule.only_if_any):
        yield ("each",), 'is "hex", which takes a number as its max, and no min or only_if_any.'
    if rule.each in ("counter", "ship") and rule.id not in (each.id for each in rulebook()):
        yield ("each",), f'is "{rule.each}", which only the rulebook can use.'
    if rule.each == "place" and not rule.selection.places:
        yield ("each",), 'is "place", which needs a list of places.'
    for name in rule.room.get("extra", ()):
        if name not in board.spellings:
            yield ("room",), f'names no known place: "{name}".', nearest(name, board.spellings)
    shipped = [each.id for each in rulebook() if each.min]
    for name in (rule.after, *rule.waits_for, *(limit.shortfall_of for limit in limits)):
        if name and name not in shipped:
            yield (), f'refers to "{name}", which is no minimum of the rulebook.', nearest(name, shipped)


def can_select(rule: Rule, nations: Mapping[str, Nation], forces: Mapping[str, Forces]) -> bool:
    """Whether any nation of the rule has, or for all we know may have, a unit that it counts."""
    chosen = rule.selection
    if chosen.units and set(chosen.units) <= set(chosen.except_units):
        return False
    for name in set(chosen.nations or nations) - set(chosen.except_nations):
        pool = forces[name]
        may_grow = not pool.complete or nations[name].status == "major"
        units = [*pool.whole_pool(), *pool.producible, *(nations[name].counters if may_grow else ())]
        if not chosen.units or any(unit.matches(word) for unit in units for word in chosen.units):
            return True
        outside_pool = {"airbase", "base"} if pool.complete and not pool.unlisted else set(selector_words())
        if may_grow and (not pool.complete or outside_pool & set(chosen.units)):
            return True
    return False
