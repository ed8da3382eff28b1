"""A hash of source code, for caches that must not outlive an edit."""

import hashlib
from pathlib import Path


def fingerprint(*sources: Path) -> str:
    """Hash the given files, and the Python files under the given folders."""
    digest = hashlib.sha256()
    for source in sources:
        for file in sorted(source.rglob("*.py")) if source.is_dir() else [source]:
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]
