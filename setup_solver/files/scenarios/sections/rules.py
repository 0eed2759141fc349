"""House rules, changed bounds and `disable`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from setup_solver.files.scenarios.layers import Layer, Problems, overlaid
from setup_solver.files.scenarios.sections.bounds import BOUND_WORDS, has_bound, with_bound
from setup_solver.files.scenarios.sections.dropped import Dropped
from setup_solver.files.scenarios.shape import BOUNDS_SHAPE, END_STATE, MOST_HOUSE_RULES
from setup_solver.game.board import Board
from setup_solver.game.errors import nearest
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation
from setup_solver.game.rule import Rule
from setup_solver.game.shapes import KeyPath, shown
from setup_solver.rules.language import OwnNames, can_select, read_rule, rulebook
from setup_solver.rules.language.contradictions import bound_flaws


class ScenarioRules(NamedTuple):
    in_force: tuple[Rule, ...]
    disabled: tuple[Rule, ...]
    remarks: tuple[str, ...]
    # Those that went with a dropped theater or nation.
    dropped: tuple[Rule, ...]


class _Keys(NamedTuple):
    """Some keys of a rule, and where they were written."""

    layer: Layer
    path: KeyPath
    table: Mapping[str, Any]


@dataclass(slots=True)
class _HouseRule:
    written: _Keys
    changes: list[_Keys] = field(default_factory=list)

    def read(self, board: Board, names: OwnNames, problems: Problems) -> Rule | None:
        table = self.written.table
        for change in self.changes:
            keys = dict(change.table)
            # The radius also completes a zone that other settings are adding.
            if (radius := keys.pop("within", None)) is not None and isinstance(table.get("near"), dict):
                keys["near"] = {"within": radius}
            table = overlaid(table, keys)
        rule, flaws = read_rule(table, board, (), names)
        for change in self.changes:
            if rule and "within" in change.table and not isinstance(table.get("near"), dict):
                rule = _rebound(rule, change._replace(table={"within": change.table["within"]}), {}, problems)
        for flaw in flaws:
            culprits = [each for each in self.changes if not flaw.path or flaw.path[0] in each.table]
            layer, path, _ = [self.written, *culprits][-1]
            problems.at(layer, (*path, *flaw.path), flaw.message, flaw.suggestion)
        return rule


def read_rules(
    layers: Sequence[Layer],
    board: Board,
    nations: Mapping[str, Nation],
    forces: Mapping[str, Forces],
    names: OwnNames,
    dropped: Dropped,
    problems: Problems,
) -> ScenarioRules:
    shipped = {rule.id.lower(): rule for rule in rulebook()}
    house: dict[str, _HouseRule] = {}
    remarks: dict[tuple[str, str], str] = {}
    last_changes: dict[str, _Keys] = {}
    for layer in layers:
        _add_house_rules(layer, house, shipped, problems)
        for name, change in _changes(layer):
            if name.lower() in house:
                house[name.lower()].changes.append(change)
            elif name.lower() in shipped:
                shipped[name.lower()] = _rebound(shipped[name.lower()], change, remarks, problems)
                last_changes[name.lower()] = change
            else:
                problems.at(layer, change.path, "is not the id of a rule.", nearest(name, [*house, *shipped]))
    own = {name: rule for name, each in house.items() if (rule := each.read(board, names, problems))}
    rules = [*shipped.values(), *own.values()]
    switches = _switches(layers)
    off = _disabled_ids(layers, [*rules, *switches], unread=house.keys() - own.keys(), problems=problems)
    if not any(END_STATE in layer.table for layer in layers):
        switches = ()
    unplayed = {rule.id for rule in rules if dropped.covers(rule)}
    gone = off | unplayed
    for name, change in last_changes.items():
        if shipped[name].id not in gone:
            for flaw in bound_flaws(shipped[name].clause):
                problems.at(change.layer, (*change.path, *flaw.path), f"{flaw.message} Change both.")
    for name, rule in own.items():
        if rule.id not in gone and not can_select(rule, nations, forces):
            layer, path, _ = house[name].written
            problems.at(layer, path, "can select no unit: its nations have none of the units that it names.")
    return ScenarioRules(
        (*(rule for rule in rules if rule.id not in gone), *dropped.bans()),
        tuple(rule for rule in (*rules, *switches) if rule.id in off and rule.id not in unplayed),
        tuple(remark for (rule_id, _), remark in remarks.items() if rule_id not in gone),
        tuple(rule for rule in rules if rule.id in unplayed),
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
        if key not in BOUND_WORDS:
            message = (
                "cannot be changed: a rulebook rule takes only a new min or max, or within for its zone."
            )
            problems.at(change.layer, path, message, nearest(key, BOUND_WORDS))
        elif not has_bound(rule, key):
            problems.at(change.layer, path, f"cannot be changed: this rule has no {BOUND_WORDS[key]}.")
        elif flaws := list(BOUNDS_SHAPE.keys[key].flaws(number, path)):
            problems.of(change.layer, flaws)
        elif (changed := with_bound(rule, key, number)) != rule:
            rule = changed
            name = f"{rule.id} ({', '.join(rule.cites)})" if rule.cites else rule.id
            remarks[rule.id, key] = f"The scenario changes the {BOUND_WORDS[key]} of {name} to {number}."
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
