"""A small run of the comparison. Its timings are for the benchmark to judge."""

from benchmarks.sleeping import measures


def test_a_site_with_sleeping_games_is_compared_with_an_empty_one(make_server, monkeypatch):
    small = {"RESTARTS": 1, "IDLE_SECONDS": 1, "SAMPLES": 3, "PUSHES": 1, "MAX_OWN_GAMES": 6}
    for name, value in small.items():
        monkeypatch.setattr(measures, name, value)
    empty, full = make_server(), make_server()
    for server in (empty, full):
        server.kill()
    figures = {figure.name: figure.value for figure in measures.run(empty, full, games=60)}
    assert figures["Sessions written to by those restarts"] == 0
    assert len([name for name in figures if name.endswith(": ratio")]) == 6
    assert full.sql("SELECT COUNT(*) FROM gameservers_gamesession")[0][0] > 60
