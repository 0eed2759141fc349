"""Scenarios, cards and the box, with no TOML typed. The figures that are entered are illustrative."""

import tomllib

from tests.web.browser.player import expect
from tests.web.helpers import CLUB, game

END_STATE = "End of Gathering Storm"


def test_a_fault_stands_at_its_field_until_it_is_mended(visit):
    me = visit(game("historical-1939"))
    me.turn_to(END_STATE, "Germany")
    for typed, said in (("six", "whole number"), ("200", "from 0 to 99")):
        me.enter("mobilizations", typed)
        expect(me.field("mobilizations").locator(".fault")).to_contain_text(said)
    me.turn_to(END_STATE, "Italy")
    expect(me("#pages .faulty")).to_have_text("Germany")
    me.turn_to(END_STATE, "Germany")
    me.enter("mobilizations", 14)
    expect(me(".fault")).to_have_count(0)
    # 20 BRPs for each mobilization (GS 4.36A).
    expect(me.figure("Required")).to_contain_text("280 BRPs")
    me.press("Undo")
    expect(me.field("mobilizations").locator("input")).not_to_have_value("14")


def test_a_card_gives_the_tray_its_counters_and_the_verdict_its_limit(visit):
    me = visit()
    me.new_game("Classic", "the scenario cards of A World at War")
    me.turn_to("Scenario cards", "France")
    for label, count in (("2-3 infantry", 3), ("AAF", 5), ("CA", 4)):
        me.page.get_by_label(f"{label}, At Start", exact=True).fill(str(count))
    me.pick("at_start", "BB3 Bretagne")
    expect(me.figure("At Start")).to_have_text("3 x 2-3 infantry, 5 AAF, BB3 Bretagne, CA4")
    me.press("Add a limit")
    me.enter("text", "Paris holds two units")
    me.enter("places", "Paris")
    me.page.keyboard.press("Enter")
    me.enter("min", 2)
    expect(me("#figures")).to_contain_text("Yours")
    me.press("Map")
    me("#nation").select_option("France")
    expect(me.chit("CA, 4 to place")).to_be_visible()
    expect(me("#garrisons")).to_contain_text("0 of 2")


def test_a_card_starts_with_what_the_rule_texts_fix(visit):
    me = visit(game())
    me.turn_to("Scenario cards", "United States")
    known = me.figure("At Start").inner_text()
    me.page.get_by_label("AAF, Allowable", exact=True).fill("33")
    expect(me.figure("Allowable")).to_contain_text("33 AAF")
    expect(me.figure("At Start")).to_have_text(known)
    assert "infantry" in known


def test_the_forms_keep_a_loaded_files_comments(visit):
    me = visit(game())
    me.choose_file("#scenario-file", "club.toml", 'format = 1\nextends = "nowhere"\n')
    expect(me("#error")).to_contain_text("club.toml, line 2")
    me.choose_file("#scenario-file", "club.toml", f"# Agreed in May\n{CLUB}")
    expect(me("#scenario")).to_have_value("club.toml")
    me.turn_to("Scenario cards", "Russia")
    expect(me.page.get_by_label("AAF, At Start", exact=True)).to_have_value("7")
    me.page.get_by_label("AAF, At Start", exact=True).fill("8")
    saved = me.saved_text("Save scenario file")
    assert saved == f"# Agreed in May\n{CLUB}".replace("7 AAF", "8 AAF")


def test_the_box_is_entered_once_used_by_every_game_and_passed_on(visit, server):
    me = visit(game("historical-1939"))
    me.turn_to("Your box", "Printed figures")
    expect(me("#figures table").first).to_contain_text("?")
    for field in me.field("brps").locator("input").all():
        field.fill("5")
    expect(me("#figures table").first).not_to_contain_text("?")
    me.enter("2-3 infantry", 9)
    box = me.saved_text("Save box file")
    assert tomllib.loads(box)["printed"]["italian_infantry"] == "9 x 2-3 infantry"
    assert tomllib.loads(box)["printed"]["brps"]["Libya"] == 5

    (server.folder / "box.toml").unlink()
    me.new_game("Another", "historical-1939, as shipped")
    me.turn_to(END_STATE, "The war")
    expect(me("#figures table").first).to_contain_text("?")
    me.choose_file("#box-file", "annas.toml", box)
    expect(me("#figures table").first).not_to_contain_text("?")


def test_a_hex_is_corrected_by_clicking_it(visit, server):
    me = visit(game(Allies="France\n  P22: 2-3 infantry\n"))
    me.look_at("P22")
    me.press("Correct")
    me.click_on(me.hex("P22"))
    me.pick("area", "Spain")
    me.pick("terrain", "swamp")
    me.pick("O22/P22", "river")
    me.press("Done", "#hex-dialog")
    expect(me.hex("P22")).to_contain_text("swamp")
    expect(me.headline).to_have_text("ILLEGAL")
    corrections = {"hexes": {"P22": {"area": "Spain", "terrain": "swamp"}}, "hexsides": {"O22/P22": "river"}}
    me.sees_it_kept()
    assert tomllib.loads((server.folder / "box.toml").read_text())["map"] == corrections


def test_every_page_opens_and_changes_nothing_by_itself(visit):
    me = visit(game("historical-1939"))
    me.turn_to(END_STATE, "The war")
    for button in me("#pages button").all():
        button.click()
        expect(me("#form:not([inert]) > h2")).to_contain_text(button.inner_text())
    expect(me("#error")).to_be_hidden()
    expect(me("#undo")).to_be_disabled()


def test_a_refused_fact_keeps_the_dialog_open(visit):
    me = visit(game())
    me.press("Facts")
    me("#fact-rgt").fill("lots")
    me.press("Done", "#facts-dialog")
    expect(me("#facts .fault")).to_contain_text("whole number")
    expect(me("#fact-rgt")).to_be_focused()
    me("#fact-rgt").fill("12")
    me.press("Done", "#facts-dialog")
    expect(me("#facts-dialog")).to_be_hidden()
    expect(me("#judged")).to_contain_text("rgt=12")
