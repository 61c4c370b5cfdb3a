"""A mail server on loopback."""

import asyncio
import email
import email.policy
import queue
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.clients import eventually
from tests.support.servers.processes import free_port


class Mailboxes:
    """Set `hangs` never to answer, or `is_full` to refuse every message for now."""

    def __init__(self, port):
        self.port = port
        self.setting = {"PARLOUR_MAIL_URL": f"smtp://127.0.0.1:{port}?from=a@b.org"}
        self.hangs = self.is_full = False
        self.offered = queue.Queue()
        self.messages = []

    async def handle_DATA(self, server, session, envelope):
        hangs, is_full = self.hangs, self.is_full
        self.offered.put(envelope.rcpt_tos)
        if hangs:
            await asyncio.Event().wait()
        if is_full:
            return "452 Out of room"
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def to(self, address, containing=""):
        mine = (message for message in self.messages if message["To"] == address)
        return [message for message in mine if containing in message.get_content()]

    def link(self, address, containing):
        """Wait for a message with such a link, and return the link."""
        [*_, message] = eventually(lambda: self.to(address, containing))
        return re.search(rf"http\S+{containing}\S+", message.get_content())[0]


@contextmanager
def mail_server():
    port = free_port()
    controller = Controller(Mailboxes(port), hostname="127.0.0.1", port=port, ready_timeout=30)
    controller.start()
    try:
        yield controller.handler
    finally:
        controller.stop()
