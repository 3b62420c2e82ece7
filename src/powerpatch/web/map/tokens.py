"""Who is drawn in each zone, and how."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from powerpatch.base.cache_keys import cache_by_identity
from powerpatch.base.names import unnumbered
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.narration.roster import looks_of
from powerpatch.narration.units import several
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.state.combatant import Combatant, Standing, is_neutral
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.state.track import Carrier

_CROWD = 10  # in one zone, past which tokens shrink and lose their captions
_STACK = 4  # so many copies who look alike share a token


class Token(NamedTuple):
    id: str
    label: str
    classes: str
    note: str
    flies: bool
    portrait: str
    riders: tuple["Token", ...] = ()
    copies: tuple[str, ...] = ()  # the ids of all for whom it stands, if they are several
    top: str = ""  # and the label of the one whom it picks up


@dataclass
class Occupants:
    aloft: list[Token] = field(default_factory=list)
    below: list[Token] = field(default_factory=list)

    @property
    def is_crowd(self) -> bool:
        return sum(1 + len(token.riders) for token in self.aloft + self.below) > _CROWD


def side_classes(fight: Fight) -> dict[str, str]:
    """The class that gives each side its color, on the roster and the map alike."""
    own = (one.true_side for one in fight.combatants)  # so that control swaps no colors
    sides = dict.fromkeys([*own, *(one.side for one in fight.combatants)])
    return {s: "side-neutral" if is_neutral(s) else f"side-{n % 4}" for n, s in enumerate(sides)}


def occupants_by_zone(fight: Fight, art: Artwork) -> defaultdict[str, Occupants]:
    """Sides stand together, a crew with its vehicle and loot with its holder. The fled are gone."""
    colors = side_classes(fight)
    places = {side: place for place, side in enumerate(colors)}
    there = [one for one in fight.combatants if one.standing is not Standing.FLED]
    acting = None if fight.ended else fight.active
    riders: defaultdict[str, list[Token]] = defaultdict(list)
    afoot = []
    for one in sorted(there, key=lambda one: places[one.side]):
        token = _token(one, colors[one.side], one is acting, art.portraits.get(one.id, ""))
        if (ride := fight.ride_of(one)) and ride.owner is not one:
            riders[ride.owner.id].append(token)
        elif one.held_by in fight:
            riders[mover(fight, one.held_by).id].append(token)
        else:
            afoot.append((one, token))
    zones: defaultdict[str, Occupants] = defaultdict(Occupants)
    alike: dict[object, list[tuple[Combatant, Token]]] = {}
    for one, token in afoot:
        if one.id in riders:
            alike[one.id] = [(one, token._replace(riders=tuple(riders[one.id])))]
        else:
            alike.setdefault(_likeness(one, token), []).append((one, token))
    for same in alike.values():
        one, zone = same[0][0], zones[same[0][0].zone]
        (zone.aloft if one.aloft else zone.below).extend(_stacked([token for _, token in same]))
    return zones


def _likeness(one: Combatant, token: Token) -> object:
    effects = tuple(active.effect.name for active in one.status.effects)
    return unnumbered(one.label), one.zone, token.classes, token.note, token.portrait, effects


def _stacked(tokens: list[Token]) -> list[Token]:
    if len(tokens) < _STACK:
        return tokens
    top, ids = tokens[0], tuple(token.id for token in tokens)
    label = several(top.label, len(tokens))
    return [top._replace(label=label, classes=f"{top.classes} copies", copies=ids, top=top.label)]


@cache_by_identity
def _token(one: Combatant, color: str, is_acting: bool, portrait: str) -> Token:
    looks = looks_of(one)
    is_vehicle = isinstance(one.track, Carrier)
    said = {
        "acting": is_acting,
        "aloft": one.aloft,
        "bystander": one.bystander,
        "loot": is_loot(one),
        "carried": bool(one.held_by),
    }
    drawn = {
        "vehicle": is_vehicle,
        "object": not (one.track.is_person or is_vehicle),
        "unseen": one.hidden,
        "down": not one.is_fighting,
        "hurt": one.is_fighting and any(chip.tone in ("warn", "bad") for chip in looks),
    }
    words = [one.side, *(word for word, applies in said.items() if applies)]
    words += [chip.text.lower() for chip in looks if chip.tone in ("warn", "bad")]
    if one.standing is not Standing.FIGHTING:
        words.append(one.standing.value)
    if one.hidden:
        words.append("hidden")
    words += [f"on the way to {one.trip.to}"] if one.trip else []
    classes = [color, *(name for name, applies in (said | drawn).items() if applies)]
    return Token(one.id, one.label, " ".join(classes), ", ".join(words), one.can_fly, portrait)
