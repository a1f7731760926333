"""Remembers what each slow file was made from, so that a stale one is found without making it again."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from schematics import OUTPUT, ROOT

FILE = OUTPUT / "stamps.json"


def digest(*sources: str | Path) -> str:
    # Windows line endings alone are no change.
    contents = (source.read_bytes() if isinstance(source, Path) else source.encode() for source in sources)
    return hashlib.sha256(b"\0".join(content.replace(b"\r\n", b"\n") for content in contents)).hexdigest()[:16]


def _load() -> dict[str, Any]:
    return dict(json.loads(FILE.read_text("utf-8"))) if FILE.exists() else {}


def is_fresh(job: str, sources: str) -> bool:
    """Whether the job last ran on these sources, and nothing that it wrote has changed since."""
    stamp = _load().get(job)
    if not stamp or stamp["sources"] != sources:
        return False
    return all((ROOT / name).exists() and digest(ROOT / name) == value for name, value in stamp["files"].items())


def record(job: str, sources: str, files: Iterable[Path]) -> None:
    stamp = {"sources": sources, "files": {path.relative_to(ROOT).as_posix(): digest(path) for path in files}}
    FILE.write_text(json.dumps(_load() | {job: stamp}, indent=1, sort_keys=True) + "\n", "utf-8", newline="\n")
