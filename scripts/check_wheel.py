"""Install the project outside the checkout, and play the starter adventure's first scene with it.

By default it installs a wheel built here. With `--git`, it installs this repository's last commit
from its local URL instead. Deprecation warnings are errors.

Users have no compiler, so dependencies are installed from wheels only, and must have wheels for
Windows and macOS too.
"""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parent.parent
PINS = ["--constraint", str(ROOT / "constraints.txt")]
PURE_SOURCES = ["pyvips"]  # published without a wheel, but it builds into one for any system
PLATFORMS = ("win_amd64", "macosx_14_0_arm64", "macosx_14_0_x86_64")
KEY = "a-key-for-this-check"
LINK = re.compile(r'(?:href="|src="|url\()(/[^")#]*)')
IMPORT = re.compile(r'(?:from|import) "\./([\w.]+)"')
CONTENT = {
    "/fight": "Raid on Pier Nine",
    "/cast": "Petrel",
    "/notes": "The Drowned Bell",
    "/help": "How to play",
    "/style.css": ".roster",
    "/morph.js": "export",
}
KINDS = {"a PDF sheet": b"%PDF", "a picture": b"\x89PNG"}


def install(folder: Path, from_git: bool) -> Path:
    venv.create(folder / "env", with_pip=True)
    tools = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [tools / "python", "-m", "pip", "--disable-pip-version-check"]
    if from_git:
        package = f"git+{ROOT.as_uri()}"
    else:
        quietly("build a wheel", [*pip, "wheel", "--no-deps", "-w", folder, ROOT])
        [package] = map(str, folder.glob("*.whl"))
    built = folder / "built"
    quietly("build pure sources", [*pip, "wheel", "--no-deps", "-w", built, *PINS, *PURE_SOURCES])
    wheels_only = ["--only-binary", ":all:", "--find-links", built]
    install = [*pip, "install", "--no-compile", *wheels_only, *PINS, package]
    if not from_git:
        trial = [*install, "--dry-run", "--target", folder / "unused", "--platform"]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda to: quietly(f"find wheels for {to}", [*trial, to]), PLATFORMS))
    quietly("install from wheels", install)
    return tools / "powerpatch"


def quietly(what: str, command: list[Any]) -> None:
    """With its own `--quiet`, pip would not say which package has no wheel."""
    no_compiler = os.environ | {"CC": "false"}
    done = subprocess.run(
        command, env=no_compiler, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nCould not {what}.")


def start(program: Path, words: str) -> "subprocess.Popen[bytes]":
    """With a home of its own, and nothing of the checkout in reach."""
    folder = program.parents[2]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"POWERPATCH_HOME": str(folder / "home"), "POWERPATCH_GM_KEY": KEY}
    environment["PYTHONWARNINGS"] = "error::DeprecationWarning"
    command = [program, *words.split(), "--json"]
    return subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )


def run(program: Path, words: str) -> Any:
    process = start(program, words)
    printed, _ = process.communicate()
    if process.returncode:
        sys.exit(f"`powerpatch {words}` failed once installed.")
    return json.loads(printed)


@contextmanager
def serving(program: Path) -> Iterator[str]:
    with start(program, "serve --port 0 --no-browser") as server:
        try:
            announcement = b""
            while (line := server.stdout.readline()) and not line.startswith(b"}"):
                announcement += line
            yield json.loads(announcement + line)["url"].partition("/?")[0]
        finally:
            server.terminate()


def fetch(url: str, form: bytes | None = None) -> bytes:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.addheaders = [("Authorization", f"Bearer {KEY}")]
    try:
        return direct.open(url, form, timeout=120).read()
    except HTTPError as error:
        sys.exit(f"The installed package answers {error.code} at {url}.")


def play_in_a_terminal(program: Path) -> None:
    run(program, "simulate --live --fights 20")
    if not run(program, "fight play --everyone --seed 1")["over"]:
        sys.exit("The scene was not played to its end from the command line.")
    run(program, "undo")
    run(program, "campaign export copy.powerpatch")


def play_at_the_table(address: str) -> None:
    fetch(f"{address}/fight/autoplay", b"everyone=true")
    if not json.loads(fetch(f"{address}/api/fight"))["over"]:
        sys.exit("The scene was not played to its end at the table.")


def visit(address: str) -> int:
    """Fetch the fight, all that is within two links of it, and all that its scripts import."""
    fetched: dict[str, bytes] = {}
    waiting = [("/fight", 2)]
    for path, links_left in waiting:
        if path not in fetched:
            fetched[path] = fetch(address + path)
            text = fetched[path].decode(errors="replace")
            waiting += [(urljoin(path, name), 0) for name in IMPORT.findall(text)]
            waiting += [(link, links_left - 1) for link in LINK.findall(text) if links_left]
    by_name = {re.sub(r"^/static/\w+", "", path): content for path, content in fetched.items()}
    wrong = [path for path, text in CONTENT.items() if text.encode() not in by_name.get(path, b"")]
    starts = {content[:4] for content in fetched.values()}
    wrong += [kind for kind, signature in KINDS.items() if signature not in starts]
    if wrong:
        sys.exit(f"The installed package does not serve {', '.join(wrong)} as it should.")
    return len(fetched)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        program = install(Path(temporary), from_git="--git" in sys.argv)
        play_in_a_terminal(program)
        run(program, "campaign adventure")
        with serving(program) as address:
            served = visit(address)
            play_at_the_table(address)
    version = platform.python_version()
    print(f"Installed on Python {version}, it played a scene twice and served {served} addresses.")
