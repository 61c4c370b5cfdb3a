"""One verdict for each seat, in Python and in the browser alike."""

import msgspec
import pytest

from games.engine import Outcome

CASES = [
    (Outcome((1, 2), "target"), ["won", "lost"]),
    (Outcome((1, 1, 3), "target"), ["drawn", "drawn", "lost"]),
    (Outcome((1,), "solved"), ["won"]),
    (Outcome((1,), "forfeit"), ["lost"]),
    (Outcome((1,), "solved").settled(forfeited=[0]), ["lost"]),
    (Outcome((1, 1), "target").settled(forfeited=[1]), ["drawn", "lost"]),
]
# Ranks, results and teams, and then the headings for seat 0 and for a spectator.
IN_TEAMS = [
    ([1, 2, 1], None, [0, 1, 0], ["Your team wins!", "A and C win"]),
    ([1, 2, 2], None, [0, 1, 1], ["You win!", "A wins"]),
    ([1, 1, 1], None, [0, 1, 0], ["It’s a tie"] * 2),
    ([1, 1], ["won", "won"], [0, 0], ["Everyone wins!"] * 2),
    ([1, 1], ["lost", "lost"], [0, 0], ["Everyone loses"] * 2),
    ([1], ["lost"], None, ["You lose", "A loses"]),
]
TEAM_VERDICTS = """async (cases) => {
  const { withResults } = await import("/static/frontend/js/table/teams.js");
  const { verdict } = await import("/static/frontend/js/table/result.js");
  const players = [{ name: "A" }, { name: "B" }, { name: "C" }];
  return cases.map(([told, teams]) => {
    const { outcome } = withResults({ outcome: told }, teams);
    return [outcome.results, [0, null].map((seat) => verdict(outcome, players, seat, teams))];
  });
}"""
VERDICTS = """async (outcomes) => {
  const { resultsOf } = await import("/static/games/engine/board/results.js");
  const { verdict } = await import("/static/frontend/js/table/result.js");
  const players = [{ name: "A" }, { name: "B" }, { name: "C" }];
  return outcomes.map((one) => [resultsOf(one), verdict(one, players, one.ranks.length - 1)]);
}"""


@pytest.mark.parametrize(("outcome", "results"), CASES)
def test_a_seats_result(outcome, results):
    assert [outcome.result_of(seat) for seat in range(len(results))] == results


def test_the_browser_gives_the_same_results(server, new_page):
    page = new_page()
    page.goto(server.url)
    shown = page.evaluate(VERDICTS, msgspec.json.decode(msgspec.json.encode([o for o, _ in CASES])))
    assert [results for results, _ in shown] == [results for _, results in CASES]
    assert [words for _, words in shown] == ["A wins", "You lose", "You win!", *["You lose"] * 3]

    told = [{"ranks": ranks, "reason": "", "results": results} for ranks, results, *_ in IN_TEAMS]
    cases = [[outcome, case[2]] for outcome, case in zip(told, IN_TEAMS, strict=True)]
    for (outcome, teams), (results, words), case in zip(
        cases, page.evaluate(TEAM_VERDICTS, cases), IN_TEAMS, strict=True
    ):
        assert tuple(results) == msgspec.convert(outcome, Outcome).settled(teams).results
        assert words == case[3]
