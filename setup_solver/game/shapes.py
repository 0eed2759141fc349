"""The shapes that TOML tables may have: one description gives both the checks and the JSON Schema.

Hand-made because the validation libraries take longer to import than a whole `check` may.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from setup_solver.game.errors import nearest

KeyPath = tuple[str | int, ...]


class Flaw(NamedTuple):
    """A fault at a key; whoever read the file adds its name and the line."""

    path: KeyPath
    message: str
    suggestion: str | None = None


def shown(value: Any) -> str:
    """A user's value, cut short, as TOML spells it."""
    text = (
        str(value).lower()
        if isinstance(value, bool)
        else f'"{value}"'
        if isinstance(value, str)
        else str(value)
    )
    return text if len(text) <= 60 else text[:57] + "..."


@dataclass(frozen=True, kw_only=True)
class Shape:
    """Any value."""

    about: str = ""
    python_type: ClassVar[type] = object
    json_type: ClassVar[str] = ""
    wanted: ClassVar[str] = "a value"

    def accepts_type(self, value: Any) -> bool:
        return self.python_type in (object, type(value))

    def flaws(self, value: Any, path: KeyPath = ()) -> Iterator[Flaw]:
        if self.accepts_type(value):
            yield from self._content_flaws(value, path)
        else:
            yield Flaw(path, f"must be {self.wanted}, not {shown(value)}.")

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        return iter(())

    def _keywords(self) -> dict[str, Any]:
        return {}

    def json_schema(self) -> dict[str, Any]:
        basics = {"description": self.about, "type": self.json_type}
        return {key: value for key, value in basics.items() if value} | self._keywords()


@dataclass(frozen=True)
class Flag(Shape):
    python_type, json_type, wanted = bool, "boolean", "true or false"


@dataclass(frozen=True)
class Whole(Shape):
    least: int = 0
    most: int = 9999
    python_type, json_type, wanted = int, "integer", "a whole number"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if not self.least <= value <= self.most:
            yield Flaw(path, f"must be from {self.least} to {self.most}, not {shown(value)}.")

    def _keywords(self) -> dict[str, Any]:
        return {"minimum": self.least, "maximum": self.most}


@dataclass(frozen=True)
class Text(Shape):
    choices: Sequence[str] = ()
    python_type, json_type, wanted = str, "string", "text in quotes"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if self.choices and value not in self.choices:
            message = f"must be one of {', '.join(self.choices)}; not {shown(value)}."
            yield Flaw(path, message, nearest(value, self.choices))

    def _keywords(self) -> dict[str, Any]:
        return {"enum": list(self.choices)} if self.choices else {}


@dataclass(frozen=True)
class ListOf(Shape):
    item: Shape
    most: int = 2000
    python_type, json_type, wanted = list, "array", "a list in square brackets"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if len(value) > self.most:
            yield Flaw(path, f"has {len(value):,} entries, and the limit is {self.most:,}.")
            return
        for index, each in enumerate(value):
            yield from self.item.flaws(each, (*path, index))

    def _keywords(self) -> dict[str, Any]:
        return {"items": self.item.json_schema(), "maxItems": self.most}


@dataclass(frozen=True)
class Table(Shape):
    """Known keys, and any others only if `others` gives their shape."""

    keys: Mapping[str, Shape]
    required: Sequence[str] = ()
    others: Shape | None = None
    python_type, json_type, wanted = dict, "object", "a table of keys"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        for key in self.required:
            if key not in value:
                yield Flaw(path, f'needs the key "{key}".')
        for key, each in value.items():
            if shape := self.keys.get(key, self.others):
                yield from shape.flaws(each, (*path, key))
            else:
                yield Flaw((*path, key), "is not a known key.", nearest(key, self.keys))

    def _keywords(self) -> dict[str, Any]:
        return {
            "properties": {key: shape.json_schema() for key, shape in self.keys.items()},
            "additionalProperties": self.others.json_schema() if self.others else False,
            **({"required": list(self.required)} if self.required else {}),
        }


@dataclass(frozen=True)
class Either(Shape):
    """Alternatives of different types."""

    options: Sequence[Shape]

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if option := next((each for each in self.options if each.accepts_type(value)), None):
            yield from option.flaws(value, path)
        else:
            yield Flaw(
                path, f"must be {' or '.join(each.wanted for each in self.options)}, not {shown(value)}."
            )

    def _keywords(self) -> dict[str, Any]:
        return {"anyOf": [each.json_schema() for each in self.options]}
