"""The one folder that holds everything a DM would hate to lose."""

import os
import secrets
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

DATA_DIR = Path(os.environ.get("WRASTLE_DATA_DIR") or user_data_path("wrastle", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
RESTORED = DATA_DIR / "restored"  # touched by `restore`, for a running server to notice


def create() -> None:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key() -> str:
    path = DATA_DIR / "secret-key"
    if not path.exists() or not path.read_text().strip():
        create()
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
