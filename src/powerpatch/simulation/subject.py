"""What is put to the lab: an encounter yet to start, or a fight under way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from powerpatch.errors import Refusal
from powerpatch.rules.combat.fight import Fight
from powerpatch.rules.combat.muster import Carried, line_up
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.settings import Settings


@dataclass(frozen=True)
class Subject:
    source: Encounter | Fight
    settings: Settings = Settings()  # the campaign's, which lie under an encounter's own
    carried: Carried = field(default_factory=dict)

    @property
    def fight(self) -> Fight:
        source = self.source
        return source if isinstance(source, Fight) else line_up(source, self.settings, self.carried)

    @property
    def encounter(self) -> Encounter:
        if isinstance(self.source, Fight):
            raise Refusal("A fight under way cannot be balanced. Choose an encounter.")
        return self.source

    def under(self, house_rules: Mapping[str, str]) -> "Subject":
        source = self.source
        if isinstance(source, Fight):
            return Subject(replace(source, settings=source.settings.overridden(house_rules)))
        return self.varied(replace(source, settings={**source.settings, **house_rules}))

    def varied(self, encounter: Encounter) -> "Subject":
        return replace(self, source=encounter)
