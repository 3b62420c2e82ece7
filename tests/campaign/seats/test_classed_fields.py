"""Nothing reaches a seat by default: each field is classed, and each secret one is tried."""

from copy import copy
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest

from powerpatch import command
from powerpatch.addons.powergame.mobs import Mob
from powerpatch.base.references import CombatantId, fields_holding, ids_in
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.seats.visible_events import TOLD, SeatVoice, overheard
from powerpatch.campaign.seats.visible_fight import fight_seen_by
from powerpatch.campaign.seats.visible_scene import SceneSecrets
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Persona
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role, Weapon
from powerpatch.rules.combat.events import Deed, Did, Happened, Happening, Summoned
from powerpatch.rules.combat.state.combatant import Combatant, Status, Trip
from powerpatch.rules.combat.state.fight import Chase, Fight, Grip, Slot
from powerpatch.rules.combat.state.track import Post, Seat, Track
from powerpatch.rules.powers.effects import ActiveEffect, Effect
from powerpatch.rules.powers.stunts import Stunt
from powerpatch.rules.powers.terrain import ActiveTerrain, Terrain
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Countdown, Stopper
from powerpatch.rules.scenes.goals import ActiveGoal, Goal
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.vehicle import Vehicle
from tests.campaign.seats.classed_fields import EVENTS, OF_A_THRALL, PLAIN_THINGS, STATE
from tests.fights import play

load_kinds()

CLASSED = STATE | OF_A_THRALL | EVENTS
SECRET = "xyzzyq"
OTHERS = {str: "plugh", int: 3, Pool: Pool(Rating(2), "plugh")}
FOG = Stunt("Fog", terrain=Terrain(dark=True))
WHOLLY_PUBLIC = {"Settings", "Rating", "Limits", "Summons"}


def marked(shape, mark):
    return [word[1:] for word in CLASSED.get(shape.__name__, "").split() if word[0] == mark]


def shapes_in(hint):
    """The dataclasses that it can hold, short of those which only a secret holds."""
    if isinstance(hint, type) and is_dataclass(hint) and hint.__name__ not in WHOLLY_PUBLIC:
        yield hint
        hints = get_type_hints(hint)
        for field in fields(hint):
            if field.name not in marked(hint, "!"):
                yield from shapes_in(hints[field.name])
    for part in get_args(hint):
        yield from shapes_in(part)


ROOTS = (Fight, Power, *Track.members.values(), *TOLD)
SHAPES = {shape.__name__: shape for root in ROOTS for shape in shapes_in(root)}


def example(hint, unlike=None):
    """Some value of a type."""
    origin, parts = get_origin(hint), [p for p in get_args(hint) if p is not NoneType]
    if origin in (Union, UnionType):
        return example(parts[0], unlike)
    if origin is tuple:
        return tuple(example(part) for part in parts if part is not ...)
    if origin is dict:
        return {example(parts[0]): example(parts[1])}
    if issubclass(hint, Enum):
        return next(member for member in hint if member is not unlike)
    plain = {
        str: SECRET,
        bool: not unlike,
        int: 4,
        Rating: Rating(5),
        Pool: Pool(Rating(5), SECRET),
    }
    if hint in plain:
        return plain[hint] if plain[hint] != unlike else OTHERS[hint]
    hints = get_type_hints(hint)
    needed = [f.name for f in fields(hint) if f.default is f.default_factory is MISSING]
    if hint in (Stunt, Terrain):
        return FOG if hint is Stunt else FOG.terrain
    if hint is Goal:
        return Goal("Heroes", other="Win")
    made = hint(**{name: example(hints[name]) for name in needed})
    return made if made != unlike else planted(made, fields(made)[0].name)


def planted(value, name):
    """With one field changed, whether or not the result could be built."""
    old, changed = getattr(value, name), copy(value)
    new = example(get_type_hints(type(value))[name], old)
    object.__setattr__(changed, name, type(old)() if new == old else new)
    assert getattr(changed, name) != old
    return changed


def edited(value, shape, change):
    """With every `shape` in it changed."""
    if type(value) is shape:
        return change(value)
    if type(value) is tuple:
        return tuple(edited(item, shape, change) for item in value)
    if type(value) is dict:
        return {key: edited(item, shape, change) for key, item in value.items()}
    if not is_dataclass(value):
        return value
    parts = {f.name: edited(getattr(value, f.name), shape, change) for f in fields(value)}
    return replace(value, **parts)


def npc(id, role=Role.NPC, **more):
    sheet = Sheet(
        "Thug", role, powers=(Power("Quake", 3, stunts=(FOG,)),), weapons=(Weapon("Club"),)
    )
    return Combatant(id, id.title(), "Villains", sheet, **more)


GLUED = Status(effects=(ActiveEffect(Effect("Glue")),))
STRANGERS = Fight(
    "Showdown",
    combatants=(
        npc("thug", status=GLUED),
        npc("mob", status=Status(Mob())),
        npc("van", status=Status(Hull(vehicle=Vehicle("Van")))),
    ),
    turn=1,
    slots={"thug": Slot()},
    grips=(Grip("thug", "mob", 1),),
    chases=(Chase("thug", "van", 3),),
    goals=(ActiveGoal(Goal("Villains", other="Win")),),
    terrain=(ActiveTerrain("Fog", "", FOG.terrain, "thug"),),
)
PEOPLE = {"thug": Persona("Thug"), "lurker": Persona(SECRET, hidden=True)}


def secrets_of(table):
    return [(name, field) for name in table for field in marked(SHAPES[name], "!")]


def heard(event):
    voice = SeatVoice(PEOPLE, (), SceneSecrets())
    return tell(overheard([event], voice), voice)


def naming(shape, **ids):
    event = example(shape)
    for name in fields_holding(shape, CombatantId):
        who = ids.get(name, "thug")
        event = replace(event, **{name: ("thug", who) if name == "creatures" else who})
    return event


def test_every_field_is_classed():
    real = {name: {field.name for field in fields(shape)} for name, shape in SHAPES.items()}
    classed = {name: {w.lstrip("#~!") for w in words.split()} for name, words in CLASSED.items()}
    assert real == classed, "Say in classed_fields.py whether players may know what is new."


def test_the_fields_classed_as_ids_are_those_with_that_type():
    typed = {name: set(fields_holding(shape, CombatantId)) for name, shape in SHAPES.items()}
    assert typed == {name: set(marked(shape, "#")) for name, shape in SHAPES.items()}


@pytest.mark.parametrize(("name", "field"), secrets_of(STATE) + secrets_of(OF_A_THRALL))
def test_a_secret_of_the_fight_makes_no_difference_to_a_seat(name, field):
    changed = edited(STRANGERS, SHAPES[name], lambda value: planted(value, field))
    assert repr(changed) != repr(STRANGERS)
    thralls = ["thug"] if name in OF_A_THRALL else []
    assert repr(fight_seen_by((), changed, thralls)) == repr(fight_seen_by((), STRANGERS, thralls))


@pytest.mark.parametrize(("name", "field"), secrets_of(EVENTS))
def test_a_secret_of_an_event_makes_no_difference_to_its_telling(name, field):
    event = naming(SHAPES[name])
    assert heard(planted(event, field)) == heard(event)


def test_a_strangers_things_are_named_only_where_anyone_could_see_them():
    events = {deed: Did(deed, "thug", "thug", SECRET, "something") for deed in Deed}
    events |= {what: Happened(what, "thug", "thug", SECRET) for what in Happening}
    named = {str(kind) for kind, event in events.items() if SECRET in str(heard(event))}
    assert named == set(PLAIN_THINGS.split())


@pytest.mark.parametrize("shape", TOLD)
def test_no_event_names_someone_hidden(shape):
    for name in fields_holding(shape, CombatantId):
        event = naming(shape, **{name: "lurker"})
        assert "lurker" in ids_in(event)
        told = overheard([event], SeatVoice(PEOPLE, (), SceneSecrets()))
        felt = {"Struck": {"attacker"}, "Contested": {"actor", "opponent"}}
        assert name in felt.get(shape.__name__, ()) or all("lurker" not in ids_in(e) for e in told)


def test_a_hidden_id_inside_a_tuple_is_not_even_counted():
    story = heard(Summoned("thug", "Howl", ("thug", "lurker"), None))
    assert story.action.text == "Thug uses a power, and brings in Thug."


@pytest.mark.parametrize("thralls", [(), ("thug",)])
def test_no_field_of_a_seen_fight_holds_a_hidden_id(thralls):
    bonds = (Effect("Obedient", controls=True), Effect("Shield", becomes=("protection",)))
    status = Status(effects=tuple(ActiveEffect(bond, source="lurker") for bond in bonds))
    tied = {"status": status, "summoner": "lurker", "trip": Trip("Roof", 1, "lurker")}
    van = Hull(seats=(Seat("lurker", Post.DRIVER),), vehicle=Vehicle("Van"))
    fuse = Countdown("Fuse", 3, stopped_by=Stopper(breaking="lurker"))
    fight = replace(
        STRANGERS,
        combatants=(
            *(npc("thug", **tied), npc("hero", Role.PC, **tied)),
            *(npc("van", status=Status(van)), npc("lurker", hidden=True)),
        ),
        order=("thug", "lurker"),
        queue=("thug", "lurker"),
        slots={"thug": Slot(), "lurker": Slot()},
        grips=(Grip("lurker", "hero", 1), Grip("thug", "lurker", 1)),
        chases=(Chase("thug", "lurker", 3), Chase("lurker", "hero", 3)),
        countdowns=(ActiveCountdown(fuse, 3, objects=("lurker",)),),
        goals=(ActiveGoal(Goal("Heroes", defeat="lurker"), ("lurker",)),),
    )
    assert "lurker" not in repr(fight_seen_by((), fight, thralls)).lower()
    assert "lurker" in repr(fight_seen_by(["lurker"], fight, thralls))


@pytest.mark.parametrize(
    ("stored", "public"),
    [
        ("Force of 4321", "A whole unit"),
        ("Ruled by moths", "Overcome"),
        ("Force of will", "Force of will"),
    ],
)
def test_an_effect_that_release_1_stored_is_given_its_public_name(stored, public):
    bearer = npc("thug", status=Status(effects=(ActiveEffect(Effect(stored)),)))
    (seen,) = fight_seen_by((), Fight("", combatants=(bearer,)))["thug"].status.effects
    assert seen.effect.name == public
    assert heard(Did(Deed.EFFECT_ENDED, "thug", thing=stored)).action.text.startswith(f"“{public}”")


def test_an_effect_is_called_by_its_public_name_whatever_its_own():
    effects = (ActiveEffect(Effect(SECRET), public_name="Shaken"),)
    fight = Fight("", combatants=(npc("thug", status=Status(effects=effects)),), turn=1)
    _, events = play(fight, command("remove-effect", who="thug", name=SECRET))
    assert fight_seen_by((), fight)["thug"].status.effects[0].effect.name == "Shaken"
    assert heard(events[0]).action.text == "“Shaken” ends for Thug."
