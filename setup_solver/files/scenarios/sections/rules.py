"""House rules, changed bounds and `disable`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from setup_solver.files.scenarios.layers import Layer, Problems, overlaid
from setup_solver.files.scenarios.shape import BOUNDS_SHAPE, END_STATE, MOST_HOUSE_RULES
from setup_solver.game.board import Board
from setup_solver.game.errors import nearest
from setup_solver.game.forces import Forces
from setup_solver.game.nations import shipped_nations
from setup_solver.game.rule import Limit, Rule
from setup_solver.game.shapes import KeyPath, shown
from setup_solver.rules.language import can_select, read_rule, rulebook

_BOUND_WORDS = {"min": "minimum", "max": "maximum"}


class ScenarioRules(NamedTuple):
    in_force: tuple[Rule, ...]
    disabled: tuple[Rule, ...]
    remarks: tuple[str, ...]


class _Keys(NamedTuple):
    """Some keys of a rule, and where they were written."""

    layer: Layer
    path: KeyPath
    table: Mapping[str, Any]


@dataclass(slots=True)
class _HouseRule:
    written: _Keys
    changes: list[_Keys] = field(default_factory=list)

    def read(self, board: Board, problems: Problems) -> Rule | None:
        table = self.written.table
        for change in self.changes:
            table = overlaid(table, change.table)
        rule, flaws = read_rule(table, board, ())
        for flaw in flaws:
            culprits = [each for each in self.changes if not flaw.path or flaw.path[0] in each.table]
            layer, path, _ = [self.written, *culprits][-1]
            problems.at(layer, (*path, *flaw.path), flaw.message, flaw.suggestion)
        return rule


def read_rules(
    layers: Sequence[Layer], board: Board, forces: Mapping[str, Forces], problems: Problems
) -> ScenarioRules:
    shipped = {rule.id.lower(): rule for rule in rulebook()}
    house: dict[str, _HouseRule] = {}
    remarks: dict[tuple[str, str], str] = {}
    for layer in layers:
        _add_house_rules(layer, house, shipped, problems)
        for name, change in _changes(layer):
            if name.lower() in house:
                house[name.lower()].changes.append(change)
            elif name.lower() in shipped:
                shipped[name.lower()] = _rebound(shipped[name.lower()], change, remarks, problems)
            else:
                problems.at(layer, change.path, "is not the id of a rule.", nearest(name, [*house, *shipped]))
    own = {name: rule for name, each in house.items() if (rule := each.read(board, problems))}
    rules = [*shipped.values(), *own.values()]
    switches = _switches(layers)
    off = _disabled_ids(layers, [*rules, *switches], unread=house.keys() - own.keys(), problems=problems)
    if not any(END_STATE in layer.table for layer in layers):
        switches = ()
    for name, rule in own.items():
        if rule.id not in off and not can_select(rule, shipped_nations(), forces):
            layer, path, _ = house[name].written
            problems.at(layer, path, "can select no unit: its nations have none of the units that it names.")
    return ScenarioRules(
        tuple(rule for rule in rules if rule.id not in off),
        tuple(rule for rule in (*rules, *switches) if rule.id in off),
        tuple(remark for (rule_id, _), remark in remarks.items() if rule_id not in off),
    )


def _add_house_rules(
    layer: Layer, house: dict[str, _HouseRule], shipped: Mapping[str, Rule], problems: Problems
) -> None:
    for index, table in enumerate(layer.get("rule", default=())):
        if not isinstance(table, dict):
            continue
        path, given = ("rule", index), table.get("id")
        # A rule without a usable id is still read, so that its faults are reported.
        name = given.lower() if isinstance(given, str) else f"{layer.source} {index}"
        if name in shipped:
            message = (
                f"is a duplicate: the rulebook has this id. Use [bounds.{name}] to change that rule's limits."
            )
            problems.at(layer, (*path, "id"), message)
        elif name in house and house[name].written.layer is layer:
            problems.at(layer, (*path, "id"), "is a duplicate: an earlier rule in this file has the same id.")
        elif name not in house and len(house) == MOST_HOUSE_RULES:
            problems.at(layer, path, f"is over the limit of {MOST_HOUSE_RULES:,} house rules in all files.")
            return
        else:
            house[name] = _HouseRule(_Keys(layer, path, table))


def _changes(layer: Layer) -> Iterator[tuple[str, _Keys]]:
    for name, table in layer.entries("bounds"):
        yield name, _Keys(layer, ("bounds", name), table)
    if layer.rule_change:
        name, table = layer.rule_change
        yield name, _Keys(layer, ("rule", name), table)


def _rebound(rule: Rule, change: _Keys, remarks: dict[tuple[str, str], str], problems: Problems) -> Rule:
    for key, number in change.table.items():
        path = (*change.path, key)
        if key not in _BOUND_WORDS:
            message = "cannot be changed: a rulebook rule takes only a new min or max."
            problems.at(change.layer, path, message, nearest(key, _BOUND_WORDS))
        elif getattr(rule, key) is None:
            problems.at(change.layer, path, f"cannot be changed: this rule has no {_BOUND_WORDS[key]}.")
        elif flaws := list(BOUNDS_SHAPE.keys[key].flaws(number, path)):
            problems.of(change.layer, flaws)
        elif getattr(rule, key) != (limit := Limit(base=number)):
            rule = replace(rule, min=limit) if key == "min" else replace(rule, max=limit)
            name = f"{rule.id} ({', '.join(rule.cites)})" if rule.cites else rule.id
            remarks[rule.id, key] = f"The scenario changes the {_BOUND_WORDS[key]} of {name} to {number}."
    return rule


def _switches(layers: Sequence[Layer]) -> Sequence[Rule]:
    """What `disable` can name in the conversion of an end state, which is loaded only if need be."""
    if not any(layer.get("disable") for layer in layers):
        return ()
    from setup_solver.transition.switches import switches

    return switches()


def _disabled_ids(
    layers: Sequence[Layer], rules: Sequence[Rule], unread: set[str], problems: Problems
) -> set[str]:
    off: set[str] = set()
    for layer in layers:
        for index, name in layer.entries("disable"):
            found = {rule.id for rule in rules if rule.answers_to(name)}
            if not found and name.lower() not in unread:
                names = [each for rule in rules for each in (rule.id, *rule.cites)]
                message = f"names {shown(name)}, which is no rule's id or citation."
                problems.at(layer, ("disable", index), message, nearest(name, names))
            off |= found
    return off
