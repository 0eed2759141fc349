"""No failure exits 1, which means "illegal", and each names its cause."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from setup_solver import api
from setup_solver.cli import main
from setup_solver.views import failure_text
from tests.cli.commands import COMMAND, INDIA, spawn

# How Windows fails without the runtime: where OR-Tools loads its DLLs, and where Python loads an extension.
NO_RUNTIME = [
    "FileNotFoundError(\"Could not find module 'abseil_dll.dll' (or one of its dependencies).\")",
    "OSError(22, 'A dynamic link library (DLL) initialization routine failed')",
    "ImportError('DLL load failed while importing cp_model_helper')",
]
CLOSED_ON_WINDOWS = """
import io, sys
class Closed(io.RawIOBase):
    def writable(self): return True
    def fileno(self): return 1
    def write(self, data):
        import os
        if data and not os.path.sameopenfile(1, os.open(os.devnull, os.O_WRONLY)):
            raise OSError(22, "Invalid argument")
        return len(data)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed()))
from setup_solver.__main__ import run
run()
"""


def checked_with(monkeypatch, failing):
    monkeypatch.setattr(api, "check", failing)
    return CliRunner().invoke(main, ["check", "-"], input=INDIA, catch_exceptions=False)


def with_broken_package(name, error):
    Path("broken", name).mkdir(parents=True)
    Path("broken", name, "__init__.py").write_text(f"raise {error}")
    return {**os.environ, "PYTHONPATH": os.pathsep.join(["broken", os.environ.get("PYTHONPATH", "")])}


@pytest.mark.parametrize("error", NO_RUNTIME)
def test_a_missing_runtime_is_named_with_its_cure(error, monkeypatch, on_windows):
    on_windows(failure_text)
    result = checked_with(monkeypatch, lambda *_, **__: exec(f"raise {error}", {"__name__": "ortools"}))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Visual C++" in result.stderr
    assert "vc_redist.x64.exe" in result.stderr
    assert "cannot be written" not in result.stderr


@pytest.mark.parametrize(("package", "words"), [("ortools", ["generate", "classic-1939"]), ("click", ["-h"])])
def test_a_package_that_will_not_load_is_reported(package, words):
    done = spawn(*words, env=with_broken_package(package, "ModuleNotFoundError('no such module')"), text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Install setup-solver again" in done.stderr


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (KeyError("x"), 70, "says nothing about your setup"),
        (RecursionError(), 70, "says nothing about your setup"),
        (EOFError(), 70, "says nothing about your setup"),
        (MemoryError(), 70, "out of memory"),
        (OSError(errno.EINVAL, "Invalid argument"), 2, "The system refused"),
    ],
)
def test_a_crash_is_no_verdict(error, status, said, monkeypatch):
    def failing(*_, **__):
        raise error

    result = checked_with(monkeypatch, failing)
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr
    assert "Traceback" not in result.stderr


def test_the_traceback_is_there_on_request(monkeypatch):
    monkeypatch.setenv("SETUP_SOLVER_TRACEBACK", "1")
    assert "Traceback" in checked_with(monkeypatch, lambda *_, **__: 1 / 0).stderr


@pytest.mark.parametrize("words", [["rules"], ["template"], ["--help"]])
def test_a_pipe_closed_on_windows_ends_quietly(words):
    done = subprocess.run([sys.executable, "-c", CLOSED_ON_WINDOWS, *words], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_closed_standard_error_does_not_change_the_status():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check", "missing.txt"], stderr=writer, check=False)
    os.close(writer)
    assert done.returncode == 2
