"""Past each limit, each reader refuses by naming it, within a cap on memory and processor time.

The commands run in a child process (this file, as a script), which the system stops at the cap.
"""

import io
import json
import math
import os
import subprocess
import sys
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

MEMORY = 768 * 2**20  # bytes of address space
SECONDS = 4  # of processor time, for each command

SIZE, DEPTH, NAME = "the limit is 2 MB", "the limit is 32 levels", "the limit is 200"
COMBATANTS, PIECES = "the limit is 500", "the limit is 100,000"
LONG = "n" * 201
CHARACTERS, ENCOUNTERS = ("hero", "import"), ("fight", "start")
DOCUMENT_READERS = [("hero", "check"), CHARACTERS, ENCOUNTERS, ("simulate",), ("vehicle", "import")]


def aliases(first, again):
    lines = (f"a{n + 1}: &a{n + 1} {again.replace('*', f'*a{n}')}" for n in range(40))
    return f"a0: &a0 {first}\n" + "\n".join(lines)


def encounter(*entries):
    return f"sides: {{Us: [{', '.join(entries)}], Them: [{{character: {{name: Bo}}}}]}}"


def workbook(rows):
    """An empty workbook, with this XML for its rows."""
    import openpyxl

    openpyxl.Workbook().save(empty := io.BytesIO())
    made = io.BytesIO()
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as out:
        for part in source.namelist():
            xml = source.read(part).replace(b"<sheetData/>", b"<sheetData></sheetData>")
            out.writestr(part, xml.replace(b"</sheetData>", rows.encode() + b"</sheetData>"))
    return made.getvalue()


def row(number, text, column="A"):
    cell = f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>'
    return f'<row r="{number}">{cell}</row>'


def files_past_a_limit():
    """Each file's name and contents, the commands that read it, and the limit to be named."""
    for name, text, limit in [
        ("big.yaml", "name: A\n#" + "x" * 2**21, SIZE),
        ("deep.yaml", "name: " + "[" * 10**6, DEPTH),
        ("dashes.yaml", "- " * 10**6, DEPTH),
        ("deep.json", "[" * 10**6 + "]" * 10**6, DEPTH),
        ("just-deep.json", '{"a":' * 33 + "1" + "}" * 33, DEPTH),
        ("laughs.yaml", aliases("[ha, ha]", "[*, *, *, *]"), SIZE),
        ("merges.yaml", aliases("{a: b}", "{<<: [*, *, *, *]}"), SIZE),
        ("deep-aliases.yaml", aliases("[]", "[*]"), DEPTH),
    ]:
        yield name, text, DOCUMENT_READERS, limit
    for name, contents, limit in [
        ("big.csv", "Name,Agility\n" + "A,1\n" * 2**19, SIZE),
        ("big.txt", "Ada\nAgility 2\n" + "x" * 2**21, SIZE),
        ("deep.txt", "Ada\nPowers: Web 2 (effect: " + "{a: " * 40 + "}" * 40 + ")", DEPTH),
        ("bomb.xlsx", workbook(" " * 2**24), SIZE),
        ("deep.xlsx", workbook("<row>" * 10**5 + "</row>" * 10**5), DEPTH),
        ("tall.xlsx", workbook(row(10**12, "Name")), SIZE),
        ("wide.xlsx", workbook("".join(row(n, "x", "XFD") for n in range(1, 5000))), SIZE),
        ("name.yaml", f"name: {LONG}", NAME),
        ("name.json", json.dumps({"name": "A", "powers": [{"name": LONG, "level": 1}]}), NAME),
        ("name.txt", "n" * 10**5 + "\nAgility 2", NAME),
        ("name.csv", f"Name,Agility\n{LONG},2", NAME),
        ("name.xlsx", workbook(row(1, "Name") + row(2, LONG)), NAME),
        ("lines.txt", "Ada\nAgility 2\n" + "a\n" * 10**6, PIECES),
        ("items.txt", "Ada\nSkills: " + "a," * 10**6, PIECES),
        ("items.yaml", "name: Ada\nskills: [" + "a," * 10**6 + "]", PIECES),
        ("rows.csv", "Name,Agility\n" + "a\n" * 10**6, PIECES),
        ("columns.csv", "Name,Agility" + ",a" * 10**6, PIECES),
    ]:
        yield name, contents, [CHARACTERS], limit
    yield "vehicle.yaml", f"name: {LONG}", [("vehicle", "import")], NAME
    for name, text, limit in [
        ("title.yaml", f"name: {LONG}\n" + encounter("{character: {name: A}}"), NAME),
        ("side.yaml", encounter("{character: {name: A}}").replace("Us", LONG), NAME),
        ("included.yaml", encounter("{file: laughs.yaml}"), SIZE),
        ("one-over.yaml", encounter("{count: 500, character: {name: A}}"), COMBATANTS),
        ("horde.yaml", encounter("{count: 999999999999, character: {name: A}}"), COMBATANTS),
        ("listed.yaml", encounter(*["{character: {name: A}}"] * 2000), COMBATANTS),
        ("fleet.yaml", encounter("{vehicle: Battle tank, count: 400}"), COMBATANTS),
        ("crew.yaml", encounter("{vehicle: Battle tank, crew: 999999999}"), COMBATANTS),
    ]:
        yield name, text, [ENCOUNTERS, ("simulate",)], limit


def test_every_reader_refuses_past_every_limit_by_name_and_within_the_caps(tmp_path):
    limits = {}
    for name, contents, readers, limit in files_past_a_limit():
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        limits |= {" ".join([*reader, name]): limit for reader in readers}
    with (tmp_path / "vast.yaml").open("wb") as vast:
        vast.truncate(2 * MEMORY)  # sparse, so it takes no room
    limits |= {" ".join([*reader, "vast.yaml"]): SIZE for reader in DOCUMENT_READERS}
    (tmp_path / "duel.yaml").write_text(encounter("{character: {name: A}}"), "utf-8")
    limits["simulate duel.yaml --fights 10000001"] = "10,000,000"
    limits[f"campaign new {LONG}"] = NAME
    before = set(tmp_path.iterdir())

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    command = [sys.executable, "-P", Path(__file__).resolve(), *limits]
    child = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    results = dict(zip(limits, map(json.loads, child.stdout.splitlines()), strict=False))
    assert list(limits)[len(results) :][:1] == [], child.stderr.decode()  # the one that was stopped
    assert {c: r for c, r in results.items() if r[0] != 2 or limits[c] not in r[1]} == {}
    assert set(tmp_path.iterdir()) == before


def run_under_caps(commands):
    from powerpatch.cli.main import main

    def cap(kind, value):
        resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))

    cap(resource.RLIMIT_CORE, 0)
    if sys.platform != "darwin":  # macOS has no cap on address space
        cap(resource.RLIMIT_AS, MEMORY)
    for command in commands:
        cap(resource.RLIMIT_CPU, math.ceil(sum(os.times()[:2])) + SECONDS)
        said = io.StringIO()
        with redirect_stdout(said), redirect_stderr(said), pytest.raises(SystemExit) as stop:
            main([*command.split(), "--campaign", "new.powerpatch"])
        print(json.dumps([stop.value.code, said.getvalue()[:500]]), flush=True)


if __name__ == "__main__":
    run_under_caps(sys.argv[1:])
