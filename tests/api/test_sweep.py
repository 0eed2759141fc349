import csv
import json
import sys
from itertools import islice
from xml.etree import ElementTree

import pytest

from setup_solver import InputError, OutOfTime, sweep
from setup_solver.analysis.sweep import processes
from setup_solver.analysis.sweep.grid import Grid, read_axes
from tests.scenario_help import house_rule

# AWAW 72.13 lets five Indian factors into Burma.
VARY = {"rule.hold.min": [4, 5, 6]}
FEASIBLE = [True, True, False]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("game"))


@pytest.fixture(scope="module")
def serial(game):
    return sweep(game, VARY, workers=1, output=game.with_name("serial.csv"))


def write_game(folder, place="Burma"):
    rule = house_rule(limit='min = 2\nmeasure = "factors"', place=place)
    (folder / "base.toml").write_text(f'extends = "classic-1939"\n{rule}', encoding="utf-8")
    (folder / "game.toml").write_text('extends = "base.toml"\n', encoding="utf-8")
    return folder / "game.toml"


def interrupted(game, after, **options):
    def stop(variants, total):
        yield from islice(variants, after)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(game, VARY, workers=1, progress=stop, **options)


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("rgt=0, 25,50", ["0", "25", "50"]),
        ("rgt=-1..1,5", ["-1", "0", "1", "5"]),
        ("rgt=1 AAF, DD2;2 AAF", ["1 AAF, DD2", "2 AAF"]),
        ('rgt="1 AAF, DD2","2 AAF"', ['"1 AAF, DD2"', '"2 AAF"']),
        ('rgt=["Burma", "Malaya"],India', ['["Burma", "Malaya"]', "India"]),
    ],
)
def test_reading_values(option, values):
    assert read_axes([option]) == {"rgt": values}


def test_the_last_key_changes_fastest_and_values_are_typed():
    grid = Grid.of({"storm_over_asia": ["FALSE", True], "forces.norway.at_start": ['"1 AAF, DD2"', "2 AAF"]})
    facts = [tuple(grid.facts(index).values()) for index in range(grid.size)]
    assert facts == [(False, "1 AAF, DD2"), (False, "2 AAF"), (True, "1 AAF, DD2"), (True, "2 AAF")]


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ({"rgtt": [1]}, 'Did you mean "rgt"'),
        ({"turn": [1, 2, "soon"]}, "--vary turn"),
        ({"turn": range(1, 900)}, "--vary turn"),
        ({"rule.nothing.min": [1]}, "not the id of a rule"),
        ({"turn": []}, "at least one value"),
        ({"turn": [1], "facts.turn": [2]}, "twice"),
        ({"turn": range(400), "rgt": range(400)}, "at most 100,000"),
        ({"turn": range(10**15)}, "at most 100,000"),
        ({}, "at least one key"),
    ],
)
def test_bad_grids_are_refused_before_any_work(vary, words):
    with pytest.raises(InputError, match=words):
        sweep("classic-1939", vary, progress=lambda *_: pytest.fail("work began"))


def test_figures_and_conflicts(serial, game):
    frame = serial.to_frame()
    assert list(frame["feasible"]) == FEASIBLE
    assert list(frame["India: tied ground"][:2]) == [4 + 4, 4 + 5]
    assert frame["conflict"][2] == "hold + india-forward"
    with game.with_name("serial.csv").open(encoding="utf-8") as file:
        assert [row["feasible"] for row in csv.DictReader(file)] == ["true", "true", "false"]
    assert not list(game.parent.glob("*.journal"))
    assert "no: hold + india-forward" in "".join(ElementTree.fromstring(serial.chart().svg).itertext())


def test_values_that_clash_only_together_are_marked(game):
    result = sweep(game, {"rule.hold.min": [6, 8], "rule.hold.max": [7, 9]}, workers=1)
    assert [each.verdict for each in result.variants] == ["illegal", "illegal", "refused", "illegal"]


def test_text_stays_text_in_a_spreadsheet(game, tmp_path):
    sweep(game, {"name": ["=1+1"]}, settings=["rule.hold.min=6"], output=tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()[1].startswith("'=1+1,")


@pytest.mark.parametrize("method", ["spawn", processes.start_method()])
def test_processes_agree_with_one(game, serial, monkeypatch, method):
    monkeypatch.setattr(processes, "start_method", lambda: method)
    assert sweep(game, VARY, workers=2).variants == serial.variants


def test_it_resumes_even_after_a_torn_line(game, serial, tmp_path):
    output = tmp_path / "out.jsonl"
    interrupted(game, 2, output=output)
    [journal] = tmp_path.glob("*.journal")
    with journal.open("a", encoding="ascii") as file:
        file.write('[2, {"feasi')
    result = sweep(game, VARY, output=output)
    assert (result.resumed, result.variants) == (2, serial.variants)
    assert [json.loads(line)["feasible"] for line in output.read_text("ascii").splitlines()] == FEASIBLE


def test_an_edit_to_an_extended_file_starts_afresh(tmp_path):
    interrupted(write_game(tmp_path), 1)
    assert list((tmp_path / "cache").rglob("*.journal"))
    result = sweep(write_game(tmp_path, "Hong Kong"), VARY, workers=1)
    assert (result.resumed, [each.feasible for each in result.variants]) == (0, [False] * 3)


def test_the_time_limit(game):
    with pytest.raises(OutOfTime):
        sweep(game, VARY, workers=1, time_limit=0)


def test_a_missing_dask_is_explained(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"setup-solver\[dask\]"):
        sweep(game, VARY, scheduler="unused")


def test_a_cluster_agrees_and_needs_none_of_our_files(serial, tmp_path):
    distributed = pytest.importorskip("distributed")

    def without_files(variants, total):
        for path in tmp_path.glob("*.toml"):
            path.unlink()
        return variants

    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster:
        result = sweep(
            write_game(tmp_path), VARY, scheduler=cluster.scheduler_address, progress=without_files
        )
    assert result.variants == serial.variants
