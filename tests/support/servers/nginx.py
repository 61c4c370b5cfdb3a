"""The real nginx on loopback, with the shipped configuration and a certificate of its own."""

import re
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.support import require_program
from tests.support.clients import PATIENCE, eventually
from tests.support.servers.server import ROOT, free_port

SHIPPED = ROOT / "deploy" / "nginx"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    """Only addresses and paths differ from what is shipped."""

    def __init__(self, folder):
        self.program = require_program("nginx", "/usr/sbin/nginx", install="apt install nginx")
        self.folder = folder
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=parlour"
            " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        openssl = require_program("openssl", install="apt install openssl")
        subprocess.run([openssl, *request.split()], cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def start(self, *servers):
        text = (SHIPPED / "upstream.conf").read_text() + (SHIPPED / "parlour.conf").read_text()
        lines = "".join(f"server 127.0.0.1:{server.port}\\1" for server in servers)
        for shipped, here in {
            r"server 127.0.0.1:8090(.*;)": lines,
            r"listen \[::\].*": "",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/parlour|/var/log/nginx": str(self.folder),
        }.items():
            text = re.sub(shipped, here, text)
        paths = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in TEMPORARY)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{{paths}\n{text}}}"
        )
        self.process = subprocess.Popen(
            [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        )
        eventually(self._is_listening)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def client(self, address="127.0.0.1", **options):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=self.url, transport=transport, trust_env=False, timeout=PATIENCE, **options
        )

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def _is_listening(self):
        assert self.process.poll() is None, self.logs()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
