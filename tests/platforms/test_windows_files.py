"""Paths, shells and file locks as Windows has them."""

import errno
import shlex
from pathlib import Path

import pytest

from setup_solver import InputError, load_scenario, read_setup
from setup_solver.files import held
from setup_solver.files.atomic import write_atomically
from setup_solver.views import command_line
from tests.cli.commands import INDIA, INDIA_TOO_FAR, run

GAME = 'name = "Found"\nextends = "classic-1939"\n'


@pytest.fixture
def hold(monkeypatch, on_windows):
    """Makes a method of `Path` fail so many times, as it does while another program has the file."""
    on_windows(held)
    monkeypatch.setattr(held, "_PAUSES", (0,) * 5)

    def holding(method, times):
        real, failures = getattr(Path, method), iter(range(times))

        def refusing(path, *arguments, **options):
            if "setup" in path.name and next(failures, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, method, refusing)

    return holding


def test_a_file_that_a_virus_scanner_lets_go_is_written(hold):
    hold("replace", 3)
    write_atomically("setup.xlsx", "new")
    assert Path("setup.xlsx").read_text() == "new"


def test_a_file_that_excel_keeps_gets_advice_and_stays_whole(hold):
    Path("setup.xlsx").write_text("old")
    hold("replace", 1000)
    with pytest.raises(InputError, match=r"such as Excel.*Close it there"):
        write_atomically("setup.xlsx", "new")
    assert [each.read_text() for each in Path().iterdir()] == ["old"]


def test_a_held_sheet_is_read_once_it_is_free(hold):
    Path("setup.txt").write_text(INDIA)
    hold("open", 3)
    assert read_setup("setup.txt").nations == ("India",)
    hold("open", 1000)
    with pytest.raises(InputError, match="such as Excel"):
        read_setup("setup.txt")


@pytest.mark.parametrize(
    "written", [r'"games\new.toml"', r'"games\\new.toml"', r"'games\new.toml'", r'".\games\new.toml"']
)
def test_a_backslash_in_a_quoted_path_parts_folders(written):
    Path("games").mkdir()
    Path("games", "new.toml").write_text(GAME + "[facts]\nrgt = 7\n")
    Path("mine.toml").write_text(f"extends = {written}\n")
    Path("setup.txt").write_text(f"scenario: {written}\n{INDIA}")
    assert load_scenario("mine.toml").facts["rgt"] == 7
    assert read_setup("setup.txt").scenario.name == "Found"


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Games\axis.txt", r"C:\Games\axis.txt"),
        (r"C:\My Games\axis.txt", r'"C:\My Games\axis.txt"'),
        ("Tom's setup (2).txt", '"Tom\'s setup (2).txt"'),
        ("a&b.txt", '"a&b.txt"'),
        ("disable=a,b", '"disable=a,b"'),
    ],
)
def test_a_command_is_quoted_for_cmd_and_powershell(word, written, on_windows):
    on_windows(command_line)
    assert command_line.command_line(["setup-solver", "fix", word]) == f"setup-solver fix {written}"


@pytest.mark.parametrize(
    ("name", "advice"),
    [("my setup.txt", '`setup-solver fix "my setup.txt"`'), ("100%$.txt", "put `fix` in place of `check`")],
)
def test_the_advice_on_windows_is_safe_to_paste(name, advice, on_windows):
    on_windows(command_line)
    Path(name).write_text(INDIA_TOO_FAR)
    assert advice in run("check", name).stdout


def test_a_command_is_quoted_for_a_posix_shell(monkeypatch):
    monkeypatch.setattr(command_line.sys, "platform", "darwin")
    words = ["setup-solver", "fix", "Tom's $HOME.txt"]
    assert shlex.split(command_line.command_line(words)) == words
