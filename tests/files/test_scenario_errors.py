import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver.files.scenarios import load_scenario, scenario_from_bytes
from setup_solver.game.errors import InputError
from setup_solver.rules.language import rulebook
from tests.scenario_help import house_rule, problems

SAVED = (Path(__file__).parent.parent / "saved" / "scenario-v1.toml").read_text()
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("text", "line", "words", "suggestion"),
    [
        ("[facs]", 2, "not a known key", "facts"),
        ("turn = 3", 2, "belongs under [facts]", None),
        ("[facts]\ndisable = []", 3, "above the first [table]", None),
        ("[facts]\nrgtt = 1", 3, "facts.rgtt", "rgt"),
        ("[facts]\n\nTurn = '3'", 4, "whole number", None),
        ("[facts]\nturn = 3\nTURN = 4", 4, "not a known key", "turn"),
        ("[facts]\nturn = 61", 3, "from 1 to 60", None),
        ("format = 2\nnovelty = 1", 2, "newer", None),
        ("[facts]\nmoment = turn-end", 3, "needs quotes", None),
        ("name = “Club”", 2, "straight quotes", None),
        ("[control]\nCentral Poland = 'Germany'", 3, "needs quotes", None),
        ("[facts]\n[facts]", 3, "only once", None),
        ("[forces.rusia]", 2, "not a nation", "Russia"),
        ("[forces.russia]\n[forces.USSR]", 3, "second time", None),
        ("[forces.italy]\nat_start = '2-3 infantery'", 3, "infantery", ...),
        ("[forces.italy]\nat_start = 'airbase'", 3, "outside the force pool", None),
        ("[forces.italy]\nat_start = 'BB4 Littorio'\nallowable = 'BB4 Littorio'", 2, "more than once", None),
        ("[forces.italy.delayed]\n3 = '1 AAF'\nsoon = '1 AAF'", 4, "must be a turn", None),
        ("[forces.italy.delayed]\n'Summer 1939' = '1 AAF'", 2, "starts in Fall 1939", None),
        ("[forces.italy.delayed]\n1 = '1 AAF'\n'Fall 1939' = '1 AAF'", 2, "gives turn 1 twice", None),
        ("gathering_storm.purges = 3\nforces.italy.delayed.'Fall 1939' = '1 AAF'", 3, "last_turn", None),
        ("[forces.italy]\nunlisted = ['navel']", 3, "navel", "naval"),
        ("[control]\nAustira = 'Germany'", 3, "not an area", "Austria"),
        ("[control]\nAustria = 'Germny'", 3, "major power", "Germany"),
        ("[control]\nAustria = 'Hungary'", 3, "major power", None),
        ("[control]\nAustria = 'Italy'\naustria = 'Axis'", 4, "second controller", None),
        ("[control]\nRangoon = 'Japan'", 3, "by area", "Burma"),
        ("disable = [\n'AWAW 72.13',\n'zzzz']", 4, "no rule's id or citation", None),
        (house_rule() + house_rule("HOLD"), 10, "duplicate", None),
        (house_rule(rulebook()[0].id), 3, "duplicate", None),
        (house_rule(place="Burmah"), 7, "Burmah", "Burma"),
        (house_rule(unit="armor"), 2, "can select no unit", None),
        ("disable = ['hold']\n" + house_rule(limit="min = 1\nmaxx = 2"), 10, "rule.hold.maxx", "max"),
        ("[bounds.zzzz]\nmin = 1", 2, "not the id of a rule", None),
        ("[bounds.stacking]\nmin = 1", 3, "has no minimum", None),
        ("[plausibility.strongholds]\nMoskow = 1", 3, "Moskow", "Moscow"),
        ("[plausibility.enemies]\nItaly = { Frnace = 1 }", 3, "Frnace", "France"),
        ("[values]\narmor = 3", 3, "not a known key", ...),
        ("[[front]]\nname = 'Desert'\nsides = [{ name = 'Axis' }]", 4, "exactly two", None),
        ("[plausibility]\nzzzz = 1", 3, "not a known key", None),
        ("[gathering_storm.germany]\n\nmobilizations = 'all'", 4, "whole number", None),
        ("[gathering_storm]\naggressions = ['Austira']", 3, "Austira", "Austria"),
    ],
)
def test_a_fault_is_located_and_explained(text, line, words, suggestion):
    [problem] = problems(text)
    assert (problem.source, problem.line) == ("game.toml", line)
    assert words in problem.message
    assert suggestion in (..., problem.suggestion)


def test_all_faults_come_at_once_in_the_order_of_the_file():
    text = "disable = ['zzzz']\nfacts.turn = 0\nforces.italy = { complete = 1, at_start = 'zzzz' }\n"
    found = problems(text + "control.Zzzz = 'Italy'\n" + house_rule(place="Zzzz"), "rgt=high")
    assert [problem.line for problem in found] == [2, 3, 4, 4, 5, 11, None]


def test_a_flood_of_faults_is_cut_short():
    found = problems("\n".join(f"key{number} = 1" for number in range(20_000)))
    assert (len(found), found[-1].message) == (101, "Stopped after 100 problems.")


@pytest.mark.parametrize(
    "text", ["name = " + "[" * 2000, "a." * 5000 + "a = 1", "facts.turn = 0x" + "f" * 5000]
)
def test_monstrous_values(text):
    assert "nested too deeply" in problems(text)[0].message


def test_a_misspelt_scenario_name():
    with pytest.raises(InputError, match='Did you mean "classic-1939"'):
        load_scenario("clasic-1939")


def test_an_empty_file_is_not_a_scenario():
    with pytest.raises(InputError, match="empty"):
        scenario_from_bytes(b" \r\n", "game.toml")


def test_a_folder_is_not_a_scenario(tmp_path):
    with pytest.raises(InputError, match="folder"):
        load_scenario(tmp_path)


def test_a_fault_in_a_parent_names_the_parent(tmp_path):
    (tmp_path / "parent.toml").write_text("\nfacts.turn = 0")
    (tmp_path / "child.toml").write_text("extends = 'parent.toml'")
    with pytest.raises(InputError, match=r"parent\.toml, line 2"):
        load_scenario(tmp_path / "child.toml")


def test_an_upload_cannot_extend_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parent.toml").write_text("")
    for name in ("parent.toml", tmp_path / "parent.toml"):
        with pytest.raises(InputError, match=r"upload, line 1: .* not a shipped scenario"):
            scenario_from_bytes(f"extends = '{name}'".encode(), "upload")


def test_a_cycle(tmp_path):
    (tmp_path / "a.toml").write_text("extends = 'b.toml'")
    (tmp_path / "b.toml").write_text("\nextends = './a.toml'")
    with pytest.raises(InputError, match=r"b\.toml, line 2: .* cycle"):
        load_scenario("a.toml", folder=tmp_path)


def test_a_chain_of_sixteen_is_the_longest(tmp_path):
    (tmp_path / "0.toml").write_text("facts.turn = 2")
    for number in range(1, 18):
        (tmp_path / f"{number}.toml").write_text(f"extends = '{number - 1}.toml'")
    assert load_scenario(tmp_path / "16.toml").facts["turn"] == 2
    with pytest.raises(InputError, match="more than 16"):
        load_scenario(tmp_path / "17.toml")


def test_a_thousand_house_rules_is_the_most_in_one_file_or_several(tmp_path):
    rules = "".join(house_rule(f"r{number}") for number in range(1000))
    (tmp_path / "full.toml").write_text(rules)
    assert len(load_scenario(tmp_path / "full.toml").rules) == len(rulebook()) + 1000
    for text in (rules, "extends = 'full.toml'\n"):
        (tmp_path / "over.toml").write_text(text + house_rule())
        with pytest.raises(InputError, match="1,000"):
            load_scenario(tmp_path / "over.toml")


def loads_or_is_refused(data, changes=()):
    try:
        return bool(scenario_from_bytes(data, "fuzz.toml", changes).rules)
    except InputError as error:
        return bool(error.problems) and all(problem.source for problem in error.problems[:100])


def key_paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from key_paths(each, (*path, key))


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


PATHS = [path for path in key_paths(tomllib.loads(SAVED)) if path]
WORDS = st.sampled_from(
    sorted(
        {str(key) for path in PATHS for key in path}
        | {"", "Italy", "Malta", "Rome", "box", "1 AAF", "bounds"}
    )
)
VALUES = st.recursive(
    WORDS | st.integers(-1, 99) | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@SEEDED
@given(st.binary(max_size=30), st.integers(0, len(SAVED)), st.integers(0, 30))
def test_any_bytes_give_a_scenario_or_a_located_error(noise, start, length):
    assert loads_or_is_refused(noise)
    assert loads_or_is_refused(SAVED[:start].encode() + noise[:2] + SAVED[start + length :].encode())


@SEEDED
@given(st.sampled_from(PATHS), VALUES)
def test_any_value_at_any_key_gives_a_scenario_or_a_located_error(path, value):
    inner = table = tomllib.loads(SAVED)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    assert loads_or_is_refused("\n".join(f"{key} = {as_toml(each)}" for key, each in table.items()).encode())


@SEEDED
@given(st.sampled_from(PATHS), st.lists(WORDS, max_size=2), VALUES.map(as_toml) | st.text(max_size=8))
def test_any_setting_gives_a_scenario_or_a_located_error(path, more, text):
    key = ".".join("hold-tripoli" if part == 0 else str(part) for part in (*path, *more))
    assert loads_or_is_refused(SAVED.encode(), [f"{key}={text}"])
