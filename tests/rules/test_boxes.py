"""Who may enter the boxes (AWAW 71.224, 72.224, 81.62, 81.63)."""

from functools import partial

from tests.rules.cases import each_case, over, turn_end
from tests.rules.sheets import control

# War lifts the garrisons, which leaves the boxes alone to be judged.
at_war = partial(turn_end, britain_japan_war=True, russia_japan_war=True, russia_germany_war=True, turn=2)

CASES = {
    "Australia box": [
        at_war("Japan; Darwin: 1-2 infantry; Britain; Australia box: 9 x 1-2 infantry, 30 AAF, DD60"),
        at_war("Japan; Australia box: 1-2 infantry", over("australia-box-closed", 1, 0)),
    ],
    "India box": [
        at_war("Japan; Calcutta: 1 AAF; Britain; India box: 9 x 1-2 infantry, 30 AAF, DD60"),
        at_war("Japan; India box: 1 AAF", over("india-box-closed", 1, 0)),
        at_war("Indian National Army; India box: partisan", over("india-box-closed", 1, 0)),
    ],
    "a minor country's side is that of its heartland": [
        at_war(
            "Rumania; Urals box: 1-3 infantry",
            over("urals-box-closed", 1, 0),
            toml='[control]\nRumania = "Axis"',
        ),
    ],
    "the other Allied boxes": [
        at_war("Italy; South Africa box: 1-3 infantry", over("allied-boxes-others", 1, 0, "undecided")),
        at_war("Japan; Pacific U.S. box: 1 AAF", over("allied-boxes-others", 1, 0, "undecided")),
        at_war("France; Atlantic U.S. box: 1 AAF"),
    ],
    "Urals box": [
        at_war("Russia; Urals box: 9 x 1-3 infantry, 30 AAF"),
        *(
            at_war(f"{nation}; Urals box: 1 AAF", over("urals-box-closed", 1, 0))
            for nation in ("Germany", "Italy", "Japan")
        ),
        at_war("Hungary; Urals box: 1 AAF", over("urals-box-closed", 1, 0), toml=control(Hungary="Axis")),
        at_war("Hungary; Urals box: 1 AAF", over("urals-box-others", 1, 0, "undecided")),
        at_war("Russia; Urals box: DD1", over("urals-box-no-ships", 1, 0)),
        at_war("Britain; Urals box: 1 AAF", over("urals-box-others", 1, 0, "undecided")),
    ],
    "only the Western Allies have a way in": [
        at_war("Germany; India box: 1 AAF", over("commonwealth-boxes-others", 1, 0, "undecided")),
        at_war("Russia; Australia box: 1 AAF", over("commonwealth-boxes-others", 1, 0, "undecided")),
        at_war("Germany; Calcutta: 1 AAF; France; India box: 1 AAF"),
    ],
}


@each_case(CASES)
def test_boxes(case):
    case.check()
