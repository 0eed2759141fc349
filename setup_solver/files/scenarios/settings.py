"""Turns each `--set KEY=VALUE` into a layer."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.shape import respelt, shape_for, standard_word
from setup_solver.files.scenarios.toml.parsing import parse_toml
from setup_solver.game.errors import InputError, Problem, fold, nearest
from setup_solver.game.facts import known_facts
from setup_solver.game.shapes import Flag, ListOf, Named, Shape, Table, Whole, shown
from setup_solver.rules.language.shape import rule_shape

_RULES_BY_ID = Table({}, others=Named("changes", lambda: Table({**rule_shape().keys, "within": Whole()})))


def setting_source(setting: str) -> str:
    """What a fault in a setting names in place of a file."""
    return f"--set {setting.partition('=')[0].strip()[:80]}".strip()


def read_settings(settings: Iterable[str], own_facts: Collection[str], problems: Problems) -> list[Layer]:
    layers = []
    for setting in settings:
        try:
            layer = _read_setting(setting, setting_source(setting), (*known_facts(), *own_facts))
        except InputError as error:
            problems.add(*error.problems)
        else:
            problems.of(layer, layer.shape_flaws)
            layers.append(layer)
    return layers


def _read_setting(setting: str, source: str, facts: Collection[str]) -> Layer:
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals or not key:
        raise InputError(Problem(f"{shown(setting)} must be KEY=VALUE, such as moment=turn-end.", source))
    first, *rest = key.split(".")
    shape = shape_for([first])
    if not rest and standard_word(first, facts):
        first, rest = "facts", [first]
    section = standard_word(first, shape.keys)
    if section is None:
        suggestion = nearest(first, [*(() if rest else facts), *shape.keys])
        raise InputError(
            Problem(f"{shown(first)} is not a fact or a scenario key.", source, None, suggestion)
        )
    if section in ("extends", "format"):
        raise InputError(Problem(f"{section} can be given only in a scenario file.", source))
    if section == "box" and not rest:
        # Any backslash in a path is part of it.
        return Layer(source, {section: text.strip("\"'")}, is_setting=True)
    if section != "rule" or not rest:
        return Layer(source, {section: _nested(shape.keys[section], rest, text)}, is_setting=True)
    if [*map(fold, rest[-2:])] == ["near", "within"]:
        del rest[-2]
    [(rule_id, change)] = _nested(_RULES_BY_ID, rest, text).items()
    if not isinstance(change, dict):
        raise InputError(Problem("Name the rule and then its key, as in rule.ID.min=4.", source))
    return Layer(source, {}, is_setting=True, rule_change=(rule_id, change))


def _nested(shape: Shape, parts: list[str], text: str) -> Any:
    """The tables that a dotted key leads through, with the value innermost."""
    if not parts:
        return _value(shape, text)
    table = _table_in(shape)
    if table is None:
        return {".".join(parts): text}
    if key := standard_word(parts[0], table.keys):
        return {key: _nested(table.keys[key], parts[1:], text)}
    size = _name_length(table, parts)
    name = ".".join(parts[:size]).strip().strip("\"'")
    return {name: _nested(table.others or Shape(), parts[size:], text)}


def _table_in(shape: Shape) -> Table | None:
    return next((option for option in shape.alternatives if isinstance(option, Table)), None)


def _name_length(table: Table, parts: list[str]) -> int:
    """A name may hold dots, as "Atlantic U.S. box" does: it runs up to the next known key."""
    inner = _table_in(table.others or Shape())
    if inner is None:
        return len(parts) if table.others else 1
    known = (size for size in range(1, len(parts)) if standard_word(parts[size], inner.keys))
    return next(known, max(1, len(parts) - 1))


def _value(shape: Shape, text: str) -> Any:
    """The text as TOML where that suits the key; else as plain text, or a list of it split at commas."""
    try:
        parsed = parse_toml(f"value = {text.lower() if isinstance(shape, Flag) else text}", "")
    except InputError:
        parsed = {}
    if len(parsed) == 1 and shape.accepts_type(parsed["value"]):
        return respelt(shape, parsed["value"])
    for option in shape.alternatives:
        if option.accepts_type(text):
            return respelt(option, text)
        if isinstance(option, ListOf) and not _table_in(option.item):
            return [_value(option.item, item.strip()) for item in text.split(",") if item.strip()]
    return parsed["value"] if len(parsed) == 1 else text
