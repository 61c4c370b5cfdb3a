"""Players and pages spread over several servers of one site."""

from tests.support.clients import Guest, Socket, Table


def split_table(servers, **terms):
    """A table with each seat on a server of its own."""
    return Table(servers[0], players=[Guest(server) for server in servers], **terms)


def lobby_page(server, *topics):
    page = Socket(f"ws://127.0.0.1:{server.port}/ws/lobby/", origin=server.url)
    page.send("follow", topics=topics)
    page.expect("following")
    return page


def resume_on(server, socket, **hello):
    """A new socket for the same seat, on another server."""
    url = f"ws://127.0.0.1:{server.port}/ws/{socket.url.partition('/ws/')[2]}"
    return Socket(url).hello(resume=socket.welcome["resume"], **hello)
