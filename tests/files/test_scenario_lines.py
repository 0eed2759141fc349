import pytest

from setup_solver.files.scenarios.toml.lines import line_of

TEXT = '''\
name = """A [title]
turn = 3 # "not a key"
"""  # [nor = this]
disable = [
  "one", # a comment ]
  'two]',
]
[forces."United States"]
delayed = { 3 = "marine", 4 = "1 AAF" }
[[rule]]
min = 1.5
[[rule]]
near = [
  { within = 1 },
  { within = 2 },
]
[rule.when]
Turn.max = 4
[[front]]
[[front.sides]]
[[front.sides]]
name = "Axis"
'''


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("name",), 1),
        (("turn",), None),
        (("disable", 1), 6),
        (("forces", "United States"), 8),
        (("forces", "United States", "delayed", "4"), 9),
        (("rule", 0, "min"), 11),
        (("rule", 1, "min"), 12),
        (("rule", 1, "near", 1, "within"), 15),
        (("rule", 1, "when", "turn", "max"), 18),
        (("front", 0, "sides", 1, "name"), 22),
    ],
)
def test_a_key_is_found_on_its_line_or_else_its_tables(path, line):
    assert line_of(TEXT, path) == line
