"""A fight to be tried many times over, and the tactics of each side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import Combatant, Habits, is_neutral
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tactics.plans import plan_of

EVERYONE = ""


class _Forgetful(Habits):
    """Orders name their attacks, so the last one matters only to a counterattack.

    Not keeping it leaves far fewer states to learn.
    """

    def after_using(self, attack: str) -> Habits:
        return self


@dataclass(frozen=True)
class Trial:
    """At turn 0 each try rolls its own initiative; later, each goes on from where play stands."""

    fight: Fight
    tactics: dict[str, Tactics]  # by side
    usual: Tactics = field(default_factory=Tactics)  # for neutrals, who have habits too

    @classmethod
    def of(cls, fight: Fight, tactics: Mapping[str, Tactics] | None = None) -> "Trial":
        """`tactics` are by side. Those under `EVERYONE` serve each side that has none."""
        if fight.turn and fight.is_over:  # by a goal, perhaps, with both sides still on their feet
            raise Refusal(f"There is nothing to simulate in “{fight.name}”: it is already decided.")
        if fight.is_over or not _can_end(fight):
            raise Refusal(
                f"There is nothing to simulate in “{fight.name}”: it takes two sides that are "
                "still fighting, or one with a goal or a countdown that is still open."
            )
        given = {folded(side): own for side, own in (tactics or {}).items()}
        usual = given.get(EVERYONE, Tactics())
        chosen = {side: given.get(folded(side), usual) for side in sides_of(fight)}
        for side, own in chosen.items():
            plan_of(fight, side, own)  # so that a wrong one is refused before any work
        return cls(fight, chosen, usual).varied(fight)

    def varied(self, fight: Fight) -> "Trial":
        """A like fight. A side that cannot follow its plan there is left to choose another."""

        def briefed(one: Combatant) -> Combatant:
            habits = self.tactics.get(one.true_side, self.usual).adopted_by(one.habits)
            if not fight.settings.counterattack:
                habits = _Forgetful(**vars(habits))
            return replace(one, habits=habits, member="")  # nothing is kept for the cast

        tactics = {side: _if_possible(fight, side, own) for side, own in self.tactics.items()}
        return replace(self, fight=fight.map_combatants(briefed), tactics=tactics)

    @property
    def sides(self) -> list[str]:
        return list(self.tactics)

    @property
    def main_side(self) -> str:
        return main_side_of(self.fight)


def sides_of(fight: Fight) -> list[str]:
    sides = (side for c in fight.everyone for side in (c.own_side, c.side) if side)
    return [side for side in dict.fromkeys(sides) if not is_neutral(side)]


def main_side_of(fight: Fight) -> str:
    """Whose chances a GM means: the first side with a PC, or else with anyone to fight for it."""
    fighters = [c for c in fight.everyone if c.takes_turns]
    players = {c.true_side for c in fighters if c.sheet.role is Role.PC}
    fighting = {c.true_side for c in fighters}
    return min(sides_of(fight), key=lambda side: (side not in players, side not in fighting))


def _if_possible(fight: Fight, side: str, tactics: Tactics) -> Tactics:
    try:
        plan_of(fight, side, tactics)
    except Refusal:
        return replace(tactics, plan="")
    return tactics


def _can_end(fight: Fight) -> bool:
    has_a_plot = fight.goals or fight.countdowns or fight.arrivals
    return bool(sides_of(fight) and (has_a_plot or not fight.one_sided))


def side_called(typed: str, *fights: Fight) -> str:
    sides = {folded(side): side for fight in fights for side in sides_of(fight)}
    return find_named(sides.values(), str, typed, "side called")
