"""Mails that correct themselves, or hold more lists than the setup."""

import pytest

from tests.sheet_help import entries, problems, read

START = "Germany\nBerlin: 3-3\nEssen: 4-6\n"


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ("Leave Essen empty.", 4, "change what the lists mean"),
        ("Bonn, not Essen.", 4, "change what the lists mean"),
        ("One more in Bonn.", 4, "change what the lists mean"),
        ("Drop the last line.", 4, "change what the lists mean"),
        ("The last two are unbuilt.", 4, "change what the lists mean"),
        ("Those are Italian.", 4, "change what the lists mean"),
        ("Two of each:\nBonn: 3-3", 4, "change what the lists mean"),
        ("Inverted:\nBonn: AAF", 4, "change what the lists mean"),
        ("Cheers\nDave\nPS Bonn too", 6, "change what the lists mean"),
        ("Correction:\nEssen: 5 AAF", 5, "also listed on line 3"),
        ("Hit send too early.\nGermany\nBerlin: 3-3\nEssen: 4-6", 6, "also listed on line 2"),
        ("Germany (second try)\nBerlin: 4-6", 5, "also listed on line 2"),
        ("Essen (corrected): 3-3", 4, "also listed on line 3"),
        ("Fall 1939 builds:\nBonn: 3-3", 4, "may not be part of the setup"),
        ("If you set up forward:\nBonn: 3-3", 4, "may not be part of the setup"),
        ("What I expect of the Brits:\nMalta: AAF", 4, "may not be part of the setup"),
        ("Ignore the following:\nBonn: 3-3", 4, "may not be part of the setup"),
        ("Under construction:\nKiel: BB5 Bismarck", 4, "may not be part of the setup"),
        ("Reinforcements (Winter 1939)\nBonn: 3-3", 4, "may not be part of the setup"),
        ("Bonn: 3-3 (scratch that)", 4, "may change"),
        ("Bonn: 3-3 (next turn)", 4, "may change"),
        ("Bonn: 3-3, sorry, 4-6", 4, "sorry"),
        ("RAF\nBonn: AAF", 5, "Germany or to Britain"),
        ("Italian troops in Germany\nBonn: AAF", 5, "Germany or to Italy"),
        ("Italian Army (Bonn): AAF", 4, "Units of Italy"),
        ("Cologne, Bonn: 3-3", 4, "Unknown place"),
        ("Army near (Bonn): 3-3", 4, "Unknown place"),
        ("5 AAF: Bonn, Kiel", 4, "seems to speak of units"),
        ("Hex\t3-3 inf\tAAF", 4, "a column for each counter"),
        ("Italy      Hungary", 4, "side by side"),
    ],
)
def test_what_may_change_the_lists_is_named(rest, line, cause):
    problem = problems(START + rest)[0]
    assert problem.line == line
    assert cause in problem.message


@pytest.mark.parametrize(
    ("rest", "clean"),
    [
        ("Now for the air force.\nBerlin: 5 AAF", "Berlin: 5 AAF"),
        ("Luftwaffe\nBerlin: 5 AAF", "Berlin: 5 AAF"),
        ("Panzers\nBerlin: 4-6", "Berlin: 4-6"),
        ("# a remark\nBerlin: 3-3", "Berlin: 3-3"),
        ("Germany (East)\nBerlin: 3-3", "Berlin: 3-3"),
        ("Kiel: BB4 Old Glory\nKiel: CA2", "Kiel: BB4 Old Glory, CA2"),
        ("Polish front\nBreslau: 3-3", "Breslau: 3-3"),
        ("Good luck holding Paris! If you have questions, call me.", ""),
        ("Army Group North (Konigsberg): 3-3", "J36: 3-3"),
        ("1st Army - Bonn: 3-3\nOKH Reserve, Kiel: 1r", "Bonn: 3-3\nKiel: 1r"),
        ("Bonn garrison: 3-3", "Bonn: 3-3"),
        ("5 AAF: Bonn", "Bonn: 5 AAF"),
        ("It:\nRome: AAF", "Italy\nRome: AAF"),
        ("Britain\nBEF (Calais): AAF", "Britain\nCalais: AAF"),
        ("\nLe 2 mars, Tom a\nécrit :\n\nGermany\nBonn: 3-3", ""),
    ],
)
def test_what_only_sorts_or_labels_the_lists_is_read(rest, clean):
    assert read(START + rest).counts() == read(START + clean).counts()


def test_an_apology_above_the_lists_is_a_remark():
    assert read(f"Essen was my mistake. Use this one:\n{START}").counts() == read(START).counts()


def test_a_reply_cannot_change_the_setup_that_it_quotes():
    assert "change what" in problems("Essen stays empty.\n\n> Germany\n> Essen: 4-6")[0].message


def test_a_table_cannot_take_a_row_back():
    table = "nation,place,unit,count,status\nGermany,Essen,AAF,5,"
    assert "take this row back" in problems(f"{table}deleted")[0].message
    assert "change what" in problems(f"{table}\n\nI will leave Essen empty")[0].message


def test_an_html_table_may_merge_cells_and_break_lines():
    rows = (
        "<tr><th>Place</th><th>Units</th></tr><tr><td rowspan=2>Rome</td><td>2-3<br>infantry</td></tr>"
        "<tr><td><p>CA2</p><p>2 AAF</p></td></tr>"
    )
    mail = f"Content-Type: text/html\n\n<p>Italy</p><table>{rows}</table>"
    assert entries(mail, "mail.eml") == entries("Italy\nRome: 2-3 infantry, CA2, 2 AAF")
