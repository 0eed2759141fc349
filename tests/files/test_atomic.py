import errno
import os
import stat

import pytest

from setup_solver.files.atomic import atomic_file, write_atomically
from setup_solver.game.errors import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def test_text_is_written_as_utf8(tmp_path):
    write_atomically(tmp_path / "a.txt", "Łódź")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == ["Łódź".encode()]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, failure, raised):
    (tmp_path / "a.txt").write_text("old")
    with pytest.raises(raised), atomic_file(tmp_path / "a.txt") as file:
        file.write(b"half")
        raise failure
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_folder_or_a_missing_folder_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        write_atomically(tmp_path, "")
    with pytest.raises(InputError, match="folder does not exist"):
        write_atomically(tmp_path / "nowhere" / "a.txt", "")


@posix_only
def test_permissions_and_links_are_kept(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o640)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"sheet")
    assert (os.read(reader, 10), pipe.is_fifo()) == (b"sheet", True)
    os.close(reader)
