"""`conform.py`, with each call made over HTTP by jsonrpclib."""

import socket
import subprocess
import sys
from pathlib import Path

import conform
import jsonrpclib
import jsonrpclib.config


class HttpServer:
    """Stands in for `conform.Server`."""

    def __init__(self, binary: str, world: Path, timeout: float) -> None:
        socket.setdefaulttimeout(timeout)
        command = [binary, "serve", str(world), "--listen", "0"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={"UNDERFOOT_LOG": "warn"})
        assert self.process.stdout is not None
        url = self.process.stdout.readline().strip()
        self.client = jsonrpclib.ServerProxy(url, config=jsonrpclib.config.Config(use_jsonclass=False))

    def call(self, method: str, params: dict[str, object] | list[object]) -> dict[str, object]:
        function = getattr(self.client, method)
        try:
            return {"result": function(**params) if isinstance(params, dict) else function(*params)}
        except jsonrpclib.ProtocolError as refusal:
            return {"error": dict(zip(("code", "message", "data"), refusal.args[0], strict=False))}

    def __enter__(self) -> "HttpServer":  # noqa: PYI034
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    conform.Server = HttpServer
    sys.exit(conform.main())
