"""A figure of the opening position, with its working, and the whole set of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from setup_solver.game.end_state import EndState
from setup_solver.rules.findings import Finding, Report


class Figure(NamedTuple):
    """Made as a heading, and then either `worked` or `lacking`."""

    # Its dotted path in the JSON result, such as `powers.Germany.brp_base`.
    key: str
    label: str
    cites: tuple[str, ...]
    # Plain JSON data; None when not checked.
    value: Any = None
    working: str = ""
    # The value as a player reads it.
    text: str = "not checked"
    # The end-state keys that it waits for.
    needs: tuple[str, ...] = ()
    # What the rule texts leave out, so that no key can settle it.
    unstated: str = ""
    topic: str = ""

    def worked(self, value: Any, working: str = "", text: str | None = None) -> Figure:
        return self._replace(value=value, working=working, text=_plain(value) if text is None else text)

    def lacking(self, needs: Iterable[str]) -> Figure:
        keys = tuple(dict.fromkeys(needs))
        return self._replace(
            needs=keys, working=f"needs {listed([f'gathering_storm.{key}' for key in keys])}"
        )

    @property
    def subject(self) -> str | None:
        """The power, alliance or minor country that it is about."""
        parts = self.key.split(".")
        return parts[1] if parts[0] in ("powers", "minors", "research") else None

    def is_under(self, key: str) -> bool:
        """Whether the JSON result holds it at that key, or anywhere inside."""
        return f"{self.key}.".startswith(f"{key}.")

    def gap(self) -> Finding | None:
        """The finding that says what was not checked, if anything."""
        if not (self.needs or self.unstated):
            return None
        name = f"{self.subject}: {self.label}" if self.subject else self.label
        message = f"{name} {self.working}." if self.needs else f"{name}: {self.unstated}."
        nation = None if self.is_under("research") else self.subject
        return Finding(self.key, "forces", self.cites, message, nation)


@dataclass(frozen=True, slots=True)
class Opening:
    """The opening position of a scenario."""

    scenario: str
    figures: tuple[Figure, ...]
    report: Report

    def __getitem__(self, key: str) -> Figure:
        """The figure with a dotted key, such as `powers.Germany.brp_level`."""
        return {each.key: each for each in self.figures}[key]

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = self.report.to_json() | {"scenario": self.scenario}
        for each in self.figures:
            *parents, last = each.key.split(".")
            table = result
            for name in parents:
                table = table.setdefault(name, {})
            table[last] = each.value
        result["working"] = {
            each.key: {
                "label": each.label,
                "working": each.working,
                "cites": list(each.cites),
                "needs": list(each.needs),
            }
            for each in self.figures
        }
        return result

    def rows(self) -> list[dict[str, Any]]:
        """One row a figure. `number` holds those that are numbers; `value` holds all of them as text."""
        return [
            {
                "topic": each.topic,
                "subject": each.subject,
                "key": each.key,
                "figure": each.label,
                "number": each.value if type(each.value) is int else None,
                "value": each.text,
                "checked": not each.needs and each.value is not None,
                "working": each.working,
                "cites": ", ".join(each.cites),
            }
            for each in self.figures
        ]


def heading(key: str, label: str, *rules: str) -> Figure:
    """A figure yet to be worked out, citing transition rules by number."""
    return Figure(key, label, tuple(f"GS {rule}" for rule in rules))


def absent(state: EndState, *keys: str) -> list[str]:
    """Those of the keys, such as `purges` or `germany.support`, that the end state does not give."""
    return list(state.lacks(*keys))


def power_number(state: EndState, power: str, key: str) -> int | None:
    """A number from a power's table, or None if either is not given."""
    number: int | None = getattr(state.powers.get(power), key, None)
    return number


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def summed(terms: Iterable[tuple[int, str]]) -> str:
    """`150 (base) + 10 (Russia) - 3 (support)`."""
    text = " ".join(f"{'-' if amount < 0 else '+'} {abs(amount)} ({what})" for amount, what in terms)
    return "-" + text[2:] if text.startswith("-") else text[2:]


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ("; " if any("," in each or len(each) > 30 for each in value) else ", ").join(value) or "none"
    return str(value)
