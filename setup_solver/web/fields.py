"""The fields of a request, each checked for its type as it is read."""

from __future__ import annotations

import base64
from typing import NamedTuple, TypeVar

from setup_solver.api import InputError, Scenario, Unit
from setup_solver.api.workbench.names import nation_named, unit_from_key
from setup_solver.api.workbench.scenarios import file_name

T = TypeVar("T")


class File(NamedTuple):
    """A file that the page sent. Its name is only a label: no path is ever made of it."""

    name: str
    data: bytes

    def to_json(self) -> dict[str, str]:
        return {"name": self.name, "data": base64.b64encode(self.data).decode()}


def malformed(what: str) -> InputError:
    return InputError(f"The request has no usable {what}. Reload the page.")


def decoded(encoded: str, what: str) -> bytes:
    try:
        return base64.b64decode(encoded, validate=True)
    except (ValueError, TypeError):
        raise malformed(what) from None


def unit_named(key: object, scenario: Scenario, nation: str) -> Unit:
    if unit := unit_from_key(key, scenario.nations[nation]):
        return unit
    raise malformed("unit")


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

    def text(self, name: str) -> str:
        """JSON can carry half a character, which no file can hold."""
        return self.required(name, str).encode(errors="replace").decode()

    def words(self, name: str) -> str:
        """Text for one line."""
        return " ".join(self.text(name).split())

    def texts(self, name: str) -> list[str]:
        values = self.required(name, list)
        if not all(isinstance(each, str) for each in values):
            raise malformed(name)
        return values

    def file(self, name: str) -> File | None:
        if (content := self.optional(name, dict)) is None:
            return None
        label, encoded = (Fields(content).required(key, str) for key in ("name", "data"))
        return File(file_name(label), decoded(encoded, name))

    def nation(self, scenario: Scenario) -> str:
        return nation_named(self.required("nation", str), scenario)
