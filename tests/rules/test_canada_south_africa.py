"""AWAW 70.14 and 70.24."""

from tests.rules.cases import Case, each_case, over, short, turn_end

CASES = {
    "Canada starts in its box": [
        Case("Canada; Atlantic U.S. box: 3-4 infantry"),
        Case("Canada; London: 3-4 infantry", over("canada-start", 1, 0)),
        Case("Canada; Pacific U.S. box: 3-4 infantry", over("canada-start", 1, 0), over("territory", 1, 0)),
        turn_end("Canada; London: 3-4 infantry"),
    ],
    "later Canadian units": [
        turn_end("Canada; London: 2 x 3-4 infantry", over("forces", 2, 1), turn=4),
        turn_end("Canada; London: 2 x 3-4 infantry", turn=5),
        turn_end("Canada; London: 4-5 armor", over("forces", 1, 0), turn=6),
        turn_end("Canada; London: 4-5 armor", turn=7),
        turn_end("Canada; London: 3-5 armor", turn=7, british_armor_steps=5),
        turn_end("Canada; London: 4-5 armor", over("forces", 1, 0), turn=7, british_armor_steps=5),
    ],
    "South Africa starts in its box": [
        Case("South Africa; South Africa box: 3-4 infantry, 3 x 1-3 infantry"),
        Case("South Africa; South Africa box: 3-4 infantry, 2 x 1-3 infantry", short("forces", 2, 3)),
        Case(
            "South Africa; South Africa box: 3 x 1-3 infantry; Cairo: 3-4 infantry",
            over("south-africa-start", 1, 0),
        ),
        turn_end("South Africa; Egypt: 3-4 infantry, 3 x 1-3 infantry"),
    ],
}


@each_case(CASES)
def test_canada_south_africa(case):
    case.check()
