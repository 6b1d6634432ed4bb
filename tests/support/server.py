"""A loopback web server whose answers a test sets."""

from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from time import monotonic

from tests.support import pages


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(url):
    return Reply(status=302, headers={"Location": url})


class Server:
    """`routes` maps a path to HTML, a Reply, or a function that gives one. None hangs up."""

    def __init__(self):
        self.routes, self.hits, self.times, self.headers = {}, [], [], {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.hits.append(self.path)
                site.headers[self.path] = self.headers
                site.times.append(monotonic())
                reply = site.routes.get(self.path, Reply(b"Not found", 404))
                reply = reply() if callable(reply) else reply
                if reply is None:
                    return
                reply = Reply(reply.encode()) if isinstance(reply, str) else reply
                self.send_response(reply.status)
                headers = {"Content-Type": "text/html; charset=utf-8"} | reply.headers
                is_whole = isinstance(reply.body, bytes)  # or else it comes in parts
                headers |= {"Content-Length": len(reply.body)} if is_whole else {}
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.writelines([reply.body] if is_whole else reply.body)

            def do_POST(self):
                self.rfile.read(int(self.headers["Content-Length"] or 0))
                self.do_GET()

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *_):
                pass  # a crawl that a test has killed hangs up

        self._server = Listener(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/"):
        return f"http://{self.host}{path}"

    def add_notices(self, count, make=pages.notice):
        """Serve notices and an index of them at /, and return the notices' URLs."""
        paths = [f"/notice/{1000 + n}.html" for n in range(count)]
        self.routes |= {path: make(n) for n, path in enumerate(paths)}
        self.routes["/"] = pages.index(paths)
        return [self.url(path) for path in paths]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
