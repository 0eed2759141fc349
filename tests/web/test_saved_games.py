import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from setup_solver.web import create_app
from setup_solver.web.saved import game_file
from tests.web.helpers import OVERSTACKED, game, sheets

EARLIER_WORK = Path(__file__).parents[1] / "saved" / "workbench-v1.json"


@pytest.fixture
def saved(ask):
    return ask("games/new", name="Mine", content=game(Allies=OVERSTACKED))["saved"]


@pytest.fixture
def keep(ask):
    def post(saved, text, **fields):
        step = {"content": game(Allies=text), "label": text, "name": "Mine", "revision": saved["revision"]}
        return ask(f"games/{saved['id']}/keep", **step, **fields)

    return post


def text_of(saved):
    return sheets(saved["content"])["Allies"]


def labels(ask, saved):
    return [each["label"] for each in ask(f"games/{saved['id']}/history")["versions"]]


def go(ask, saved, version):
    return ask(f"games/{saved['id']}/go", version=version, revision=saved["revision"])


def test_a_write_from_an_outdated_revision_goes_aside_and_can_be_restored(ask, keep, saved):
    keep(saved, "first")
    late = keep(saved, "second")
    assert text_of(late["saved"]) == "first"
    assert text_of(go(ask, late["saved"], late["aside"])["saved"]) == "second"


def test_a_write_that_is_sent_twice_is_kept_once(ask, keep, saved):
    assert [keep(saved, "first")["aside"] for _ in range(2)] == [None, None]
    assert labels(ask, saved) == ["first", "New game"]


def test_an_undo_from_an_outdated_revision_does_nothing(ask, keep, saved):
    older = keep(saved, "first")["saved"]
    keep(older, "second")
    answer = go(ask, older, older["undo"])
    assert (answer["outdated"], text_of(answer["saved"])) == (True, "second")


def test_a_change_after_an_undo_loses_no_version(ask, keep, saved):
    first = keep(saved, "first")["saved"]
    keep(go(ask, first, first["undo"])["saved"], "second", joins=True)
    assert labels(ask, saved) == ["second", "first", "New game"]


def test_only_the_oldest_versions_go_when_the_history_is_full(ask, keep, saved, monkeypatch):
    monkeypatch.setattr(game_file, "MOST_VERSIONS", 3)
    for text in "abcde":
        saved = keep(saved, text)["saved"]
    assert labels(ask, saved) == list("edc")


def test_the_page_must_give_a_revision_and_the_older_route_need_not(ask, saved):
    assert "revision" in ask(f"games/{saved['id']}/keep", status=400, content=game(), label="", name="Mine")
    ask("keep", "France\n  Lyons: 1 AAF\n")
    assert ask("start")["work"]["sheet"] == "France\n  Lyons: 1 AAF\n"
    assert "in its history" in ask("keep", "France\n", 409, revision=saved["revision"])
    assert len(labels(ask, saved)) == 3


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:5000], lambda data: data[::-1]])
def test_a_damaged_game_comes_back_as_it_last_stood(ask, keep, saved, tmp_path, damage):
    keep(saved, "latest")
    (path,) = tmp_path.glob("state/games/*.sqlite")
    path.write_bytes(broken := damage(path.read_bytes()))
    start = ask("start")
    assert text_of(start["saved"]) == "latest"
    assert "was damaged" in start["notices"][0]
    assert path.with_suffix(".damaged.sqlite").read_bytes().startswith(broken)


def test_a_game_of_a_newer_release_is_left_alone(ask, saved, tmp_path):
    (path,) = tmp_path.glob("state/games/*.sqlite")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer setup-solver" in ask("start")["notices"][0]
    assert path.read_bytes() == before


def test_a_deleted_game_keeps_its_file_and_a_tab_that_still_shows_it_saves_it_anew(ask, keep, saved):
    assert Path(ask(f"games/{saved['id']}/delete")["file"]).is_file()
    assert ask("games")["games"] == []
    assert text_of(keep(saved, "still here")["saved"]) == "still here"


def test_earlier_work_migrates_whole_and_once(ask, tmp_path):
    (tmp_path / "state").mkdir()
    shutil.copy(EARLIER_WORK, tmp_path / "state" / "workbench.json")
    saved = ask("start")["saved"]
    assert (saved["nation"], saved["content"]["settings"]) == ("Russia", {"club.toml": ["rgt=12"]})
    view = ask("view", game=saved["content"], nation="Russia")
    assert (view["left"]["Russia"], view["cautions"]) == (6, [])
    again = create_app(tmp_path / "state").test_client()
    assert again.post("/api/start").json["work"] == json.loads(EARLIER_WORK.read_bytes())
    assert len(ask("games")["games"]) == 1
    assert (tmp_path / "state" / "workbench.migrated.json").read_bytes() == EARLIER_WORK.read_bytes()
