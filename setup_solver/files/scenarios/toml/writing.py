"""Writes a scenario's table as TOML that a person can read and edit."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable, Item

from setup_solver.files.scenarios.toml.parsing import parse_toml, with_literal_paths
from setup_solver.game.errors import InputError, fold

# A table this deep, such as [gathering_storm.germany], has a heading. Deeper ones stand on one line.
_DEEPEST_HEADING = 2


def to_toml(table: Mapping[str, Any], like: str = "") -> str:
    """The table without its `None` values. What it shares with the text `like` stays as written there."""
    wanted = _without_none(table)
    with suppress(TOMLKitError, InputError):
        text = _edited(with_literal_paths(like), wanted)
        # A file of scattered dotted keys may not take an edit, and is then written afresh.
        if _same(parse_toml(text, ""), wanted):
            return text
    return _edited("", wanted)


def _edited(text: str, table: Mapping[str, Any]) -> str:
    document = tomlkit.parse(text)
    _update(document, table, 0)
    return tomlkit.dumps(document)


def _without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _without_none(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_none(each) for each in value if each is not None]
    return value


def _same(written: Any, value: Any) -> bool:
    """Equal, but for the spelling of keys. Unlike `==`, it tells 1 from true."""
    if isinstance(written, dict) and isinstance(value, dict):
        folded = {fold(key): each for key, each in written.items()}
        return len(written) == len(value) and all(
            _same(written.get(key, folded.get(fold(key))), each) for key, each in value.items()
        )
    if isinstance(written, list) and isinstance(value, list):
        return len(written) == len(value) and all(map(_same, written, value))
    return type(written) is type(value) and written == value


def _update(written: MutableMapping[str, Any], table: Mapping[str, Any], depth: int) -> None:
    spellings = {fold(key): key for key in written if key not in table}
    values = {key if key in written else spellings.pop(fold(key), key): each for key, each in table.items()}
    for key in [key for key in written if key not in values]:
        del written[key]
    for key, value in values.items():
        old = written.get(key)
        if isinstance(old, dict) and isinstance(value, dict) and not isinstance(old, InlineTable):
            _update(old, value, depth + 1)
        elif not _same(old.unwrap() if isinstance(old, Item) else old, value):
            written[key] = _inline(value) if isinstance(old, InlineTable) else _item(value, depth + 1)


def _item(value: Any, depth: int) -> Any:
    if isinstance(value, dict) and depth <= _DEEPEST_HEADING:
        table = tomlkit.table(
            bool(value) and depth == 1 and all(isinstance(each, dict) for each in value.values())
        )
        _update(table, value, depth)
        return table
    if isinstance(value, list) and depth == 1 and value and all(isinstance(each, dict) for each in value):
        tables = tomlkit.aot()
        for each in value:
            tables.append(_item(each, _DEEPEST_HEADING))
        return tables
    return _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        entries = tomlkit.array()
        entries.extend(map(_inline, value))
        return entries
    return value
