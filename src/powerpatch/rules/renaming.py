"""Keeping what a scene says of its people true, when they or their powers are renamed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from powerpatch.base.names import folded, unnumbered
from powerpatch.base.references import PersonName, TraitName, renamed
from powerpatch.rules.characters.character import Character, Power, StuntPower
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Weapon
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Chase, Fight
from powerpatch.rules.encounter import Encounter, Entry, with_occupants
from powerpatch.rules.scenes.chases import Pursuit

Scene = TypeVar("Scene", Encounter, Fight)
AnyChase = TypeVar("AnyChase", Pursuit, Chase)
Renames = dict[str, str]  # new names by their old

_BUILDS = (Character, Sheet)  # whoever changes a build gives the whole of it


def renamed_traits(old: Sheet, new: Sheet) -> Renames:
    """A power or weapon that has gone is taken for the first new one that does the same job."""
    before, after = _traits(old), _traits(new)
    newcomers = [trait for name, trait in after.items() if name not in before]
    found = {}
    for name, was in before.items():
        heir = after.get(name) or next((t for t in newcomers if _job(t) == _job(was)), None)
        if heir and heir.name != was.name:
            found[was.name] = heir.name
            newcomers = [trait for trait in newcomers if trait is not heir]
    return found


def encounter_following(was: Encounter, now: Encounter) -> Encounter:
    """`now` has newer versions of the entries of `was`, which its names still refer to."""
    pairs = list(zip(with_occupants(was.entries), with_occupants(now.entries), strict=True))
    if all(old.character == new.character for old, new in pairs):
        return now
    sheets = [(derive_sheet(old.character), derive_sheet(new.character)) for old, new in pairs]

    def following(old: Entry, new: Entry) -> Entry:
        """A vehicle's crew may name its weapons too."""
        new = replace(new, occupants=tuple(map(following, old.occupants, new.occupants)))
        traits = renamed_traits(derive_sheet(old.character), derive_sheet(new.character))
        return renamed(new, TraitName, traits, but_in=_BUILDS)

    people, copies = _renamed_people(sheets), Counter[str]()
    for entry in was.entries:
        copies[folded(entry.character.name)] += entry.count
        for occupant in entry.occupants:
            copies[folded(occupant.character.name)] += entry.count * occupant.count
    names = {folded(old.name) for old, _ in sheets}
    labels = {
        f"{old} {number}": f"{new} {number}"
        for old, new in people.items()
        for number in range(1, copies[folded(old)] + 1)
        if folded(f"{old} {number}") not in names
    }
    traits = {folded(old.name): renamed_traits(old, new) for old, new in sheets}
    chases = tuple(_chase_following(chase, traits) for chase in now.chases)
    entries = tuple(map(following, was.entries, now.entries))
    return _following(replace(now, entries=entries, chases=chases), labels | people, sheets)


def fight_following(was: Fight, now: Fight) -> Fight:
    """`now` has newer sheets for the combatants of `was`, which its names still refer to."""
    pairs = list(zip(was.everyone, now.everyone, strict=True))
    changed = {new.id: (old.sheet, new.sheet) for old, new in pairs if old.sheet is not new.sheet}
    if not changed:
        return now
    traits = {who: renamed_traits(*sheets) for who, sheets in changed.items()}

    def following(one: Combatant) -> Combatant:
        if one.summoner in changed:
            old, new = changed[one.summoner]
            return with_name(one, new.name) if one.sheet.name == old.name else one
        return renamed(one, TraitName, traits.get(one.id, {}), but_in=_BUILDS)

    sheets = [(old.sheet, new.sheet) for old, new in pairs if not old.summoner]
    chases = tuple(_chase_following(chase, traits) for chase in now.chases)
    now = replace(now.map_combatants(following), chases=chases)
    labels = {
        old.label: new.label for old, new in pairs if old.label not in (new.label, old.sheet.name)
    }
    return _following(now, labels | _renamed_people(sheets), sheets)


def with_name(one: Combatant, name: str) -> Combatant:
    """A copy keeps its number, and a label that the GM gave stays."""
    if one.sheet.name == name:
        return one
    follows = one.sheet.name in (one.label, unnumbered(one.label))
    label = name + one.label.removeprefix(one.sheet.name) if follows else one.label
    return replace(one, label=label, sheet=replace(one.sheet, name=name))


def relabelled(fight: Fight, old: Combatant) -> Fight:
    """The fight has `old` under a new label. A name that covers others too stays as it is."""
    label, others = fight[old.id].label, [c for c in fight.everyone if c.id != old.id]
    if label == old.label or any(folded(c.sheet.name) == folded(old.label) for c in others):
        return fight
    return renamed(fight, PersonName, {old.label: label}, but_in=_BUILDS)


def _following(scene: Scene, people: Renames, sheets: Sequence[tuple[Sheet, Sheet]]) -> Scene:
    """A task names a power for whoever has it, so it follows only once nobody does."""
    kept = {name for _, new in sheets for name in _traits(new)}
    traits = {
        was: now
        for old, new in sheets
        for was, now in renamed_traits(old, new).items()
        if folded(was) not in kept
    }
    scene = renamed(scene, TraitName, traits, but_in=(Entry, Combatant))
    return renamed(scene, PersonName, people, but_in=_BUILDS)


def _renamed_people(sheets: Sequence[tuple[Sheet, Sheet]]) -> Renames:
    """A name that someone else in the scene still has goes on meaning them."""
    kept = {folded(old.name) for old, new in sheets if old.name == new.name}
    return {old.name: new.name for old, new in sheets if folded(old.name) not in kept}


def _chase_following(chase: AnyChase, traits: Mapping[str, Renames]) -> AnyChase:
    def power(party: str, uses: str) -> str:
        own = traits.get(party) or traits.get(folded(party), {})
        return next((new for old, new in own.items() if folded(old) == folded(uses)), uses)

    ours, theirs = power(chase.pursuer, chase.pursuer_uses), power(chase.quarry, chase.quarry_uses)
    return replace(chase, pursuer_uses=ours, quarry_uses=theirs)


def _traits(sheet: Sheet) -> dict[str, Power | Weapon]:
    stunts = (StuntPower.of(power, stunt) for power in sheet.powers for stunt in power.stunts)
    traits: list[Power | Weapon] = [*sheet.powers, *stunts, *sheet.weapons]
    return {folded(trait.name): trait for trait in traits}


def _job(trait: Power | Weapon) -> object:
    if isinstance(trait, Weapon):
        return trait.kind
    parts = (trait.summons, trait.effect, trait.terrain)
    return type(trait), trait.attack, trait.moves, trait.raises, *map(bool, parts)
