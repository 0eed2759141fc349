"""A rule as it is written, before a scenario gives it numbers. `docs/rule-language.md` explains the keys."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

FactValue = bool | int | str | None
Facts = Mapping[str, FactValue]
# Alternatives, each a table of facts that must all match. No alternative at all always holds.
Condition = tuple[Mapping[str, Any], ...]

KINDS = ("forces", "territory", "stacking", "basing", "deployment", "garrison", "pool", "house")
TERRAINS = ("island", "landlocked", "mountain", "swamp", "forest", "qattara")
_ENDS = {"min": operator.ge, "max": operator.le, "below": operator.lt}


def holds(condition: Condition, facts: Facts) -> bool:
    return not condition or any(
        all(_fits(facts[name], wanted, facts) for name, wanted in option.items()) for option in condition
    )


def _end(end: Any, facts: Facts) -> Any:
    """The end of a range: a number, another fact, or another fact plus a number."""
    return facts[end["fact"]] + end["plus"] if isinstance(end, dict) else facts.get(end, end)


def _fits(value: FactValue, wanted: Any, facts: Facts) -> bool:
    if isinstance(wanted, list):
        return any(_fits(value, each, facts) for each in wanted)
    if isinstance(wanted, dict):
        return isinstance(value, int) and all(
            _ENDS[key](value, _end(end, facts)) for key, end in wanted.items()
        )
    return bool(wanted == ("unknown" if value is None else value))


@dataclass(frozen=True, slots=True)
class Near:
    """The hexes within a distance of some places, optionally only of those under given control."""

    places: tuple[str, ...]
    within: int
    controlled_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Border:
    """The hexes of some places that touch others over land."""

    of: tuple[str, ...]
    facing: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Selection:
    """Some nations' units of some kinds in some places. An empty field selects everything."""

    nations: tuple[str, ...] = ()
    except_nations: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    except_units: tuple[str, ...] = ()
    measure: str = "units"
    # These five, and `border`, add up.
    places: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    fronts: tuple[str, ...] = ()
    near: tuple[Near, ...] = ()
    own_territory: bool = False
    # These then narrow the sum, or turn it inside out.
    controlled_by: tuple[str, ...] = ()
    except_places: tuple[str, ...] = ()
    outside: bool = False
    theater: str = ""
    border: tuple[Border, ...] = ()
    # Only the hexes of such terrain, and not those of such.
    terrain: tuple[str, ...] = ()
    except_terrain: tuple[str, ...] = ()
    # Only the nations on these sides.
    sides: tuple[str, ...] = ()
    # A unit with a zone of control also counts from the hexes next to the places.
    zoc: bool = False
    # Units that their nation's carriers there can hold are left out.
    ashore: bool = False

    @property
    def names_places(self) -> bool:
        return bool(
            self.places or self.areas or self.fronts or self.near or self.border or self.own_territory
        )


@dataclass(frozen=True, slots=True)
class Count:
    """A count of other units that is part of a bound."""

    selection: Selection
    up_to: int | None = None
    times: int = 1
    # Stands in for the count when one of its nations is not on the sheet.
    or_fact: str = ""
    when: Condition = ()
    # It is certain only as far as the sheet shows more such units than the force pool has.
    produced: bool = False


@dataclass(frozen=True, slots=True)
class Limit:
    """A bound: the sum of whichever of these parts are given."""

    base: int = 0
    fact: str = ""
    times: int = 1
    table: tuple[int, ...] = ()
    counts: tuple[Count, ...] = ()
    pool: bool = False
    shortfall_of: str = ""
    at_least: int | None = None
    # This share, rounded up, of all such units that the nations have.
    percent: int | None = None
    # With `pool`: units that are not At Start are built at no more than this much a turn.
    per_turn: int | None = None


@dataclass(frozen=True, slots=True)
class Guard:
    """A count that must reach `min` for a rule to apply."""

    selection: Selection
    min: int


@dataclass(frozen=True, slots=True)
class Clause:
    """What a rule, or a branch of one, demands: bounds on a count, and further clauses. All must hold."""

    selection: Selection = Selection()
    min: Limit | None = None
    max: Limit | None = None
    any_of: tuple[Clause, ...] = ()
    all_of: tuple[Clause, ...] = ()

    def counts(self) -> Iterator[Clause]:
        """This clause and those within it, as far as they have bounds of their own."""
        if self.min or self.max:
            yield self
        for branch in (*self.any_of, *self.all_of):
            yield from branch.counts()


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    text: str
    kind: str = "house"
    cites: tuple[str, ...] = ()
    selection: Selection = Selection()
    min: Limit | None = None
    max: Limit | None = None
    when: Condition = ()
    only_if_any: tuple[Guard, ...] = ()
    # What breaking it is: violation, due, undecided, not_checked or note.
    breach: str = "violation"
    # Where given, a breach is a violation under this condition, and `breach` otherwise.
    binds_when: Condition = ()
    # One limit for each "nation", each listed "place", each "hex", or each "counter" or "ship".
    each: str = ""
    room: Mapping[str, Any] = field(default_factory=dict)
    # What becomes of the part of a minimum that the nation has no units for: "due", "waived" or "binds".
    lacking: str = "binds"
    has_fact: str = ""
    after: str = ""
    waits_for: tuple[str, ...] = ()
    # Nations that have no units when the sheet does not mention them.
    none_if_absent: tuple[str, ...] = ()
    # How a report names the places, such as "outside Australia".
    where: str = ""
    assumption: bool = False
    # The file in `constraints/` that holds it; empty for a scenario's own rule.
    origin: str = ""
    any_of: tuple[Clause, ...] = ()
    all_of: tuple[Clause, ...] = ()
    # It stands in for unknown forces: its maximum allows what a scenario lists, and at setup it is off
    # where those lists are whole.
    yields_to_forces: bool = False
    # Where given, `waits_for` counts only under this condition.
    waits_when: Condition = ()

    @property
    def clause(self) -> Clause:
        return Clause(self.selection, self.min, self.max, self.any_of, self.all_of)

    def answers_to(self, name: str) -> bool:
        """Whether the name is this rule's id, one of its citations, or the paragraph of a lettered one."""
        wanted = " ".join(name.upper().split())
        return wanted == self.id.upper() or any(
            wanted in (cite, cite.rstrip("ABCDEFG")) for cite in self.cites
        )
