"""A bot that plays a seat's characters, with nothing but Python's own library.

    python examples/bot.py "http://192.168.1.20:8717/play?key=..." [--actions N]

Give it a seat's link from the Players page. On its turn it attacks the first foe that it can see;
it lets the table roll its dice, and spends an E-point whenever play stops to offer one.
"""

import argparse
import json
import sys
import uuid
from collections.abc import Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import Request, urlopen


class Table:
    def __init__(self, link: str) -> None:
        url = urlsplit(link)
        self._origin = f"{url.scheme}://{url.netloc}"
        key = parse_qs(url.query).get("key", [""])[0]
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def call(self, path: str, body: object = None, **query: object) -> Any:
        """With a body it is a POST."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self._origin}{path}?{urlencode(query)}", data, self._headers)
        with urlopen(request, timeout=30) as response:
            return json.load(response)

    def changes(self) -> Iterator[None]:
        """Yields at once, and then each time that something changes."""
        with urlopen(Request(f"{self._origin}/events", None, self._headers), timeout=30) as stream:
            yield from (None for line in stream if line.strip() == b"data: changed")


def move(table: Table) -> dict[str, Any] | None:
    """Do whatever is ours to do now, if anything."""
    revision = table.call("/api/log", limit=1)["revision"]
    guards = {"revision": revision, "request_id": uuid.uuid4().hex}
    me, fight = table.call("/api/me"), table.call("/api/fight")
    if fight["questions"]:
        answers = {q["number"]: "yes" * (q["kind"] == "reroll-offer") for q in fight["questions"]}
        return table.call("/api/answer", {"answers": answers, **guards})
    if me["waiting"] or fight["active"] not in (own["label"] for own in me["characters"]):
        return None
    side = fight["combatants"][fight["active"]]["side"]
    foes = [
        label
        for label, other in fight["combatants"].items()
        if other["side"] != side and (other["condition"], other["standing"]) == ("up", "fighting")
    ]
    if not foes:
        return None
    try:
        return table.call("/api/commands/attack", {"targets": foes[:1]}, **guards)
    except HTTPError as refusal:
        if refusal.code != 400:
            raise
        print(json.load(refusal)["error"], file=sys.stderr)
        return table.call("/api/commands/next", {}, **guards)


def play(table: Table, actions: int | None) -> None:
    for _ in table.changes():
        try:
            result = move(table)
        except HTTPError as refusal:
            if refusal.code != 409:  # someone else got there first: wait for the next change
                raise
            continue
        if result and result["text"]:
            print(result["text"], flush=True)
            actions = actions and actions - 1
            if actions == 0:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a seat at a powerpatch table.")
    parser.add_argument("link", help="the seat's link, with its key")
    parser.add_argument("--actions", type=int, help="stop after this many")
    arguments = parser.parse_args()
    try:
        play(Table(arguments.link), arguments.actions)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["error"])
    except (OSError, ValueError) as error:
        sys.exit(f"The table did not answer: {error}")


if __name__ == "__main__":
    main()
