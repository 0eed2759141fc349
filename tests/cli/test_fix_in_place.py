"""`fix -o` changes only the lines of the units that it moves."""

from tests.cli.commands import run

MAIL = """\
Hi Bob,

India
  * India box: 2x2, 4 1-2s   # the reserve
  * Burma: 3 x 2-2

Germany
  Kiel: TF1 (CA2), DD2
  Unbuilt: 4o6

Joe
"""


def test_the_rest_of_a_mail_is_kept(tmp_path):
    path = tmp_path / "mail.txt"
    path.write_text(MAIL)
    assert run("fix", path, "-o", path).exit_code == 0
    assert run("check", path).exit_code == 0
    kept = [line for line in MAIL.splitlines() if "India box" not in line and "Burma" not in line]
    assert [line for line in path.read_text().splitlines() if line in kept] == kept
    assert "4 1-2s" in path.read_text()
    assert "# the reserve" in path.read_text()


def test_the_game_is_recorded_if_the_sheet_did_not_name_it(tmp_path):
    run("fix", "-", "--set", "rgt=5", "-o", tmp_path / "new.txt", stdin=MAIL)
    assert (tmp_path / "new.txt").read_text().startswith("scenario: classic-1939\nset: rgt=5\nHi Bob,")


def test_hidden_ships_cannot_be_mended():
    result = run("fix", "-", stdin=MAIL.replace(" (CA2)", ""))
    assert result.exit_code == 2
    assert "private sheet" in result.stderr
