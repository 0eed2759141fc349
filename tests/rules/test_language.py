import re
import tomllib
from pathlib import Path

import pytest

from setup_solver.game.board import shipped_board
from setup_solver.game.shapes import ListOf, Table
from setup_solver.rules.language import RULE_SHAPE, can_select, read_rule, rulebook, rulebook_tables
from tests.support import judge, scenario_of

_MANUAL = (Path(__file__).parents[2] / "docs" / "rule-language.md").read_text(encoding="utf-8")
_EXAMPLES = re.findall(r"```toml\n(.*?)```", _MANUAL, re.DOTALL)


def read(keys):
    return read_rule(tomllib.loads('id = "house"\n' + keys.replace("; ", "\n")), shipped_board())


def test_every_shipped_rule_passes_the_checks_of_a_house_rule():
    for (_, table), shipped in zip(rulebook_tables(), rulebook(), strict=True):
        rule, flaws = read_rule(table, shipped_board())
        assert flaws == [], shipped.id
        assert vars_of(rule) == vars_of(shipped), "a name is not in its standard spelling"


def vars_of(rule):
    return {name: getattr(rule, name) for name in rule.__slots__ if name != "origin"}


def test_every_shipped_rule_has_its_own_id_a_citation_and_a_sentence():
    assert len({rule.id for rule in rulebook()}) == len(rulebook())
    for _, table in rulebook_tables():
        assert table["text"]
        assert table["kind"] != "house"
        assert table.get("cites") or table["assumption"]
        assert all(re.fullmatch(r"(AWAW|GS) \d+\.\d+[A-G]?", cite) for cite in table.get("cites", ()))


def test_names_take_their_standard_spelling():
    rule, _ = read('nations = "ussr"; units = ["Armour", "2-3 inf", "ships"]; places = "königsberg"; max = 1')
    assert rule.selection.nations == ("Russia",)
    assert rule.selection.units == ("armor", "2-3 infantry", "naval")
    assert rule.selection.places == ("Konigsberg",)


@pytest.mark.parametrize(
    ("keys", "path", "words", "suggestion"),
    [
        ('units = "ground"', (), "needs a min or a max", None),
        ("min = 3; max = 2", ("min",), "is 3, above the max of 2", None),
        ("max = -1", ("max",), "must be from 0 to 9999", None),
        ('max = "two"', ("max",), "must be a whole number", None),
        ("max = true", ("max",), "must be a whole number", None),
        ('max = 1; nation = "Italy"', ("nation",), "is not a known key", "nations"),
        ('max = 1; nations = "Itlay"', ("nations",), 'no known nation: "Itlay"', "Italy"),
        ("max = 1; nations = []", ("nations",), "is an empty list", None),
        ('max = 1; units = "infantary"', ("units",), "no known unit", "infantry"),
        ('max = 1; places = "Singapur"', ("places",), "no known place", "Singapore"),
        ('max = 1; measure = "factor"', ("measure",), "must be one of", "factors"),
        ('max = 1; controlled_by = "Allys"', ("controlled_by",), "no known side", "Allies"),
        (
            'max = 1; near = { places = "Burma", within = 1 }',
            ("near",),
            "only the European board has hexes",
            None,
        ),
        ('max = 1; near = { places = "Rome", within = 101 }', ("near", "within"), "from 0 to 100", None),
        ('max = 1; near = { places = "Rome" }', ("near",), 'needs the key "within"', None),
        ("max = 1; when = { trun = 2 }", ("when", "trun"), "is not a known key", "turn"),
        ('max = 1; when.turn.min = "chinese_ground_factors"', ("when", "turn", "min"), "must be one of", ...),
        ("max.table = [1, 2]", (), "no fact to look it up by", None),
        ('max.counts = [{ nations = "Itlay" }]', ("max", "counts", 0, "nations"), "no known nation", "Italy"),
        ('max = 1; room.per = "hex"', ("room",), 'needs each = "hex"', None),
        ('min = 1; each = "hex"; places = "Burma"', ("each",), "lacks the hexes of Burma", None),
        ('min = 1; each = "hex"; places = "Urals box"', ("each",), "hold no hex", None),
        ("any_of = []", (), "needs a min or a max", None),
        ('any_of = [{ min = 1 }, { units = "air" }]', ("any_of", 1), "needs a min or a max", None),
        ("all_of = [{ any_of = [{ min = 2, max = 1 }] }]", ("all_of", 0, "any_of", 0, "min"), "above", None),
        ('any_of = [{ min = 1, places = "Lybia" }]', ("any_of", 0, "places"), "no known place", "Libya"),
        ("any_of = " + "[{ all_of = " * 8 + "[{ min = 1 }]" + "}]" * 8, (), "more than 8 deep", None),
        ("min.percent = 101", ("min", "percent"), "from 0 to 100", None),
        ("min.percent = 60; max.percent = 50", ("min",), "60 percent, above", None),
        ("min.per_turn = 1", (), "needs pool", None),
        ('min = 1; border = { of = "India", with = "Iraq" }', ("border",), "only the European board", None),
        ('min = 1; sides = "Axes"', ("sides",), "no known side", "Axis"),
        (
            'min = 1; each = "hex"; places = "Rome"; room.per = "hex"',
            ("room",),
            "takes a number as its max",
            None,
        ),
        ('max.fact = "turn"; each = "hex"; room.per = "hex"', ("room",), "takes a number as its max", None),
        (
            'max = 1; each = "hex"; room = { per = "hex", extra.Londn = 1 }',
            ("room",),
            "no known place",
            "London",
        ),
        ('max = 1; each = "place"', ("each",), "needs a list of places", None),
        ('max = 0; each = "ship"', ("each",), "only the rulebook can use", None),
        ('each = "counter"', ("each",), "only the rulebook can use", None),
        ('min = 1; after = "siberia-armour"', (), "no minimum of the rulebook", "siberia-armor"),
    ],
)
def test_a_fault_is_located_and_explained(keys, path, words, suggestion):
    rule, [flaw] = read(keys)
    assert rule is None
    assert flaw.path == path
    assert words in flaw.message
    assert suggestion in (..., flaw.suggestion)


def test_a_branch_takes_what_it_leaves_out_from_its_parent():
    head = 'nations = "Italy"; units = "armor"; places = "Libya"; measure = "factors"; '
    branches = 'any_of = [{ min = 1 }, { except_units = "air", areas = "Albania", max = 0 }]'
    rule, _ = read(head + branches)
    plain, own = (each.selection for each in rule.any_of)
    assert plain == rule.selection
    assert (own.nations, own.units, own.places, own.measure) == (("Italy",), (), (), "factors")
    assert read(f'each = "hex"; {head}{branches}')[0].any_of[0].selection.places == ()


def test_an_area_must_be_an_area():
    _, [flaw] = read('max = 1; areas = "London"')
    assert flaw.message == 'names no known area: "London".'


def test_all_unknown_names_are_reported_at_once():
    _, flaws = read('max = 1; nations = ["Itlay", "Frnace"]; places = "Atlantis"')
    assert [flaw.path for flaw in flaws] == [("nations",), ("nations",), ("places",)]


@pytest.mark.parametrize(
    ("keys", "selects"),
    [
        ('nations = "Spain"; units = "armor"', True),
        ('nations = "Norway"; units = "armor"', False),
        ('nations = "Germany"; units = "marine"', True),
        ('units = "armor"; except_units = "armor"', False),
        ('nations = "Spain"; except_nations = "Spain"', False),
    ],
)
def test_a_rule_that_can_count_nothing_is_recognized(keys, selects):
    scenario = scenario_of()
    assert can_select(read(f"{keys}; max = 1")[0], scenario.nations, scenario.forces) == selects


def keys_of(shape):
    for option in shape.alternatives:
        if isinstance(option, ListOf):
            yield from keys_of(option.item)
        for key, inner in option.keys.items() if isinstance(option, Table) else ():
            yield key
            if key not in ("when", "binds_when", "waits_when", "any_of", "all_of"):
                yield from keys_of(inner)


def test_the_manual_explains_every_key():
    assert [key for key in keys_of(RULE_SHAPE) if f"`{key}`" not in _MANUAL] == []


@pytest.mark.parametrize("example", _EXAMPLES, ids=lambda text: re.search(r'id = "(.*)"', text)[1])
def test_the_manuals_examples_load(example):
    ids = [table["id"] for table in tomllib.loads(example)["rule"]]
    assert [rule.id for rule in scenario_of(example).rules if not rule.origin] == ids


def test_the_manuals_first_finding_is_real():
    sheet, message = re.findall(r"```text\n(.*?)```", _MANUAL, re.DOTALL)
    [finding] = judge(sheet, _EXAMPLES[0]).violations
    assert finding.message.split() == message.split()
