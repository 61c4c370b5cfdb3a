"""What a club's admin sets up."""

import io

from PIL import Image

from tests.support.clients import Guest
from tests.support.servers.server import run_parlour

PASSWORD = "seven green tables"


def picture(size=(300, 200), kind="PNG", name="logo.png", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "#d02090").save(file, kind, **options)
    file.name = name
    file.seek(0)
    return file


def invitation_link(server, *arguments):
    env = {**server.env, "PARLOUR_PORT": server.port}
    done = run_parlour(server.data_dir, "invite", *arguments, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def make_private(server):
    server.sql("INSERT INTO accounts_access VALUES (1, ?, ?)", True, False)


class Member(Guest):
    def __init__(self, server, link=""):
        self.code = link.rpartition("/")[2]
        super().__init__(server)

    def sign_up(self, name):
        return self.post("accounts/", name=name, password=PASSWORD, invitation=self.code)
