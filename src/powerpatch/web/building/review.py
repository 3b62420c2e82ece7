"""All that follows from a build, as the builder and a character's page show it."""

from dataclasses import dataclass
from fractions import Fraction

from powerpatch.dice.pool import Pool
from powerpatch.files.sheets.content import SheetContent, sheet_content
from powerpatch.narration.events.heroes import legality_chip, power_in_words
from powerpatch.narration.roster import Chip
from powerpatch.odds.attacks import attack_odds
from powerpatch.odds.pistol import pistol_shot
from powerpatch.rules.characters import budget
from powerpatch.rules.characters.budget import Budget
from powerpatch.rules.characters.character import Character, Method
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.report import CheckReport
from powerpatch.rules.combat.state.combatant import Habits
from powerpatch.rules.combat.state.harm import Outcome, Person
from powerpatch.rules.settings import Settings
from powerpatch.rules.tables.levels import meaning


@dataclass(frozen=True)
class ReviewLine:
    name: str
    rating: str
    words: str


@dataclass(frozen=True)
class Review:
    character: Character
    content: SheetContent
    report: CheckReport
    verdict: Chip
    budgets: dict[str, Budget]
    attributes: list[ReviewLine]
    powers: list[ReviewLine]  # a race's first, then the character's own
    pistol: dict[Outcome, Fraction]
    dodge: Pool  # against that shot
    spared: bool  # heroic death turns a killing shot into a dying one


def review_of(
    character: Character,
    settings: Settings,
    powers_roll: int | None = None,
    habits: Habits | None = None,
) -> Review:
    shot = pistol_shot(character, settings, habits)
    sheet, report = derive_sheet(character), check(character)
    return Review(
        character,
        sheet_content(character),
        report,
        legality_chip(report),
        _budgets(character, powers_roll),
        [ReviewLine(a.title(), str(r), meaning(a, r)) for a, r in sheet.attributes.items()],
        [ReviewLine(power.name, str(power.level), power_in_words(power)) for power in sheet.powers],
        attack_odds(shot),
        shot.dodge,
        spared=isinstance(shot.victim, Person) and shot.victim.spared,
    )


def _budgets(character: Character, powers_roll: int | None) -> dict[str, Budget]:
    if character.method is Method.MODELED:
        return {}
    budgets = {"Powers": budget.power_budget(character, powers_roll)}
    if budget.divides_levels(character):
        budgets["Levels"] = budget.level_budget(character)
    budgets["Good Things"] = budget.good_thing_budget(character)
    budgets["Points"] = budget.point_budget(character)
    return {name: one for name, one in budgets.items() if one.used or one.allowed}
