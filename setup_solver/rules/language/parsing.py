"""Turns the table of a rule, whose shape and names are sound, into a `Rule`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from setup_solver.game.data import data_files, data_table
from setup_solver.game.rule import Border, Clause, Count, Guard, Limit, Near, Rule, Selection
from setup_solver.rules.language.names import as_list
from setup_solver.rules.language.shape import BRANCH_KEYS, SELECTION_KEYS

_SINGLE_VALUES = ("measure", "own_territory", "outside", "theater", "zoc", "ashore")
_LIST_VALUES = ("cites", "when", "binds_when", "waits_for", "waits_when", "none_if_absent")
_CLAUSE_KEYS = ("min", "max", *BRANCH_KEYS)
# A branch that gives no key of a group takes the whole group from the clause that holds it.
_INHERITED = (
    ("nations", "except_nations", "sides"),
    ("units", "except_units"),
    ("measure",),
    ("zoc",),
    ("ashore",),
)
_PLACES = ("places", "areas", "fronts", "near", "border", "own_territory")
_NARROWING = ("controlled_by", "terrain", "except_terrain", "except_places", "outside", "theater")


def selection_from(table: Mapping[str, Any]) -> Selection:
    fields: dict[str, Any] = {
        key: value if key in _SINGLE_VALUES else tuple(as_list(value))
        for key, value in table.items()
        if key in SELECTION_KEYS
    }
    fields["near"] = tuple(
        Near(tuple(as_list(zone["places"])), zone["within"], tuple(as_list(zone.get("controlled_by", []))))
        for zone in fields.get("near", ())
    )
    fields["border"] = tuple(
        Border(tuple(as_list(line["of"])), tuple(as_list(line["with"]))) for line in fields.get("border", ())
    )
    return Selection(**fields)


def _other_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(as_list(value)) if key in _LIST_VALUES else value
        for key, value in table.items()
        if key not in SELECTION_KEYS and key not in _CLAUSE_KEYS
    }


def _limit(value: int | Mapping[str, Any]) -> Limit:
    if isinstance(value, int):
        return Limit(base=value)
    counts = tuple(Count(selection_from(each), **_other_keys(each)) for each in value.get("counts", ()))
    return Limit(**{**value, "counts": counts, "table": tuple(value.get("table", ()))})


def _with_inherited(
    branch: Mapping[str, Any], parent: Mapping[str, Any], lends_places: bool
) -> dict[str, Any]:
    keys = [key for group in _INHERITED if branch.keys().isdisjoint(group) for key in group]
    if lends_places and not any(branch.get(key) for key in _PLACES):
        keys += [*_PLACES, *_NARROWING]
    return {key: parent[key] for key in keys if key in parent} | dict(branch)


def _clause_fields(table: Mapping[str, Any], lends_places: bool = True) -> dict[str, Any]:
    fields: dict[str, Any] = {key: _limit(table[key]) for key in ("min", "max") if key in table}
    for key in BRANCH_KEYS:
        branches = (_with_inherited(each, table, lends_places) for each in table.get(key, ()))
        fields[key] = tuple(Clause(**_clause_fields(each)) for each in branches)
    return {"selection": selection_from(table), **fields}


def rule_from(table: Mapping[str, Any], origin: str = "") -> Rule:
    fields = {"text": f"House rule {table['id']}", **_other_keys(table)}
    fields["only_if_any"] = tuple(
        Guard(selection_from(each), each["min"]) for each in table.get("only_if_any", ())
    )
    # In a rule for each hex or place, a branch without places is about that one hex or place.
    fields |= _clause_fields(table, lends_places=table.get("each") not in ("hex", "place"))
    return Rule(**fields, origin=origin)


def rulebook_tables() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each shipped rule's file name and table, with the file's `[defaults]` filled in."""
    for name in data_files("constraints", ".toml"):
        file = data_table("constraints", name)
        for table in file.get("rule", ()):
            yield name, {"lacking": "due", **file.get("defaults", {}), **table}


@cache
def rulebook() -> tuple[Rule, ...]:
    """The shipped rules. Tests hold them to the checks of `read_rule`, so start-up need not."""
    return tuple(rule_from(table, origin) for origin, table in rulebook_tables())
