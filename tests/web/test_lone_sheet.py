"""Requests that bring one sheet, which names its own game."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from setup_solver import api
from setup_solver.files.sheets.writing import FORMATS
from setup_solver.web import create_app
from tests.web.helpers import CLUB, OVERSTACKED, entries, file, move

HISTORICAL = "scenario: historical-1939\n"


def test_a_move_changes_the_sheet_and_the_verdict(ask):
    before = ask("view", OVERSTACKED)
    (violation,) = entries(before, "violations")
    assert (before["verdict"]["headline"], violation["places"], violation["lines"]) == (
        "ILLEGAL",
        ["O22"],
        [2],
    )
    after = ask("view", OVERSTACKED, moves=[move("infantry/2/", "O22", "Lyons")])
    assert "Paris: 2 x 2-3 infantry" in after["sheet"]
    assert "S21 (Lyons): 2-3 infantry" in after["sheet"]
    assert 'data-at="S21"' in after["layers"]["counters"]
    assert after["verdict"]["headline"] == "LEGAL AS FAR AS CHECKED"


def test_the_answer_to_a_move_is_that_of_reading_its_sheet_afresh(ask):
    sheet = ask("solve/generate", HISTORICAL, nation="Russia", scope="all")["sheet"]
    moves = [move("infantry/2/", None, "Paris", 3), move("armor/2/", None, "Manchuria F28", 3, "Japan")]
    moved = ask("view", sheet, moves=moves)
    afresh = ask("view", moved["sheet"] + "\n")
    assert entries(moved, "violations")
    assert {**moved, "sheet": ""} == {**afresh, "sheet": ""}


def test_one_pacific_hex_cannot_be_put_in_two_areas(ask):
    second = [move("AAF/1/", None, "Siberia F28", nation="Russia")]
    assert "cannot be in both" in ask("view", "Japan\n Manchuria F28: 1 AAF", 400, moves=second)


def test_comments_outlive_moves_and_are_not_doubled(ask):
    sheet = "# Plan D\nFrance\n  Paris: 2-3 infantry  # the reserve\n"
    for _ in range(2):
        sheet = ask("view", sheet, moves=[move("AAF/1/", None, "Paris")])["sheet"]
    assert sheet == "# Plan D\nFrance\n  Paris: 2-3 infantry, 2 AAF  # the reserve\n"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (move("infantry/2/", "O22", "S21", count=4), "no longer in O22"),
        (move("infantry/2/", "O22", "Lyonss"), 'Did you mean "Lyons"'),
        (move("infantry/2/", None, "S21", nation="Mars"), "Unknown nation"),
        (move("infantry/2/", None, "S21", count=0), "count"),
        (move("infantry/2/", None, "S21", count=10_000), "9,999"),
        (move("dragon/2/", None, "S21"), "unit"),
        (move("CA/3/", None, "S21"), "unit"),
        ("a move", "content"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(ask, wrong, said):
    assert said in ask("view", OVERSTACKED, 400, moves=[wrong])


def test_the_tray_holds_what_is_left_to_place(ask):
    view = ask(
        "view", "scenario: club.toml\nRussia\n Minsk: 2 AAF", upload=file("club.toml", CLUB), nation="Russia"
    )
    counters = {each["label"]: each["count"] for each in view["tray"]["counters"]}
    assert counters == {"3-5 armor": 2, "AAF": 5, "airbase": None}


def test_unknown_forces_offer_the_counter_mix_less_placed_ships(ask):
    view = ask("view", "Russia\n Leningrad: BB2 Gangut", nation="Russia")
    counters = {each["label"]: each["count"] for each in view["tray"]["counters"]}
    assert counters["4-5 armor"] is None
    assert "Sevastopol" in counters
    assert "Gangut" not in counters


def test_shortfalls_wait_while_the_tray_has_counters_but_excesses_do_not(ask):
    begun = ask("view", "Poland\n Warsaw: 1-3 infantry")
    assert begun["verdict"]["state"] == "unfinished"
    assert entries(begun, "pending")
    assert ask("view", "Poland\n Berlin: 1-3 infantry")["verdict"]["state"] == "illegal"


def test_a_garrison_shows_its_progress(ask):
    view = ask("view", "Russia\n Siberia: 3 AAF", nation="Russia")
    assert "3 of 5" in [each["figures"] for each in entries(view, "garrisons")]


def test_a_shared_garrison_counts_every_nation_in_it(ask):
    rule = '[[rule]]\nid = "a"\ntext = "A"\nnations = ["Britain", "India"]\nplaces = ["Singapore"]\nmin = 9'
    sheet = "scenario: club.toml\nBritain\n Singapore: 1-2 infantry\nIndia\n Singapore: 1-2 infantry"
    view = ask("view", sheet, upload=file("club.toml", CLUB + rule), nation="India")
    assert "2 of 9" in [each["figures"] for each in entries(view, "garrisons")]


def test_a_garrison_lights_its_places_and_lines(ask):
    ground = ask("garrison", "Russia\n Minsk: 1 AAF\n Siberia: 3 AAF", nation="Russia", rule="siberia-air")
    assert {"Siberia", "Mongolia", "Tannu Tuva"} <= set(ground["places"])
    assert "K40" not in ground["places"]
    assert ground["lines"] == [3]


def test_a_counter_may_not_join_a_full_hex_but_may_stay_in_its_own(ask):
    sheet, asked = "France\n Paris: 2 x 2-3 infantry", {"nation": "France", "units": ["infantry/2/"]}
    from_tray = set(ask("places", sheet, **asked)["places"])
    assert "S21" in from_tray
    assert not {"O22", "L31"} & from_tray
    assert "O22" in ask("places", sheet, **asked, **{"from": "O22"})["places"]


def test_facts_become_set_lines_and_the_scenarios_own_value_needs_none(ask):
    changed = ask("view", OVERSTACKED, facts={"moment": "turn-end", "russia_japan_war": "false"})
    assert [line for line in changed["sheet"].splitlines() if "set:" in line] == ["set: moment=turn-end"]
    reset = ask("view", changed["sheet"], facts={"moment": None})
    assert "set:" not in reset["sheet"]
    assert changed["board"] != reset["board"] == ask("view", OVERSTACKED)["board"]
    assert "from 1 to 60" in ask("view", OVERSTACKED, 400, facts={"turn": "0"})


def test_loading_the_scenario_that_a_sheet_names_keeps_its_settings(ask):
    sheet = "scenario: ../games/club.toml\nset: turn=2\n"
    assert "not a shipped" in entries(ask("view", sheet), "problems")[0]["message"]
    loaded = ask("view", sheet, scenario="club.toml", upload=file("club.toml", CLUB))
    assert loaded["sheet"] == "scenario: club.toml\nset: turn=2\n"


def test_a_sheet_with_faults_says_where_and_gives_no_verdict(ask):
    view = ask("view", "France\n  Pariss: 1 AAF\n  Lyons: 1 dragon\n")
    assert view["faulty_lines"] == [2, 3]
    assert view["verdict"]["state"] == "faulty"
    assert 'Did you mean "Paris"' in entries(view, "problems")[0]["message"]


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_saved_opens_as_the_same_sheet(client, ask, format):
    sheet = api.parse_setup(f"set: turn=2\n{OVERSTACKED}  Brest: BB3 Bretagne").to_text()
    saved = client.post("/api/save", json={"sheet": sheet, "format": format})
    name = saved.headers["Content-Disposition"].partition("filename=")[2]
    assert ask("open", file=file(name, saved.data))["sheet"] == sheet


def test_a_table_with_faults_is_refused_with_its_name_and_line(ask):
    table = file("mine.csv", "nation,place,unit,count\nFrance,Pariss,AAF,1\n")
    assert "mine.csv, line 2" in ask("open", status=400, file=table)


def test_fix_proposes_one_move_for_one_counter_too_many(ask):
    proposal = ask("solve/fix", OVERSTACKED, nation="France", scope="sheet")
    assert [each["from"] for each in proposal["moves"]] == ["O22"]
    assert ask("view", proposal["sheet"])["verdict"]["state"] == "legal"


@pytest.mark.parametrize("task", ["generate", "complete"])
def test_solving_for_one_nation_leaves_the_others_alone(ask, task):
    proposal = ask(f"solve/{task}", f"{HISTORICAL}{OVERSTACKED}", nation="Poland", scope="nation")
    view = ask("view", proposal["sheet"])
    assert f"{OVERSTACKED}\nPoland" in proposal["sheet"]
    assert "Poland" not in view["left"]


def test_complete_keeps_what_stands(ask):
    sheet = f"{HISTORICAL}Russia\n Perm: 1-3 infantry"
    proposal = ask("solve/complete", sheet, nation="Russia", scope="all")
    assert "Perm: 1-3 infantry" in proposal["sheet"]
    assert ask("view", proposal["sheet"])["verdict"]["state"] == "legal"


def test_complete_says_why_it_cannot(ask):
    proposal = ask("solve/complete", OVERSTACKED, nation="France", scope="sheet")
    assert "sheet" not in proposal
    assert "GS 8.33C" in " ".join(proposal["lines"])


def test_a_solve_stops_at_the_time_limit(client, ask):
    client.application.config.update(SOLVE_SECONDS=0, BALANCE_SECONDS=0)
    assert "time limit" in ask("balance", HISTORICAL, 503)
    assert "time limit" in ask("solve/generate", HISTORICAL, 503, nation="Russia", scope="all")


def test_moves_are_answered_while_a_solve_runs_and_a_second_solve_is_refused(client, ask, monkeypatch):
    started, released, fix = Event(), Event(), api.fix

    def held_up(*arguments, **options):
        started.set()
        released.wait(30)
        return fix(*arguments, **options)

    monkeypatch.setattr(api, "fix", held_up)
    body = {"sheet": OVERSTACKED, "nation": "France", "scope": "sheet"}
    with ThreadPoolExecutor() as pool:
        solving = pool.submit(client.application.test_client().post, "/api/solve/fix", json=body)
        assert started.wait(30)
        assert ask("view", OVERSTACKED)["verdict"]["state"] == "illegal"
        assert "still being worked out" in ask("solve/fix", status=409, **body)
        released.set()
        assert solving.result().status_code == 200


def test_work_is_kept_for_the_next_server(ask, tmp_path):
    work = {"sheet": "half a thought", "upload": file("club.toml", CLUB), "nation": "Italy"}
    ask("keep", **work)
    assert create_app(tmp_path / "state").test_client().post("/api/start").json["work"] == work


def test_a_damaged_state_file_is_set_aside(ask, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "workbench.json").write_text("{half")
    assert ask("start")["work"]["sheet"] == HISTORICAL
    assert (tmp_path / "state" / "workbench.unreadable.json").read_text() == "{half"


def test_work_that_cannot_be_kept_is_reported(ask, tmp_path):
    (tmp_path / "state").write_text("a file in the folder's place")
    assert "cannot be kept" in ask("keep", status=400)


@pytest.mark.parametrize("relative", [False, True])
def test_no_file_that_a_request_names_is_read(ask, tmp_path, monkeypatch, relative):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.toml").write_text(CLUB)
    path = "club.toml" if relative else (tmp_path / "club.toml").as_posix()
    child = file("child.toml", f'format = 1\nextends = "{path}"\n')
    assert "not a shipped" in ask("board", f"scenario: {path}", 400)
    assert "not a shipped" in ask("view", status=400, scenario=path)
    assert "not a shipped" in ask("view", status=400, scenario="child.toml", upload=child)
    assert "only in a scenario file" in ask("board", f"set: extends={path}", 400)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8939", "Origin": "http://127.0.0.1:8939"}, 200),
        ({"Host": "localhost:8939"}, 200),
        ({"Host": "wargames.example"}, 403),
        ({"Host": "localhost.wargames.example"}, 403),
        ({"Origin": "http://wargames.example"}, 403),
        ({"Host": "127.0.0.1:8939", "Origin": "http://127.0.0.1:8940"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.post("/api/start", headers=headers).status_code == status


def test_a_request_must_be_json_of_a_modest_size(client, ask):
    assert client.post("/api/keep", data='{"sheet": ""}', content_type="text/plain").status_code == 415
    assert "5 MB" in ask("view", "x" * 6_000_000, 413)
    assert "sheet" in ask("view", 7, 400)


def test_a_failure_is_reported_without_a_traceback(ask, monkeypatch):
    monkeypatch.setattr(api, "check", None)
    assert ask("view", OVERSTACKED, 500).startswith("The workbench failed")
