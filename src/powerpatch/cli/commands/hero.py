import os
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_INPUT_BYTES
from powerpatch.cli import options
from powerpatch.cli.characters import character_summary, powers_line, show_character, show_finding
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import remark, show, show_file, show_json, show_table
from powerpatch.dice.rolling import RandomTable
from powerpatch.files.characters import (
    Format,
    character_data,
    export,
    import_bytes,
    import_file,
    import_one,
)
from powerpatch.files.imported import Imported
from powerpatch.files.problems import Gathering, Problems
from powerpatch.files.sheets.content import Paper
from powerpatch.files.sheets.rendering import render_sheet
from powerpatch.files.text import SIZE_LIMIT, write_bytes
from powerpatch.files.untagged import remarked_on
from powerpatch.files.words import read_choice
from powerpatch.rules.characters.character import Category, Character, Method
from powerpatch.rules.characters.generator import generate
from powerpatch.rules.characters.traits import Role

app = Commands("Make, check, print, import and export characters.")

Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Where to write.")]
Archived = Annotated[bool, Option("--archived", help="Include archived characters.")]

_PROBLEMS_FOUND = 1
_MOST_NAMED = 20


@app.add()
def check(
    call: Invocation,
    file: Annotated[Path, Argument(help="A character file.")],
    encoding: options.Encoding = None,
) -> None:
    """Check a character against the rules, and show its final ratings."""
    summary = character_summary(_read_one(file, encoding))
    if call.as_json:
        show_json(summary)
    else:
        show_character(summary)
        for finding in summary["remarks"]:
            show_finding("Remark", finding)
    if not summary["legal"]:
        raise Exit(_PROBLEMS_FOUND)


@app.add()
def new(
    call: Invocation,
    category: Annotated[str, Option(help=", ".join(Category))] = Category.SUPERHERO.value,
    method: Annotated[str, Option(help=", ".join(Method))] = Method.RANDOM.value,
    role: Annotated[str, Option(help=", ".join(Role))] = Role.PC.value,
    output: Output = None,
) -> None:
    """Generate a legal character, and print its file."""
    character = generate(
        RandomTable(call.seed),
        read_choice(Category, category, "category"),
        read_choice(Method, method, "method"),
        role=read_choice(Role, role, "role"),
    )
    if output:
        write_bytes(output, export([character], _format_of(output)))
        call.reply(character_data(character), f"Wrote {character.name} to {output}.")
    elif call.as_json:
        show_json(character_data(character))
    else:
        show_file(export([character], Format.YAML))


@app.add()
def sheet(
    call: Invocation,
    file: Annotated[str, Argument(help="A character file, or a name in the campaign.")],
    output: Output = None,
    paper: Annotated[str, Option(help="a4 or letter.")] = Paper.A4.value,
    encoding: options.Encoding = None,
) -> None:
    """Write a sheet as .pdf, .html, .md or .txt. Without --output, print a stat block."""
    character, portrait = _file_or_member(call, file, encoding)
    form = output.suffix or output.name if output else "txt"
    rendered = render_sheet(character, form, read_choice(Paper, paper, "paper"), portrait)
    if output:
        write_bytes(output, rendered.data, unless_it_is=Path(file))
    for warning in rendered.warnings:
        remark(warning)
    if call.as_json:
        result = {"output": str(output)} if output else {"stat_block": rendered.data.decode()}
        show_json({"name": character.name, **result, "warnings": rendered.warnings})
    elif output:
        show(f"Wrote the sheet of {character.name} to {output}.")
    else:
        show_file(rendered.data)


@app.add("import")
def import_characters(
    call: Invocation,
    files: Annotated[
        list[Path], Argument(help="YAML, JSON, stat blocks, CSV or a workbook; - reads the input.")
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Show them, and save nothing.")] = False,
    skip_existing: Annotated[
        bool, Option("--skip-existing", help="Leave out names that the cast already has.")
    ] = False,
    replace: Annotated[
        bool, Option("--replace", help="Update members of the same name. Wounds and seats stay.")
    ] = False,
    role: Annotated[str, Option(help="Make everyone a pc, major-npc or npc.")] = "",
    encoding: options.Encoding = None,
) -> None:
    """Add the characters in files to the campaign: all of them, or on any fault none."""
    from powerpatch.campaign.cast.imports import Existing, arrivals, saving
    from powerpatch.campaign.cast.members import active_members

    if replace and skip_existing:
        raise Refusal("Choose --replace or --skip-existing, not both.")
    existing = Existing.REPLACE if replace else Existing.SKIP if skip_existing else Existing.ADD
    chosen_role = read_choice(Role, role, "role") if role else None
    imported = _read_files(files, encoding, chosen_role)
    saved = 0
    if dry_run and (existing is Existing.ADD or (call.path and not call.path.exists())):
        found = list(arrivals(imported, {}, existing))
    else:
        with call.campaign(create=True) as campaign:
            found = list(arrivals(imported, campaign.consult(active_members), existing))
            if saved := sum(not (dry_run or each.skipped) for each in found):
                campaign.perform(saving(found))
    summaries: list[dict[str, Any]] = [
        character_summary(each.character)
        | {"import_remarks": each.remarks, "skipped": each.skipped, "replaced": bool(each.replaces)}
        for each in map(remarked_on, found)
    ]
    passed_over = [text for each in imported for text in each.passed_over]
    if call.as_json:
        show_json({"characters": summaries, "saved": saved, "passed_over": passed_over})
        return
    for summary in summaries:
        show_character(summary)
        for text in summary["import_remarks"]:
            show(f"  Remark: {text}")
        show()
    for text in passed_over:
        show(f"Passed over: {text}")
    show(f"Read {len(found):,} and saved {saved:,}{' (a dry run)' if dry_run else ''}.")


@app.add("export")
def export_characters(
    call: Invocation,
    names: Annotated[list[str] | None, Argument(help="Leave out for the whole cast.")] = None,
    form: Annotated[
        str, Option("--format", help="yaml, json or csv; by default, as --output ends.")
    ] = "",
    output: Output = None,
    archived: Archived = False,
) -> None:
    """Write the campaign's characters to a file that imports back unchanged."""
    from powerpatch.campaign.cast.members import MEMBERS, active_members, member_id

    with call.campaign() as campaign, campaign.read() as (records, _):
        cast = records.all(MEMBERS) if archived or names else active_members(records)
        ids = [member_id(records, name) for name in names] if names else list(cast)
    characters = [cast[id].character for id in ids]
    if output and not form:
        chosen = _format_of(output)
    else:
        chosen = read_choice(Format, form or ("json" if call.as_json else "yaml"), "format")
    if call.as_json and not output and chosen is not Format.JSON:
        raise Refusal(f"With --json, --format {chosen} needs --output.")
    data = export(characters, chosen)
    if len(data) > MAX_INPUT_BYTES:
        remark(f"This is too big to import as one file: {SIZE_LIMIT}. Export it in parts, by name.")
    if not output:
        show_file(data)
        return
    write_bytes(output, data, unless_it_is=campaign.path)
    told = f"Exported {len(characters):,} to {output}."
    call.reply({"output": str(output), "exported": len(characters)}, told)


@app.add("list")
def list_characters(call: Invocation, archived: Archived = False) -> None:
    """List the campaign's characters."""
    from powerpatch.campaign.cast.members import MEMBERS, active_members
    from powerpatch.campaign.chronicle.fates import life_stories

    with call.records() as records:
        cast = records.all(MEMBERS) if archived else active_members(records)
        stories = life_stories(records)
    members: list[dict[str, Any]] = [
        {"id": id, "category": c.category, "role": c.role, "archived": cast[id].archived}
        | character_summary(c)
        | {"fate": stories[id].fate, "scenes": [scene.name for scene in stories[id].scenes]}
        for id, c in ((id, member.character) for id, member in cast.items())
    ]
    if call.as_json:
        show_json({"characters": members})
    elif members:
        rows = ((_title(m), m["role"], m["category"], powers_line(m)) for m in members)
        show_table(("Name", "Role", "Category", "Powers"), rows)
    else:
        show("The campaign has no characters yet. Add some with: hero import FILE")


def _read_files(files: list[Path], encoding: str | None, role: Role | None) -> list[Imported]:
    gathering = Gathering()
    for file in (match for pattern in files for match in _matching(pattern)):
        with gathering.at():
            gathering.sound += _read_file(file, encoding, role)
    if gathering.problems and gathering.sound:
        names = [each.character.name for each in gathering.sound]
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        fine = f"Nothing was saved. These have no problem: {', '.join(names[:_MOST_NAMED])}{more}."
        raise Refusal(f"{Problems(gathering.problems)}\n{fine}")
    gathering.refuse_any()
    return gathering.sound


def _read_file(file: Path, encoding: str | None, role: Role | None) -> list[Imported]:
    if str(file) == "-":
        return import_bytes(sys.stdin.buffer.read(MAX_INPUT_BYTES + 1), "", encoding, role)
    return import_file(file, encoding, role)


def _matching(file: Path) -> list[Path]:
    """Windows shells leave `*.yaml` for the program to expand."""
    is_pattern = "*" in file.name and "**" not in file.name and not os.path.lexists(file)
    return (sorted(file.parent.glob(file.name)) if is_pattern else []) or [file]


def _read_one(file: Path, encoding: str | None) -> Character:
    found = remarked_on(import_one(file, encoding))
    for text in found.remarks:
        remark(f"Remark: {text}")
    return found.character


def _file_or_member(
    call: Invocation, typed: str, encoding: str | None
) -> tuple[Character, bytes | None]:
    """With any portrait. A name may look like a path: `On/Off`, `Agent 2.0`."""
    file = Path(typed)
    if os.path.lexists(typed) and not file.is_dir():
        return _read_one(file, encoding), None
    from powerpatch.campaign.cast.members import MEMBERS, member_id
    from powerpatch.campaign.notes.artwork import portrait_data

    try:
        with call.records() as records:
            id = member_id(records, typed)
            return records.get(MEMBERS, id).character, portrait_data(records, id)
    except Refusal as refusal:
        if len(file.parts) == 1 and not file.suffix[1:].isalnum():
            raise
        raise Refusal(f"{typed}: There is no such file. {refusal}") from None


def _format_of(output: Path) -> Format:
    suffix = output.suffix.lower().removeprefix(".")
    return read_choice(Format, "yaml" if suffix in ("", "yml") else suffix, "format")


def _title(member: dict[str, Any]) -> str:
    marks = filter(None, [member["fate"], member["archived"] and "archived"])
    return " ".join([member["name"], *(f"({mark})" for mark in marks)])
