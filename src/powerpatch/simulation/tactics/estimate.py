"""One estimate of a side's chance, from which every choice within a plan is valued.

Each fighter has an offence (the share of an enemy that it puts out in a turn) and a frailty (the
share of itself that one enemy puts out), measured against the other side unhurt. With targets
picked at random, a side's strength is the sum over its pairs of one's offence over their two
frailties: Lanchester's square law for unlike units.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, inf, prod
from operator import attrgetter
from typing import NamedTuple

from powerpatch.base.values import OnDemand
from powerpatch.simulation.tactics.matchups import phases, threat, wasting
from powerpatch.simulation.tactics.sketches import Sketch

# Nothing is quite harmless, and nobody has for ever. This also keeps the ratios finite.
_LEAST_OFFENCE, _LEAST_FRAILTY = 0.003, 0.01
_NO_OFFENCE = 1e-6
_SHORTEST, _LONGEST = 1.5, 12  # turns that a fight is thought to have left

_OFFENCE = attrgetter("offence")

Team = tuple[Sketch, ...]


class Piece(NamedTuple):
    sketch: Sketch
    is_ours: bool
    keeping: bool = False  # it keeps something up, and so does not attack
    is_prey: bool = False


class _Mettle(NamedTuple):
    offence: float
    frailty: float


class WinEstimator:
    """For a brawl; or with `prey`, for putting those out in time; or else for holding out."""

    def __init__(self, ours: Team, theirs: Team, prey: Team, turns: float, holds_out: bool) -> None:
        self._ours, self._theirs, self._prey = ours, theirs, prey
        self._turns, self._holds_out = turns, holds_out
        self._our_usual = _usual_offence(ours, prey or theirs)
        self._their_usual = _usual_offence(theirs, ours)
        our_end = len(ours) / (max(len(theirs), 1) * self._their_usual)
        their_end = len(prey or theirs) / (len(ours) * self._our_usual)
        self.length = min(max(min(our_end, their_end, _LONGEST), _SHORTEST), turns)
        self._mettle = OnDemand(self._measure)

    def share(self, turns: float) -> float:
        """Of what is left of the fight."""
        return 1 - exp(-turns / self.length)

    def chance(self, pieces: Iterable[Piece]) -> float:
        ours, theirs, prey = [], [], []
        for piece in pieces:
            mettle = self._mettle[piece]
            if piece.is_ours:
                ours.append(mettle)
            else:
                theirs.append(mettle)
                if piece.is_prey:
                    prey.append(mettle)
        if not ours:
            return 0
        if not (self._prey or self._holds_out):
            strength = _strength(*ours) * self._their_usual
            return strength / (strength + _strength(*theirs) * self._our_usual)
        # How many usual enemies each of ours faces.
        pressure = sum(map(_OFFENCE, theirs)) / self._their_usual / len(ours)
        if self._holds_out:
            return 1 - prod(1 - exp(-one.frailty * pressure * self._turns) for one in ours)
        haste = 1 / min(self._turns, _LONGEST)
        effort = sum([offence / (frailty * pressure + haste) for offence, frailty in ours])
        return effort / (effort + sum([self._our_usual / one.frailty for one in prey]))

    def _measure(self, piece: Piece) -> _Mettle:
        """An effect counts for the share of the fight that it lasts."""
        own, foes = (self._ours, self._theirs) if piece.is_ours else (self._theirs, self._ours)
        targets = self._prey if piece.is_ours and self._prey else foes
        offence = frailty = past = 0.0
        for end, sketch in phases(piece.sketch):
            share = (1 if end == inf else self.share(end)) - past
            past += share
            offence += share * _offence(sketch, targets)
            frailty += share * _frailty(sketch, foes)
            frailty += share * wasting(sketch) * max(len(own), 1) / max(len(foes), 1)
        offence = _NO_OFFENCE if piece.keeping else _LEAST_OFFENCE + offence
        return _Mettle(offence, _LEAST_FRAILTY + frailty)


estimator_for = lru_cache(maxsize=4096)(WinEstimator)


def _offence(sketch: Sketch, targets: Team) -> float:
    return sum([threat(sketch, target) for target in targets]) / max(len(targets), 1)


def _frailty(sketch: Sketch, foes: Team) -> float:
    return sum([threat(foe, sketch) for foe in foes]) / max(len(foes), 1)


def _usual_offence(team: Team, targets: Team) -> float:
    return _LEAST_FRAILTY + sum(_offence(one, targets) for one in team) / max(len(team), 1)


@lru_cache(maxsize=8192)
def _strength(*team: _Mettle) -> float:
    strength = 0.0
    for offence, frailty in team:
        for _, other in team:
            strength += offence / (frailty + other)
    return strength
