"""What the builder's buttons do to a draft. Each sends `do=verb:argument`."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.names import find_named, folded
from powerpatch.dice.rolling import RandomTable
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters import budget
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.catalogue.powers import POWERS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character, Method, Power
from powerpatch.rules.characters.generator import as_modeled, generate
from powerpatch.rules.characters.traits import VulnerabilityKind, Weapon
from powerpatch.rules.characters.vulnerabilities import WEAKNESSES
from powerpatch.web.building import choices
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.building.hero_form import (
    character_draft,
    character_from,
    keep_ratings,
    power_from,
    powers_roll,
    shown,
)
from powerpatch.web.building.uses import add_use, drop_use

_Button = Callable[[FormDraft, str], None]


def press(draft: FormDraft, button: str, cast: Mapping[str, Character]) -> FormDraft:
    verb, _, argument = button.partition(":")
    if verb == "generate":
        return _generated(draft)
    if verb == "summon-from-cast":
        _summon_from_cast(draft, draft.part(argument), cast)
        return draft
    if verb not in _BUTTONS:
        raise unknown("button", verb, _BUTTONS)
    _BUTTONS[verb](draft, argument)
    return draft


def _generated(draft: FormDraft) -> FormDraft:
    """A name that was typed stays, and only one that was rolled is rolled again."""
    old, name = character_from(draft), draft.text("name")
    hero = generate(RandomTable(), old.category, old.method, role=old.role, race=old.race)
    rolled = character_draft(hero).fill(draft.filled("mark"))
    is_typed = name and name != draft.text("rolled_name")
    rolled.fill({"name": name} if is_typed else {"rolled_name": hero.name})
    return rolled


def _add_power(draft: FormDraft, name: str) -> None:
    """Once the free powers are taken, the next is marked as bought with points."""
    hero = character_from(draft)
    power = _ready_power(name)
    bought = budget.next_power_is_bought(hero, powers_roll(draft))
    level = budget.next_power_level(RandomTable(), hero, bought, power.superskill)
    row = shown(draft.add_row("powers"), at_level(power, level))
    row.fill({"name": name, "bought": bought})


def _ready_power(name: str) -> Power:
    return find_named(POWERS.values(), lambda p: p.name, name, "power") if name else Power("?", 0)


def _equip_creature(draft: FormDraft, path: str) -> None:
    """`path` is the summoning power's, whose level a new power takes."""
    row = draft.part(path)
    creature = row.part("summons.character")
    kind, _, name = row.part("summons").text("gift").partition(":")
    if kind == "weapon":
        _add_weapon(creature, name)
    else:
        power = at_level(_ready_power(name), power_from(row).level)
        shown(creature.add_row("powers"), power).fill({"name": name})
    row.remove("summons.gift")


def _summon_from_cast(draft: FormDraft, summons: FormDraft, cast: Mapping[str, Character]) -> None:
    """The creature is a copy, at its final ratings, so that a hero's file is whole by itself."""
    creature, summoner = cast.get(summons.text("member")), draft.text("name")
    if not creature:
        raise Refusal("Choose whom to summon from the cast first.")
    if _includes(creature, summoner):
        who = f"{creature.name} summons {summoner} in turn"
        who = f"{summoner} is the summoner" if folded(creature.name) == folded(summoner) else who
        raise Refusal(
            f"A summons cannot contain itself, and {who}. For copies, choose “Copies of you”."
        )
    summons.fill({"character": {}, "member": None})
    shown(summons.part("character"), as_modeled(creature))


def _includes(creature: Character, name: str) -> bool:
    summoned = (summons.character for summons in creature.summonings if summons.character)
    return folded(creature.name) == folded(name) or any(_includes(c, name) for c in summoned)


def _add_weapon(draft: FormDraft, name: str) -> None:
    weapon = find_named(WEAPONS, lambda w: w.name, name, "weapon") if name else Weapon("?")
    draft.add_row("attacks").show(weapon).fill({"name": name})


def _add_vulnerability(draft: FormDraft, kind: str) -> None:
    attribute = Attribute.SPEED if kind == VulnerabilityKind.IMPAIRMENT else None
    level = 2 if kind in WEAKNESSES and WEAKNESSES[VulnerabilityKind(kind)].points is None else None
    draft.add_row("vulnerabilities").fill({"kind": kind, "level": level, "attribute": attribute})


def _add_change(draft: FormDraft, effect: str) -> None:
    part = draft.part(effect)
    change = choices.FIRST_CHANGE if part.text("on") in choices.FRIENDS else "shifts:-1"
    part.add_row("changes").fill({"target": "dodge", "change": change})


def _add(draft: FormDraft, field: str) -> None:
    name, _, value = field.partition("=")
    draft.add(name, value)


def _about_a_power(change: _Button) -> _Button:
    """For a button whose argument is `KEY:PATH`."""

    def pressed(draft: FormDraft, argument: str) -> None:
        key, _, path = argument.partition(":")
        change(draft.part(path), key)

    return pressed


def _remove(draft: FormDraft, path: str) -> None:
    """A power that was added beyond the budget takes the place of a free one that goes."""
    removed, rows = draft.part(path), draft.rows("powers")
    draft.remove(path)
    bought = [row for row in draft.rows("powers") if row.is_on("bought")]
    if not bought or removed not in rows or removed.is_on("bought") or removed.is_on("earned"):
        return
    hero = character_from(draft)
    has_room = not budget.next_power_is_bought(hero, powers_roll(draft))
    if has_room and budget.point_budget(hero).left < 0:
        bought[-1].fill({"bought": False})
        if hero.method is Method.PASS:
            bought[-1].fill(removed.filled("level"))


def _roll(draft: FormDraft, name: str) -> None:
    path, _, key = name.rpartition(".")
    draft.part(path).fill({key: RandomTable().throw("", key)})


def _swap_levels(draft: FormDraft, path: str) -> None:
    """Rolled levels can change places, but never be traded point for point (Superpowers)."""
    rows = draft.rows("powers")
    for above, row in pairwise(rows):
        if row.path == path:
            higher, lower = above.text("level"), row.text("level")
            above.fill({"level": lower})
            row.fill({"level": higher})


_BUTTONS: dict[str, _Button] = {
    "add": _add,
    "add-power": _add_power,
    "add-use": _about_a_power(add_use),
    "add-stunt": _about_a_power(lambda power, key: add_use(power.add_row("stunts"), key)),
    "drop-use": _about_a_power(drop_use),
    "add-weapon": _add_weapon,
    "add-vulnerability": _add_vulnerability,
    "add-change": _add_change,
    "equip-creature": _equip_creature,
    "keep-ratings": lambda draft, _: keep_ratings(draft),
    "remove": _remove,
    "roll": _roll,
    "swap-levels": _swap_levels,
}
