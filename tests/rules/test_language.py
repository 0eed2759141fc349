import re
import tomllib
from pathlib import Path

import pytest

from setup_solver.game.board import shipped_board
from setup_solver.game.shapes import Either, ListOf, Table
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
        assert table["cites"]
        assert all(re.fullmatch(r"(AWAW|GS) \d+\.\d+[A-G]?", cite) for cite in table["cites"])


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
        ('max = 1; each = "hex"', (), 'each = "hex" and room together', None),
        ('min = 1; each = "hex"; room.per = "hex"', ("each",), "takes a number as its max", None),
        ('max.fact = "turn"; each = "hex"; room.per = "hex"', ("each",), "takes a number as its max", None),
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
    if isinstance(shape, Table):
        for key, inner in shape.keys.items():
            yield key
            if key not in ("when", "binds_when"):
                yield from keys_of(inner)
    elif isinstance(shape, Either):
        for option in shape.options:
            yield from keys_of(option)
    elif isinstance(shape, ListOf):
        yield from keys_of(shape.item)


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
