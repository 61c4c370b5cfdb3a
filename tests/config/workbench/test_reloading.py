"""Saving the rules while the workbench runs."""

import os
import py_compile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import eventually
from tests.support.servers.workbench import RULES, edited, on_each_move, workbench


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "rules.py").write_text(RULES + "def (")
    with workbench(folder) as bench:
        bench.file, bench.first_state = folder / "rules.py", bench.state()
        yield bench


@pytest.fixture
def bench(running):
    running.act("player", seat=1, level=None)
    if running.file.read_text() != RULES:
        running.save(running.file, RULES)
    running.act("new_game", seats=2)
    running.add(3, 4, 5)
    return running


def total(state):
    return state["position"]["frames"][0]["view"]["total"]


def test_it_starts_with_a_broken_file(bench):
    assert "SyntaxError" in bench.first_state["problem"]["text"]
    assert total(bench.state()) == 12


def test_a_move_that_is_no_longer_legal_is_kept_with_those_after_it(bench):
    state = bench.save(bench.file, edited("move.add == 7", "move.add == 4"))
    assert (state["problem"]["during"], state["problem"]["isRefusal"]) == ("step", True)
    assert (state["at"], total(state), len(state["steps"])) == (1, 3, 3)
    state = bench.save(bench.file, edited("+= move.add", "+= move.add + 1"))
    assert (state["problem"], state["at"], total(state)) == (None, 3, 15)


@pytest.mark.parametrize(
    ("rules", "during", "said"),
    [
        ("import not_there\n" + RULES, "load", "line 1, in <module>\n    import not_there"),
        (edited('"Total"', "5"), "load", "layout.parts[0].label"),
        (edited("state.dice[seat]", "state.dice[seat + 1]"), "start", "in view\n"),
        (on_each_move("print('so far'); __import__('sys').exit(3)"), "step", "SystemExit: 3"),
        (on_each_move("__import__('os')._exit(9)"), "step", "exit status 9"),
    ],
    ids=["import", "layout", "view", "exit", "crash"],
)
def test_an_error_shows_the_authors_own_lines_and_mending_it_loses_nothing(
    bench, rules, during, said
):
    problem = bench.save(bench.file, rules)["problem"]
    assert problem["during"] == during
    assert said in problem["text"]
    assert problem["text"].count('File "') == problem["text"].count('File "rules.py"')
    state = bench.save(bench.file, RULES)
    assert (state["problem"], total(state)) == (None, 12)


def test_a_layout_that_names_the_wrong_field_is_pointed_out(bench):
    assert bench.state()["position"]["fault"] == ""
    state = bench.save(bench.file, edited('Counter("total"', 'Counter("totl"'))
    assert "`totl`" in state["position"]["fault"]
    assert (state["problem"], total(state)) == (None, 12)


def test_teams_and_having_no_bots_take_effect_on_saving(bench):
    bench.act("new_game", seats=4)
    bench.act("player", seat=1, level="easy")
    declared = "\n    sides = engine.Teams(2)\n    bots = engine.NoBots()\n"
    state = bench.save(bench.file, RULES + declared)
    assert (state["position"]["teams"], state["bots"]) == ([0, 1, 0, 1], {})
    assert bench.post("player", seat=1, level="easy").status_code == 400


def test_play_goes_on_after_the_rules_have_crashed_python(bench):
    bench.save(bench.file, on_each_move("move.add == 6 and __import__('os')._exit(9)"))
    assert bench.add(6)["problem"]["during"] == "step"
    state = bench.add(1)
    assert (state["problem"], total(state)) == (None, 13)


def test_a_bot_that_fails_waits_for_the_file_to_be_mended(bench):
    bench.save(bench.file, RULES + "\n    def bot_move(self, *given):\n        return 1 // 0\n")
    bench.act("player", seat=1, level="easy")
    problem = bench.until(lambda state: state["problem"])["problem"]
    assert (problem["during"], problem["seat"]) == ("bot", 1)
    assert "in bot_move" in problem["text"]
    bench.save(bench.file, RULES)
    assert bench.until(lambda state: state["at"] == 4)["steps"][3]["seat"] == 1


def test_an_endless_loop_is_stopped_where_it_is(bench):
    bench.save(bench.file, on_each_move("while move.add == 6: __import__('time').sleep(1)"))
    text = bench.add(6)["problem"]["text"]
    assert "while move.add == 6" in text
    assert "endless loop" in text


def test_saving_during_an_endless_loop_keeps_the_move(bench, tmp_path):
    sign = tmp_path / "looping"
    loop = f"while move.add == 6: open({str(sign)!r}, 'w'); __import__('time').sleep(1)"
    bench.save(bench.file, on_each_move(loop))
    with ThreadPoolExecutor() as pool:
        pool.submit(bench.add, 6)
        eventually(sign.exists)
        state = bench.save(bench.file, RULES)
    assert (state["problem"], total(state)) == (None, 18)


def test_a_sibling_is_reloaded_whatever_its_bytecode_says(bench):
    sibling = bench.file.with_name("bonus.py")
    bench.save(sibling, "BONUS = 1\n")
    py_compile.compile(sibling, doraise=True)
    assert (
        total(
            bench.save(bench.file, on_each_move("from .bonus import BONUS; state.total += BONUS"))
        )
        == 15
    )

    # The same size and the same time make Python trust the bytecode.
    draft, before = sibling.with_name(".draft"), sibling.stat()
    draft.write_text("BONUS = 2\n")
    os.utime(draft, ns=(before.st_atime_ns, before.st_mtime_ns))
    draft.replace(sibling)
    assert bench.until(lambda state: total(state) == 18)["problem"] is None


def test_a_board_that_is_added_takes_the_place_of_the_layout(tmp_path):
    (tmp_path / "dice.py").write_text(edited('"counting"', '"dice"'))
    with workbench(tmp_path, "dice.py") as bench:
        assert bench.state()["game"]["layout"]["parts"]
        (tmp_path / "board").mkdir()
        for name in ("board.css", "icon.svg", "board.js"):
            (tmp_path / "board" / name).write_text("/* one */")
        state = bench.until(lambda state: state["game"]["hasOwnBoard"])
        assert state["game"]["layout"] is None
        (tmp_path / "board" / "board.js").write_text("/* two */")
        bench.until(lambda later: later["boardEdits"] > state["boardEdits"])
        assert bench.http.get(state["game"]["folder"] + "board.js").text == "/* two */"
