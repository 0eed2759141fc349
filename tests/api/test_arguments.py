"""What the API takes and gives can be named, and a name will do for a nation or a unit."""

import inspect
import re
import sys

import pytest

import setup_solver
from setup_solver import InputError, Unit, fix, open_places, parse_setup, template, unit_range

SHEET = "India\n India box: 2-2 infantry, 4 x 1-2 infantry\n Burma: 3 x 2-2 infantry\n"


def annotations(thing):
    """Each of its public annotations as text, with the module in which it is written."""
    if inspect.isfunction(thing):
        yield from ((str(each), thing.__module__) for each in thing.__annotations__.values())
    elif inspect.isclass(thing):
        for base in (each for each in thing.__mro__ if each.__module__.startswith("setup_solver")):
            fields = inspect.get_annotations(base).items()
            yield from ((str(kind), base.__module__) for name, kind in fields if not name.startswith("_"))
            if base.__module__.startswith("setup_solver.api"):
                for name, member in vars(base).items():
                    if not name.startswith("_"):
                        yield from annotations(getattr(member, "fget", member))


def test_every_type_that_is_taken_or_returned_is_exported():
    exported = [getattr(setup_solver, name) for name in setup_solver.__all__]
    missing = set()
    for text, module in (each for thing in exported for each in annotations(thing)):
        for word in re.findall(r"\b[A-Z]\w+", text):
            kind = getattr(sys.modules[module], word, None)
            is_ours = inspect.isclass(kind) and kind.__module__.startswith("setup_solver")
            if is_ours and kind not in exported:
                missing.add(f"{kind.__module__}.{word}")
    assert sorted(missing) == []


def test_the_version_is_there():
    assert re.fullmatch(r"\d+\.\d+\.\d+", setup_solver.__version__)


@pytest.mark.parametrize(("nation", "unit"), [("india", "2-2"), ("Indian", "2-3 inf")])
def test_open_places_takes_names(nation, unit):
    sheet = parse_setup("India\n India box: 1-2 infantry")
    places = open_places(sheet, None, nation, unit)
    assert places == open_places(sheet, None, sheet.scenario.nations["India"], Unit("infantry", 2))
    assert "India box" in places
    assert "Japan" not in places


@pytest.mark.parametrize(
    ("nation", "unit", "said"),
    [("Indai", "AAF", '"India"'), ("India", "AFF", '"AAF"'), ("India", "AAF, DD", "one kind")],
)
def test_an_unknown_name_is_an_error(nation, unit, said):
    with pytest.raises(InputError, match=said):
        open_places(parse_setup(SHEET), None, nation, unit)


def test_a_setup_takes_any_name_of_a_nation():
    assert parse_setup(SHEET).units_of("indian") == {Unit("infantry", 2): 4, Unit("infantry", 1): 4}


def test_one_thing_will_do_for_a_list():
    assert parse_setup(SHEET, settings="rgt=5").scenario.facts["rgt"] == 5
    assert template(nations="india") == template(nations=["India"])
    assert fix(parse_setup(SHEET), pins="India box").cost == fix(parse_setup(SHEET), pins=["India box"]).cost


def test_a_range_takes_objects_or_names():
    india = parse_setup(SHEET).scenario.nations["India"]
    found = unit_range("classic-1939", nations=india, units=Unit("infantry", 2))
    named = unit_range("classic-1939", nations="india", units="2-2 infantry")
    assert (found.min, found.max) == (named.min, named.max) == (4, 4)
