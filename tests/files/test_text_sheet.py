import pytest

from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.game.board import shipped_board
from setup_solver.game.data import load_table
from setup_solver.game.setup import Setup
from tests.sheet_help import classic, entries, problems, read

RUSSIANS = "Russia/K40/2 armor3 | Russia/K40/5 AAF1 | Russia/O39/1 infantry2"


@pytest.mark.parametrize(
    "sheet",
    [
        "Russia\n  Minsk: 2 x 3-5 armor, 5 AAF\n  Kiev: 2-3 infantry\n",
        "soviet union:\n\t* MINSK : 2x3-5, 5 aaf\n\t* kyiv: 2-3",
        "USSR\n1. K40 (Minsk): 2 x 3-5, 5 AAF\n2) Kiev, European Russia: 2-3",
        "> > Russia\n> > Minsk: 2 x 3-5,\n> > 5 AAF\n>>\n> > Kiev: 2-3",
        "Russia\nMinsk: 2 x\n3-5 armor, 5\nAAF\nKiev: 2-3\ninfantry",
        "Russia\nMinsk: 2 x 3-5\n5 AAF\nKiev: 2-3",
        "Russia\n  Minsk:\n    - 2 x 3-5\n    - 5 AAF\n  Kiev\n    - 2-3",
        "Russia\n  Minsk: 2 x 3-5\n  k40: 5 AAF  # the rest\n  Riga:\n  // Orel: 3-3\n  hex O39: 2-3",
        "Russia\nMinsk - 2 x 3-5, 5 AAF\nKiev\t2-3",
        "Russia\nK40 2 x 3-5, 5 AAF\nO39 = 2-3",
        "Russia\nMinsk: 2 x 3-5, 5 AAF; Kiev: 2-3",
        "Russia Minsk: 2 x 3-5\nRussia, Minsk: 5 AAF\nRussia: Kiev: 2-3",
        "Russia - Minsk: 2 x 3-5, 5 AAF\nKiev: 2-3",
        "Russia: Minsk 2 x 3-5, 5 AAF\nRussia\tKiev\t2-3",
        "**Russia**\n======\n**Minsk:** 2 x 3-5, 5 AAF\n**Kiev**: 2-3",
        "[quote=Anna][b]Russia[/b]\n[list]\n[*]Minsk: 2 x 3-5, 5 AAF\n[*]Kiev: 2-3\n[/list][/quote]",
        "# Our game\n## Russia\n- Minsk: 2 x 3-5, 5 AAF\n- Kiev: 2-3",
        "Russian forces (Anna):\nMinsk: 2 x 3-5, 5 AAF\nKiev: 2-3",
        "Game 3: armor test\nRussian setup\nby Anna\nRussia\nMinsk: 2 x 3-5, 5 AAF\nKiev: 2-3",
        "Nation: Russia\nMinsk: 2 x 3-5, 5 AAF\nKiev: 2-3",
        "From: Anna\nSubject: 2 x 3-5 armor?\nOn 3-5-2025 at 10:02, Bo wrote:\nPoland: the sequel\n"
        "Moscow open, turns 1-2\nGerman setup\n\nRussia\nMinsk: 2 x 3-5, 5 AAF\nKiev: 2-3",
    ],
)
def test_an_ordinary_sheet_reads_like_a_clean_one(sheet):
    assert entries(sheet) == RUSSIANS
    assert read(sheet).nations == ("Russia",)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Britain\n Australia: 1-2 infantry", "Britain/Australia/1 infantry1"),
        ("Australia\n Australia 2-2 infantry", "Australia/Australia/1 infantry2"),
        ("Britain\n India box: 1 AAF", "Britain/India box/1 AAF1"),
        ("Japan\n Nationalist China: 1 AAF", "Japan/Nationalist China/1 AAF1"),
        ("Britain\n Australia NN24: 1 AAF", "Britain/Australia NN24/1 AAF1"),
        ("Germany\nPoland Warsaw: 1 AAF", "Poland/M35/1 AAF1"),
        ("Britain\nIndia:\n Burma: 1 AAF", "India/Burma/1 AAF1"),
        ("Japan\n manchukuo (f28): 2-3", "Japan/Manchuria F28/1 armor2"),
        ("Japan Manchuria F28: 2-3", "Japan/Manchuria F28/1 armor2"),
        ("Britain\n Singapore EE10: 1 AAF", "Britain/Singapore/1 AAF1"),
        ("France\n French Morocco: 1 AAF", "France/Morocco/1 AAF1"),
        ("Australia\n New Zealand: New Zealand", "Australia/Australia box/1 BC2 New Zealand"),
        ("Italy\n DD21: DD21", "Italy/DD21/21 DD1"),
        ("Italy\n Rome: CA2,\n DD21", "Italy/Y22/1 CA2 | Italy/Y22/21 DD1"),
        (
            "Greece\nCC26\t1-3\nDD28\t1-3\tDD2",
            "Greece/CC26/1 infantry1 | Greece/DD28/1 infantry1 | Greece/DD28/2 DD1",
        ),
        ("Greece\nDD28 - DD2", "Greece/DD28/2 DD1"),
        ("France\nBrest:\nCA2\nDD2\nAAF", "France/N18/1 CA2 | France/N18/2 DD1 | France/N18/1 AAF1"),
        ("France\nBrest CA2\nDD2 and AAF", "France/N18/1 CA2 | France/N18/2 DD1 | France/N18/1 AAF1"),
        ("Germany\nKiel: AAF\nRussia, Minsk: AAF", "Germany/J30/1 AAF1 | Russia/K40/1 AAF1"),
        ("Germany\n Kiel: AAF\nPoland, Warsaw: AAF", "Germany/J30/1 AAF1 | Poland/M35/1 AAF1"),
        ("Greece\nCC26\tAAF\nBB27\tAAF", "Greece/CC26/1 AAF1 | Greece/BB27/1 AAF1"),
        ("Greece\nCC26\n  1 AAF\nDD28\n  1 AAF", "Greece/CC26/1 AAF1 | Greece/DD28/1 AAF1"),
        ("India\nIndia:\n2 x 2-2", "India/India/2 infantry2"),
        ("Britain\n India:\n  - 1-2\n Burma: AAF", "Britain/India/1 infantry1 | Britain/Burma/1 AAF1"),
        ("Britain\n Malta\n  Hood\n Malaya\n  2-3", "Britain/GG19/1 BC3 Hood | Britain/Malaya/1 armor2"),
        ("Germany\n Kiel: air\n transport", "Germany/J30/1 air transport1"),
        ("Spain\nZ11\tDD3\nBB8\t2-3", "Spain/Z11/3 DD1 | Spain/BB8/1 infantry2"),
        ("Germany\n Kiel DD2", "Germany/J30/2 DD1"),
        ("Germany\n Königsberg: AAF\n Koenigsberg: AAF", "Germany/J36/1 AAF1 | Germany/J36/1 AAF1"),
        ("Poland\n Lwów: AAF\n Łódź: AAF", "Poland/P35/1 AAF1 | Poland/N33/1 AAF1"),
        ("Russia\n Urals: 3-3", "Russia/Urals box/1 infantry3"),
        (
            "Britain\n Malta: DD1,\n Malaya, DD2",
            "Britain/GG19/1 DD1 | Britain/GG19/1 BB3 Malaya | Britain/GG19/2 DD1",
        ),
        ("Britain\n Malta:\n  - Malaya\n  - Hood", "Britain/GG19/1 BB3 Malaya | Britain/GG19/1 BC3 Hood"),
        ("Britain\n Malta: BB3\n Royal Oak", "Britain/GG19/1 BB3 Royal Oak"),
        ("Britain\n Malta: Royal\n Oak", "Britain/GG19/1 BB3 Royal Oak"),
        ("Britain\n Malta: Hood\n Malaya 2-3", "Britain/GG19/1 BC3 Hood | Britain/Malaya/1 armor2"),
        ("Russia\n Siberia: 3-3\n infantry", "Russia/Siberia/1 infantry3"),
        ("## India\nBurma: AAF\n## Australia\nBurma: AAF", "India/Burma/1 AAF1 | Australia/Burma/1 AAF1"),
        ("Germany\n# Poland\n Poznan: AAF", "Germany/M33/1 AAF1"),
        ("Britain\n # France\n Calais: AAF", "Britain/L24/1 AAF1"),
    ],
)
def test_names_with_two_meanings(sheet, expected):
    assert entries(sheet) == expected


@pytest.mark.parametrize(
    ("sheet", "line", "cause"),
    [
        ("Russia\n Minks: 3-3", 2, 'Did you mean "Minsk"'),
        ("Japan\n Manchuira F28: 2-3", 2, 'Did you mean "Manchuria F28"'),
        ("Russia\n Minsk: 3-3\nGermnay\n Berlin: 4-6", 3, 'Did you mean "Germany"'),
        ("Title\nGermnay\n Berlin: 4-6\n Kiel: CA2", 2, 'Did you mean "Germany"'),
        ("German setup\nItlay\n Rome: 3-3", 2, 'Did you mean "Italy"'),
        ("Germnay, Berlin: 4-6", 1, "Germnay"),
        ("Berlin: 4-6\nGermany\n Kiel: CA2", 1, "before any nation"),
        ("Kiel: Scheer\nGermany\n Kiel: CA2", 1, "before any nation"),
        ("Berlni: 4-6\nGermany\n Kiel: CA2", 1, "before any nation"),
        ("Ukraine\n Kiev: 2-3 infantry", 2, '"Ukraine" is a place'),
        ("Germany\n# Italy\n Rome: AAF", 3, "Germany or to Italy"),
        ("Germany\n Kiel: BB4 Bismarck\nItaaly\n", 3, 'Did you mean "Italy"'),
        ("Germany\n 3-3 infantry", 2, "No place"),
        ("Germany\n Kiel: CA2\nEgypt\n Cairo: 3-3", 3, "not a nation"),
        ("Russia\n Russia: 3-3", 2, "European Russia, Siberia"),
        ("USA\n US box: 1 AAF", 2, "Atlantic U.S. box"),
        ("Britain\n Canada: 3-4", 2, "is a nation"),
        ("Russia\n K99: 3-3", 2, "not a land hex"),
        ("Russia\n K41 (Minsk): 3-3", 2, "not the same place"),
        ("Japan\n Manchuria F28: 2-3\n Korea F28: 2-2", 3, "both Manchuria and Korea"),
        ("Germany\n Italian Libya: 3-3", 2, "Italian Libya"),
        ("Britain\n India, Burma: 2-2\n Malaya: 1-2", 3, "Britain or to India"),
        ("Britain\n Malta: Hood\n Malaya\n Nelson", 3, "both a ship and a place"),
        ("Germany\n Kiel: 1-3\n airborne", 3, "one unit or two"),
        ("Germany\n Kiel: CA2,\n  4 AFF", 3, 'Did you mean "AAF"'),
        ("Greece\n CC26: 1-3\n DD28\t1-3", 3, "a hex or ships"),
        ("Greece\n CC26: 1-3\n DD28\n   1-3", 3, "a hex or ships"),
        ("Germany\n Kiel: CA2\n Poland L36: 1-3", 3, "Germany or to Poland"),
        ("Germany\nKiel: CA2\nPoland L36: 1-3\nEssen: 1-3", 3, "Germany or to Poland"),
        ("German setup\n Poland, Poznan: 1-3\n Essen: 1-3", 2, "Germany or to Poland"),
        ("Britain\n Malaya: AAF\nAustralia: 1-2 infantry", 3, "Britain or to Australia"),
        ("China\n Chungking: 2-2 infantry", 1, 'Did you mean "Nationalist China"'),
        ("senario: club.toml\nGermany", 1, 'Did you mean "scenario: club.toml"'),
        ("Britain\n Malaya: AAF\nIndia\n 1-2 infantry", 4, "No place"),
        ("set: moment\nGermany", 1, "KEY=VALUE"),
        ("scenario: a\nscenario: b\nGermany", 2, "two scenarios"),
        ("format: 2\nGermany", 1, "newer"),
    ],
)
def test_a_fault_is_reported_once_on_its_line(sheet, line, cause):
    (problem,) = problems(sheet)
    assert (problem.source, problem.line) == ("sheet.txt", line)
    assert cause in str(problem)


def test_a_signature_is_not_taken_for_a_misspelt_place():
    assert [each.text for each in read("Germany\n Kiel: CA2\nCheers,").remarks] == ["Cheers,"]
    assert problems("Germany\n Kiel: CA2\nHamburgh\n 3-3")[0].suggestion == "Hamburg"


def test_all_faults_come_at_once_in_order():
    found = problems("Russia\n Minks: 3-3, CA3\nset: rgt\n Kiev: 2-9 armor\n")
    assert [problem.line for problem in found] == [2, 2, 3, 4]


def test_a_flood_of_faults_is_cut_short():
    found = problems("Russia\n" + "Minsk: CA3\n" * 500)
    assert len(found) == 101
    assert "stopped" in found[-1].message


def test_units_keep_their_own_lines():
    setup = read("Title\n\nRussia\n Minsk: 3-3,\n   5 AAF\n Kiev: 2-3\n")
    assert [each.line for each in setup.placements] == [4, 5, 6]


def test_a_heading_alone_puts_the_nation_on_the_sheet():
    assert read("Wang\nIndia:\n").nations == ("Wang", "India")


def test_an_empty_sheet_is_an_error_unless_allowed():
    assert "empty" in problems("A title\n# and a comment\n")[0].message
    assert resolve(parse_sheet(b"", "-"), classic(), allow_empty=True) == Setup(source="standard input")


def test_the_sheet_names_its_scenario_and_settings(tmp_path):
    text = '> Scenario: ../game #2.toml  # ours\n> SET: rgt = 20\nset: "a=b # c"\nRussia'
    raw = parse_sheet(text.replace(" #2", "#2").encode(), "sheet.txt", tmp_path)
    assert (raw.scenario, raw.settings, raw.folder) == ("../game#2.toml", ("rgt=20", "a=b # c"), tmp_path)


def test_every_other_spelling_names_its_place():
    board = shipped_board()
    for name, others in load_table("spellings").items():
        for other in others:
            assert read(f"Wang\n {other}: AAF").placements[0].place == board.find(name).name, other


def test_every_name_on_the_map_is_a_place_under_a_heading():
    spellings = shipped_board().spellings
    setup = read("Britain\n" + "".join(f" {name}: AAF\n" for name in spellings))
    assert [(each.nation, each.place) for each in setup.placements] == [
        ("Britain", own) for own in spellings.values()
    ]
