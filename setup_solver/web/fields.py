"""The fields of a request, each checked for its type as it is read."""

from __future__ import annotations

import base64
import re
from typing import NamedTuple, TypeVar

from setup_solver.game.errors import InputError
from setup_solver.game.units import Unit, unit_types

T = TypeVar("T")
_LONGEST_NAME = 120
_UNIT_KEY = re.compile(r"([^/]+)/([1-9])/(.*)")


class File(NamedTuple):
    """A file that the page sent. Its name is only a label: no path is ever made of it."""

    name: str
    data: bytes

    def to_json(self) -> dict[str, str]:
        return {"name": self.name, "data": base64.b64encode(self.data).decode()}


def malformed(what: str) -> InputError:
    return InputError(f"The request has no usable {what}. Reload the page.")


def last_part(path: str) -> str:
    return re.split(r"[/\\]", path)[-1].strip()[-_LONGEST_NAME:]


def unit_from_key(key: object) -> Unit:
    """Read the name that the map gives a unit in `data-units`."""
    found = _UNIT_KEY.fullmatch(key) if isinstance(key, str) else None
    info = unit_types().get(found[1]) if found else None
    if not found or not info or info.factor not in (None, int(found[2])) or (found[3] and not info.named):
        raise malformed("unit")
    return Unit(found[1], int(found[2]), found[3])


class Fields:
    def __init__(self, content: object) -> None:
        if not isinstance(content, dict):
            raise malformed("content")
        self._content = content

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._content.get(name)
        if value is None or isinstance(value, kind):
            return value
        raise malformed(name)

    def required(self, name: str, kind: type[T]) -> T:
        value = self.optional(name, kind)
        if value is None:
            raise malformed(name)
        return value

    def file(self, name: str) -> File | None:
        if (content := self.optional(name, dict)) is None:
            return None
        label, encoded = (Fields(content).required(key, str) for key in ("name", "data"))
        try:
            return File(last_part(label), base64.b64decode(encoded, validate=True))
        except ValueError:
            raise malformed(name) from None
