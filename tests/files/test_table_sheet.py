import datetime
import io
import zipfile

import pytest

from setup_solver.files.sheets import parse_sheet
from tests.sheet_help import entries, problems, read, workbook

HEADER = "nation,place,unit,count\n"
COLUMNS = ["Nation", "Place", "Unit", "Count"]
ITALIANS = "Italy/Y22/2 infantry3 | Italy/Y22/4 AAF1 | Italy/AA24/3 CA2"
ROWS = "Italy,Rome,3-3 infantry,2\nItaly,Rome,AAF,4\nItaly,Taranto,CA,6\n"


@pytest.mark.parametrize("name", ["sheet.csv", "-"])
@pytest.mark.parametrize(
    "sheet",
    [
        HEADER + ROWS,
        ROWS,
        f"```csv\n{HEADER}{ROWS}```\n",
        "sep=;\n" + (HEADER + ROWS).replace(",", ";").replace("\n", ";;\r\n"),
        (HEADER + ROWS).replace(",", "\t").upper(),
        (HEADER + ROWS).replace(",", ", "),
        HEADER + ROWS.replace(",2", ",2E+00").replace(",4", ",4.00E+00") + "\x1a\r\n",
        '"Our game, turn 1",,,\n"unclosed,,,\n\n' + HEADER + ROWS + ",,,\nTotal,,,12\n",
        "QTY;Notes;Unit;Location;Country\n2,0;Guards;3-3;Rome;Italy\n;;;;\n4.0;;aaf;;\n6;;CA;Taranto;\n",
        'nation,place,unit,count,notes\nItaly,,,\n,Rome,,\n,,3-3,2,"two\nlines"\n,,AAF,4\n,Taranto,CA6,\n',
        "#,nation,place,unit,count\n#1,Italy,Rome,'3-3,two\n#2,ditto,〃,AAF,4\n#3,,Taranto,cruiser,3\n",
        HEADER + "# a remark,,,\nItaly,Rome,3-3,2\n" + HEADER + "Italy,Rome,4 AAF,1\nItaly,Taranto,CA2,3\n",
        'Italy\nplace,units\nRome,"2 x 3-3, 4 AAF"\nTaranto,CA6\n',
        "nation,area,hex,unit,type,count\nItaly,Italy,Y22,3-3,infantry,2\n,,,AAF,air,4\n,,AA24,CA,ship,6\n",
        ",,,,\n," + (HEADER + ROWS).replace("\n", "\n,"),
        "| Nation | Place | Unit | Count |\n|---|---|---|--:|\n| Italy | Rome | 3-3 | 2 |\n"
        "| | | AAF | 4 |\n| | Taranto | CA | 6 |\n",
    ],
)
def test_an_ordinary_table_reads_like_a_clean_one(sheet, name):
    assert entries(sheet, name) == ITALIANS


def test_a_text_sheet_saved_from_a_spreadsheet():
    assert entries('Italy,,\n"Rome: 2 x 3-3, 4 AAF",,\nTaranto: CA6,,\n', "sheet.csv") == ITALIANS


def test_a_name_column_names_ships_only():
    sheet = "nation,place,unit,name\nItaly,Rome,BB4,littorio\n,,,Caio Duilio\n,,3-3,Sassari\n"
    assert entries(sheet) == "Italy/Y22/1 BB4 Littorio | Italy/Y22/1 BB3 Caio Duilio | Italy/Y22/1 infantry3"


def test_a_place_to_the_left_is_shared_by_the_nations_below():
    sheet = "place,nation,unit\nMalaya,Britain,AAF\n,India,AAF\n"
    assert entries(sheet) == "Britain/Malaya/1 AAF1 | India/Malaya/1 AAF1"


def test_rows_above_the_header_name_the_scenario():
    raw = parse_sheet(f"scenario: club.toml,,,\nSet,rgt=20,,\n{HEADER}{ROWS}".encode(), "sheet.csv")
    assert (raw.scenario, raw.settings) == ("club.toml", ("rgt=20",))


@pytest.mark.parametrize(
    ("sheet", "line", "cause"),
    [
        (HEADER + "Italy,Rome,03-Mar,2", 2, "date"),
        (HEADER + "Italy,Rome,45719,2", 2, '"45719" is a date (2025-03-03)'),
        *(
            (HEADER + f'Italy,Rome,"{day}",2', 2, f'"{day}" is a date')
            for day in ("45719.0", "March 3, 2025", "03.03.", "3. 3. 2025", "3-mrt", "3-giu", "3月3日")
        ),
        (HEADER + "Italy,Rome,AAF,2.5E+00", 2, "whole number"),
        (HEADER + 'Italy,Rome,AAF,4,"see\nItaly,Rome,3-3,1,12"\n', 2, "not closed until"),
        ("nation,place,unit,count,factors\nItaly,Rome,AAF,,4", 2, '"4" may be a count'),
        (HEADER + "Italy,Rome,AAF,2.5", 2, "whole number"),
        (HEADER + "Italy,Rome,AAF,-2", 2, "whole number"),
        (HEADER + "Italy,Rome,AAF,10000", 2, "9,999"),
        (HEADER + "Italy,Rome,CA,3", 2, "cannot be split"),
        (HEADER + "Italy,Rome,4 AAF,4", 2, "count of its own"),
        (HEADER + 'Italy,Rome,"AAF, 3-3",4', 2, "several units"),
        (HEADER + "Italy,Rome,,4", 2, "No unit"),
        (HEADER + "# At Start: 4 AAF,Rome,AAF,4", 2, "Unknown nation"),
        (HEADER + ",Rome,AAF,4", 2, "No nation"),
        (HEADER + "Italy,Rome,AAF,4\nGermany,,AAF,1", 3, "No place"),
        (HEADER + "Itlay,Rome,AAF,4\n,,3-3,1", 2, 'Did you mean "Italy"'),
        (HEADER + "Italy,Rome,AAF,4\n#REF!,Rome,AAF,1", 3, "#REF!"),
        (HEADER + 'Italy,Rome,AAF,4,"see\nItaly,Rome,3-3,1\n', 2, "not closed"),
        ("count,nation,place,unit\n1,Italy,Rome,AAF,3-3 infantry", 2, "without a heading"),
        ("nation,palce,unit,count\nItaly,Rome,AAF,4", 1, 'no column headed "place"'),
        ("nation,place,unit,cuont\nItaly,Rome,AAF,4\nItaly,Rome,3-3,2", 2, 'headed "count"'),
        ("nation,place,unit,count,place,unit\nItaly,Rome,AAF,4", 1, "Two columns"),
        ("Italy,Rome,3-3 infantry,2\n" + HEADER + "Italy,Rome,AAF,4", 1, "header row"),
    ],
)
def test_a_fault_is_reported_on_its_row(sheet, line, cause):
    found = problems(sheet, "sheet.csv")
    assert {problem.line for problem in found} == {line}
    assert cause in str(found[0])


def test_a_workbook_with_a_title_and_merged_cells():
    rows = [["Our game"], [], COLUMNS, ["Italy", "Rome", "3-3", 2.0], [None, None, "AAF", "4"]]
    data = workbook(["A1:D1", "A4:A6", "B4:B5"], Setup=[*rows, [None, "Taranto", "CA", 6]])
    assert entries(data, "sheet.xlsx") == ITALIANS
    assert [each.line for each in read(data, "-").placements] == [4, 5, 6]


def test_a_merged_place_or_count_holds_for_each_row():
    data = workbook(
        ["B2:B3", "D2:D3"], Setup=[COLUMNS, ["Britain", "Malaya", "AAF", 2], ["India", None, "1-2"]]
    )
    assert entries(data) == "Britain/Malaya/2 AAF1 | India/Malaya/2 infantry1"


def test_every_worksheet_is_read_and_may_be_named_for_its_nation():
    data = workbook(
        Notes=[["Played on Tuesdays"], ["# Pool", "3-3 infantry", 4]],
        Axis=[COLUMNS, ["Italy", "Rome", "AAF", 1]],
        India=[["Place", "Unit"], ["Burma", "2-2"]],
    )
    assert entries(data) == "Italy/Y22/1 AAF1 | India/Burma/1 infantry2"


def test_a_text_sheet_pasted_into_a_worksheet():
    assert entries(workbook(Sheet=[["Italy"], ["Rome: 2 x 3-3, 4 AAF"], ["Taranto", "CA6"]])) == ITALIANS


def test_comma_separated_rows_pasted_into_one_column():
    assert entries(workbook(Sheet=[[line] for line in (HEADER + ROWS).splitlines()])) == ITALIANS


def test_a_worksheet_that_opens_with_a_remark_keeps_its_rows():
    data = workbook(First=[COLUMNS], Second=[["# late arrivals"], ["Italy", "Rome", "3-3 infantry", 2]])
    assert entries(data) == "Italy/Y22/2 infantry3"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([COLUMNS, ["Italy", "Rome", datetime.datetime(2025, 2, 3), 1]], "is a date (2025-02-03)"),
        ([COLUMNS, ["Italy", "Rome", "AAF", "=1+1"]], '"=1+1" was never calculated'),
        ([COLUMNS, ["Italy", "Rome", "AAF", True]], "not a whole number"),
        ([["Mine"], ["Rome", "3-3 infantry", 2]], "header row"),
    ],
)
def test_a_fault_names_its_worksheet(rows, cause):
    (problem,) = problems(workbook(First=[COLUMNS], Second=rows), "book.xlsx")
    assert (problem.source, problem.line) == ('book.xlsx, worksheet "Second"', 2)
    assert cause in problem.message


def rewritten(change):
    """A small workbook after a change to its worksheet's XML."""
    source, data = (
        zipfile.ZipFile(io.BytesIO(workbook(Setup=[COLUMNS, ["Italy", "Rome", "AAF"]]))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if "worksheets" in name else source.read(name))
    return data.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 51 * 2**20, "50 MB"),
        (lambda xml: xml.replace(b"</sheetData>", b"<row></row>" * 50_000 + b"</sheetData>"), "50,000 rows"),
        (lambda xml: xml[:-30], "damaged"),
        (lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml, "damaged"),
    ],
)
def test_an_oversized_or_damaged_workbook_is_refused(change, cause):
    assert cause in problems(rewritten(change))[0].message


def test_a_merged_range_costs_nothing_beyond_the_rows_in_use():
    merge = b'</sheetData><mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'
    assert entries(rewritten(lambda xml: xml.replace(b"</sheetData>", merge))) == "Italy/Y22/1 AAF1"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1", "rich text"),
        (b"PK\3\4", "XLSX"),
    ],
)
def test_other_kinds_of_file_are_named(data, cause):
    assert cause in problems(data)[0].message


def test_shared_strings_formatted_runs_and_worked_formulas_as_excel_saves_them():
    link = '<Relationship Id="{0}" Type="types/{0}" Target="{1}"/>'.format
    strings = "".join(f"<si><t>{text}</t></si>" for text in ("Nation", "Place", "Unit", "Count", "Italy"))
    header = "".join(f'<c t="s"><v>{index}</v></c>' for index in range(4))
    parts = {
        "_rels/.rels": f"<all>{link('officeDocument', 'xl/book.xml')}</all>",
        "xl/book.xml": '<book xmlns:r="links"><sheet name="One" r:id="worksheet"/></book>',
        "xl/_rels/book.xml.rels": f"<all>{link('worksheet', 'one.xml')}"
        f"{link('sharedStrings', '/xl/s.xml')}</all>",
        "xl/s.xml": f'<sst xmlns="main">{strings}'
        "<si><r><t>Ro</t></r><r><t>me</t></r><rPh><t>x</t></rPh></si></sst>",
        "xl/one.xml": f'<sheet xmlns="main"><row>{header}</row><row r="5"><c r="A5" t="s"><v>4</v></c>'
        '<c t="s"><v>5</v></c><c t="str"><f>E1</f><v>AAF</v></c>'
        '<c r="D5"><f>1+2</f><v>3</v></c></row></sheet>',
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    assert entries(data.getvalue()) == "Italy/Y22/3 AAF1"
