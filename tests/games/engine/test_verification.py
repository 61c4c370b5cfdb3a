import copy
import json
import os
import random
import subprocess
import sys
from functools import cache

import msgspec
import pytest
from django.core.management import call_command

from config.management.commands.verify import read_file
from games.dice.rules import Dice
from games.engine import Match, Outcome, commitment, derive_key, get_game
from games.engine.verification import Broken, Record, Unreadable, verify
from games.engine.verification.replaying import check_replay
from gameservers.sessions.records import RecordedStep
from gameservers.sessions.steps import StoredStep

SERVER_SEED = bytes(range(32))
SEEDS = ["ab12", "cd34"]


@cache
def played(game):
    """A seeded game in which every fifth step is a time-out."""
    rules, rng = get_game(game), random.Random(1)
    loadouts = [starter.text for starter in rules.starters[:2]] or [None] * rules.min_seats
    seeds = SEEDS * (rules.min_seats // 2)
    match = Match.start(
        game, rules.min_seats, key=derive_key(SERVER_SEED, seeds), loadouts=loadouts
    )
    steps, draws = [], list(match.draws)
    while not match.outcome:
        seat, cause = min(match.prompts), "timeout" if match.seq % 5 == 4 else "move"
        if cause == "timeout":
            match = match.time_out(seat, rng)
        else:
            match = match.play(seat, rng.choice(match.prompts[seat].moves))
        steps.append(RecordedStep.of(StoredStep.of(match, cause, seat, 0)))
        draws += match.draws
    record = {
        "server_seed": SERVER_SEED.hex(),
        "commitment": commitment(SERVER_SEED),
        "seeds": seeds,
        "game": game,
        "version": rules.version,
        "options": {},
        "loadouts": loadouts,
        "steps": steps,
        "draws": draws,
        "outcome": match.outcome,
    }
    return json.loads(msgspec.json.encode(record))


def check(record, **kept):
    return verify(msgspec.convert(record, Record), **kept)


def changed(game, path, change):
    record = inner = copy.deepcopy(played(game))
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = change(inner[path[-1]])
    return record


@pytest.mark.parametrize("game", ["dice", "connect_four", "skirmish", "reversi", "spades"])
def test_an_honest_record_holds_with_nothing_left_unchecked(game):
    report = check(played(game), kept_commitment=commitment(SERVER_SEED), kept_seed="AB12")
    assert not report.unchecked
    assert "Replaying" in report.checked[-1]


@pytest.mark.parametrize(
    ("game", "path", "change", "fault"),
    [
        ("dice", ["server_seed"], lambda seed: "ff" + seed[2:], "commitment"),
        ("dice", ["seeds", 1], lambda _: "cd35", "Draw 1"),
        ("dice", ["draws"], lambda draws: draws[1:], "missing"),
        ("dice", ["draws"], lambda draws: [draws[0], *draws], "repeated"),
        ("dice", ["draws"], lambda draws: [draws[1], draws[0], *draws[2:]], "out of order"),
        ("dice", ["draws"], lambda draws: draws[:-1], "The steps make"),
        ("dice", ["draws"], lambda _: [], "The steps make"),
        ("dice", ["draws", 0, "inputs", "count"], lambda _: 10**15, "do not fit"),
        ("dice", ["draws", 0, "inputs", "sides"], lambda _: 0, "do not fit"),
        ("dice", ["steps", 0, "move", "keep"], lambda _: [2], "Step 1"),
        ("dice", ["steps", 0, "seat"], lambda _: None, "Step 1"),
        ("dice", ["steps"], lambda steps: steps[:-1], "The steps end|not one that"),
        ("dice", ["outcome", "ranks"], lambda ranks: ranks[::-1], "The steps end"),
        ("dice", ["outcome", "results"], lambda results: results[::-1], "The steps end"),
        ("dice", ["options"], lambda _: {"dice": 99}, "cannot start"),
        ("skirmish", ["draws", 0, "result", 3], lambda _: "Wolf", "Draw 1"),
        ("skirmish", ["draws", 1, "inputs", 0], lambda _: "Wolf", "Draw 2"),
        (
            "skirmish",
            ["loadouts", 0],
            lambda text: text.replace("2 Fog", "1 Fog\n1 Rain"),
            "Draw 1",
        ),
    ],
)
def test_one_change_fails_and_is_named(game, path, change, fault):
    with pytest.raises(Broken, match=fault):
        check(changed(game, path, change))


def test_any_one_die_that_is_changed_fails():
    for index, draw in enumerate(played("dice")["draws"][:20]):
        for die in range(len(draw["result"])):
            with pytest.raises(Broken, match=f"Draw {index + 1} "):
                check(changed("dice", ["draws", index, "result", die], lambda face: face % 6 + 1))


@pytest.mark.parametrize("kept", [{"kept_commitment": "0" * 64}, {"kept_seed": "ab"}])
def test_a_record_fails_against_another_commitment_or_seed(kept):
    with pytest.raises(Broken):
        check(played("dice"), **kept)


@pytest.mark.parametrize("other", [{"game": "goofspiel"}, {"version": 99}])
def test_without_the_rules_it_checks_the_draws_and_passes_no_result(tmp_path, capsys, other):
    forged = {**changed("dice", ["outcome", "ranks"], lambda ranks: ranks[::-1]), **other}
    (tmp_path / "r").write_text(json.dumps(forged))
    with pytest.raises(SystemExit) as stopped:
        call_command("verify", tmp_path / "r")
    said = capsys.readouterr().out
    assert stopped.value.code == 3
    assert said.startswith("The record is NOT verified")
    assert "Checked: Every draw follows" in said
    with pytest.raises(Broken):
        check({**forged, "seeds": ["1", "2"]})


def test_rules_may_give_their_ranks_as_a_list():
    class Listing(Dice):
        def outcome(self, state):
            ended = super().outcome(state)
            return ended and Outcome(list(ended.ranks), ended.reason)

    record, key = msgspec.convert(played("dice"), Record), derive_key(SERVER_SEED, SEEDS)
    check_replay(Listing(), key, record)
    with pytest.raises(Broken, match="The steps end with"):
        check_replay(Listing(), key, msgspec.structs.replace(record, outcome=None))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_record_is_read_as_editors_save_it(tmp_path, encoding):
    text = json.dumps({**played("dice"), "seats": [{"name": "Zoë"}]}, indent=4, ensure_ascii=False)
    (tmp_path / "r").write_text(text, encoding, newline="\r\n")
    assert read_file(tmp_path / "r") == msgspec.convert(json.loads(text), Record)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<!doctype html>", "web page"),
        (lambda: b'{"game": ', "not JSON"),
        (lambda: b"\x89PNG\x00\xff", "not JSON"),
        (lambda: b"[" * 100_000, "nested"),
        (lambda: b"{}", "server_seed"),
        (lambda: b'{"code": "not_ended", "message": "Sealed."}', "Sealed"),
        (lambda: b" " * (33 << 20), "32 MiB"),
    ],
)
def test_junk_is_refused_with_its_cause(tmp_path, make, cause):
    (tmp_path / "r").write_bytes(make())
    with pytest.raises(Unreadable, match=cause):
        read_file(tmp_path / "r")


def test_the_command_needs_no_settings_and_exits_with_0_only_if_the_record_holds(tmp_path):
    (tmp_path / "good").write_text(json.dumps(played("dice")))
    (tmp_path / "bad").write_text(json.dumps({**played("dice"), "draws": []}))
    env = {**os.environ, "PARLOUR_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "junk"}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "-c", "from config.cli import main; main()", "verify"]

    good, bad, missing = (
        subprocess.run([*command, tmp_path / name], env=env, capture_output=True, text=True)
        for name in ("good", "bad", "missing")
    )

    assert [run.returncode for run in (good, bad, missing)] == [0, 1, 2]
    assert good.stdout.startswith("The record holds.")
    assert bad.stderr.count("\n") == missing.stderr.count("\n") == 1
    assert not (tmp_path / "data").exists()
