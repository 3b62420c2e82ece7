"""Finds the browser that the tests drive, and installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SETTING = "POWERPATCH_CHROMIUM"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium() -> str | None:
    """The path in the setting or on PATH. `None` leaves Playwright to use its own build."""
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, _NAMES)), None)


def ensure_chromium(python: Path) -> None:
    if find_chromium():
        return
    print("The browser tests need Chromium; installing it.", file=sys.stderr)
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        _succeeds("apt-get", "update", "-qq")
        _succeeds("apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core")
        if find_chromium():
            return
    if not _succeeds(str(python), "-m", "playwright", "install", "chromium"):
        sys.exit(f"Could not install Chromium. Put it on PATH, or set {SETTING} to its path.")


def _succeeds(*command: str) -> bool:
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call(command, stdout=sys.stderr, env=unattended) == 0
