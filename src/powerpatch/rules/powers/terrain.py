"""What a power can do to a place (P14)."""

from dataclasses import dataclass

from powerpatch.base.errors import Refusal
from powerpatch.base.references import CombatantId, ZoneName
from powerpatch.rules.powers.tags import Tags, check_tags

_UNDODGEABLE = 2  # the PLs that a hazard gives up, since nobody dodges it


@dataclass(frozen=True)
class Terrain:
    dark: bool = False
    cover: bool = False
    hazard: bool = False
    tags: Tags = ()

    def __post_init__(self) -> None:
        check_tags(self.tags)
        if not (self.dark or self.cover or self.hazard or self.tags):
            raise Refusal("Terrain needs darkness, cover, a hazard or a tag.")


def hazard_level(power_level: int) -> int:
    return max(power_level - _UNDODGEABLE, 0)


@dataclass(frozen=True)
class ActiveTerrain:
    """Terrain that a power has laid over one zone."""

    name: str  # the power's
    zone: ZoneName
    terrain: Terrain
    source: CombatantId = ""
    level: int = 0  # the power's
    lethal: bool = False  # of its hazard
    tags: Tags = ()  # the power's, to which one may be immune
    last_turn: int | None = None  # it ends with this turn
    kept_up: bool = False

    @property
    def hazard(self) -> int | None:
        """Its PL, if it is one. A seat that is not told the source is not told this either."""
        return hazard_level(self.level) if self.terrain.hazard and self.source else None
