"""The shapes that TOML tables may have: one description gives both the checks and the JSON Schema.

Hand-made because the validation libraries take longer to import than a whole `check` may.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from setup_solver.game.errors import nearest

KeyPath = tuple[str | int, ...]
# The `$defs` of a JSON Schema, filled in as its named shapes are met.
Definitions = dict[str, Any]
UNKNOWN_KEY = "is not a known key."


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
    # A form's label, where the key itself would make a poor one.
    title: str = ""
    # Values that a form offers, though others may be valid too. Looked up only when a schema is written.
    examples: Callable[[], Sequence[Any]] | None = None
    python_type: ClassVar[type] = object
    json_type: ClassVar[str] = ""
    wanted: ClassVar[str] = "a value"

    @property
    def alternatives(self) -> Sequence[Shape]:
        """The plain shapes behind this one, with no `Either` or `Named` among them."""
        return (self,)

    def fitting(self, value: Any) -> Shape | None:
        """The first alternative that is of the value's type."""
        return next((each for each in self.alternatives if each.python_type in (object, type(value))), None)

    def accepts_type(self, value: Any) -> bool:
        return self.fitting(value) is not None

    def flaws(self, value: Any, path: KeyPath = ()) -> Iterator[Flaw]:
        if shape := self.fitting(value):
            yield from shape._content_flaws(value, path)
        else:
            wanted = " or ".join(dict.fromkeys(each.wanted for each in self.alternatives))
            mended = next(filter(None, (each._mended(value) for each in self.alternatives)), "")
            yield Flaw(path, f"must be {wanted}, not {shown(value)}.{mended and f' Write {mended}.'}")

    def _mended(self, value: Any) -> str:
        """How to write what a value of the wrong type probably means."""
        return ""

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        return iter(())

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        return {}

    def _schema(self, definitions: Definitions) -> dict[str, Any]:
        basics = {
            "title": self.title,
            "description": self.about,
            "type": self.json_type,
            "examples": list(self.examples()) if self.examples else [],
        }
        return {key: value for key, value in basics.items() if value} | self._keywords(definitions)

    def json_schema(self) -> dict[str, Any]:
        definitions: Definitions = {}
        schema = self._schema(definitions)
        return schema | ({"$defs": definitions} if definitions else {})


@dataclass(frozen=True)
class Flag(Shape):
    python_type, json_type, wanted = bool, "boolean", "true or false"

    def _mended(self, value: Any) -> str:
        meanings = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
        return meanings.get(str(value).lower(), "")


@dataclass(frozen=True)
class Whole(Shape):
    least: int = 0
    most: int = 9999
    python_type, json_type, wanted = int, "integer", "a whole number"

    def _mended(self, value: Any) -> str:
        return "it in digits, without quotes" if isinstance(value, str) else ""

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if not self.least <= value <= self.most:
            yield Flaw(path, f"must be from {self.least} to {self.most}, not {shown(value)}.")

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        return {"minimum": self.least, "maximum": self.most}


@dataclass(frozen=True)
class Text(Shape):
    choices: Sequence[str] = ()
    python_type, json_type, wanted = str, "string", "text in quotes"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if self.choices and value not in self.choices:
            message = f"must be one of {', '.join(self.choices)}; not {shown(value)}."
            yield Flaw(path, message, nearest(value, self.choices))

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        return {"enum": list(self.choices)} if self.choices else {}


@dataclass(frozen=True)
class ListOf(Shape):
    item: Shape
    most: int = 2000
    python_type, json_type, wanted = list, "array", "a list in square brackets"

    def _mended(self, value: Any) -> str:
        if isinstance(value, dict):
            return "[[double brackets]] round a heading" if self.item.accepts_type(value) else ""
        entries = [each.strip() for each in value[:200].split(",")] if isinstance(value, str) else [value]
        return f"[{', '.join(map(shown, entries))}]" if self.item.accepts_type(value) else ""

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        if len(value) > self.most:
            yield Flaw(path, f"has {len(value):,} entries, and the limit is {self.most:,}.")
            return
        for index, each in enumerate(value):
            yield from self.item.flaws(each, (*path, index))

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        return {"items": self.item._schema(definitions), "maxItems": self.most}


@dataclass(frozen=True)
class Table(Shape):
    """Known keys, and any others only if `others` gives their shape."""

    keys: Mapping[str, Shape]
    required: Sequence[str] = ()
    others: Shape | None = None
    # What those other keys are, for a form to ask for. Whoever reads the table checks them.
    other_keys: Text | None = None
    python_type, json_type, wanted = dict, "object", "a table of keys"

    def _mended(self, value: Any) -> str:
        if not self.keys or isinstance(value, list):
            return ""
        first = next((key for key, shape in self.keys.items() if shape.accepts_type(value)), None)
        example = f"{{ {first} = {shown(value)} }}" if first else "{ key = value }"
        names = list(self.keys)
        return f"it as in {example}; the keys are {', '.join(names[:8])}{' and more' * (len(names) > 8)}"

    def _content_flaws(self, value: Any, path: KeyPath) -> Iterator[Flaw]:
        for key in self.required:
            if key not in value:
                yield Flaw(path, f'needs the key "{key}".')
        for key, each in value.items():
            if shape := self.keys.get(key, self.others):
                yield from shape.flaws(each, (*path, key))
            else:
                yield Flaw((*path, key), UNKNOWN_KEY, nearest(key, self.keys))

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        properties = {
            key: {"title": _title(key)} | shape._schema(definitions) for key, shape in self.keys.items()
        }
        return {
            "properties": properties,
            "additionalProperties": self.others._schema(definitions) if self.others else False,
            **({"propertyNames": self.other_keys._schema(definitions)} if self.other_keys else {}),
            **({"required": list(self.required)} if self.required else {}),
        }


def _title(key: str) -> str:
    words = ("BRPs" if word == "brps" else word for word in key.split("_"))
    text = " ".join(words)
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Either(Shape):
    """Alternatives of different types."""

    options: Sequence[Shape]

    @property
    def alternatives(self) -> Sequence[Shape]:
        return [each for option in self.options for each in option.alternatives]

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        return {"anyOf": [each._schema(definitions) for each in self.options]}


@dataclass(frozen=True)
class Named(Shape):
    """A shape that is built when first needed, so it may hold itself. A schema spells it out only once."""

    name: str
    build: Callable[[], Shape]

    @cached_property
    def alternatives(self) -> Sequence[Shape]:
        return self.build().alternatives

    def _keywords(self, definitions: Definitions) -> dict[str, Any]:
        if self.name not in definitions:
            # The name is taken first, since the shape may lead back to it.
            definitions[self.name] = {}
            definitions[self.name] = self.build()._schema(definitions)
        return {"$ref": f"#/$defs/{self.name}"}
