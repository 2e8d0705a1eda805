"""A loopback stand-in for Hugging Face that serves one folder."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from huggingface_hub import constants


@contextmanager
def loopback_hub(folder, revision, cache, monkeypatch):
    hub = SimpleNamespace(is_up=True, may_send=threading.Event(), requests=0)
    hub.may_send.set()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            hub.requests += 1
            self.file = folder / self.path.rpartition("/")[2]
            self.send_response(200 if hub.is_up else 403)
            self.send_header("Content-Length", str(self.file.stat().st_size if hub.is_up else 0))
            self.send_header("ETag", f'"{hashlib.sha256(self.file.name.encode()).hexdigest()}"')
            self.send_header("X-Repo-Commit", revision)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            hub.may_send.wait(30)
            self.wfile.write(self.file.read_bytes())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield hub
        finally:
            hub.may_send.set()
            server.shutdown()
