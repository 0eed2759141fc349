"""From the end of a Gathering Storm game to a sealed sheet, with no file typed. The game is illustrative."""

import pytest

from setup_solver import api
from tests.web.browser.player import expect

END_STATE = "End of Gathering Storm"


def enter_the_end_state(me):
    me.turn_to(END_STATE, "The war")
    me.pick("last_turn", "Summer 1939")
    me.pick("at_war", "Germany", "Britain", "France")
    me.pick("aggressions", "Rhineland", "Austria", "Sudetenland", "Czechoslovakia")
    me.pick("war_over", "Danzig Corridor")
    expect(me.figure("First turn")).to_have_text("Fall 1939")

    me.turn_to(END_STATE, "Germany")
    for key, value in {"mobilizations": 15, "shipyards": 2, "replacements": 6}.items():
        me.enter(key, value)
    for kind, (active, reserve) in {"armor": (7, 7), "infantry": (11, 4), "air": (10, 5)}.items():
        me.enter(kind, "active", active)
        me.enter(kind, "reserve", reserve)
    me.pick("research", "Armor")
    me.enter("research", "armor", 12)
    me.pick("launched", "BC3 Scharnhorst")
    # 20 BRPs for each mobilization (GS 4.36A).
    expect(me.figure("Total")).to_have_text("300 BRPs")
    expect(me.figure("At Start")).to_contain_text("Scharnhorst")


def form_a_task_force(me):
    fleet = me('[data-units*="Scharnhorst"]')
    me.look_at(fleet.get_attribute("data-at"))
    me.click_on(fleet)
    me.press("Task force")
    me.press("Done", "#force-dialog")
    expect(me("#force-dialog")).to_be_hidden()


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_from_the_forms_to_a_sealed_sheet(visit, browser, tmp_path):
    me = visit(browser=browser)
    me.new_game("Club night", "end state")
    enter_the_end_state(me)
    scenario = me.saved_text("Save scenario file")

    me.press("Map")
    me.look_at("Berlin")
    me.drag(me.chit("4-6 armor"), me.hex("L31"))
    expect(me.headline).to_have_text("NOT LEGAL YET")
    me.solve("Complete", "nation")
    expect(me.headline).to_contain_text("LEGAL AS FAR AS CHECKED")
    me.solve("Reply", "nation")
    me.press("Threats")
    expect(me("#leads")).to_contain_text("Warsaw")
    form_a_task_force(me)
    sealed = me.saved_text("Seal")
    me.sees_it_kept()
    me.page.reload()
    expect(me.headline).to_contain_text("LEGAL AS FAR AS CHECKED")
    private = me.saved_text("Save")

    # The opponent needs no workbench to check what was sent.
    assert "Scharnhorst" not in sealed
    for name, text in {"club-night.toml": scenario, "sealed.txt": sealed, "private.txt": private}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    sent, revealed = (api.read_setup(tmp_path / name) for name in ("sealed.txt", "private.txt"))
    assert api.check(sent).verdict == api.unseal(revealed, sent).verdict == "legal"
