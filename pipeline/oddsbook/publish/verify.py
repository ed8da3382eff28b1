"""Check a folder against its hashes. Each check yields one line for each fault."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from oddsbook.errors import DamagedTableError, InputError
from oddsbook.paths import CHECKSUMS, DEFAULT_HASHES, MANIFEST, table_file
from oddsbook.store.folder import Folder

# What git and the Hugging Face client keep beside a download.
_NOT_OURS = (".git", ".gitattributes", ".cache")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_release(directory: Path) -> bool:
    return any((directory / name).is_file() for name in (CHECKSUMS, MANIFEST))


def release_faults(directory: Path) -> Iterator[str]:
    if not (directory / CHECKSUMS).is_file():
        yield f"missing: {CHECKSUMS}"
        return
    listed = {}
    lines = (directory / CHECKSUMS).read_text(encoding="utf-8", errors="replace").splitlines()
    for number, line in enumerate(lines, start=1):
        if entry := re.fullmatch(r"([0-9a-f]{64}) [ *](.+)", line):
            listed[entry[2]] = entry[1]
        elif line.strip():
            yield f"changed: {CHECKSUMS}, whose line {number} cannot be read"
    files = (file.relative_to(directory) for file in directory.rglob("*") if file.is_file())
    present = {file.as_posix() for file in files if file.parts[0] not in (CHECKSUMS, *_NOT_OURS)}
    for name in sorted(present | listed.keys()):
        if name not in present:
            yield f"missing: {name}"
        elif name not in listed:
            yield f"extra: {name}"
        elif sha256(directory / name) != listed[name]:
            yield f"changed: {name}"


def table_faults(folder: Folder) -> Iterator[str]:
    """Each table against the content hash in its own footer, and the folder against its index."""
    listed, current = folder.listed() or set(), folder.current()
    if not (listed or current):
        raise InputError(f"{folder.path} holds neither a release nor any tables.")
    for name in sorted({*listed, *current}):
        file = table_file(name, folder.path)
        if name not in current:
            yield f"missing: {file}"
        elif not is_intact(folder, name):
            yield f"changed: {file}"
    yield from (f"extra: {table_file(name, folder.path)}" for name in folder.leftovers())


def default_faults(folder: Folder) -> Iterator[str]:
    """The tables against the committed hashes of what the default config builds."""
    ours, committed = content_hashes(folder), json.loads(DEFAULT_HASHES.read_bytes())
    for name in sorted(ours.keys() | committed.keys()):
        if ours.get(name) != committed.get(name):
            yield f"{'not as in' if name in ours else 'missing from'} the default build: {name}"


def content_hashes(folder: Folder) -> dict[str, str]:
    return {name: folder.open(name).about["content_hash"] for name in folder.current()}


def is_intact(folder: Folder, name: str) -> bool:
    try:
        return not folder.open(name).is_altered()
    except DamagedTableError:
        return False
