import json
import socket
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from aiosmtpd.controller import Controller

from scrapy_bodyx.daily.diary import open_diary
from scrapy_bodyx.daily.job import read_job
from scrapy_bodyx.daily.morning import Morning
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row


class Webhook(ThreadingHTTPServer):
    """Keeps the JSON that it is sent, and answers with `replies` in turn and then with success."""

    def __init__(self):
        self.posts, self.replies = [], []
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, answer = hook.replies.pop(0) if hook.replies else (200, {"errcode": 0})
                if (status, answer) == (200, {"errcode": 0}):
                    hook.posts.append(sent)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"

    def take(self):
        """The text of all that has come since the last call."""
        posts, self.posts[:] = list(self.posts), []
        return "\n".join(post["message"] for post in posts)


@pytest.fixture
def hook(monkeypatch):
    """It also stands in for WeCom, DingTalk and Feishu, so that nothing leaves this machine."""
    from apprise import URLBase
    from apprise.plugins import N_MGR

    with Webhook() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("wecombot", "dingtalk", "feishu"):
            monkeypatch.setattr(N_MGR[name], "notify_url", f"http://{server.host}/")
        monkeypatch.setattr(URLBase, "throttle", lambda *_, **__: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


class Mailbox:
    def __init__(self):
        self.mails, self.answer = [], "250 OK"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"mailto://127.0.0.1:{self.port}?from=job@a.test&to=boss@a.test"

    async def handle_DATA(self, server, session, envelope):
        if self.answer == "250 OK":
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture
def mailbox(hook):
    box = Mailbox()
    server = Controller(box, hostname="127.0.0.1", port=box.port)
    server.start()
    yield box
    server.stop()


class Office:
    """A job's folder in March 2024, whose notices are put straight into its database."""

    def __init__(self, folder):
        self.folder, self.database = folder, f"sqlite:///{folder}/items.db"
        self._runs = 0
        (folder / "sites.csv").write_text("url,name\nhttp://a.test/,甲网\n", "utf-8")
        self.configure("")

    def configure(self, text):
        head = f"sites = \"sites.csv\"\ndatabase = '{self.database}'\n"
        (self.folder / "bodyx.toml").write_text(head + text, "utf-8")

    def run(self, day, notices=(), troubles=()):
        """`notices` are by their numbers. Returns the news that this run adds to the day's."""
        self._runs += 1
        now = datetime(2024, 3, day, 11, self._runs, tzinfo=UTC).astimezone()
        table = ItemTable(self.database)
        for n, (host, fields) in dict(notices).items():
            row = make_row(f"http://{host}.test/{n}", "s", fields, {"name": "甲网", "地区": "浙江"})
            row["crawled_at"] = (now + timedelta(seconds=1 + n % 50)).astimezone(UTC).isoformat()
            quality = "incomplete" if "bodyx" in fields else "whole"
            table.upsert([row | {"quality": quality, "changed": fields.get("changed")}])
        table.database.close()
        with open_diary(self.folder / "diary.db") as diary:
            morning = Morning(read_job(self.folder / "bodyx.toml"), diary, now)
            before = len(morning.news)
            self.since = morning.first_days(["http://a.test/"])["http://a.test/"]
            morning.search()
            self.rechecked, self.still_open = morning.pages_to_recheck(), morning.still_open
            self.workbook = morning.write_workbook(troubles)
            self.results = [result for _, result in morning.tell(troubles)]
            return morning.news[before:]


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path)
