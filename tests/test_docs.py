"""The README and the docs say what the program does."""

import re
import shlex
from pathlib import Path

import pytest

from setup_solver.views.rules_text import reference_page
from tests.cli.commands import run
from tests.support import scenario_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "scenarios/maps/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("block", blocks("README.md", "console"), ids=lambda block: block.split()[4])
def test_the_readme_shows_real_output(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = block.partition("\n")
    printed = run(*shlex.split(command)[4:]).stdout
    assert printed.startswith(shown.removesuffix("...\n")) if shown.endswith("...\n") else printed == shown


def test_the_first_commands_of_the_readme_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    serve, check, _ = (
        shlex.split(line, comments=True)[3:] for line in blocks("README.md", "sh")[0].splitlines()
    )
    assert run(*serve, "--help").exit_code == 0
    assert "\n\nLEGAL" in run(*check).stdout


def test_the_readme_shows_the_real_sample():
    assert blocks("README.md", "text") == [(ROOT / "scenarios/samples/illegal.txt").read_text()]


def test_the_other_commands_of_the_readme_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    table = text[text.index("| To |") : text.index("## Limits")].partition("---|\n")[2]
    run("generate", "historical-1939", "--nation", "Poland", "--seed", "1", "-o", "poland.txt")
    Path("axis.txt").write_text("Germany\n  Kiel: TF1 (BC3 Scharnhorst, CA4)\n")
    commands = [
        line.removeprefix("uv run setup-solver ") for line in blocks("README.md", "sh")[1].splitlines()
    ]
    commands += re.findall(r"`(.+?)`", table)
    assert [run(*shlex.split(each)).exit_code for each in commands] == [0] * 10


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/python.md", "python")[0], {})
    assert capsys.readouterr().out.count("3-5 armor") == 3


def test_the_plausibility_example_loads():
    assert scenario_of(blocks("docs/solving.md", "toml")[0]).plausibility["armor"] == {"together": 60}


def test_the_rule_reference_is_current():
    assert (ROOT / "docs/rule-reference.md").read_text(encoding="utf-8") == reference_page() + "\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
