"""Copies of the product to time: this one and the last release, each in a folder of its own with an empty cache."""

import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from benchmarks.measuring import Cost, measured

ROOT = Path(__file__).resolve().parents[1]
RELEASED = "51f7246"


@dataclass(frozen=True)
class Copy:
    folder: Path
    saved: list[Path]

    @classmethod
    def of(cls, commit: str, folder: Path, saved: list[Path]) -> Self:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", "analysis"], cwd=folder, check=True)
        return cls(folder, saved)

    @property
    def counts(self) -> list[str]:
        return ["--offline", *(f"--from={path}" for path in self.saved)]

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {"PYTHONPATH": str(self.folder), "CENSUS_CLASSROOM_CACHE": str(self.folder / "data/cache")}

    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, "-m", "analysis", *arguments]

    def run(self, *arguments: str, with_memory: bool = False) -> Cost:
        """The whole command, starting up included."""
        with measured(with_memory) as cost:
            done = subprocess.run(self.command(*arguments), cwd=self.folder, env=self.environment, capture_output=True)
        if done.returncode:
            sys.exit(f"{' '.join(arguments)} failed: {done.stderr.decode()}")
        return cost

    def reword(self, words: str) -> None:
        """Change one lesson's plan."""
        lesson = self.folder / "reports/halifax/ages-8-to-11.qmd"
        text = lesson.read_text(encoding="utf-8")
        lesson.write_text(text.replace("::: teacher\n", f"::: teacher\n{words}\n\n", 1), encoding="utf-8")
