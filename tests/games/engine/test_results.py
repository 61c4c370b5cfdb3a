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
