"""Reads a JSON sheet."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from setup_solver.files.sheets.destinations import TASK_FORCE, UNBUILT
from setup_solver.files.sheets.raw import Draft, Row
from setup_solver.files.sheets.tables.columns import role_of
from setup_solver.files.sheets.tables.other_cells import says_state
from setup_solver.files.typography import is_slip_for, shown
from setup_solver.files.units.lists import with_ship_name
from setup_solver.game.errors import InputError, Problem, nearest

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}\n]')
_SIGNS = re.compile(r'\A\s*+(?:\[\s*+)?\{\s*+["}]|"placements"\s*+:')
_PLACEMENT_KEYS = ("nation", "place", "unit", "count", "name", "task force")
_LISTS = ("placements", "task_forces", "sw_boxes", "unbuilt")
_READ_KEYS = ("format", "scenario", "set", "seal", "salt", "nations", *_LISTS)
# A template and `generate` write these.
_OWN_KEYS = ("notes", "seed", "optimal", "best", "target", "odds", "bound")
_UNREAD = 'stands under a key that is not read. List them in "placements", or move the text to "remarks".'
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class _Object(dict[str, Any]):
    """A JSON object that knows the line on which it opens."""

    line = 1

    def field(self, name: str) -> Any:
        """The value of a key in any letter case."""
        return next((value for key, value in self.items() if key.strip().lower() == name), None)


def is_json(text: str, suffix: str) -> bool:
    return bool(_SIGNS.search(text)) or (
        suffix in (".json", ".jsonl") and text.lstrip().startswith(("{", "["))
    )


def read_json(text: str, draft: Draft) -> None:
    sheet = _load(text, draft)
    if isinstance(sheet, list):
        if any(isinstance(each, _Object) and each.field("placements") is not None for each in sheet):
            if len(sheet) > 1:
                raise _several_setups(draft, None)
            sheet = sheet[0]
        else:
            sheet = _Object(placements=sheet)
    if not isinstance(sheet, _Object):
        raise InputError(Problem('A JSON sheet is an object with a list of "placements".', draft.source, 1))
    # The result of `fix` holds its setup.
    if sheet.field("placements") is None and isinstance(sheet.field("setup"), _Object):
        sheet = sheet.field("setup")
    if (version := sheet.field("format")) is not None:
        draft.check_format(_as_text(version), sheet.line)
    _read_scenario(sheet, draft)
    for key in ("seal", "salt"):
        if sheet.field(key) is not None:
            draft.add_sealing(key, _as_text(sheet.field(key)), sheet.line)
    draft.rows += [Row(draft.source, sheet.line, _as_text(each)) for each in _as_list(sheet.field("nations"))]
    if not isinstance(sheet.field("placements"), list):
        close = nearest("placements", sheet) if sheet.field("placements") is None else None
        found = f" It has {shown(close)}." if close else ""
        draft.fault(f'A JSON sheet needs a list of "placements".{found}', sheet.line)
        return
    for key in _LISTS:
        for number, entry in enumerate(_as_list(sheet.field(key)), 1):
            if not isinstance(entry, _Object):
                draft.fault(f'Entry {number} of "{key}" is not an object, as a placement is.', sheet.line)
            elif key == "task_forces":
                _read_task_force(entry, draft)
            else:
                _read_placement(entry, draft, UNBUILT if key == "unbuilt" else "")
    _skip_other_keys(sheet, draft)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _skip_other_keys(sheet: _Object, draft: Draft) -> None:
    for key, value in sheet.items():
        if key.strip().lower() == "remarks":
            for each in _as_list(value):
                draft.skip(_as_text(each), sheet.line, on_purpose=True)
        elif value and key.strip().lower() not in (*_READ_KEYS, *_OWN_KEYS) and not draft.problems:
            _skip(key, value, sheet.line, draft)


def _skip(key: str, value: Any, line: int, draft: Draft) -> None:
    words = re.sub(r'[]["{}]', "", _as_text(value))
    draft.skip(f"{key}: {words}", line, advice=_UNREAD)


def _load(text: str, draft: Draft) -> Any:
    opening_lines = _opening_lines(text)

    def located(pairs: list[tuple[str, Any]]) -> _Object:
        found = _Object(pairs)
        found.line = next(opening_lines, 1)
        seen = set()
        for key, _ in pairs:
            if key.lower() in seen:
                draft.fault(f"The key {shown(key)} is given twice in one object.", found.line)
            seen.add(key.lower())
        return found

    try:
        return json.loads(text, object_pairs_hook=located)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":
            raise _several_setups(draft, error.lineno) from None
        message = f"This is not valid JSON at column {error.colno}: {error.msg}."
        raise InputError(Problem(message, draft.source, error.lineno)) from None
    except (RecursionError, ValueError):
        message = "This JSON is nested too deeply, or has a number that is too long."
        raise InputError(Problem(message, draft.source)) from None


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    line, still_open = 1, []
    for token in _TOKEN.finditer(text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            still_open.append(line)
        elif token[0] == "}" and still_open:
            yield still_open.pop()


def _several_setups(draft: Draft, line: int | None) -> InputError:
    message = (
        "This file holds several setups, and a sheet is one. Save the one that you want in a file of its own."
    )
    return InputError(Problem(message, draft.source, line))


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    try:
        return "" if value is None else json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "[...]"


def _read_scenario(sheet: _Object, draft: Draft) -> None:
    scenario, settings = sheet.field("scenario"), sheet.field("set")
    # Other keys are ignored, but a slip in these would change the verdict.
    for meant, found in (("scenario", scenario), ("set", settings)):
        for key in sheet if found is None else ():
            if sheet[key] and (is_slip_for(key, meant) or key.lower() == f"{meant}tings"):
                _unknown_key(key, meant, sheet, draft)
    if isinstance(scenario, str):
        draft.name_scenario(scenario, sheet.line)
    elif scenario is not None:
        draft.fault('"scenario" must be a name or a path, in quotation marks.', sheet.line)
    if isinstance(settings, dict):
        settings = [f"{key}={_as_text(value)}" for key, value in settings.items()]
    if settings is not None:
        for setting in settings if isinstance(settings, list) else [settings]:
            draft.add_setting(_as_text(setting), sheet.line)


def _unknown_key(key: str, meant: str, owner: _Object, draft: Draft) -> None:
    draft.problems.append(Problem(f"Unknown key {shown(key)}.", draft.source, owner.line, meant))


def _read_task_force(force: _Object, draft: Draft) -> None:
    """Its ships are among the placements, or else under `ships`."""
    nation, name, place = (_as_text(force.field(key)) for key in ("nation", "name", "place"))
    if not TASK_FORCE.fullmatch(name):
        draft.fault('A task force needs a "name" such as "TF1".', force.line)
        return
    draft.rows.append(Row(draft.source, force.line, nation, place, name))
    for ship in _as_list(force.field("ships")):
        if isinstance(ship, _Object):
            ship.update({"nation": nation, "place": place, "task_force": name} | ship)
            _read_placement(ship, draft)
        else:
            draft.rows.append(Row(draft.source, force.line, nation, name, _as_text(ship)))
    for key, value in force.items():
        if value and key.strip().lower() not in ("nation", "name", "place", "ships", "hidden"):
            _skip(key, value, force.line, draft)


def _read_placement(placement: _Object, draft: Draft, destination: str = "") -> None:
    ranked = sorted(((role, key) for key in placement if (role := role_of(key))), reverse=True)
    keys = {role: key for (role, _), key in ranked}
    if "unit" not in keys and "type" in keys:
        keys["unit"] = keys["type"]
    values = {role: placement[keys[role]] for role in _PLACEMENT_KEYS if role in keys}
    nation, place, kind, count, name, force = (_as_text(values.get(role)) for role in _PLACEMENT_KEYS)
    unit = with_ship_name(kind, values["name"] if isinstance(values.get("name"), str) else name)
    if not unit:
        draft.fault('This placement has no "unit".', placement.line)
        return
    if "count" in values and not count:
        draft.fault('The "count" is empty. Give a number, or leave the key out for one.', placement.line)
        return
    used = {keys[role] for role in values if role != "name" or unit != kind}
    for key, value in placement.items():
        text = key if value is True else _as_text(value)
        if key in used or not value:
            continue
        if says_state(text):
            unit = f"{unit} ({text})"
        elif not count and _NUMBER.fullmatch(text):
            _unknown_key(key, "count", placement, draft)
        elif key.strip().lower() in ("hex", "city"):
            place = f"{place}, {text}"
        else:
            _skip(key, value, placement.line, draft)
    draft.rows.append(Row(draft.source, placement.line, nation, destination or place, unit, count, force))
