"""A web server on loopback for a dict of pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from threading import Thread


@contextmanager
def serve(pages: dict[str, bytes], port: int = 0) -> Iterator[str]:
    """Serve pages by path, and give the site's URL."""
    with server_of(pages, port) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def server_of(pages: dict[str, bytes], port: int = 0) -> ThreadingHTTPServer:
    """Pages declare their own encoding."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            body = pages.get(self.path, b"Not found")
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", guess_type(self.path)[0] or "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)
