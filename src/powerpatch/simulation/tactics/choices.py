"""The board before one fighter, and what it may choose to do there."""

from enum import Enum, auto
from typing import NamedTuple

from powerpatch.base.values import derived
from powerpatch.rules.scenes.countdowns import ActiveCountdown
from powerpatch.simulation.tactics.attacking import Style
from powerpatch.simulation.tactics.board import Position
from powerpatch.simulation.tactics.orders import Instruction
from powerpatch.simulation.tactics.plans import PlanAim
from powerpatch.simulation.tactics.ways import Approach, Footing, Way, approach


class Duty(Enum):
    """Why something is done, other than for an aim of the plan."""

    TRAPPED = auto()
    GUARDS = auto()
    SEARCHES = auto()
    IS_SHUT_OUT = auto()
    IS_IN_HARMS_WAY = auto()
    GIVES_A_LIFT = auto()
    HAS_A_TARGET = auto()
    CHASES_THE_LOOT = auto()
    IS_HURT = auto()
    IS_LEADERLESS = auto()
    HAS_THE_LOOT = auto()
    HAS_BROKEN = auto()


class Choice(NamedTuple):
    deed: Instruction | None  # none to attack one of `among`, at random
    way: Way = Way("")  # to where it is done
    gain: float | None = None  # in the side's chance, where that was weighed
    why: PlanAim | Duty | None = None
    among: tuple[str, ...] = ()

    @property
    def step(self) -> Instruction | None:
        """What to do now."""
        return self.way.step or self.deed


class BoardView:
    """Everyone whom one fighter can see, by id."""

    def __init__(self, position: Position, knows_secrets: bool) -> None:
        self.knows_secrets = knows_secrets
        self.position, self.who, self.scene = position, position.who, position.scene
        self.ground = position.scene.ground
        self.me = position.figure(position.who)
        side = self.side = self.me.side
        self.figures = {
            id: figure
            for id, figure in zip(position.ids, position.figures, strict=True)
            if figure and (figure.side == side or not figure.hidden)
        }
        self.friends = [id for id, one in self.figures.items() if one.stands and one.side == side]
        self.foes = [id for id, one in self.figures.items() if one.stands and one.side != side]
        self.stays = bool(self.me.orders.guards)

    @derived
    def footing(self) -> Footing:
        return Footing(self.ground, self.me, self.position.has_free_move, self.stays)

    @derived
    def clocks(self) -> list[ActiveCountdown]:
        """Those that it knows to be running."""
        running = (active for active in self.scene.fight.countdowns if active.is_running)
        return [active for active in running if self.knows_secrets or not active.countdown.secret]

    def footing_of(self, who: str) -> Footing:
        """As the others see it, who do not count on its free move being spent."""
        figure = self.figures[who]
        return Footing(self.ground, figure, stays=bool(figure.orders.guards))

    def approach(self, whom: str, style: Style) -> Approach | None:
        return approach(self.footing, self.figures[whom], style, self.gap_to(whom))

    def gap_to(self, whom: str) -> int | None:
        return self.scene.gap(self.who, self.me, whom, self.figures[whom])

    def is_on_loan(self, foe: str) -> bool:
        """Whether it is a friend, under control that will soon pass."""
        return self.figures[foe].on_loan and self.figures[foe].own_side == self.side
