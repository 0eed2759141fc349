import io

import pytest

from setup_solver.files.decoding import MOST_BYTES, decode, read_bytes
from setup_solver.game.errors import InputError

TEXT = "Germany\n  Königsberg: 2 × 3–3\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "a.txt") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (bytes(64), "binary"),
        (b"a" * (MOST_BYTES + 1), "5 MB"),
        (b"\n" * 50_001, "50,000"),
    ],
    ids=["image", "zeros", "large", "long"],
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=f"a.txt: .*{cause}"):
        decode(data, "a.txt")


def test_the_line_limit_itself_is_allowed():
    assert decode(b"a\r\n" * 50_000, "a.txt") == "a\n" * 50_000


def test_a_missing_file_and_a_folder(tmp_path):
    (tmp_path / "setup.txt").write_bytes(b"India")
    assert read_bytes(tmp_path / "setup.txt") == b"India"
    with pytest.raises(InputError, match=r"no such file.*setup\.txt"):
        read_bytes(tmp_path / "setpu.txt")
    with pytest.raises(InputError, match="folder"):
        read_bytes(tmp_path)


def test_standard_input_is_read_only_up_to_the_limit(monkeypatch):
    stream = io.BytesIO(bytes(2 * MOST_BYTES))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match=r"standard input: .*5 MB"):
        read_bytes("-")
    assert stream.tell() == MOST_BYTES + 1
