"""The data folder and the secret key inside it."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Read the site's key, making it first if need be. Processes that start together all get the same one."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch) / path.name
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), "ascii")
            with contextlib.suppress(FileExistsError):
                os.link(draft, path)
    return path.read_text("ascii").strip()
