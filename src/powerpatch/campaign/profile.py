"""The campaign's name, settings and preferences."""

from dataclasses import dataclass, field, replace

from powerpatch.base.names import check_name
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.settings import Settings


@dataclass(frozen=True)
class Profile:
    name: str = ""
    settings: Settings = Settings()
    real_dice: bool = False  # for the GM's own rolls: difficulties, falls, the add-ons' tools
    tool: str = ""  # an add-on's page to open on, with Powergame hidden
    welcomed: bool = False  # the GM has been asked how deadly it should be


PROFILE = Shelf("profile", Profile)


def settings_of(records: Records, house_rules: dict[str, str] | None = None) -> Settings:
    """The campaign's settings, under an encounter's own, under this command's."""
    return records.one(PROFILE).settings.overridden({**(house_rules or {}), **records.house_rules})


@dataclass(frozen=True, kw_only=True)
class Configure(RecordCommand):
    """Change the campaign's name, settings or preferences. What is left out stays as it is."""

    name: str | None = None
    settings: dict[str, str | bool] = field(default_factory=dict)
    real_dice: bool | None = None
    tool: str | None = None  # `powergame` for none

    scope = "settings"

    def run(self, records: Records, table: Table) -> None:
        profile = records.one(PROFILE)
        profile = replace(
            profile, settings=profile.settings.overridden(self.settings), welcomed=True
        )
        if self.name is not None:
            check_name(self.name, "campaign's name")
            profile = replace(profile, name=self.name.strip())
        if self.real_dice is not None:
            profile = replace(profile, real_dice=self.real_dice)
        if self.tool is not None:
            profile = replace(profile, tool="" if self.tool == "powergame" else self.tool)
        records.put(PROFILE, profile)
        table.note(Kept("Saved", ("the settings",)))
