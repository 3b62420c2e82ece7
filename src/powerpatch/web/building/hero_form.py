"""Where the builder's form differs from a character, in both directions."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from powerpatch.base.codec import dump
from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.budget import DIE, power_budget
from powerpatch.rules.characters.character import Character, Method, Power, Race, suggested_copies
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.things import BAD_THINGS, GOOD_THINGS, Tweak
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.powers.effects import Resisted
from powerpatch.web.building.choices import LEVELS, SELF
from powerpatch.web.building.draft import FormDraft

_THE_GMS = ("approved", "advancement")  # over which the form has no say
_CHANGES = ("becomes", "shifts", "replaces", "bonuses", "faces")  # an effect's, shown as rows
_BUILT_BY = "built_by"  # the last method that worked ratings out, rather than took them as final


def character_draft(character: Character) -> FormDraft:
    draft, free = shown(FormDraft(), character), power_budget(character).used
    draft.remove("earned_powers", *_THE_GMS)
    draft.fill({"race": character.race and as_json(character.race)})
    if character.method is Method.RANDOM and free in DIE:
        draft.fill({"powers_roll": free})
    _show_points(draft, character)
    _show_things(draft)
    return draft


def character_from(draft: FormDraft) -> Character:
    draft = _in_shape(draft.without(*_THE_GMS))
    spend = draft.part("spend")
    spend.fill({"raises": _ticked(draft, "raised") + spend.texts("raises")})
    spend.fill({"powers": _ticked(draft, "bought")})
    return draft.read(
        Character,
        name=draft.text("name") or "Unnamed hero",
        race=from_json(draft, "race", "The race could not be read. Choose it again."),
        earned_powers=_ticked(draft, "earned"),
        good_things=_things(draft, "good"),
        bad_things=_things(draft, "bad"),
    )


def race_from(draft: FormDraft) -> Race:
    return _in_shape(draft).read(Race, name=draft.text("name"))


def power_from(row: FormDraft) -> Power:
    row = row.copy().fill({"name": row.text("name") or "Power"})
    _put_in_shape(row)
    return row.read(Power)


def shown(part: FormDraft, record: Character | Race | Power) -> FormDraft:
    part.show(record)
    for row in _with_inner(part) if isinstance(record, Power) else power_rows(part):
        for effect in effects_of(row):
            _show_effect(effect)
    return part


def power_rows(draft: FormDraft) -> Iterator[FormDraft]:
    """A character's, and those of whatever it summons."""
    for row in draft.rows("powers"):
        yield from _with_inner(row)


def effects_of(power: FormDraft) -> list[FormDraft]:
    """Its own, and its stunts’."""
    return [row.part("effect") for row in (power, *power.rows("stunts")) if row.is_on("has_effect")]


def copies_for(row: FormDraft) -> int:
    return suggested_copies(int(row.text("level")) if row.text("level") in LEVELS else 0)


def renames_in(draft: FormDraft) -> dict[str, str]:
    """Each power's name, by the one that its row began with. A row that was added has none."""
    rows = _in_shape(draft).rows("powers")
    return {row.text("was"): row.text("name") for row in rows if row.text("was")}


def powers_roll(draft: FormDraft) -> int | None:
    """The die for the number of powers, which guides a draft but is no part of a character."""
    return next((face for face in DIE if str(face) == draft.text("powers_roll")), None)


def as_json(record: object) -> str:
    """For what travels whole in one field, such as a race, which the campaign may lack."""
    return json.dumps(dump(record), sort_keys=True)


def from_json(draft: FormDraft, key: str, if_unreadable: str) -> dict[str, Any] | None:
    try:
        data = json.loads(draft.text(key) or "null")
    except (ValueError, RecursionError):
        raise Refusal(if_unreadable) from None
    if not isinstance(data, dict | None):
        raise Refusal(if_unreadable)
    return data


def remember_method(draft: FormDraft) -> None:
    if draft.text("method") != Method.MODELED:
        draft.fill({_BUILT_BY: draft.text("method")})


def before_modeling(draft: FormDraft, character: Character) -> Character:
    """A character that has just been switched to Modeled, as its earlier method works it out."""
    method = next((method for method in Method if method == draft.text(_BUILT_BY)), None)
    return replace(character, method=method) if method else character


def keep_ratings(draft: FormDraft) -> None:
    """Write down the ratings that the earlier method gave, since Modeled adds nothing (C6)."""
    wanted, rows = derive_sheet(before_modeling(draft, character_from(draft))), draft.rows("powers")
    for row, power in zip(reversed(rows), reversed(wanted.powers), strict=False):
        row.fill({"level": power.level})
    modeled = derive_sheet(character_from(draft))
    unmet = {str(a): rating for a, rating in wanted.attributes.items() if modeled[a] != rating}
    draft.part("attributes").fill(unmet)
    draft.fill({_BUILT_BY: ""})


def _with_inner(power: FormDraft) -> Iterator[FormDraft]:
    yield power
    yield from power_rows(power.part("summons.character"))


def _in_shape(owner: FormDraft) -> FormDraft:
    """A copy with the fields of a character or a race, and a name for every row."""
    owner = owner.copy()
    _put_rows_in_shape(owner)
    return owner


def _put_rows_in_shape(owner: FormDraft) -> None:
    for key, noun in (("powers", "Power"), ("attacks", "Weapon")):
        for number, row in enumerate(owner.rows(key), 1):
            row.fill({"name": row.text("name") or f"{noun} {number}"})
    for row in owner.rows("powers"):
        _put_in_shape(row)


def _put_in_shape(power: FormDraft) -> None:
    """With no number typed, a summons is one creature, or as many copies as suit its level."""
    for number, stunt in enumerate(power.rows("stunts"), 1):
        stunt.fill({"name": stunt.text("name") or f"Stunt {number}"})
    for row in (power, *power.rows("stunts")):
        _put_effect_in_shape(row.part("effect"), row.text("name"))
        row.fill({key: row.is_on(key) for key in ("has_effect", "has_summons")})
    if "movement" in power.texts("uses") and not power.is_on("flies"):
        power.fill({"movement": True})
    summons = power.part("summons")
    if summons.is_on("has_character"):
        creature = summons.part("character")
        creature.fill({"name": "Creature", "role": Role.NPC} | creature.filled("name", "role"))
        _put_rows_in_shape(creature)
    elif not summons.text("count"):
        summons.fill({"count": copies_for(power), "made_for": power.text("level")})


def _show_effect(effect: FormDraft) -> None:
    """Each change is a target and a `how:amount`, such as `shifts:-1`."""
    effect.fill({"on": SELF if effect.is_on("self_only") else effect.text("resisted")})
    for how in _CHANGES:
        amounts = dict.fromkeys(effect.texts(how), "") | effect.part(how).arranged(dict[str, str])
        for target, amount in amounts.items():
            effect.add_row("changes").fill({"target": target, "change": f"{how}:{amount}"})
        effect.remove(how)


def _put_effect_in_shape(effect: FormDraft, owner: str) -> None:
    changes: dict[str, dict[str, str]] = {how: {} for how in _CHANGES}
    for row in effect.rows("changes"):
        how, _, amount = row.text("change").partition(":")
        changes.get(how, {})[row.text("target")] = amount
    effect.fill({**changes, "becomes": list(changes["becomes"])})
    on = effect.text("on")
    effect.fill({"self_only": on == SELF, "resisted": Resisted.NO if on == SELF else on})
    effect.fill({"name": effect.text("name") or owner})


def _show_points(draft: FormDraft, character: Character) -> None:
    """Points are ticked on a power's own row, so that they follow it when it is renamed."""
    raised = set(map(folded, character.spend.raises))
    bought = set(map(folded, character.spend.powers))
    for power, row in zip(character.powers, draft.rows("powers"), strict=True):
        name = folded(power.name)
        row.fill({"raised": name in raised, "bought": name in bought, "was": power.name})
        row.fill({"earned": character.has_earned(power)})
    raised -= {folded(power.name) for power in character.powers}
    innate = [power.name for power in character.race.powers] if character.race else []
    others = [name for name in (*Attribute, *innate) if folded(name) in raised]
    draft.part("spend").fill({"raises": others, "powers": []})


def _ticked(draft: FormDraft, key: str) -> list[str]:
    return [row.text("name") for row in draft.rows("powers") if row.is_on(key)]


def _show_things(draft: FormDraft) -> None:
    """A Thing that no control stands for goes among the player's own, just as it was written."""
    tweaks = draft.part("tweaks")
    for side, catalogue in (("good", GOOD_THINGS), ("bad", BAD_THINGS)):
        fitting = {t.of(a): (a, t) for a in Attribute for t in Tweak if t.side == side}
        boxes = {thing.name for thing in catalogue}
        ticked, own = [], []
        for text in draft.texts(f"{side}_things"):
            if text in fitting and not tweaks.text(fitting[text][0]):
                tweaks.fill({fitting[text][0]: fitting[text][1].value})
            elif text in boxes and text not in ticked:
                ticked.append(text)
            else:
                own.append(text)
        draft.fill({f"{side}_things": ticked, f"own_{side}_things": own})


def _things(draft: FormDraft, side: str) -> list[str]:
    chosen = draft.part("tweaks").filled(*Attribute)
    tweaks = [
        t.of(a) for a in Attribute for t in Tweak if (t.side, t.value) == (side, chosen.get(a))
    ]
    return tweaks + draft.texts(f"{side}_things") + draft.texts(f"own_{side}_things")
