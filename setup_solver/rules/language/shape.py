"""The keys of the rule language. `docs/rule-language.md` explains them with examples."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from setup_solver.game.board import shipped_board
from setup_solver.game.facts import Fact, known_facts
from setup_solver.game.maps import EUROPEAN_FRONTS, PACIFIC_FRONTS
from setup_solver.game.nations import controllers, shipped_nations, sides
from setup_solver.game.rule import KINDS, TERRAINS
from setup_solver.game.shapes import Either, Flag, ListOf, Named, Shape, Table, Text, Whole
from setup_solver.game.units import MEASURES, THEATERS, selector_words, unit_types

BREACHES = ("violation", "due", "undecided", "not_checked", "note")
LONGEST_REACH = 100
MOST_BRANCHES = 50
BRANCH_KEYS = ("any_of", "all_of")


def _one_or_more(item: Shape, about: str = "") -> Shape:
    return Either((ListOf(item), item), about=about)


def _plural(kind: str, item: Shape) -> Callable[[str], Shape]:
    """Makes the keys that take one such item or a list, with the item spelt out once in a schema."""
    single = Named(kind, lambda: item)
    return lambda about: Named(f"{kind}_or_list", lambda: _one_or_more(single), about=about)


def _names(kind: str, examples: Callable[[], Sequence[str]]) -> Callable[[str], Shape]:
    return _plural(kind, Text(examples=examples))


_nations = _names("nation", lambda: list(shipped_nations()))
_units = _names("unit", selector_words)
_places = _names("place", lambda: sorted({*shipped_board().area_masks, *shipped_board().countries}))
_controllers = _names("controller", controllers)
_sides = _names("side", sides)
_fronts = _plural("board_front", Text(EUROPEAN_FRONTS + PACIFIC_FRONTS))
_terrains = _plural("terrain", Text(TERRAINS))
_zones = _plural(
    "near",
    Table(
        {
            "places": _places("The places to measure from"),
            "within": Whole(0, LONGEST_REACH, about="The distance in hexes"),
            "controlled_by": _controllers("Measure only from the hexes that one of these controls"),
        },
        required=("places", "within"),
    ),
)
_borders = _plural(
    "border",
    Table(
        {"of": _places("Whose hexes they are"), "with": _places("What they touch over land")},
        required=("of", "with"),
    ),
)

SELECTION_KEYS: dict[str, Shape] = {
    "nations": _nations("Whose units count; everyone's if left out"),
    "except_nations": _nations("Whose units do not count"),
    "sides": _sides("Only the nations on these sides"),
    "units": _units("A class (ground, air, naval), a type, a counter or a ship; all if left out"),
    "except_units": _units("Units that do not count"),
    "measure": Text(MEASURES, about="What is added up; units if left out"),
    "zoc": Flag(title="Zone of control", about="A unit also counts in the hexes of its zone of control"),
    "ashore": Flag(about="Leave out the units that carriers in the same place can hold"),
    "places": _places("Countries, areas, boxes, cities or hexes; anywhere if no place is given"),
    "areas": _places("Areas alone, without the rest of their country"),
    "fronts": _fronts("Whole fronts"),
    "near": _zones("Hexes within a distance of some places"),
    "border": _borders("The hexes of some places that touch others over land"),
    "own_territory": Flag(about="Where the nations may set up"),
    "controlled_by": _controllers("Only those of the places that one of these controls"),
    "terrain": _terrains("Only the hexes of such terrain"),
    "except_terrain": _terrains("Not the hexes of such terrain"),
    "except_places": _places("Places to take out"),
    "outside": Flag(about="Everywhere but the places"),
    "theater": Text(THEATERS, about="Only on this board, with its boxes"),
}


class _FactShapes:
    """The parts of the language that name facts. With `own` as None, any name passes as a scenario's own."""

    def __init__(self, own: tuple[Fact, ...] | None) -> None:
        self._is_open = own is None
        self._facts = (*known_facts().values(), *(own or ()))
        numbers = [fact for fact in self._facts if isinstance(fact.shape, Whole)]
        self.number = self._name("number_fact", numbers)
        always_known = self._name("known_number_fact", [fact for fact in numbers if fact.default is not None])
        shifted = Table({"fact": always_known, "plus": Whole(-9999)}, required=("fact", "plus"))
        ends = dict.fromkeys(("min", "max", "below"), Either((Whole(-9999), always_known, shifted)))
        self._range = Named("range", lambda: Table(ends))
        self.condition = Named("condition", lambda: _one_or_more(Named("facts_wanted", self._all_wanted)))

    def _name(self, kind: str, facts: Sequence[Fact]) -> Shape:
        names = tuple(fact.name for fact in facts)
        return Named(kind, lambda: Text(examples=lambda: names) if self._is_open else Text(names))

    def _all_wanted(self) -> Table:
        wanted = {fact.name: self._wanted(fact) for fact in self._facts}
        return Table(wanted, others=Shape() if self._is_open else None)

    def _wanted(self, fact: Fact) -> Shape:
        value = replace(fact.shape, about="")
        options = [value, ListOf(value)]
        options += [self._range] if isinstance(value, Whole) else []
        options += [] if isinstance(value, Text) else [Text(("unknown",))]
        return Either(options, about=fact.about)


def _bounds(facts: _FactShapes) -> dict[str, Shape]:
    count = {
        **SELECTION_KEYS,
        "up_to": Whole(about="Count no more than this"),
        "times": Whole(1, 99, about="Then multiply the count"),
        "produced": Flag(
            about="Certain only as far as the sheet shows more such units than the force pool has"
        ),
        "or_fact": replace(facts.number, about="A fact to use when one of the nations is not on the sheet"),
        "when": replace(facts.condition, about="Add the count only under this condition"),
    }
    parts = {
        "base": Whole(-9999, about="A number"),
        "percent": Whole(0, 100, about="This share of all such units that the nations have, rounded up"),
        "fact": replace(facts.number, about="The value of a fact"),
        "times": Whole(-99, 99, about="What the fact is multiplied by"),
        "table": ListOf(Whole(), about="In place of the fact's value: the entries for 0, 1 and so on"),
        "counts": ListOf(Table(count), most=20, about="Other counts on the sheet"),
        "pool": Flag(about="What the nations have of these units"),
        "per_turn": Whole(about="With pool: the most that can be built of them in a turn"),
        "shortfall_of": Text(about="A rulebook minimum: the part of it that the nation lacks the units for"),
        "at_least": Whole(about="Raises the sum of the other parts to this"),
    }
    bound = Either((Whole(), Named("limit", lambda: Table(parts, about="Parts that are added up"))))
    return {
        "min": replace(bound, title="Minimum", about="The least allowed"),
        "max": replace(bound, title="Maximum", about="The most allowed"),
    }


def _room() -> Table:
    installations = tuple(name for name, kind in unit_types().items() if kind.installation)
    return Table(
        {
            "per": Text(("hex", "base", "port"), about="What the maximum is for"),
            "extra": Table({}, others=Whole(), about="More capacity in some places"),
            "counter": Text(installations, about="Each such counter in the hex adds the maximum again"),
            "squadrons_per_factor": Whole(1, 3, about="How many squadrons count as one factor"),
            "island_squadrons": Whole(about="The further squadrons that an island holds"),
        },
        required=("per",),
        about="For a maximum in each hex: what adds to the capacity",
    )


@lru_cache(maxsize=4)
def rule_shape(own_facts: tuple[Fact, ...] | None = None) -> Table:
    """A rule in a scenario with these facts of its own; by default, in any scenario."""
    facts = _FactShapes(own_facts)
    branch = Named("branch", lambda: Table(clause))
    clause: dict[str, Shape] = {
        **SELECTION_KEYS,
        **_bounds(facts),
        "any_of": ListOf(branch, MOST_BRANCHES, about="At least one of these must hold"),
        "all_of": ListOf(branch, MOST_BRANCHES, about="All of these must hold"),
    }
    guard = Table({**SELECTION_KEYS, "min": Whole(1, title="Minimum")}, required=("min",))
    return Table(
        {
            "id": Text(about="A short name, unique in the scenario"),
            "text": Text(about="The rule in a sentence"),
            **clause,
            "each": Text(("nation", "place", "hex", "counter", "ship"), about="Holds for each by itself"),
            "when": replace(facts.condition, about="Facts that must all match, or a list of alternatives"),
            "only_if_any": ListOf(guard, most=20, about="The rule applies only if one such count is reached"),
            "cites": _one_or_more(Text(), "Rule numbers to print with it"),
            "kind": Text(KINDS, about="How a finding is classed"),
            "breach": Text(BREACHES, about="What breaking the rule is; a violation if left out"),
            "binds_when": replace(facts.condition, about="When a breach is a violation after all"),
            "room": _room(),
            "lacking": Text(("binds", "due", "waived"), about="What if the nation lacks the units"),
            "has_fact": replace(facts.number, about="A fact that says how much the nation has"),
            "after": Text(about="A rulebook minimum that takes its units first"),
            "waits_for": _one_or_more(Text(), "Rulebook minimums that the nation must have the units for"),
            "waits_when": replace(facts.condition, about="When waits_for counts, if not always"),
            "none_if_absent": _nations("Nations that have no units if the sheet leaves them out"),
            "yields_to_forces": Flag(about="Its maximum allows whatever the scenario's forces list"),
            "where": Text(about="Your own words for the places in a finding"),
            "assumption": Flag(about="The rule texts do not state this outright"),
        },
        required=("id",),
    )


RULE_SHAPE = Named("rule", rule_shape)
