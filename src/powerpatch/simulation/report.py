"""A result in figures, for people and for programs alike."""

from dataclasses import asdict, dataclass
from typing import Any

from powerpatch.rules.settings import Settings
from powerpatch.simulation.fast.engine import obstacles
from powerpatch.simulation.running import Result
from powerpatch.simulation.tally import Ending, Estimate
from powerpatch.simulation.wording import not_simulated, tactics_in_words


@dataclass(frozen=True)
class SideReport:
    win: Estimate
    death: Estimate  # that at least one of the side dies
    death_or_dying: Estimate


@dataclass(frozen=True)
class CombatantReport:
    side: str
    endings: dict[str, Estimate]
    e_points_spent: Estimate


@dataclass(frozen=True)
class Report:
    name: str
    fights: int
    wins: dict[str, int]
    draws: int
    seed: int
    sides: dict[str, SideReport]
    draw: Estimate
    turns: Estimate
    lengths: dict[int, int]  # fights, by the turns that they took
    combatants: dict[str, CombatantReport]
    settings: Settings
    tactics: list[str]
    not_simulated: list[str]
    played_because: list[str]  # why the fast path could not be used

    @classmethod
    def of(cls, result: Result) -> "Report":
        trial, tally = result.trial, result.tally
        *wins, draws = tally.wins.tolist()
        return cls(
            trial.fight.name,
            tally.fights,
            dict(zip(trial.sides, wins, strict=True)),
            draws,
            result.seed,
            sides={
                side: SideReport(tally.chance(wins[n]), *map(tally.chance, tally.losses[n]))
                for n, side in enumerate(trial.sides)
            },
            draw=tally.chance(draws),
            turns=tally.mean_length(),
            lengths={turns: n for turns, n in enumerate(tally.lengths.tolist()) if n},
            combatants={
                c.label: CombatantReport(
                    c.side,
                    {ending.key: tally.chance(tally.endings[n, ending]) for ending in Ending},
                    tally.mean_spent(n),
                )
                for n, c in enumerate(trial.fight.combatants)
            },
            settings=trial.fight.settings,
            tactics=tactics_in_words(trial),
            not_simulated=not_simulated(trial),
            played_because=obstacles(trial.fight),
        )

    @property
    def house_rules(self) -> list[str]:
        """The settings that differ from the rules as we read them, as `--set` takes them."""
        usual = vars(Settings())
        changed = ((n, value) for n, value in vars(self.settings).items() if value != usual[n])
        return [f"{name}={str(value).lower()}" for name, value in changed]

    def as_data(self) -> dict[str, Any]:
        return asdict(self)
