"""Requests that bring a whole game: one scenario, and a sheet for each side."""

import pytest

from setup_solver import api
from setup_solver.api.workbench.sheets.plain_text import word_for_word
from setup_solver.files.sheets import parse_sheet
from tests.web.helpers import MAIL, OVERSTACKED, entries, file, game, move, sheets

MINORS = {"Poland": "Warsaw", "Spain": "Madrid"}
FLEET = "Germany\n  Kiel: TF1 (BC3 Scharnhorst, CA4), DD2\n"


def tray(view):
    return {each["label"]: each for each in view["tray"]["counters"]}


def test_a_move_changes_one_line_of_one_sheet(ask):
    before = game(Axis=FLEET, Allies=MAIL)
    after = ask("view", game=before, moves=[move("AAF/1/", None, "Paris")])["game"]
    assert sheets(after) == sheets(before) | {"Allies": MAIL.replace("1 AAF", "2 AAF")}


def test_a_finding_points_at_its_own_sheets_line(ask):
    (violation,) = entries(ask("view", game=game(Axis=FLEET, Allies=OVERSTACKED)), "violations")
    assert violation["sheets"] == {"Allies": [2]}


@pytest.mark.parametrize("head", ["", "scenario: classic-1939\n", "set: forces.germany.complete=false\n"])
def test_a_sheet_cannot_choose_the_game_in_which_it_is_judged(ask, head):
    # The scenario gives Germany seven 4-6 armor units At Start.
    panzers = "".join(f"  {place}: 2 x 4-6 armor\n" for place in ("L31", "L30", "M30", "M31"))
    view = ask("view", game=game("historical-1939", Axis=f"{head}Germany\n{panzers}"))
    assert view["verdict"]["state"] == "illegal"
    assert len(view["cautions"]) == bool(head)


def test_a_faulty_setting_has_its_line(ask):
    (fault,) = entries(ask("view", game=game(Allies=f"\nset: rgt=lots\n{OVERSTACKED}")), "problems")
    assert fault["sheets"] == {"Allies": [2]}
    assert ask("view", f"\nset: rgt=lots\n{OVERSTACKED}")["faulty_lines"] == [2]


def test_a_sheet_never_displaces_that_of_another_nation(ask):
    opened = ask("open", game=game(Allies=OVERSTACKED), file=file("b.txt", "Britain\n  London: 1 AAF\n"))
    assert sheets(opened["game"])["Allies"] == OVERSTACKED
    assert opened["side"] == "Britain"


@pytest.mark.parametrize("format", ["csv", "json", "xlsx"])
def test_a_table_taken_word_for_word_is_the_same_setup(format):
    text = api.generate("historical-1939", seed=1, nations=["Britain", "Russia"]).first().to_text()
    sheet = api.parse_setup(f"{text}{FLEET}  Unbuilt: 2 x 4-6 armor, 3 AAF\nItaly\n  Taranto: TF2\n")
    again = api.parse_setup(word_for_word(parse_sheet(sheet.to_bytes(format), f"mine.{format}")))
    assert again.to_text() == sheet.to_text()


def test_units_that_a_table_skips_are_still_a_fault_on_the_page(ask):
    table = "Paris: 3 x 2-3 infantry\nnation,place,unit,count\nFrance,Lyons,AAF,1\n"
    opened = ask("open", game=game(), file=file("mine.csv", table))
    assert ask("view", game=opened["game"])["verdict"]["state"] == "faulty"


def test_a_saved_mail_with_a_typo_opens_to_be_mended(ask):
    mail = "MIME-Version: 1.0\nContent-Type: text/plain\n" + MAIL.replace("Metz", "Metzz")
    opened = ask("open", game=game(), file=file("anna.eml", mail))
    (fault,) = entries(ask("view", game=opened["game"]), "problems")
    assert 'Did you mean "Metz"' in fault["message"]


def test_only_a_power_that_may_set_up_an_airbase_is_offered_one(ask):
    assert "airbase" in tray(ask("view", game=game(), nation="Germany"))
    assert "airbase" not in tray(ask("view", game=game(), nation="Italy"))


def test_the_tray_explains_the_other_boards_movement_factors(ask):
    view = ask("view", game=game("historical-1939"), nation="Russia")
    assert tray(view)["3-5 armor"]["abroad"] == "Pacific 3-3"
    assert "Pacific" in view["tray"]["aside"]


def test_what_is_still_to_place_is_said_once_and_agrees_with_the_tray(ask):
    view = ask("view", game=game("historical-1939", Russia="Russia\n  Minsk: 2 AAF\n"), nation="Russia")
    (left,) = (each for each in entries(view, "pending") if each["kind"] == "forces")
    assert f" {tray(view)['AAF']['count']} AAF" in left["message"]


def test_generating_for_all_keeps_counters_that_were_entered_by_hand(ask):
    entered = game(Axis="Germany\n  Berlin: 3-3 infantry\n", Allies=MAIL)
    made = sheets(ask("solve/generate", game=entered, nation="France", scope="all")["game"])
    counts = api.parse_setup(made["Axis"]).counts()
    assert counts >= api.parse_setup(sheets(entered)["Axis"]).counts()
    assert "Paris: 2-3 infantry, 1 AAF  # the reserve" in made["Allies"]


def test_fix_mends_the_sheet_in_sight_before_any_other(ask):
    both = game(Axis="Germany\n  Berlin: 3 x 3-3 infantry\n", Allies=OVERSTACKED)
    mine = ask("solve/fix", game=both, side="Allies")
    assert sheets(mine["game"])["Axis"] == sheets(both)["Axis"]
    assert ask("solve/fix", game=mine["game"], side="Allies")["lines"][0] == "This changes the Axis sheet."


def test_a_task_force_is_formed_follows_its_ships_and_is_disbanded(ask):
    def forces(view):
        return [(each["name"], each["place"], each["ships"]) for each in view["task_forces"]]

    force = {"nation": "Germany", "name": "TF1", "place": "J30", "ships": [{"unit": "CA/2/", "count": 2}]}
    formed = ask("view", game=game(Axis="Germany\n  Kiel: CA4, DD2\n"), task_force=force)
    assert forces(formed) == [("TF1", "J30", {"CA/2/": 2})]
    sailed = ask("view", game=formed["game"], moves=[move("CA/2/", "J30", "K28", 2, "Germany")])
    assert forces(sailed) == [("TF1", "K28", {"CA/2/": 2})]
    assert "not all free" in ask("view", status=400, game=sailed["game"], task_force=force | {"name": "TF2"})
    assert forces(ask("view", game=formed["game"], task_force=force | {"ships": []})) == []


@pytest.fixture
def sealing(ask):
    """The opponent's game with the sealed sheet in it, and the owner's private sheet."""
    answer = ask("seal", game=game(Axis=FLEET), side="Axis")
    assert "Scharnhorst" not in answer["sealed"]
    return game(Axis=answer["sealed"]), sheets(answer["game"])["Axis"]


def test_the_private_sheet_opens_the_seal(ask, sealing):
    theirs, private = sealing
    assert "The seal holds" in ask("open", game=theirs, file=file("private.txt", private))["news"]
    assert "does not open its seal" in ask("open", game=theirs, file=file("other.txt", FLEET))["news"]


@pytest.mark.parametrize(("change", "said"), [(("CA4", "CA2"), "does not hold"), (("DD2", "DD1"), "differs")])
def test_a_private_sheet_that_was_changed_is_refused(ask, sealing, change, said):
    theirs, private = sealing
    assert said in ask("open", status=400, game=theirs, file=file("private.txt", private.replace(*change)))


def test_the_owner_is_told_when_a_task_force_has_changed_since_the_seal(ask, sealing):
    private = sealing[1]
    assert ask("view", game=game(Axis=private))["cautions"] == []
    (caution,) = ask("view", game=game(Axis=private.replace("CA4", "CA2")))["cautions"]
    assert "since the seal" in caution["text"]


def test_a_reply_sets_up_the_enemy_and_leaves_my_sheet_alone(ask):
    mine = game("historical-1939", Allies="Poland\n  Warsaw: 2-3 infantry\n")
    mine = ask("solve/complete", game=mine, nation="Poland", scope="nation")["game"]
    reply = ask("solve/reply", game=mine, nation="Poland", scope="nation")
    assert sheets(reply["game"])["Allies"] == sheets(mine)["Allies"]
    assert api.parse_setup(sheets(reply["game"])["Axis"]).nations == ("Germany",)
    assert "Warsaw" in reply["lines"][0]
    assert "Nobody is left" in ask("solve/reply", status=400, game=mine, nation="Spain", scope="nation")


def test_a_bystander_has_no_best_setup(ask):
    refusal = ask("solve/best", status=400, game=game("historical-1939"), nation="Russia", scope="nation")
    assert "No first-turn attack concerns Russia" in refusal


@pytest.mark.parametrize("scenario", ["classic-1939", "historical-1939"])
def test_a_minor_country_goes_on_the_sheet_of_its_side(ask, scenario):
    moves = [move("infantry/1/", None, city, nation=name) for name, city in MINORS.items()]
    made = sheets(ask("view", game=game(scenario), side="Axis", moves=moves)["game"])
    assert [made[side].split()[:1] for side in ("Axis", "Allies", "Neutrals")] == [[], ["Poland"], ["Spain"]]


def test_open_names_the_nations_that_leave_with_a_replaced_sheet(ask):
    both = game(Allies=f"{OVERSTACKED}Britain\n  London: 1 AAF\n")
    assert "Only that one has Britain" in ask("open", game=both, file=file("new.txt", MAIL))["news"]
