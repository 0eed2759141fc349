"""Setting up on the map, with a mouse, the keyboard and a finger."""

import re

import pytest

from tests.web.browser.player import LAPTOP, TABLET, expect, middle
from tests.web.helpers import MAIL, OVERSTACKED, game


def test_place_see_a_violation_fix_save_and_reload(visit):
    me = visit(game())
    me.look_at("Paris")
    me.chit("2-3 infantry").click()
    for placed in (1, 2, 3):
        me.click_on(me.hex("O22"))
        expect(me.counters("O22")).to_have_count(placed)
    expect(me.headline).to_have_text("ILLEGAL")

    me("#violations button").click()
    expect(me("#map .lit")).to_have_attribute("d", me.hex("O22").get_attribute("d"))
    line = me.sheet.input_value().split("\n")[int(me("#sheet-lines .lit").inner_text()) - 1]
    assert "3 x 2-3 infantry" in line

    me.press("Fix")
    expect(me("#proposal-lines")).to_contain_text("from O22 (Paris)")
    expect(me.counters("O22")).to_have_count(3)
    me.press("Apply")
    expect(me.headline).to_have_text("LEGAL AS FAR AS CHECKED")

    me("#format").select_option("csv")
    saved = me.download("Save")
    assert saved.suggested_filename == "test-allies.csv"
    assert "France,O22,2-3 infantry,2" in saved.path().read_text()

    me.page.reload()
    expect(me.counters("O22")).to_have_count(2)


def test_drag_undo_and_redo(visit):
    me = visit(game())
    me.look_at("Paris")
    me.drag(me.chit("3-5 armor"), me.hex("O22"))
    expect(me.counters("O22")).to_have_count(1)
    me.drag(me.counters("O22"), me.hex("P22"))
    expect(me.counters("P22")).to_have_count(1)
    me.drag(me.counters("P22"), me("#tray"))
    expect(me.counters("P22")).to_have_count(0)
    for key, place in (("z", "P22"), ("z", "O22"), ("y", "P22")):
        me.page.keyboard.press(f"Control+{key}")
        expect(me("[data-at]")).to_have_attribute("data-at", place)


def test_a_move_leaves_the_rest_of_a_pasted_mail_as_it_is(visit):
    me = visit(game())
    me.sheet.fill(MAIL)
    expect(me.counters("O22")).to_have_count(2)
    me.look_at("Paris")
    me.drag(me.counters("O22").last, me("#tray"))
    expect(me.sheet).to_have_value(MAIL.replace(", 1 AAF", ""))


def test_the_keyboard_alone_places_moves_and_removes(visit):
    me = visit(game())
    me.chit("3-5 armor").press("Enter")
    me.page.keyboard.type("Paris\n")
    expect(me("#map")).to_be_focused()
    for key in ("Escape", "Enter", "ArrowRight", "Enter"):
        me.page.keyboard.press(key)
    expect(me("[data-at]")).to_have_attribute("data-at", "O23")
    for key in ("Enter", "Delete"):
        me.page.keyboard.press(key)
    expect(me("[data-at]")).to_have_count(0)


def test_cruisers_leave_a_fleet_by_factors_and_closed_places_are_shaded(visit):
    me = visit(game(Allies="France\n  Brest: BB3 Bretagne, CA6\n"))
    me.look_at("Brest")
    me.counters("N18").click()
    shaded = me("#map .closed").get_attribute("d")
    assert me.hex("J30").get_attribute("d") in shaded
    assert me.hex("V19").get_attribute("d") not in shaded
    me("#hand-ship").select_option(label="CA")
    expect(me("#hand-count")).to_have_value("6")
    me("#hand-count").fill("4")
    me.look_at("V19")
    expect(me.sheet).to_have_value(re.compile(r"Brest: BB3 Bretagne, CA2\n  V19.*: CA4"))


def test_a_double_click_places_a_named_ship_once(visit):
    me = visit(game())
    me.look_at("Brest")
    me.chit("Bretagne").click()
    me.page.mouse.dblclick(*middle(me.hex("N18")))
    expect(me.counters("N18")).to_have_attribute("data-units", "1 BB/3/Bretagne")
    me.sees_it_kept()
    expect(me("#error")).to_be_hidden()


@pytest.mark.parametrize(
    ("place", "words", "landed"),
    [("Paris", '[data-for="O22"] text', "O22"), ("Siberia", '[data-panel="Siberia"] .panel-name', "Siberia")],
)
def test_a_drop_on_a_name_lands_in_its_place(visit, place, words, landed):
    me = visit(game())
    me.look_at(place)
    me.drag(me.chit("3-5 armor"), me(words))
    expect(me("[data-at]")).to_have_attribute("data-at", landed)


def test_a_finger_drags_from_the_tray_at_any_angle(visit):
    me = visit(game(), device=TABLET)
    me.look_at("Paris")
    touch = me.page.context.new_cdp_session(me.page)
    (x, y), (far_x, far_y) = middle(me.chit("3-5 armor")), middle(me.hex("O22"))
    # Along the tray first, as if to scroll it, and then steeply down.
    points = [(x, y), (x + 30, y + 2), (x + 32, y + 90), (far_x, far_y)]
    for index, (x, y) in enumerate(points):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(me.counters("O22")).to_have_count(1)


def test_the_map_pans_and_zooms(visit):
    me = visit(game())
    me.look_at("Paris")
    goal, width = middle(me.hex("P22")), me.hex("O22").bounding_box()["width"]
    me.drag(me.hex("O22"), me.hex("P22"))
    assert middle(me.hex("O22")) == pytest.approx(goal, abs=2)
    me.press("Zoom in")
    assert me.hex("O22").bounding_box()["width"] > width


@pytest.mark.parametrize("device", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_the_page_chooses_a_zoom_that_can_be_read_and_a_finding_takes_the_cursor(visit, device):
    me = visit(game(Allies=OVERSTACKED), nation="Russia", device=device)
    expect(me("#map .hex-id").first).to_be_visible()
    assert me.counters("O22").first.bounding_box()["width"] >= 28
    me.press("Europe")
    me("#violations button").click()
    expect(me.hex("O22")).to_be_in_viewport()
    assert me.counters("O22").first.bounding_box()["width"] >= 28
    me.page.keyboard.press("Enter")
    expect(me("#hand-name")).to_contain_text("2-3 infantry")
    assert me.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
