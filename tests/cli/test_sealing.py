"""Sealing a setup, and opening it later."""

import hashlib
import textwrap
from pathlib import Path

import pytest

from setup_solver import parse_setup, seal
from tests.cli.commands import run

GAME = """\
extends = "classic-1939"
[forces.germany]
at_start = "3-3 infantry, BC3 Scharnhorst, CA4, DD6"
"""
SHEET = """\
scenario: game.toml
Germany
  Berlin: 3x3
  Kiel: TF1 (Scharnhorst, CA2), DD4  # Scharnhorst raids early
  Bremen: TF2
  TF2: CA2, DD2
"""


@pytest.fixture(autouse=True)
def sealed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.toml").write_text(GAME)
    Path("axis.txt").write_text(SHEET)
    assert run("seal", "axis.txt").exit_code == 0
    return Path("axis-sealed.txt").read_text()


def opened(*changes):
    private = Path("axis-private.txt").read_text()
    for old, new in changes:
        assert old in private
        private = private.replace(old, new)
    return run("unseal", "axis-sealed.txt", "-", stdin=private)


def test_the_sealed_sheet_shows_no_ship_and_is_judged_without_them(sealed):
    assert not [word for word in ("Scharnhorst", "CA2", "DD2", "salt") if word in sealed]
    result = run("check", "axis-sealed.txt")
    assert result.exit_code == 0
    assert "Ships hidden: Germany" in result.stdout


def test_the_private_sheet_is_the_players_own_with_the_salt():
    assert Path("axis.txt").read_text() == SHEET
    assert Path("axis-private.txt").read_text().endswith(SHEET)


def test_the_private_sheet_opens_the_seal_however_it_is_worded():
    result = opened(("Scharnhorst, CA2", "1 cruiser + BC3 Scharnhorst"))
    assert result.exit_code == 0
    assert "The seal holds" in result.stdout
    assert "Ships hidden" not in result.stdout
    assert run("unseal", "axis-private.txt", "axis-sealed.txt").exit_code == 0


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ([("Scharnhorst, CA2", "Scharnhorst"), ("TF2: CA2", "TF2: CA4")], "does not hold"),
        ([("Berlin", "Essen")], "differs from the sealed one"),
        ([("Germany\n", "set: rgt=5\nGermany\n")], "other settings"),
    ],
)
def test_another_setup_does_not(changes, said):
    result = opened(*changes)
    assert result.exit_code == 1
    assert said in " ".join(result.stdout.split())


def test_a_seal_survives_the_mail(sealed):
    wrapped = [piece for line in sealed.splitlines() for piece in textwrap.wrap(line, 65) or [""]]
    Path("axis-sealed.txt").write_text("Hi Bob,\n\n" + "".join(f"> {line}\n" for line in wrapped))
    assert opened().exit_code == 0


def test_sealing_again_never_loses_the_proof(sealed):
    private = Path("axis-private.txt").read_text()
    assert run("seal", "axis.txt").exit_code == 0
    Path("axis.txt").write_text(SHEET.replace("Berlin", "Essen"))
    refused = run("seal", "axis.txt")
    assert (refused.exit_code, "--private" in refused.stderr) == (2, True)
    assert (Path("axis-private.txt").read_text(), Path("axis-sealed.txt").read_text()) == (private, sealed)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["seal", "axis.txt", "-o", "axis.txt"], "new name"),
        (["seal", "axis-sealed.txt"], "no ships to seal"),
        (["unseal", "axis-sealed.txt", "axis.txt"], "no `salt:` line"),
        (["check", "axis-sealed.txt", "axis-private.txt"], "unseal"),
    ],
)
def test_a_slip_is_refused(words, said):
    result = run(*words)
    assert result.exit_code == 2
    assert said in result.stderr


def test_each_sealing_has_a_new_salt_and_the_digest_is_as_documented():
    sheet = parse_setup("Germany\nKiel: TF1 (CA4)")
    assert seal(sheet).sealed.seal != seal(sheet).sealed.seal
    hashed = f'["setup-solver seal 1", "{"0" * 32}", [["Germany", "TF1", "J30", [["CA", 2, "", 2]]]]]'
    assert seal(sheet, salt="0" * 32).sealed.seal == hashlib.sha256(hashed.encode()).hexdigest()
