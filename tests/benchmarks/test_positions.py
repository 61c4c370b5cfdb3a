import subprocess
import sys
import time

import pytest

from benchmarks.positions import examine, read


def written(folder, text):
    path = folder / "Test_L1_R1.txt"
    path.write_text(text)
    return path


def test_lost_positions_are_left_out(tmp_path):
    positions = read(written(tmp_path, "121212 18\n\n44335 -18\n3 0\n"))
    assert [(each.columns, each.result) for each in positions] == [([1, 2] * 3, 1), ([3], 0)]


@pytest.mark.parametrize("line", ["48 1", "44", "44 won", "4444444 1", "1212121 1"])
def test_a_bad_line_is_named(tmp_path, line):
    with pytest.raises(ValueError, match="line 2"):
        read(written(tmp_path, f"4 -1\n{line}\n"))


@pytest.mark.parametrize(("opponents_result", "kept"), [(-1, 2), (0, 1), (1, 0)])
def test_a_win_must_stay_a_win_and_a_draw_at_least_a_draw(tmp_path, opponents_result, kept):
    asked = []

    def result(columns):
        asked.append(columns[-1])
        return opponents_result

    tally = examine(read(written(tmp_path, "121212 18\n32323 0\n")), result, time.thread_time)
    assert (tally.kept, len(tally.seconds), asked) == (kept, 2, [1, 3])


def test_the_command_refuses_a_folder_without_positions(tmp_path, pytestconfig):
    command = [sys.executable, "-m", "benchmarks.positions", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert done.returncode == 2
    assert "no positions to try" in done.stderr
