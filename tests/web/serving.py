"""A server of the tests' own, on loopback."""

import http.client
import json
import os
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from helpers import WAYSTONE

IS_WINDOWS = os.name == "nt"  # where only a console can send Ctrl-C


class Served:
    def __init__(self, url, folder):
        self.url, self.folder, self.parts = url, folder, urlsplit(url)

    def open(self, path, body=None, **headers):
        """A path that starts with / goes without the token."""
        connection = http.client.HTTPConnection(self.parts.hostname, self.parts.port, timeout=120)
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json"} | headers
        target = path if path.startswith("/") else self.parts.path + path
        connection.request("GET" if body is None else "POST", target, body, headers)
        return connection, connection.getresponse()

    def send(self, path, body=None, **headers):
        connection, response = self.open(path, body, **headers)
        response.text = response.read().decode()
        connection.close()
        return response

    def ask(self, path, body=None, status=200):
        """The answer, which is a search's last line."""
        response = self.send(f"api/{path}", body)
        assert response.status == status, response.text
        return json.loads(response.text.splitlines()[-1])


@contextmanager
def served(folder, *words, program=WAYSTONE):
    command = [
        *program,
        "serve",
        *words,
        "--port",
        "0",
        "--no-browser",
        "--json",
        "--folder",
        folder,
        "--threads",
        "1",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Served(json.loads(process.stdout.readline() or process.stderr.read())["url"], folder)
        finally:
            process.send_signal(signal.SIGTERM if IS_WINDOWS else signal.SIGINT)
            output, errors = process.communicate()
    assert (process.returncode, output) == (1 if IS_WINDOWS else 130, "") and "Traceback" not in errors, errors
