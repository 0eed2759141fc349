"""A sheet as its file holds it, before a scenario gives the names a meaning."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from setup_solver.files.typography import quote, shown, split_outside_quotes, take_quoted
from setup_solver.game.errors import InputError, Problem

FORMAT = 1
# Mail programs wrap at 60 to 80 columns, and quoting takes a few of those.
_NARROWEST_MAIL = 56
_DIRECTIVE = re.compile(r"(scenario|set|format|seal|salt)\s*[:=：](.*)", re.IGNORECASE | re.DOTALL)


class Line(NamedTuple):
    """A line of a text sheet, without its comment, quoting and bullet."""

    number: int
    text: str
    indent: int = 0
    bulleted: bool = False
    # The line begins with #, so it is a comment unless the sheet's headings are in Markdown.
    hashed: bool = False
    # It is struck out, and so counts as a comment.
    struck: bool = False
    comment: str | None = None
    # The line above is so long that this one may be its tail.
    wrapped: bool = False


class Row(NamedTuple):
    """A row of a table, or a JSON placement. With a nation alone it is a heading."""

    source: str
    line: int | None
    nation: str
    place: str = ""
    unit: str = ""
    amount: str = ""
    task_force: str = ""


class Skipped(NamedTuple):
    """Text outside the sheet proper. Unless it was left out `on_purpose`, it must hold no units."""

    source: str
    line: int | None
    text: str
    on_purpose: bool
    # Why units there would not be read, and what to do.
    advice: str = ""
    # It answers the sheet, which it quotes.
    is_reply: bool = False


@dataclass(frozen=True, slots=True)
class RawSheet:
    source: str
    # A shipped name, or a path relative to `folder`.
    scenario: str | None = None
    settings: tuple[str, ...] = ()
    folder: Path | None = None
    lines: tuple[Line, ...] = ()
    rows: tuple[Row, ...] = ()
    # Faults in the syntax, which `resolve` reports together with those in the names.
    problems: tuple[Problem, ...] = ()
    # The line of each setting, and of the scenario's name.
    directive_lines: Mapping[str, int | None] = field(default_factory=dict)
    skipped: tuple[Skipped, ...] = ()
    # The digest on a sealed sheet, and the salt on its private twin.
    seal: str = ""
    salt: str = ""
    # The file is a text sheet as it stands, whose lines can be edited.
    is_plain_text: bool = True
    # That text, with its own line ends.
    text: str | None = None
    # The lines that hold `scenario:`, `set:`, `seal:` and `salt:`, by that word.
    head_lines: Mapping[str, list[int]] = field(default_factory=dict)


@dataclass(slots=True)
class Draft:
    """A raw sheet while its file is being read."""

    source: str
    scenario: str | None = None
    settings: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    directive_lines: dict[str, int | None] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    sealing: dict[str, str] = field(default_factory=dict)
    head_lines: dict[str, list[int]] = field(default_factory=dict)
    is_plain_text: bool = True

    def skip(
        self, text: str, line: int | None, source: str = "", *, on_purpose: bool = False, advice: str = ""
    ) -> None:
        if any(map(str.isalnum, text)):
            self.skipped.append(Skipped(source or self.source, line, text.strip(), on_purpose, advice))

    def skip_reply(self, text: str, line: int) -> None:
        if any(map(str.isalnum, text)):
            self.skipped.append(Skipped(self.source, line, text.strip(), on_purpose=False, is_reply=True))

    def fault(self, message: str, line: int | None, source: str = "") -> None:
        self.problems.append(Problem(message, source or self.source, line))

    @staticmethod
    def is_directive(text: str) -> bool:
        return _DIRECTIVE.match(text) is not None

    def take_directive(self, text: str, line: int | None, last_line: int = 0) -> bool:
        """Record a `scenario:`, `set:`, `seal:`, `salt:` or `format:` line; False if it is none of them."""
        found = _DIRECTIVE.fullmatch(text)
        if found is None:
            return False
        key, value = found[1].lower(), _directive_value(found[2])
        if key == "scenario":
            self.name_scenario(value, line)
        elif key == "set":
            self.add_setting(value, line)
        elif key in ("seal", "salt"):
            self.add_sealing(key, value, line)
        elif value.isdecimal():
            self.check_format(value, line)
        else:
            return False
        if line:
            self.head_lines.setdefault(key, []).extend(range(line, max(line, last_line) + 1))
        return True

    def name_scenario(self, name: str, line: int | None) -> None:
        if self.scenario and name not in ("", self.scenario):
            self.fault(f"The sheet names two scenarios, {shown(self.scenario)} and {shown(name)}.", line)
        else:
            self.scenario = self.scenario or name or None
            self.directive_lines[name] = line

    def add_setting(self, setting: str, line: int | None) -> None:
        key, equals, value = setting.partition("=")
        if equals and key.strip():
            self.settings.append(f"{key.strip()}={value.strip()}")
            self.directive_lines[self.settings[-1]] = line
        else:
            self.fault(f"The setting {shown(setting)} is not written KEY=VALUE, as in moment=turn-end.", line)

    def add_sealing(self, key: str, value: str, line: int | None) -> None:
        digits = "".join(value.lower().split())
        if not re.fullmatch(r"[0-9a-f]{64}" if key == "seal" else r"[0-9a-f]{32}", digits):
            self.fault(f"The {key} is damaged: copy it whole from the sheet that `seal` wrote.", line)
        elif self.sealing.setdefault(key, digits) != digits:
            self.fault(f"The sheet has two different {key}s.", line)

    def check_format(self, version: str, line: int | None) -> None:
        """Nothing else in a newer format can be trusted to mean what it does now."""
        if version not in (str(FORMAT), f"{FORMAT}.0"):
            message = (
                f"The sheet's format is {shown(version)}, and this release reads format {FORMAT}. "
                "A newer format needs a newer setup-solver."
            )
            raise InputError(Problem(message, self.source, line))

    def finish(self, folder: Path | None, text: str | None = None) -> RawSheet:
        scenario = _with_own_slashes(self.scenario, folder) if self.scenario and folder else self.scenario
        if self.scenario and scenario:
            self.directive_lines[scenario] = self.directive_lines[self.scenario]
        return RawSheet(
            *(self.source, scenario, tuple(self.settings), folder),
            *(tuple(self.lines), tuple(self.rows), tuple(self.problems), self.directive_lines),
            skipped=tuple(self.skipped),
            seal=self.sealing.get("seal", ""),
            salt=self.sealing.get("salt", ""),
            is_plain_text=self.is_plain_text,
            text=text,
            head_lines=self.head_lines,
        )


def _with_own_slashes(path: str, folder: Path) -> str:
    """A path that was typed on Windows finds its file elsewhere too."""
    slashed = path.replace("\\", "/")
    with suppress(OSError, ValueError):
        if slashed != path and not (folder / path).is_file() and (folder / slashed).is_file():
            return slashed
    return path


def was_wrapped(above: str, line: str) -> bool:
    """Whether a mail program may have broken one line into these two."""
    first_word = line.split(maxsplit=1)[:1]
    return bool(first_word and above.strip()) and len(above.rstrip()) + len(first_word[0]) >= _NARROWEST_MAIL


def _directive_value(text: str) -> str:
    value = next(split_outside_quotes(text, r"\s#")).strip()
    if len(value) > 2 and value[0] == value[-1] == "'" and "=" not in value:
        return value[1:-1]
    rest, quoted = take_quoted(value)
    return value if quoted is None or rest.strip() else quoted


def directive(key: str, value: str) -> str:
    """A `scenario:` or `set:` line that reads back as the same value."""
    is_plain = value.isprintable() and _directive_value(f" {value}") == value
    return f"{key}: {value if is_plain else quote(value)}"
