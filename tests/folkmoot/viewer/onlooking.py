"""Asking the viewer things, as its page does."""

import subprocess
import sys
from contextlib import contextmanager

from fastapi.testclient import TestClient

from folkmoot.viewer.app import app_for
from folkmoot.viewer.watched_run import WatchedRun

HOSTILE = '<img src=x onerror="window.hacked=1"></q><script>window.hacked=1</script>'
EVERY_TOPIC = "deeds,speech,trade,work,thoughts"


class Client(TestClient):
    def __init__(self, folder):
        super().__init__(app_for(WatchedRun(folder)), base_url="http://127.0.0.1:8642")
        self.run = self.ask("run")

    def ask(self, path, **query):
        reply = self.get(f"/api/{path}", params=query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def whole_feed(self, **query):
        entries, page = [], {"more": True}
        while page["more"]:
            page = self.ask("feed", t=1e9, topics=EVERY_TOPIC, page=len(entries) // 50, **query)
            entries += page["entries"]
        return entries


@contextmanager
def watched(folder):
    """The address of a real `folkmoot watch`."""
    command = [sys.executable, "-m", "folkmoot", "watch", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()
