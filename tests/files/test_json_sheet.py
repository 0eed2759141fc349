import json

import pytest

from setup_solver.files.sheets import parse_sheet
from tests.sheet_help import entries, problems, read

CRUISERS = {"nation": "France", "place": "Brest", "unit": "CA", "count": 4}


def sheet(*placements, **keys):
    return json.dumps({"format": 1, **keys, "placements": placements})


@pytest.mark.parametrize(
    "text",
    [
        sheet(CRUISERS),
        sheet(CRUISERS, notes=["mine"], seed=7, scenario=None),
        sheet({**CRUISERS, "count": 4.0, "remark": "flagship", "name": None}),
        sheet({**CRUISERS, "count": "4"}).upper(),
        sheet({"nation": "France", "place": "N18", "unit": "CA4"}),
        json.dumps([CRUISERS], indent=2),
        f"```json\n{sheet(CRUISERS)}\n```",
        json.dumps({"format": 1, "cost": 0, "setup": json.loads(sheet(CRUISERS))}),
    ],
)
def test_an_ordinary_sheet_reads_like_a_clean_one(text):
    assert entries(text, "-") == "France/N18/2 CA2"


@pytest.mark.parametrize(
    "settings", [["rgt=20", "storm_over_asia=true"], {"rgt": 20, "storm_over_asia": True}]
)
def test_settings_are_a_list_or_an_object(settings):
    raw = parse_sheet(sheet(scenario="club.toml", set=settings).encode(), "sheet.json")
    assert (raw.scenario, raw.settings) == ("club.toml", ("rgt=20", "storm_over_asia=true"))


def test_a_placement_has_the_line_on_which_it_opens():
    text = (
        f'{{"notes": "{{}}}}",\n"placements": [\n{json.dumps(CRUISERS, indent=1)},\n{json.dumps(CRUISERS)}]}}'
    )
    assert [each.line for each in read(text).placements] == [3, 9]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet(CRUISERS, format=2), "newer"),
        (f"{sheet(CRUISERS)}\n{sheet(CRUISERS)}\n", "several setups"),
        (f"[{sheet(CRUISERS)}, {sheet(CRUISERS)}]", "several setups"),
        (sheet(CRUISERS)[:-2], "not valid JSON"),
        (f"// mine\n{sheet(CRUISERS)}", "not valid JSON"),
        ('{"placement": []}', 'It has "placement"'),
        ('{"placements": [], "placements": []}', "twice"),
        (sheet("Brest"), "not an object"),
        (sheet(CRUISERS, scenario=3), '"scenario"'),
        (sheet({**CRUISERS, "count": True}), "whole number"),
        (sheet({**CRUISERS, "count": 1e99}), "whole number"),
        (sheet({**CRUISERS, "nation": None}), "No nation"),
        (sheet({**CRUISERS, "place": ""}), "No place"),
        (sheet({**CRUISERS, "unit": None}), '"unit"'),
        (sheet({"nation": "France", "place": "Brest", "unit": "AAF", "cuont": 4}), 'Did you mean "count"'),
        (sheet({**CRUISERS, "unit": "BB4", "name": "Lorraine", "count": 1}), "is a BB3"),
        (
            sheet({"nation": "France", "place": "Brest", "unit": "AAF", "factors": "4"}),
            'Did you mean "count"',
        ),
        (sheet({**CRUISERS, "count": None}), '"count" is empty'),
        (sheet(CRUISERS, senario="club.toml"), 'Did you mean "scenario"'),
        (sheet(CRUISERS, settings=["rgt=20"]), 'Did you mean "set"'),
        (sheet(), "empty"),
        pytest.param("[" * 100_000, "nested", id="deep"),
    ],
)
def test_faults(text, cause):
    (problem,) = problems(text, "sheet.json")
    assert cause in str(problem)
