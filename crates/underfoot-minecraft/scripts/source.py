"""A release of npm's `minecraft-data`, from which the tables in ../data are derived."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Source:
    def __init__(self, package: Path) -> None:
        self.release: str = json.loads((package / "package.json").read_bytes())["version"]
        self._data = package / "minecraft-data/data"
        self._paths: dict[str, dict[str, dict[str, str]]] = json.loads(self.read("dataPaths.json"))

    @classmethod
    @contextmanager
    def fetch(cls, release: str) -> Iterator["Source"]:
        with tempfile.TemporaryDirectory() as folder:
            install = ["npm", "install", "--silent", "--no-audit", "--ignore-scripts", "--prefix", folder]
            subprocess.run([*install, f"minecraft-data@{release}"], check=True)
            yield cls(Path(folder) / "node_modules/minecraft-data")

    def read(self, path: str) -> bytes:
        return (self._data / path).read_bytes()

    def versions(self, edition: str, part: str) -> list[str]:
        """The versions of `pc` or `bedrock` that have a part, the newest last."""
        return [version for version, paths in self._paths[edition].items() if part in paths]

    def part(self, edition: str, version: str, part: str) -> bytes:
        return self.read(f"{self._paths[edition][version][part]}/{part}.json")
