"""The light ships and strategic warfare units of any start (GS 4.83, 4.91, 6.47 to 6.49)."""

from tests.rules.cases import Ceiling, at_most, each_case, over

_BASIC = [
    ("german", "Germany", 4, 6),
    ("italian", "Italy", 12, 9),
    ("british", "Britain", 34, 14),
    ("french", "France", 10, 9),
]
# The cruiser and destroyer factors that steps of research add.
_ADDED = {2: (0, 0), 3: (2, 0), 6: (2, 2), 9: (4, 2), 12: (4, 4), 17: (4, 4), 18: (6, 6)}
_BUILT = {2: 0, 3: 1, 8: 1, 9: 2, 18: 2}


def _steps(steps):
    return {"axis_light_ship_steps": steps, "allied_light_ship_steps": steps}


CASES = {
    "light ships": [
        *(
            case
            for steps, (more_cruisers, more_destroyers) in _ADDED.items()
            for name, nation, cruisers, destroyers in _BASIC
            for case in (
                *at_most(f"{name}-cruisers", nation, "CA", cruisers + more_cruisers, **_steps(steps)),
                *at_most(f"{name}-destroyers", nation, "DD", destroyers + more_destroyers, **_steps(steps)),
            )
        ),
        *at_most("russian-cruisers", "Russia", "CA", 12),
        *at_most("russian-destroyers", "Russia", "DD", 9),
        Ceiling("Germany; Kiel: CA20, DD20", moment="turn-end"),
    ],
    "partners share what research adds": [
        Ceiling("Germany; Kiel: CA10, DD6; Italy; Genoa: CA12, DD15"),
        Ceiling("Germany; Kiel: CA10; Italy; Genoa: CA14", over("axis-cruisers", 24, 22)),
        Ceiling("Germany; Kiel: DD7; Italy; Genoa: DD15", over("axis-destroyers", 22, 21)),
        Ceiling("Britain; Malta: CA40, DD14; France; Brest: CA10, DD15"),
        Ceiling("Britain; Malta: CA40; France; Brest: CA12", over("allied-cruisers", 52, 50)),
        Ceiling("Britain; Malta: DD15; France; Brest: DD15", over("allied-destroyers", 30, 29)),
    ],
    "submarines and ASW": [
        case
        for steps, built in _BUILT.items()
        for case in (
            *(
                case
                for name, nation, *_ in _BASIC[:3]
                for case in at_most(
                    f"{name}-submarines", nation, "submarine", built, **{f"{name}_submarine_steps": steps}
                )
            ),
            *at_most("british-asw", "Britain", "ASW", built, asw_production_steps=steps),
        )
    ],
    "transports": [
        case
        for steps, built in {2: 34, 3: 35, 14: 35, 15: 36, 18: 37}.items()
        for case in at_most("british-transports", "Britain", "transport", built, transport_steps=steps)
    ],
    "the other powers have none": [
        *at_most("submarines-others", "France", "submarine", 0),
        *at_most("warfare-others", "Germany", "transport", 0),
    ],
}


@each_case(CASES)
def test_naval_ceilings(case):
    case.check()
