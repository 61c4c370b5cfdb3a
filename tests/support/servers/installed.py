"""What a site must give, however it was installed."""

import re

from tests.support.clients import Table, Visitor, http

GAMES = ("connect_four", "dice", "skirmish")
SCRIPTS = {"ru": "[а-я]", "zh-hans": "[一-鿿]"}


def played_with_a_hard_bot(server, game):
    """Resigned after a step by the bot, which thinks in a process of its own."""
    table = Table(server, game, bots=["hard"], turn_seconds=600)
    (socket,), answered = table.sockets, set()
    while not socket.frame["outcome"] and socket.frame["seq"] <= len(answered):
        if (prompt := socket.frame["prompt"]) and prompt["id"] not in answered:
            answered.add(socket.move(prompt["moves"][-1])["prompt"])
        socket.expect("frame")
    socket.send("resign")
    while not socket.frame["outcome"]:
        socket.expect("frame")
    table.close()
    return table


def check_whole_site(server):
    def text(path, **headers):
        reply = http.get(f"{server.url}/{path}", headers=headers)
        assert reply.status_code == 200, path
        return reply.text

    assert {game["slug"] for game in Visitor(server).get("games/").json()["results"]} >= {*GAMES}
    for game in GAMES:
        table = played_with_a_hard_bot(server, game)
        steps = Visitor(server).record(table.id)["steps"]
        assert any(step["seat"] == 1 and step["move"] for step in steps)
        for address in re.findall(r'"/(assets/[^"#]+\.\w+)"', text(f"s/{table.id}/")):
            assert http.get(f"{server.url}/{address}").status_code == 200, address
        text(f"static/games/{game}/board/board.js")
        text(f"static/games/{game}/board/board.css")
    assert "<svg" in text("static/games/skirmish/board/card/art/arrow-volley.svg")

    assert 'name="password"' in text("admin/login/")
    text("static/admin/css/base.css")
    for language, script in SCRIPTS.items():
        # Django translates none of the front page's headings, so these are Parlour's own words.
        headings = re.findall("<h[12].*?</h[12]>", text("", **{"Accept-Language": language}), re.S)
        assert re.search(script, "".join(headings))
        assert '"Resign":' in text(f"i18n/{language}.js")
    assert not re.search("Traceback|ERROR|WARNING", server.output())
