"""All text that looks like a unit, a nation or a setting is used or reported, wherever it stands."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from setup_solver.files.sheets import parse_sheet
from setup_solver.game.errors import InputError
from tests.sheet_help import entries, problems, read, workbook

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
HEADER = ["nation", "place", "unit", "count"]
TEXT = ["Hi Bob,", "", "Germany", "  Berlin: 3-3", "  Kiel", "    - CA2", "", "Cheers,", "Joe", "-- ", "Acme"]
TABLE = ["Our game", ",".join(HEADER), "Germany,Berlin,3-3,1", ",Kiel,CA,2", "", "Total,,,3"]
TELLING = [
    *("7 AAF", "4o6", "2 x 1-3 infantry", "DD7 and CA6", "two replacements", "BC3 Gneisenau", "7 AFF"),
    *("Italy", "Itlay", "moment=turn-end", "scenario historical-1939"),
]
FRAMES = [
    *(
        "{}",
        "  {}",
        "- {}",
        "> {}",
        "# {}",
        "## {}",
        "~~{}~~",
        "({})",
        "[{}]",
        "**{}**",
        "PS: {}",
        "Essen: {}",
    ),
    *("Nowhere: {}", "I also have {} here.", "Essen: 3-3 ({})", "Essen: 3-3  # {}", "Essen: 3-3 - {}"),
    *(",,,,{}", "Germany,Essen,3-3,1,{}", "Total: {}"),
]


def meaning(text):
    setup, raw = read(text), parse_sheet(text.encode(), "sheet")
    return setup.counts(), setup.nations, setup.unbuilt, raw.scenario, raw.settings


@SEEDED
@given(st.sampled_from([TEXT, TABLE]), st.sampled_from(FRAMES), st.sampled_from(TELLING), st.data())
def test_telling_text_is_used_or_reported(lines, frame, telling, data):
    at = data.draw(st.integers(0, len(lines)))
    sheet, without = ("\n".join([*lines[:at], frame.format(each), *lines[at:]]) for each in (telling, ""))
    try:
        remarks = read(sheet).remarks
    except InputError:
        return
    if not any(remark.line == at + 1 for remark in remarks):
        try:
            assert meaning(sheet) != meaning(without)
        except InputError:
            assert meaning(sheet) != meaning("\n".join(lines))


@pytest.mark.parametrize(
    "sheets",
    [
        {"Setup": [["Germany", "Berlin", "AAF", 25], HEADER, ["Germany", "Kiel", "AAF", 1]]},
        {"Setup": [HEADER, ["Germany", "Kiel", "AAF", 1]], "More": [["Berlin", "25 AAF"]]},
        {"Setup": [[*HEADER, "notes"], ["Germany", "Kiel", "AAF", 1, "and 25 AAF"]]},
    ],
)
def test_units_outside_the_table_are_reported(sheets):
    assert "25" in problems(workbook(**sheets), "book.xlsx")[0].message


def test_a_formula_that_was_stored_as_nought_is_refused():
    book = Workbook()
    for row in (HEADER, ["Germany", "Kiel", "AAF", "=20+5"]):
        book.active.append(row)
    saved, patched = io.BytesIO(), io.BytesIO()
    book.save(saved)
    assert load_workbook(saved).calculation.fullCalcOnLoad
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(patched, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v />", b"<v>0</v>").replace(b"<v></v>", b"<v>0</v>"))
    assert "never calculated" in problems(patched.getvalue(), "book.xlsx")[0].message


def test_excels_escaped_line_break_parts_two_units():
    data = workbook(Setup=[HEADER, ["Germany", "Kiel", "CA2_x000D_\nDD1"]])
    assert entries(data, "book.xlsx") == "Germany/J30/1 CA2 | Germany/J30/1 DD1"
