"""Shows chosen positions on a real table's page, to see how a board lays them out."""

from playwright.sync_api import expect

from tests.support.browser.pages import accept_invitation, mark_ready
from tests.support.clients import Guest, unique_name

SMALL_PHONE = {"width": 360, "height": 640}
LANGUAGES = ("en", "ru", "zh-hans")

# A second stage takes the place of the table's own, so that all around it is the real page.
MOUNT = """async (seats) => {
  const { Stage } = await import("/static/frontend/js/table/stage.js");
  const { Countdown } = await import("/static/frontend/js/session/countdown.js");
  const module = await import(`/static/games/${seats.game}/board/board.js`);
  const players = seats.names.map((name) => ({ name, bot: null }));
  window.played = [];
  window.stage = new Stage(module, { seat: 0, players, options: seats.options }, {
    play: (_, move) => played.push(move),
    isOpen: () => true,
    hurried: () => true,
    drawn() {},
  });
  stage.badges[0].show({ acting: true, away: false, countdown: new Countdown(300000) });
  document.querySelector(".table-board").replaceWith(stage.element);
  let shown = 0;
  window.show = (frame) => {
    // Under a new id, the prompt starts a new choice.
    const prompt = frame.prompt && { ...frame.prompt, id: String(++shown) };
    stage.jump([{ ...frame, prompt }]);
  };
}"""


def sit_at_table(server, page, game, **terms):
    """Begin a game against a guest who has the first seat. Returns that guest's socket."""
    rival = Guest(server)
    session = rival.create(game, turn_seconds=3600, **terms)
    accept_invitation(page, f"{server.url}/s/{session}/", unique_name())
    socket = rival.connect(session)
    socket.send("ready", seed="0")
    mark_ready(page)
    socket.reach(0)
    return socket


def switch_language(page, language):
    """Reload the table in another language."""
    page.set_extra_http_headers({"Accept-Language": language})
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".table-board")).to_be_visible()


def take_over_board(page, game, seats=2, options=None):
    """From now on the page's `show(frame)` draws for seat 0, and `played` lists its moves."""
    names = [f"Long-named player {seat + 1}" for seat in range(seats)]
    page.evaluate(MOUNT, {"game": game, "names": names, "options": options or {}})


def show(page, frame):
    page.evaluate("frame => show(frame)", frame)
