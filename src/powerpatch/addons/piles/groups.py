"""What the GM tracks: groups on piles, and unique creatures the usual way."""

from dataclasses import dataclass, replace
from typing import Self

from powerpatch.addons.checks import check_bonus, check_range
from powerpatch.addons.piles.hits import MOST_CREATURES, MOST_DAMAGE, Hit
from powerpatch.addons.piles.pile import PileChoice, Piles
from powerpatch.base.errors import Refusal


@dataclass(frozen=True)
class Group:
    """With `unique` it is one creature, whose pile is its own damage and is never reset."""

    name: str
    hit_points: int
    standing: int
    piles: Piles
    wanted_piles: int = 1  # how many there are whenever enough creatures stand
    fallen: int = 0
    unique: bool = False
    waiting: bool = False  # prepared, and not yet in the fight
    initiative: int = 0  # the bonus
    notes: str = ""

    def __post_init__(self) -> None:
        check_range("Hit points", self.hit_points, 1, MOST_DAMAGE)
        check_range("The number of creatures", self.standing, 0, MOST_CREATURES)
        check_bonus("The initiative bonus", self.initiative)

    @classmethod
    def of(cls, name: str, hit_points: int, count: int, piles: int = 1) -> Self:
        check_range("The number of creatures", count, 1, MOST_CREATURES)
        return cls(name, hit_points, count, Piles.fresh(piles, count), piles)

    @property
    def hit_points_left(self) -> int:
        """Of a unique creature, which can be below 0."""
        return self.hit_points - self.piles.damage[0]

    def struck(self, hit: Hit, pick: PileChoice = PileChoice.ALTERNATE) -> "Group":
        if self.unique:
            if hit.caught > 1:
                raise Refusal(f"{self.name} is one creature, and is caught only once.")
            return self._with_own_damage(self.piles.damage[0] + hit.blows[0])
        if hit.caught > self.standing:
            raise Refusal(f"{self.name}: that hits {hit.caught:,}, but {self.standing:,} stand.")
        piles, standing = self.piles, self.standing
        for blow in hit.blows:
            # A numbered pile can run out of creatures part of the way through an area hit.
            vanished = pick.isdecimal() and len(piles.damage) < len(self.piles.damage)
            chosen = PileChoice.ALTERNATE if vanished else pick
            piles, kills = piles.struck(blow, self.hit_points, standing, chosen)
            standing -= kills
        fallen = self.fallen + self.standing - standing
        return replace(self, piles=piles, standing=standing, fallen=fallen)

    def healed(self, points: int, pick: PileChoice = PileChoice.MOST_DAMAGED) -> "Group":
        """Healing lowers one pile. It raises nobody in a group, whose fallen are gone."""
        check_range("Healing", points, 1, MOST_DAMAGE)
        if not any(self.piles.damage):
            raise Refusal(f"{self.name}: there is no damage to heal.")
        place = self.piles.place(pick)
        left = max(self.piles.damage[place] - points, 0)
        if self.unique:
            return self._with_own_damage(left)
        return replace(self, piles=self.piles.with_damage(place, left))

    def resized(self, change: int) -> "Group":
        """Reinforced, or thinned without damage: by sleep, fear or a pit."""
        if self.unique:
            raise Refusal(f"{self.name} is one creature, not a group.")
        if -change > self.standing:
            raise Refusal(f"{self.name}: {-change:,} cannot leave, as {self.standing:,} stand.")
        return replace(self, standing=self.standing + change).on_piles(self.wanted_piles)

    def on_piles(self, piles: int) -> "Group":
        possible = len(Piles.fresh(piles, self.standing).damage)
        return replace(self, piles=self.piles.resized(possible), wanted_piles=piles)

    def _with_own_damage(self, damage: int) -> "Group":
        down = damage >= self.hit_points
        return replace(self, piles=Piles((damage,)), standing=int(not down), fallen=int(down))
