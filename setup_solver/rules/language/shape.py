"""The keys of the rule language. `docs/rule-language.md` explains them with examples."""

from __future__ import annotations

from setup_solver.game.facts import known_facts
from setup_solver.game.maps import EUROPEAN_FRONTS, PACIFIC_FRONTS
from setup_solver.game.rule import KINDS
from setup_solver.game.shapes import Either, Flag, ListOf, Shape, Table, Text, Whole
from setup_solver.game.units import EUROPE, MEASURES, PACIFIC

BREACHES = ("violation", "due", "undecided", "not_checked", "note")
LONGEST_REACH = 100

_NUMBER_FACTS = tuple(name for name, fact in known_facts().items() if isinstance(fact.shape, Whole))
_ALWAYS_KNOWN = tuple(name for name in _NUMBER_FACTS if known_facts()[name].default is not None)


def _names(about: str = "", choices: tuple[str, ...] = ()) -> Shape:
    return Either((ListOf(Text(choices)), Text(choices)), about=about)


def _wanted(fact: Shape) -> Shape:
    if isinstance(fact, Whole):
        shifted = Table({"fact": Text(_ALWAYS_KNOWN), "plus": Whole(-9999)}, required=("fact", "plus"))
        edge = Either((Whole(-9999), Text(_ALWAYS_KNOWN), shifted))
        return Either(
            (fact, ListOf(fact), Table(dict.fromkeys(("min", "max", "below"), edge)), Text(("unknown",)))
        )
    return Either((fact, ListOf(fact)))


_FACTS = Table({name: _wanted(fact.shape) for name, fact in known_facts().items()})
_CONDITION = Either(
    (_FACTS, ListOf(_FACTS)), about="Facts that must all match, or a list of such alternatives"
)
_NEAR = Table(
    {"places": _names(), "within": Whole(0, LONGEST_REACH), "controlled_by": _names()},
    required=("places", "within"),
)

SELECTION_KEYS: dict[str, Shape] = {
    "nations": _names("Whose units count; everyone's if left out"),
    "except_nations": _names(),
    "units": _names("A class (ground, air, naval), a type (armor) or a counter (2-2 infantry)"),
    "except_units": _names(),
    "measure": Text(MEASURES, about="What is added up; units if left out"),
    "places": _names("Countries, areas, boxes, cities or hexes; anywhere if no place is given"),
    "areas": _names("Areas alone, such as Britain without Malta"),
    "fronts": _names(choices=EUROPEAN_FRONTS + PACIFIC_FRONTS),
    "near": Either((_NEAR, ListOf(_NEAR)), about="European hexes within a distance of some places"),
    "own_territory": Flag(about="Where the nations may set up"),
    "controlled_by": _names("Only those of the places that one of these controls"),
    "except_places": _names(),
    "outside": Flag(about="Everywhere but the places"),
    "theater": Text((EUROPE, PACIFIC), about="Only on this board, with its boxes"),
}

_COUNT = Table(
    {
        **SELECTION_KEYS,
        "up_to": Whole(),
        "times": Whole(1, 99),
        "or_fact": Text(_NUMBER_FACTS),
        "when": _CONDITION,
    }
)
_LIMIT = Table(
    {
        "base": Whole(-9999),
        "fact": Text(_NUMBER_FACTS),
        "times": Whole(-99, 99),
        "table": ListOf(Whole()),
        "counts": ListOf(_COUNT, most=20),
        "pool": Flag(),
        "shortfall_of": Text(),
        "at_least": Whole(),
    }
)
_ROOM = Table(
    {
        "per": Text(("hex", "base", "port")),
        "extra": Table({}, others=Whole()),
        "counter": Text(("airbase",)),
        "squadrons_per_factor": Whole(1, 3),
    },
    required=("per",),
)

RULE_SHAPE = Table(
    {
        "id": Text(about="A short name, unique in the scenario"),
        "text": Text(about="The rule in a sentence"),
        "cites": _names("Rule numbers, such as AWAW 71.13"),
        "kind": Text(KINDS),
        **SELECTION_KEYS,
        "min": Either((Whole(), _LIMIT), about="The least allowed"),
        "max": Either((Whole(), _LIMIT), about="The most allowed"),
        "when": _CONDITION,
        "only_if_any": ListOf(Table({**SELECTION_KEYS, "min": Whole(1)}, required=("min",)), most=20),
        "breach": Text(BREACHES),
        "binds_when": _CONDITION,
        "each": Text(("nation", "place", "hex", "counter", "ship")),
        "room": _ROOM,
        "lacking": Text(("binds", "due", "waived")),
        "has_fact": Text(_NUMBER_FACTS),
        "after": Text(),
        "waits_for": _names(),
        "none_if_absent": _names(),
        "where": Text(),
        "assumption": Flag(),
    },
    required=("id",),
)
