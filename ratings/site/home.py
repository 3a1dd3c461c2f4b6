"""The folder that holds a site's SQLite file, secret key and uploads."""

import hashlib
import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

TAKE_VALUES = ("--port", "-v", "--verbosity", "--settings", "--pythonpath")


def home() -> Path:
    folder = Path(os.environ.get("FROSTRANK_HOME") or user_data_path("frostrank")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"FROSTRANK_HOME must be a folder, and {folder} cannot be made: {error.strerror}."
        ) from None
    return folder


def private_file(path: Path) -> Path:
    """The folder may be one that other accounts can read."""
    with suppress(FileExistsError):  # opening a live SQLite file would drop this process's locks on it
        path.touch(mode=0o600, exist_ok=False)
    return path


def secret_key(folder: Path) -> str:
    path = private_file(folder / "secret_key")
    with FileLock(folder / "secret_key.lock"):
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def use_demo_home(arguments: Sequence[str]) -> None:
    """Cuts the demo off from the real site's database, broker and address. Call before settings load."""
    # Each set of files has a demo of its own, so that invented athletes never mix with real ones.
    after = zip(arguments, ["", *arguments], strict=False)
    paths = {Path(word).resolve() for word, before in after if word[:1] != "-" and before not in TAKE_VALUES}
    digest = hashlib.sha256(b"\0".join(sorted(map(bytes, paths)))).hexdigest()[:8]
    folder = home() / (f"demo-{digest}" if paths else "demo")
    for name in [name for name in os.environ if name.startswith("FROSTRANK_")] + [
        "DATABASE_URL",
        "REDIS_URL",
    ]:
        os.environ.pop(name, None)
    os.environ.update(FROSTRANK_HOME=str(folder), FROSTRANK_DEMO="1")
