"""Sheets as players write them in the mail."""

import base64
import quopri
import textwrap

import pytest

from setup_solver import check, generate, parse_setup
from tests.sheet_help import entries, problems, read

CLEAN = "Germany\nBerlin: 2 x 3-3 infantry, 5 AAF\nKönigsberg: 4-6 armor\n"


@pytest.mark.parametrize(
    "sheet",
    [
        "Hi Bob,\n\nSorry for the wait!\n\nGERMANY (150 BRPs)\n\nHome:\nBerlin - 2x3x3, 5AF\nJ36 - 4o6\n\n"
        "Over to you.\nDave\n-- \nAcme, 12 High St, London EC1 4AB\nTel: +44 20 7946 0958",
        "*** GERMANY ***\nBerlin........2 3-3, 5 AAF\nJ36...........4-6\nP.S. I am away 3-5 March.",
        "Germany's setup\n* Berlin\n  * 2 x 3-3 [6 BRPs]\n  * 5 AAF\n* J36\n  * 4-6\nTotal: 5 AAF",
        "Germany sets up as follows.\n1) Berlin: two 3-3s and 5 AAF (11 factors)\n2) J36: a 4-6, fort",
        "Germany: Berlin 2 x 3-3, 5 AAF; J36 4-6",
        "Germany\n2 x 3-3 and 5 AAF in Berlin, 4-6 at J36",
        "Germany\n3-3: Berlin (2)\nAir: 5 AAF Berlin\nArmor: 4-6 in J36",
        "Germany\nBerlin\t3-3\t2\nBerlin\tAAF\t5\nJ36 (Metgethen) - 4-6",
        "Germany\nBerlin: 2 x 3-3, ~~4 AAF~~ 5 AAF\n~~Essen: 3-3~~\nJ36: 4-6, no air\nDelayed: 3x3",
        "Germany\nBerlin: 2 x 3-3, 5 AAF\nJ36: 4-6\nKiel: BB5 Bismarck (under construction)",
        f"{CLEAN}\nOn Tuesday, Joe wrote:\n> Germany\n> Essen: 3-3",
        f"{CLEAN}\n-----Original Message-----\nFrom: Joe\n\nGermany\nEssen: 3-3",
        'Hi!\n> "nation","place","unit","count"\n> "Germany","Berlin","3-3","2"\n> ,,AAF,5\n> ,J36,4-6,1',
        "Here it is.\nnation,place,unit,count\nGermany,Berlin,3-3,2\n,,AAF,5\n,J36,4-6,1\n\nCheers,\nJoe",
    ],
)
def test_a_mail_reads_like_a_clean_sheet(sheet):
    assert read(sheet).counts() == read(CLEAN).counts()
    assert read(sheet).nations == ("Germany",)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Germany\nBerlin: AAF\nAnd now the Italians.\nTripoli: AAF",
            "Germany/L31/1 AAF1 | Italy/II17/1 AAF1",
        ),
        (
            "Britain\nMalta: AAF\nThe Aussies\nAustralia: AAF",
            "Britain/GG19/1 AAF1 | Australia/Australia/1 AAF1",
        ),
        ("Germany\nBerlin: AAF\n## Italy\nRome: AAF", "Germany/L31/1 AAF1 | Italy/Y22/1 AAF1"),
        ("Germany\n Austria\n  Vienna: AAF", "Germany/R29/1 AAF1"),
        ("Germany\nBerlin: airbase #1, 25 AAF", "Germany/L31/1 airbase1 | Germany/L31/25 AAF1"),
        ("Germany\nCologne (N26): AAF", "Germany/N26/1 AAF1"),
        ("France\nThe line (Q24, P25): AAF each", "France/Q24/1 AAF1 | France/P25/1 AAF1"),
        ("France\nParis: 5 AAF (2 inverted)", "France/O22/3 AAF1 | France/O22/2 inverted AAF1"),
        (
            "Germany\nKiel: 2 BCs (Scharnhorst & Gneisenau)",
            "Germany/J30/1 BC3 Scharnhorst | Germany/J30/1 BC3 Gneisenau",
        ),
        ("Russia\nKiev Military District\nKiev: AAF\nSee section 4-5.", "Russia/O39/1 AAF1"),
        ("Received: by id 4o6csp1\nSubject: 3-3\n\nRussia\nhex #O39: AAF", "Russia/O39/1 AAF1"),
        ("Britain\nMalta\n 2 BCs\n  Hood\n  Renown", "Britain/GG19/1 BC3 Hood | Britain/GG19/1 BC3 Renown"),
        ("Britain\nMalta: QE", "Britain/GG19/1 BB3 Queen Elizabeth"),
        ("Russia\nLeningrad: the Baltic fleet (DD3)", "Russia/D44/3 DD1"),
        (
            "Japan\nHankow: AAF\nHankow J22: AAF",
            "Japan/Occupied China/1 AAF1 | Japan/Occupied China J22/1 AAF1",
        ),
    ],
)
def test_what_a_line_means(sheet, expected):
    assert entries(sheet) == expected


def test_a_place_that_the_map_lacks_is_read_as_its_area_with_a_remark():
    assert "Kure: read as Japan" in read("Japan\nKure: DD2").remarks[0].text


def test_three_pocket_battleships_are_the_three_that_germany_has():
    sheet = parse_setup("Germany\nKiel: 3 PBs", "historical-1939")
    assert {unit.name for unit in sheet.units_of("Germany")} == {"Graf Spee", "Lutzow", "Scheer"}


def test_a_standard_garrison_is_the_one_in_the_rules():
    listed = "Russia\nSiberia: 2 x 3-3 armor, 2 x 3-2, 4 x 2-2, 4 x 1-2 infantry, 5 AAF"
    assert read("Russia\nSiberia: standard garrison").counts() == read(listed).counts()
    assert "no fixed garrison" in problems("Britain\nMalta: standard garrison")[0].message


def test_a_standard_setup_must_be_listed():
    assert "lists no units" in problems(f"India - standard setup\n{CLEAN}")[0].message


def test_an_endless_line_is_refused():
    assert "limit of 50,000 characters" in problems("Germany\nBerlin: " + "3-3, " * 900_000)[0].message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Oh, and put another 3-3 in Essen", "seems to speak of units"),
        ("Essen has one too.", "seems to speak of units"),
        ("Sorry, Berlin should be Bremen.", "seems to speak of units"),
        ("Actually, make that two.", "change what the lists mean"),
        ("Old setup:", "change what the lists mean"),
        ("Essen: 3-3s", "how many"),
        ("Essen: 3-3 (a pair)", "may be the count"),
        ("Essen: 3-3, 2 units", "more than this list holds"),
        ("Kiel: 3 BCs (Scharnhorst, Gneisenau)", "counts 3 ships and names 2"),
        ("Kiel: 2 BC3 (Scharnhorst, Scheer)", "may change"),
        ("Malta (standard garrison)", "no fixed garrison"),
        ("Kiel: 2 BCs: Scharnhorst, Gneisenau", "Give only their names"),
        ("Essen: 3-3 (and a rep)", "may change"),
        ("Essen: ditto", "does not say which units"),
        ("Essen: 3-3 (It.)", "Units of Italy"),
        ("Kiel: BB5 Bismarck - launches Spring 1940", "may change"),
        ("Cologne: 3-3", '"N26 (Cologne)"'),
        ("Total: 9 AAF", "the sheet lists 5 AAF"),
        ("Scenario - historical-1939", "scenario: historical-1939"),
        ("We play the historical 1939 game.", "scenario: historical-1939"),
        ("moment: turn-end", "set: moment=turn-end"),
    ],
)
def test_what_cannot_be_read_or_skipped_is_named(line, cause):
    problem = problems(CLEAN + line)[0]
    assert problem.line == 4
    assert cause in str(problem)
    assert "Ceylon" not in str(problem)


def test_the_tail_of_a_wrapped_comment_does_not_join_the_list():
    assert (
        problems("Germany\nBerlin: 3-3  # I thought long and hard about putting in a further\n5 AAF")[0].line
        == 3
    )


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [("8bit", bytes), ("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)],
)
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_saved_mail_is_read_in_any_transfer_encoding(encoding, encode, charset):
    head = f"From: a@example.org\nContent-Type: text/plain; charset={charset}\n"
    mail = f"{head}Content-Transfer-Encoding: {encoding}\n\n".encode() + encode(CLEAN.encode(charset))
    assert read(mail, "mail.eml").counts() == read(CLEAN).counts()


def test_an_html_mail_keeps_what_is_struck_out_out():
    body = "<p>Germany</p><ul><li>Berlin: 2 x 3-3, 5 AAF<s>, AB</s></li><li>J36: 4-6</li></ul>"
    assert read(f"Content-Type: text/html\n\n{body}", "mail.eml").counts() == read(CLEAN).counts()


def test_an_attached_sheet_is_read():
    mail = (
        'Content-Type: multipart/mixed; boundary="b"\n\n--b\n\nSee the file.\n--b\n'
        f'Content-Disposition: attachment; filename="axis.txt"\n\n{CLEAN}--b--\n'
    )
    assert read(mail, "mail.eml").counts() == read(CLEAN).counts()


@pytest.mark.parametrize("encoding", ["mac-roman", "cp437", "cp850"])
def test_a_mac_or_dos_csv_gets_advice(encoding):
    table = "nation,place,unit,count\nGermany,Königsberg,AAF,1\n".encode(encoding)
    assert "CSV UTF-8" in problems(table, "sheet.csv")[0].message


@pytest.mark.parametrize("quoting", ["", "> "])
def test_our_own_sheets_survive_wrapping(quoting):
    for sheet in generate("historical-1939", seed=1, count=2):
        lines = [quoting + line for line in sheet.to_text().splitlines()]
        wrapped = "\n".join(piece for line in lines for piece in textwrap.wrap(line, 65) or [""])
        assert parse_setup(wrapped).counts() == sheet.counts()


def test_an_island_is_a_part_of_its_country():
    assert entries("Italy\nSicily: AAF\nSicily (Messina): AAF") == "Italy/Sicily/1 AAF1 | Italy/DD21/1 AAF1"
    assert "not the same place" in problems("Italy\nSardinia (Messina): AAF")[0].message
    # Its six hexes hold two ground units each.
    stacked = check(parse_setup("Italy\nSicily: 13 x 1-3 infantry")).report.violations
    assert "stacking" in [each.kind for each in stacked]
