import json
from itertools import islice

import pytest
from click.testing import CliRunner

from setup_solver import InputError, load_scenario, seek, sweep
from setup_solver.analysis.sweep.goal import Candidates
from setup_solver.cli import main
from tests.scenario_help import house_rule

# AWAW 72.13 ties four Indian factors at home, and lets five into Burma, where the house rule holds two.
TIED, HELD = "India: tied ground", "rule.hold.min"
ARMOR = "gathering_storm.germany.armor"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("game") / "game.toml"
    rule = house_rule(limit='min = 2\nmeasure = "factors"')
    path.write_text(f'extends = "classic-1939"\n{rule}', encoding="utf-8")
    return path


def changes(vary, link=None, most_keys=None):
    candidates = Candidates(load_scenario("historical-1939"), vary, link or {}, most_keys)
    return [candidates.grid.settings(index) for index in candidates.sizes]


def test_changes_come_smallest_first_and_then_by_fewest_keys():
    assert changes({"rgt": [0, 1, 2], "turn": [2]}) == [
        [],
        ["rgt=1"],
        ["turn=2"],
        ["rgt=2"],
        ["rgt=1", "turn=2"],
        ["rgt=2", "turn=2"],
    ]


def test_one_key_at_a_time_tames_a_huge_grid():
    vary = dict.fromkeys([f"{ARMOR}.active", f"{ARMOR}.reserve", "rgt"], range(60))
    assert len(changes(vary, most_keys=1)) == 1 + 3 * 59
    with pytest.raises(InputError, match="at most 100,000"):
        changes(vary)


def test_a_key_without_values_takes_those_around_its_own():
    assert changes({"rule.border-armor.min": None})[1:3] == [[f"rule.border-armor.min={n}"] for n in (5, 7)]
    assert changes({"storm_over_asia": None}) == [[], ["storm_over_asia=true"]]


def test_links_keep_a_total_or_a_difference():
    # The scenario has 7 armor units active and 7 in reserve; GS 9.82 asks for 6 armor units and 15 AAF.
    assert changes({f"{ARMOR}.active": [4]}, {f"{ARMOR}.active": f"-{ARMOR}.reserve"})[1] == [
        f"{ARMOR}.active=4",
        f"{ARMOR}.reserve=10",
    ]
    linked = changes({"rule.border-armor.min": [4]}, {"rule.border-armor.min": ["rule.border-air.min"]})
    assert linked[1] == ["rule.border-armor.min=4", "rule.border-air.min=13"]


def test_a_linked_sweep_keeps_the_pool():
    key = f"{ARMOR}.active"
    frame = sweep("historical-1939", {key: [6]}, link={key: f"-{ARMOR}.reserve"}, workers=1).to_frame()
    assert (frame[f"{ARMOR}.reserve"][0], frame["verdict"][0]) == (8, "legal")


def test_it_stops_at_the_smallest_change_that_reaches_the_target(game):
    found = seek(game, "india tied ground", 7, HELD, reach="at least", workers=1)
    assert (found.reached, found.value, found.settings) == (True, 7, [f"{HELD}=3"])
    assert list(found.to_frame()[HELD]) == [2, 1, 3]
    assert f"from 6 to 7: {HELD} from 2 to 3" in found.to_text()


def test_the_nearest_miss_has_a_legal_setup(game):
    line = ["seek", str(game), "--figure", TIED, "--target", "10", "--vary", f"{HELD}=5,6", "--workers", "2"]
    result = CliRunner().invoke(main, [*line, "--json"])
    found = json.loads(result.stdout)
    assert (result.exit_code, found["reached"], found["value"], found["facts"]) == (0, False, 9, {HELD: 5})
    assert [each["verdict"] for each in found["tried"]] == ["legal", "legal", "illegal"]


def test_it_resumes(game):
    def stop(variants, total):
        yield from islice(variants, 1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seek(game, TIED, 5, HELD, workers=1, progress=stop)
    found = seek(game, TIED, 5, HELD, workers=1)
    assert (found.resumed, found.settings) == (1, [f"{HELD}=1"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--figure", "India: tied grund"], f'Did you mean "{TIED}"'),
        (["--vary", "rgtt"], 'Did you mean "rgt"'),
        (["--vary", "moment"], "give the values"),
        (["--vary", "turn=soon"], "--vary turn"),
        (["--link", "turn=rgt"], "is not varied"),
        (["--link", "rgt=-rgt"], "already varied"),
        (["--link", "rgt=moment"], "not a whole number"),
        (["--at-most", "3"], "one of --target"),
        (["--target", "nan"], "must be a number"),
        (["--target", "3:0"], "must be a number"),
        (["--most-keys", "0"], "At least one key"),
    ],
)
def test_bad_questions(arguments, words):
    line = ["seek", "classic-1939", "--figure", TIED, "--target", "4", "--vary", "rgt=1", *arguments]
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 2
    assert words in result.stderr
