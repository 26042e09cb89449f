"""The real `councild web`, and plain HTTP to it."""

import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import quote, urlencode, urlsplit


class Served:
    def __init__(self, process, url):
        parts = urlsplit(url)
        self.process, self.url, self.port, self.root = process, url, parts.port, parts.path
        self.origin, self.token = f"http://{parts.netloc}", parts.query.removeprefix("token=")

    def council(self, name="s"):
        return f"{self.origin}{self.root}councils/{quote(name, safe='')}"

    def ask(self, method, path, body=None, **headers):
        """As a signed-in browser would, but for `headers`. One that is None is left out."""
        usual = {
            "Cookie": f"councild={self.token}",
            "Origin": self.origin if method == "POST" else None,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        sent = {name: value for name, value in (usual | headers).items() if value is not None}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path if path[:1] == "/" else self.root + path, body, sent)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def get(self, path="", **headers):
        return self.ask("GET", path, **headers)

    def post(self, path, fields, **headers):
        return self.ask("POST", path, urlencode(fields), **headers)

    def convene(self, **fields):
        """Send the form that starts a council, and agree to the roster that it shows."""
        shown = re.search(r'name="shown" value="(\w+)"', self.post("new", fields).text)[1]
        return self.post("new", fields | {"shown": shown})


@contextmanager
def serving(world, *arguments):
    process = world.start("web", *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        url = process.stdout.readline().strip()
        assert url, process.stderr.read()
        yield Served(process, url)
    finally:
        process.terminate()
        try:
            _, log = process.communicate(timeout=90)
        finally:
            process.kill()
    assert process.returncode == 0, log
    assert "Traceback" not in log, log
