"""A verdict on several files is fit to paste into a reply."""

from tests.cli.commands import run


def test_a_rule_is_stated_once_and_each_file_is_named(tmp_path):
    files = {
        "india.txt": "Hi!\nIndia\n Burma: 2-2 infantry\n",
        "anzac.txt": "Australia\n Australia box: CA2\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run("check", *(tmp_path / name for name in files))
    words = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert max(map(len, result.stdout.splitlines())) <= 72
    assert words.count("A setup places every At Start unit") == 1
    assert all(part in words for part in ("india.txt line 3", "anzac.txt line 2", "india.txt line 1 Hi!"))
