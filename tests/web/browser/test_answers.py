"""Faults, proposals, threats and reports, as they appear on the screen."""

from tests.web.browser.player import expect
from tests.web.helpers import game

PANZER, WARSAW = "Germany\n  K36: 4-6 armor\n", "Poland\n  Warsaw: 2-3 infantry\n"


def test_a_text_sheet_with_faults_is_mended_on_the_page(visit):
    me = visit(game())
    me.choose_file("#sheet-file", "mine.txt", "France\n  Pariss: 1 AAF\n  <u>Lyonss</u>: 1 AAF\n")
    expect(me("#problems")).to_contain_text('Did you mean "Paris"')
    expect(me("#problems u")).to_have_count(0)
    expect(me("#sheet-lines .faulty")).to_have_text(["2", "3"])
    me.sheet.fill("France\n  Paris: 1 AAF\n")
    expect(me.counters("O22")).to_have_count(1)
    expect(me("#problems")).to_have_count(0)


def test_a_table_with_a_typo_is_mended_on_the_page(visit):
    me = visit(game())
    me.choose_file("#sheet-file", "mine.csv", "nation,place,unit,count\nFrance,Pariss,2-3 infantry,2\n")
    expect(me("#problems")).to_contain_text('Did you mean "Paris"')
    me.sheet.fill(me.sheet.input_value().replace("Pariss", "Paris"))
    expect(me.counters("O22")).to_have_count(2)


def test_a_long_proposal_can_be_read_to_its_end(visit):
    me = visit(game("historical-1939"), nation="Russia")
    me.press("Generate")
    expect(me("#apply")).to_be_visible()
    me("#proposal-lines li").last.scroll_into_view_if_needed()
    expect(me("#proposal-lines li").last).to_be_in_viewport(ratio=0.9)
    expect(me("#apply")).to_be_in_viewport()


def test_the_odds_follow_each_move_and_a_picked_hex_shows_its_attack(visit):
    me = visit(game(Axis=PANZER, Allies=WARSAW), nation="Poland")
    me.press("Threats")
    # Four factors against two, which are doubled.
    expect(me('[data-odds="M35"]')).to_have_text("1:1")
    expect(me('[data-layer="attack"] *')).to_have_count(0)
    me.click_on(me.counters("M35"))
    expect(me("#attack")).to_contain_text("4-6 armor from K36")
    expect(me('[data-layer="attack"] .attacking')).to_have_count(1)
    me.page.keyboard.press("Escape")
    me.drag(me.chit("2-3 infantry"), me.hex("M35"))
    expect(me('[data-odds="M35"]')).to_have_text("1:2")
    me.press("Threats")
    expect(me("[data-odds]")).to_have_count(0)


def test_every_balance_report_is_on_the_screen_and_can_be_saved(visit):
    me = visit(game())
    for settings in ("", "rgt=12"):
        if settings:
            me.press("Map")
            me.press("Facts")
            me("#fact-rgt").fill("12")
            me.press("Done", "#facts-dialog")
        me.press("Balance")
        report = me.page.frame_locator("#balance-page")
        expect(report.locator("body")).to_contain_text(settings or "classic-1939", timeout=90_000)
        expect(report.locator("h1")).to_be_in_viewport()
        assert me("#balance-page").bounding_box()["height"] > 600
    assert "scorecard" in me.saved_text("Save report").lower()


def test_the_calendar_starts_with_the_turn_after_the_outbreak(visit):
    me = visit(game("historical-1939"))
    me.press("Calendar")
    expect(me("#calendar caption")).to_contain_text("Fall 1939")
    expect(me("#calendar")).to_contain_text("mobilizes")
