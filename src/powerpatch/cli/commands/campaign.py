from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import export_campaign, what_is_left_out
from powerpatch.campaign.chronicle.recaps import markdown_recap
from powerpatch.campaign.chronicle.scenes import day_of
from powerpatch.cli import options
from powerpatch.cli.output import remark, show, show_file, show_json, show_table
from powerpatch.files.text import write_bytes

app = Typer(help="Choose, back up, restore, export, import and remove campaigns.")


@app.command("list")
def list_campaigns(as_json: options.Json = False) -> None:
    """List the campaigns, and say what is wrong with any that cannot be opened."""
    listings = [library.describe(path) for path in library.known_paths()]
    removed = [library.describe(path) for path in library.removed_paths()]
    if as_json:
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


@app.command()
def new(name: str, path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Start an empty campaign, and make it the default."""
    made = library.new_campaign(name, path)
    library.switch_default(made)
    _report("Started", made, as_json)


@app.command()
def adventure(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Start a new campaign that holds the starter adventure, and make it the default."""
    made = library.new_adventure(path)
    library.switch_default(made)
    _report("Started", made, as_json)


@app.command("open")
def choose(
    name: Annotated[str, Argument(help="A campaign's name, or its file.")],
    as_json: options.Json = False,
) -> None:
    """Make a campaign the default: the one used when --campaign is left out."""
    path = library.find_campaign(name)
    library.open_campaign(path).close()
    library.switch_default(path)
    _report("The default is now", path, as_json)


@app.command()
def remove(
    name: Annotated[str, Argument(help="A campaign's name, or its file.")],
    as_json: options.Json = False,
) -> None:
    """Take a campaign off the list. Its file and backups are kept, and `open` brings it back."""
    path = library.find_campaign(name)
    library.remove(path)
    _report("Removed from the list, but kept:", path, as_json)


@app.command()
def backup(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Take a backup that is kept until you delete it."""
    taken = backups.back_up(_existing(path))
    if as_json:
        show_json(_backup_summary(taken))
    else:
        show(f"Backed up to {taken.path}")


@app.command("backups")
def list_backups(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """List a campaign's backups, newest first."""
    found = backups.backups_of(_named(path))
    if as_json:
        show_json({"backups": [_backup_summary(backup) for backup in found]})
    elif found:
        rows = ((str(n), b.when, b.reason, b.last_event()) for n, b in enumerate(found, 1))
        show_table(("Number", "Taken", "Kind", "Last event"), rows)
        show(f"They are in {found[0].path.parent}")
    else:
        show(f"{_named(path)} has no backups yet.")


@app.command()
def restore(
    backup: Annotated[str, Argument(help="Its number in `campaign backups`, or its file.")],
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Go back to a backup. What it replaces is kept as a backup too."""
    path = _named(path)
    was_default = path.resolve() == library.default_path()
    restored = backups.restore(path, backups.find_backup(path, backup).path)
    if restored != path and was_default:
        library.choose(restored)
    _report("Restored", restored, as_json)
    if restored != path and not as_json:
        show(f"{path} could not be used, and was left as it is.")


@app.command()
def export(
    file: Annotated[Path, Argument(help="The file to write, such as harbour.powerpatch.")],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    everything: Annotated[
        bool,
        Option("--everything", help="To move it to another computer: keep what is private too."),
    ] = False,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Write the campaign to one file, without deleted notes or players' private ones."""
    export_campaign(path := _existing(path), file, force, everything)
    left_out = what_is_left_out(path, everything)
    if as_json:
        show_json({"file": str(file), "left_out": left_out})
    else:
        show(f"Exported to {file}")
        show(left_out)


@app.command("import")
def import_file(
    file: Annotated[Path, Argument(help="An exported campaign, or a backup.")],
    as_json: options.Json = False,
) -> None:
    """Add a copy of an exported campaign to the list. It replaces nothing."""
    imported = library.import_campaign(file)
    _report("Imported", imported, as_json)
    if not as_json:
        show(f"To play it: powerpatch campaign open {imported.stem}")


@app.command("recap")
def write_recap(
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
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Tell the story so far. Without --players it is the GM's view, secrets included."""
    suffix, first_day = output.suffix.lower() if output else ".md", since and since.date()
    if suffix not in (".md", ".markdown", ".txt", ".html"):
        raise Refusal(f"Give --output a name that ends in .md, or .html for a comic, not {output}.")
    if working and brief:
        raise Refusal("--working gives each blow's dice, so it cannot go with --brief.")
    if suffix == ".html" and (working or brief is False):
        raise Refusal("The comic is always brief. For every blow, write a file that ends in .md.")
    with library.open_campaign(path) as campaign:
        if suffix == ".html":
            from powerpatch.web.comics import comic_recap

            text = comic_recap(campaign, players, first_day)
        else:
            blow_by_blow = not (players if brief is None else brief)
            text = markdown_recap(campaign, players, first_day, blow_by_blow, working)
    if output:
        write_bytes(output, text.encode(errors="replace"))
    if as_json:
        show_json({"file": str(output)} if output else {"markdown": text})
    elif output:
        show(f"Wrote {output}")
    else:
        show_file(text.encode(errors="replace"))


def _named(path: Path | None) -> Path:
    return path or library.default_path()


def _existing(path: Path | None) -> Path:
    if path is None and not library.known_paths():
        library.open_campaign(None).close()  # first use, which makes the demo
    return _named(path)


def _report(done: str, path: Path, as_json: bool) -> None:
    listing = library.describe(path)
    if listing.warning:
        remark(listing.warning)
    if as_json:
        show_json(_summary(listing))
    else:
        show(f"{done} “{listing.name}”, in {path}")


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
