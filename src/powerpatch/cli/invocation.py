"""The options that go with every command, and what a command does with them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from powerpatch.base.errors import Refusal
from powerpatch.cli.output import show, show_json
from powerpatch.dice.questions import typed_rolls
from powerpatch.rules.settings import Settings

if TYPE_CHECKING:  # a command that needs no campaign does not wait for these
    from powerpatch.campaign.campaign import Campaign
    from powerpatch.campaign.store.records import Records


def _reachable(path: Path | None) -> Path | None:
    if path:
        # Windows shells leave `~` as it is, and so does any shell after `--campaign=`.
        with suppress(RuntimeError):  # it names no user, so it is part of the file's name
            path = path.expanduser()
        # From Python 3.14, `exists` would take a file that cannot be reached for one not yet made.
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
    return path


@dataclass(frozen=True, kw_only=True)
class Invocation:
    """Each field is an option. A subclass adds those that a family of commands shares."""

    as_json: Annotated[bool, Option("--json", help="Print JSON for programs.")] = False
    path: Annotated[
        Path | None,
        Option("--campaign", metavar="FILE", callback=_reachable, help="Use this campaign."),
    ] = None
    overrides: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Override a setting.")
    ] = None
    seed: Annotated[int | None, Option(help="Make any dice repeatable.")] = None

    @property
    def rolls(self) -> Sequence[str]:
        return ()

    @property
    def house_rules(self) -> dict[str, str]:
        return house_rules(self.overrides)

    def settings(self) -> Settings:
        """The default settings, or those of a campaign if one is named, with `--set` applied."""
        if not (self.path and self.path.exists()):
            return Settings().overridden(self.house_rules)
        from powerpatch.campaign.profile import settings_of

        with self.records() as records:
            return settings_of(records)

    def campaign(self, create: bool = False) -> "Campaign":
        from powerpatch.campaign.archive.library import open_campaign

        overridden = self.house_rules  # which may be refused, before any file is made
        campaign = open_campaign(self.path, create)
        campaign.house_rules = overridden
        return campaign

    @contextmanager
    def records(self) -> Iterator["Records"]:
        with self.campaign() as campaign, campaign.read() as reading:
            yield reading.records

    def reply(self, data: object, *lines: str) -> None:
        """The data for a program, or the lines for a person."""
        if self.as_json:
            show_json(data)
        else:
            show("\n".join(lines))


@dataclass(frozen=True, kw_only=True)
class Rolling(Invocation):
    dice: Annotated[
        str,
        Option(
            metavar="ROLLS",
            help="Real dice, in the order asked for: '6 5 1, 2 2'. The rest are rolled.",
        ),
    ] = ""

    @property
    def rolls(self) -> Sequence[str]:
        return typed_rolls(self.dice)


def house_rules(overrides: list[str] | None) -> dict[str, str]:
    """`--set` options by name, checked."""
    rules = {}
    for override in overrides or ():
        name, equals, value = override.partition("=")
        if not equals:
            raise Refusal(f"--set takes NAME=VALUE, such as ties=reroll, not “{override[:40]}”.")
        rules[name.strip()] = value.strip()
    Settings().overridden(rules)
    return rules
