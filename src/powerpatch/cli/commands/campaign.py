from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import export_campaign, what_is_left_out
from powerpatch.campaign.chronicle.recaps import markdown_recap
from powerpatch.campaign.chronicle.scenes import day_of
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import remark, show, show_file, show_json, show_table
from powerpatch.files.text import write_bytes

app = Commands("Choose, back up, restore, export, import and remove campaigns.")


@app.add("list")
def list_campaigns(call: Invocation) -> None:
    """List the campaigns, and say what is wrong with any that cannot be opened."""
    listings = [library.describe(path) for path in library.known_paths()]
    removed = [library.describe(path) for path in library.removed_paths()]
    if call.as_json:
        show_json({"campaigns": [*map(_summary, listings)], "removed": [*map(_summary, removed)]})
        return
    if not listings:
        show("There are no campaigns yet. Start one with `powerpatch campaign new NAME`.")
    for listing in listings:
        played = f", last played {day_of(listing.last_played)}" if listing.last_played else ""
        show(f"{listing.name}{' (default)' if listing is listings[0] else ''}{played}")
        show(f"  {listing.problem or listing.path}")
    if removed:
        show(f"Removed, until opened again: {', '.join(listing.name for listing in removed)}")


@app.add()
def new(call: Invocation, name: str) -> None:
    """Start an empty campaign, and make it the default."""
    made = library.new_campaign(name, call.path)
    library.switch_default(made)
    _report(call, "Started", made)


@app.add()
def adventure(call: Invocation) -> None:
    """Start a new campaign that holds the starter adventure, and make it the default."""
    made = library.new_adventure(call.path)
    library.switch_default(made)
    _report(call, "Started", made)


@app.add("open")
def choose(
    call: Invocation, name: Annotated[str, Argument(help="A campaign's name, or its file.")]
) -> None:
    """Make a campaign the default: the one used when --campaign is left out."""
    path = library.find_campaign(name)
    library.open_campaign(path).close()
    library.switch_default(path)
    _report(call, "The default is now", path)


@app.add()
def remove(
    call: Invocation, name: Annotated[str, Argument(help="A campaign's name, or its file.")]
) -> None:
    """Take a campaign off the list. Its file and backups are kept, and `open` brings it back."""
    path = library.find_campaign(name)
    library.remove(path)
    _report(call, "Removed from the list, but kept:", path)


@app.add()
def backup(call: Invocation) -> None:
    """Take a backup that is kept until you delete it."""
    taken = backups.back_up(_existing(call))
    call.reply(_backup_summary(taken), f"Backed up to {taken.path}")


@app.add("backups")
def list_backups(call: Invocation) -> None:
    """List a campaign's backups, newest first."""
    found = backups.backups_of(_named(call))
    if call.as_json:
        show_json({"backups": [_backup_summary(backup) for backup in found]})
    elif found:
        rows = ((str(n), b.when, b.reason, b.last_event()) for n, b in enumerate(found, 1))
        show_table(("Number", "Taken", "Kind", "Last event"), rows)
        show(f"They are in {found[0].path.parent}")
    else:
        show(f"{_named(call)} has no backups yet.")


@app.add()
def restore(
    call: Invocation,
    backup: Annotated[str, Argument(help="Its number in `campaign backups`, or its file.")],
) -> None:
    """Go back to a backup. What it replaces is kept as a backup too."""
    path = _named(call)
    was_default = path.resolve() == library.default_path()
    restored = backups.restore(path, backups.find_backup(path, backup).path)
    if restored != path and was_default:
        library.choose(restored)
    unused = [f"{path} could not be used, and was left as it is."] if restored != path else []
    _report(call, "Restored", restored, *unused)


@app.add()
def export(
    call: Invocation,
    file: Annotated[Path, Argument(help="The file to write, such as harbour.powerpatch.")],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    everything: Annotated[
        bool,
        Option("--everything", help="To move it to another computer: keep what is private too."),
    ] = False,
) -> None:
    """Write the campaign to one file, without deleted notes or players' private ones."""
    export_campaign(path := _existing(call), file, force, everything)
    left_out = what_is_left_out(path, everything)
    call.reply({"file": str(file), "left_out": left_out}, f"Exported to {file}", left_out)


@app.add("import")
def import_file(
    call: Invocation, file: Annotated[Path, Argument(help="An exported campaign, or a backup.")]
) -> None:
    """Add a copy of an exported campaign to the list. It replaces nothing."""
    imported = library.import_campaign(file)
    _report(call, "Imported", imported, f"To play it: powerpatch campaign open {imported.stem}")


@app.add("recap")
def write_recap(
    call: Invocation,
    output: Annotated[
        Path | None,
        Option(metavar="FILE", help="Markdown, or .html for a comic. By default, print it."),
    ] = None,
    since: Annotated[
        datetime | None, Option(formats=["%Y-%m-%d"], help="The first day to tell.")
    ] = None,
    working: Annotated[bool, Option("--working", help="Include each roll's dice.")] = False,
    players: Annotated[bool, Option("--players", help="Tell only what they all saw.")] = False,
    brief: Annotated[
        bool | None,
        Option(
            "--brief/--blow-by-blow",
            help="A paragraph for each scene, or the whole log. The players' is brief by default.",
        ),
    ] = None,
) -> None:
    """Tell the story so far. Without --players it is the GM's view, secrets included."""
    suffix, first_day = output.suffix.lower() if output else ".md", since and since.date()
    if suffix not in (".md", ".markdown", ".txt", ".html"):
        raise Refusal(f"Give --output a name that ends in .md, or .html for a comic, not {output}.")
    if working and brief:
        raise Refusal("--working gives each blow's dice, so it cannot go with --brief.")
    if suffix == ".html" and (working or brief is False):
        raise Refusal("The comic is always brief. For every blow, write a file that ends in .md.")
    with call.campaign() as campaign:
        if suffix == ".html":
            from powerpatch.web.comics import comic_recap

            text = comic_recap(campaign, players, first_day)
        else:
            blow_by_blow = not (players if brief is None else brief)
            text = markdown_recap(campaign, players, first_day, blow_by_blow, working)
    if output:
        write_bytes(output, text.encode(errors="replace"))
        call.reply({"file": str(output)}, f"Wrote {output}")
    elif call.as_json:
        show_json({"markdown": text})
    else:
        show_file(text.encode(errors="replace"))


def _named(call: Invocation) -> Path:
    return call.path or library.default_path()


def _existing(call: Invocation) -> Path:
    if call.path is None and not library.known_paths():
        call.campaign().close()  # first use, which makes the demo
    return _named(call)


def _report(call: Invocation, done: str, path: Path, *afterword: str) -> None:
    listing = library.describe(path)
    if listing.warning:
        remark(listing.warning)
    call.reply(_summary(listing), f"{done} “{listing.name}”, in {path}", *afterword)


def _summary(listing: library.Listing) -> dict[str, Any]:
    return {
        "name": listing.name,
        "file": str(listing.path),
        "default": listing.path.resolve() == library.default_path(),
        "characters": listing.characters,
        "last_played": listing.last_played or None,
        "problem": listing.problem or None,
    }


def _backup_summary(backup: backups.Backup) -> dict[str, str]:
    taken = backup.taken.isoformat(timespec="seconds")
    return {"file": str(backup.path), "taken": taken, "kind": backup.reason}
