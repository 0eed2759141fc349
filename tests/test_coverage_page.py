"""The coverage page and the rulebook name the same rules."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from setup_solver.rules.language import rulebook

PAGE = Path(__file__).parent.parent / "docs" / "coverage.md"
COVERED_CITATION = re.compile(r"AWAW (7[0-4]|7[89]|8[01])\.")
RULE_NAME = re.compile(r"`([a-z][a-z0-9*-]*)`")


def names_on_page():
    return set(RULE_NAME.findall(PAGE.read_text(encoding="utf-8")))


def test_every_rule_named_on_the_page_exists():
    names = names_on_page()
    unknown = [name for name in names if not any(fnmatchcase(rule.id, name) for rule in rulebook())]
    assert names
    assert sorted(unknown) == []


def test_every_rule_that_cites_a_covered_paragraph_is_on_the_page():
    names = names_on_page()
    citing = [rule.id for rule in rulebook() if any(map(COVERED_CITATION.match, rule.cites))]
    missing = [rule_id for rule_id in citing if not any(fnmatchcase(rule_id, name) for name in names)]
    assert citing
    assert missing == []
