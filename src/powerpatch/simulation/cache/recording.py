"""A fight that looks like the real one to a rule, and puts every read on a tape.

All that it knows is in its fields, so a copy of it, however made, is recorded too.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import fields
from functools import cache, cached_property, partial
from math import inf
from types import FunctionType
from typing import Any, NoReturn

from powerpatch.base.values import OnDemand, derived, evolve
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, Slot
from powerpatch.simulation.cache.blanks import WITHHELD, Blank, Role, TooVague
from powerpatch.simulation.cache.cells import ROSTER, SCENE, SLOT, STATE, FightCells
from powerpatch.simulation.cache.interning import Interned
from powerpatch.simulation.cache.queries import QueryKind, RosterQuery
from powerpatch.simulation.cache.states import State
from powerpatch.simulation.cache.tape import Facet, Tape, Unrecordable
from powerpatch.simulation.cache.trees import Write

_MOST_QUERIES = 64  # each is put to everyone, in every state
_NEARLY_ALL = ("status", "track", "worked_out")  # of a combatant, so that it is read in outline
_READ_TOGETHER = ("begun", "is_spent")  # of a slot, since few steps read one without the other
_FIELDS = frozenset(field.name for field in fields(Fight))

Patch = tuple[tuple[str, Any], ...]  # new values for some of a slot's fields, which may be blanks


class Facets:
    """Tables of what one question makes of each value of a cell. Trees fork on them."""

    def __init__(self, fight: FightCells) -> None:
        self._fight = fight
        self.slot_in_brief = self._table(
            lambda slot: slot and {name: getattr(slot, name) for name in _READ_TOGETHER}
        )
        self.exists = OnDemand[State, Interned](
            lambda state: fight.intern(state is not fight.absent)
        )
        self.patched = OnDemand[Interned, Facet](
            lambda patch: self._table(partial(_patched, patch.value))
        )
        self.of_slot = OnDemand(self._of_slot)
        self.of_onlooker = OnDemand(self._of_onlooker)
        self.functions: dict[Hashable, Callable[..., Any]] = {}

    def _table(self, question: Callable[[Any], object]) -> Facet:
        return OnDemand(lambda cell: self._fight.intern(question(cell.value)))

    def _of_slot(self, key: tuple[Interned, str]) -> Facet:
        patch, name = key
        return self._table(lambda slot: getattr(_patched(patch.value, slot), name))

    def _of_onlooker(self, key: tuple[str, str]) -> Facet:
        return self._fight.person(key[0]).table(partial(self.attribute, name=key[1]))

    def attribute(self, one: Combatant, name: str) -> Interned:
        found = self._fight.intern(getattr(one, name))
        if found.placeholders:
            raise TooVague(found.placeholders[0])
        return found


def _patched(patch: Patch, slot: Slot) -> Slot:
    blanks = {n: getattr(slot, new.name) + new.added for n, new in patch if type(new) is Blank}
    return evolve(slot, **(dict(patch) | blanks))


class Recording:
    """What all versions of the fight share, in one run of a step."""

    def __init__(self, tape: Tape, facets: Facets) -> None:
        self.tape, self.facets = tape, facets
        self.scene = OnDemand(self._of_scene)
        self.combatants = OnDemand(self._combatant)
        self._outlines: dict[Role, Interned] = {}
        self._roster: tuple[str, ...] = ()  # once it has been read
        self._columns = OnDemand(self._column)
        self.order, self.queue = _Opaque(), _Queue(tape)

    def fight(self) -> "RecordedFight":
        fight = object.__new__(RecordedFight)
        vars(fight).update(combatants=_Roster(self, {}), slots=_Slots(self, {}))
        vars(fight).update(order=self.order, queue=self.queue)
        return fight

    def changes_in(
        self, fight: Any
    ) -> tuple[dict[str, Combatant], dict[str, Patch], dict[str, object]]:
        """To combatants, to slots and to the scene. Any others cannot be recorded."""
        is_ours = type(fight.combatants) is _Roster and type(fight.slots) is _Slots
        if not (is_ours and fight.order is self.order and fight.queue is self.queue):
            raise Unrecordable
        scene = {
            name: value
            for name, value in vars(fight).items()
            if name in SCENE and not (name in self.scene and self.scene[name] is value)
        }
        return fight.combatants.changed, fight.slots.changed, scene

    def close(self) -> None:
        """What a combatant has worked out from its name would hide that look from later steps."""
        for role, one in enumerate(self.tape.own, 1):
            if self.tape.has_looked and role in self._outlines:
                one.watched.pop(self._outlines[role], None)
        self.combatants.clear()  # or cycles would keep all this, while the collector is off
        vars(self).clear()

    def write_of(self, who: str, changed: Combatant) -> Write:
        tape, (role, offset) = self.tape, self.tape.address(who, STATE)
        frame, change = tape.fight.states.change_to(tape.fight.nameless(changed), role or who)
        tape.make(frame)
        return role, offset, change

    def answer_to(
        self, ask: Callable[..., Any], given: tuple[Hashable, ...], kind: QueryKind
    ) -> Sequence[str] | None:
        """None if the question depends on more than its arguments, or cannot be kept up."""
        if not isinstance(ask, FunctionType) or ask.__closure__ or ask.__kwdefaults__:
            return None
        tape = self.tape
        try:
            hash(given)
            ask = self.facets.functions.setdefault((ask.__code__, ask.__defaults__), ask)
        except TypeError:
            return None
        if given or ask.__defaults__:
            tape.make(tape.fight.intern((given, ask.__defaults__)))
        return self._kept_up(RosterQuery(ask, given, kind))

    def roster(self) -> tuple[str, ...]:
        """A rule that goes through everyone then reads each attribute of them all at once."""
        self._roster = tuple(self.tape.of_scene(ROSTER))
        return self._roster

    def _of_scene(self, name: str) -> Any:
        return self.tape.of_scene(SCENE[name]).value

    def _kept_up(self, query: RosterQuery) -> tuple[Any, ...] | None:
        fight = self.tape.fight
        cell = fight.cell_of(query, adding=fight.queries < _MOST_QUERIES)
        answer: tuple[Any, ...] | None = None if cell is None else self.tape.of_scene(cell)
        return answer

    def _column(self, name: str) -> dict[str, Interned]:
        found = self._kept_up(RosterQuery(self.facets.attribute, (name,), QueryKind.COLUMN))
        return dict(zip(self._roster, found, strict=True)) if found else {}

    def _combatant(self, who: str) -> Combatant | None:
        """A step's own people are read in outline, and anyone else attribute by attribute."""
        tape = self.tape
        if role := tape.roles.get(who):
            outline = self._outline(who, role)
            return tape.own[role - 1].watched[outline] if outline.value else None
        if who not in self._roster and not (
            who and tape.of_person(who, STATE, self.facets.exists).value
        ):
            return None
        onlooker: Combatant = _stand_in(Combatant, partial(self._glance_at, str.__str__(who)))
        return onlooker

    def _outline(self, who: str, role: Role) -> Interned:
        tape = self.tape
        if role not in self._outlines:
            outlining = tape.fight.states.outlining[role, tape.told[role]]
            self._outlines[role] = tape.of_person(who, STATE, outlining)
        return self._outlines[role]

    def _glance_at(self, who: str, name: str) -> Any:
        if name == "id":
            return who
        if name in _NEARLY_ALL or (who in self._outlines and name != "label"):
            return getattr(self.tape.fight.people[who].named[self._outline(who, who)], name)
        if self._roster and (found := self._columns[name].get(who)):
            return found.value
        return self.tape.of_person(who, STATE, self.facets.of_onlooker[who, name]).value


class RecordedFight(Fight):
    """It overrides only the ways of getting at people, which would otherwise read them all."""

    combatants: "_Roster"  # type: ignore[assignment]
    slots: "_Slots"  # type: ignore[assignment]

    @derived
    def _by_id(self) -> "_ById":  # type: ignore[override]
        return self.combatants.by_id

    @property
    def is_under_way(self) -> bool:
        if "turn" in vars(self):
            return super().is_under_way
        return self.combatants.recording.tape.fight.phase.is_under_way

    def those(self, qualifies: Callable[..., object], *given: Hashable) -> list[Combatant]:
        recording, changed = self.combatants.recording, self.combatants.changed
        found = recording.answer_to(qualifies, given, QueryKind.THOSE)
        if found is None:
            return super().those(qualifies, *given)
        now = {who: qualifies(one, *given) for who, one in changed.items()}
        if any(yes and who not in found for who, yes in now.items()):
            roster = recording.tape.of_scene(ROSTER)
            return [self[who] for who in roster if now.get(who, who in found)]
        return [self[who] for who in found if now.get(who, True)]

    def distinct(self, names: Callable[[Combatant], tuple[str, ...]]) -> list[str]:
        recording = self.combatants.recording
        for who, one in self.combatants.changed.items():
            if names(one) != names(recording.combatants[who]):  # type: ignore[arg-type]
                return list(dict.fromkeys(name for c in self.those(names) for name in names(c)))
        found = recording.answer_to(names, (), QueryKind.DISTINCT)
        return super().distinct(names) if found is None else list(found)

    def with_combatants(self, *changed: Combatant) -> Fight:
        roster = self.combatants
        new = {c.id: c for c in changed if c is not self[c.id]}
        if not all(map(roster.by_id.get, new)):
            raise Unrecordable
        return (
            self.with_fields(combatants=_Roster(roster.recording, roster.changed | new))
            if new
            else self
        )

    def with_slot(self, who: str, **changes: Any) -> Fight:
        slots = self.slots
        if who not in slots:
            return self
        patch = tuple((dict(slots.changed.get(who, ())) | changes).items())
        role = slots.recording.tape.roles.get(who)
        for value in changes.values():
            for blank in slots.recording.tape.fight.intern(value).placeholders:
                if type(value) is not Blank or blank.role != role or blank.place is not None:
                    raise TooVague(blank)
        return self.with_fields(slots=_Slots(slots.recording, slots.changed | {who: patch}))

    def with_fields(self, **changes: Any) -> Fight:
        fight = object.__new__(RecordedFight)
        own = {name: value for name, value in vars(self).items() if name in _FIELDS}
        vars(fight).update(own, **changes)
        return fight


class _SceneField:
    """Read from its cell, unless this version of the fight has a value of its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, fight: RecordedFight, owner: type) -> Any:
        return fight.combatants.recording.scene[self._name]


for _name in SCENE:
    setattr(RecordedFight, _name, _SceneField(_name))


def _unrecordable(*anything: object) -> NoReturn:
    raise Unrecordable


class _Opaque:
    """Stands for a collection. Whatever a subclass does not record is unrecordable."""

    __class__: Any = property(_unrecordable)


for _name in ("eq", "hash", "bool", "len", "iter", "getitem", "getattr", "repr"):
    setattr(_Opaque, f"__{_name}__", _unrecordable)


class _Queue(_Opaque):
    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    def __bool__(self) -> bool:
        return bool(self._tape.acting)

    def __getitem__(self, place: object) -> str:
        return (place == 0 and self._tape.acting) or _unrecordable()


class _ById(_Opaque):
    def __init__(self, recording: Recording, changed: dict[str, Combatant]) -> None:
        now = OnDemand(recording.combatants.__getitem__)
        now.update(changed)
        self.get = now.__getitem__

    def __contains__(self, who: str) -> bool:
        return self.get(who) is not None


class _Roster(_Opaque):
    def __init__(self, recording: Recording, changed: dict[str, Combatant]) -> None:
        self.recording, self.changed, self.by_id = recording, changed, _ById(recording, changed)

    def __iter__(self) -> Iterator[Any]:
        return map(self.by_id.get, self.recording.roster())

    def __len__(self) -> int:
        return len(self.recording.tape.of_scene(ROSTER))

    def __bool__(self) -> bool:
        return len(self) > 0


class _Slots(_Opaque):
    """A slot is read field by field, and changed without being read."""

    def __init__(self, recording: Recording, changed: dict[str, Patch]) -> None:
        self.recording, self.changed = recording, changed

    def get(self, who: str, otherwise: Any = None) -> Any:
        return self[who] if who in self else otherwise  # noqa: SIM401

    def __contains__(self, who: str) -> bool:
        return bool(self._in_brief(who))

    def __getitem__(self, who: str) -> Any:
        if who not in self:
            raise KeyError(who)
        return _stand_in(Slot, partial(self._glance_at, who))

    def _in_brief(self, who: str) -> Any:
        return self.recording.tape.of_person(who, SLOT, self.recording.facets.slot_in_brief).value

    def _glance_at(self, who: str, name: str) -> Any:
        tape, patch = self.recording.tape, self.changed.get(who, ())
        if name in _READ_TOGETHER and not patch:
            return self._in_brief(who)[name]
        if name in dict(patch):
            return dict(patch)[name]
        role = tape.roles.get(who)
        if name in WITHHELD and role and name not in dict(tape.told[role]):
            return Blank(role, name, None, least=-inf)
        facet = self.recording.facets.of_slot[tape.fight.intern(patch), name]
        return tape.of_person(who, SLOT, facet).value


def _stand_in(shape: type, read: Callable[[str], Any]) -> Any:
    """Something of this class, whose every field and property is whatever `read` says."""
    stand_in: Any = object.__new__(_stand_in_class(shape))
    vars(stand_in)["_read"] = read
    return stand_in


@cache
def _stand_in_class(shape: type) -> type:
    def reading(name: str) -> property:
        return property(lambda stand_in: stand_in._read(name))

    computed = (
        n for n, value in vars(shape).items() if isinstance(value, property | cached_property)
    )
    members = {name: reading(name) for name in (*computed, *(f.name for f in fields(shape)))}
    # It owns to its parent's class, so that a changed copy is the real thing.
    return type(shape.__name__, (shape,), members | {"__class__": property(lambda _: shape)})
