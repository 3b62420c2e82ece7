"""The rows of the roster, for the GM and the seats alike."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from powerpatch.base.names import unnumbered
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.campaign.summaries.fight import has_a_place_in_the_order
from powerpatch.narration.roster import Chip
from powerpatch.narration.units import several
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.web.map.tokens import side_classes


class RosterRow(NamedTuple):
    people: tuple[tuple[str, str], ...]  # the id and label of one, or of copies who are alike
    label: str
    side: str
    zone: str
    classes: str
    initiative: int | None
    cue: str  # "acting" or "next"
    portrait: str
    chips: tuple[Chip, ...]


class Roster(NamedTuple):
    rows: list[RosterRow]  # bystanders and objects come last
    fallen: list[RosterRow]  # but for the dying, whom there is still time to save

    @property
    def who_fell(self) -> str:
        labels = [label for row in self.fallen for _, label in row.people]
        examples = {unnumbered(label): label for label in labels}
        numbers = Counter(map(unnumbered, labels))
        return ", ".join(several(label, numbers[name]) for name, label in examples.items())


class _Likeness(NamedTuple):
    name: Hashable
    side: str
    zone: str
    is_fighting: bool
    portrait: str
    chips: tuple[Chip, ...]


def roster_of(
    fight: Fight, art: Artwork, chips: Callable[[Fight, Combatant], Iterable[Chip]]
) -> Roster:
    """Copies share the place of the next of them to act. Whoever is acting stands alone."""
    acting, up_next = (None, None) if fight.ended else (fight.active, fight.up_next)
    lineup, waiting, colors = fight.lineup, set(fight.queue), side_classes(fight)
    alike: dict[_Likeness, list[Combatant]] = {}
    for one in lineup:
        likeness = _Likeness(
            (one.id,) if one is acting else unnumbered(one.label),
            one.side,
            "" if one.standing is Standing.FLED else one.zone,
            one.is_fighting,
            art.portraits.get(one.id, ""),
            tuple(chips(fight, one)),
        )
        alike.setdefault(likeness, []).append(one)
    led = {next((c for c in same if c.id in waiting), same[0]).id: it for it, same in alike.items()}
    leaders = (one for one in lineup if one.id in led)
    roster = Roster([], [])
    for one in sorted(leaders, key=lambda one: not has_a_place_in_the_order(one)):
        it = led[one.id]
        is_in_order = it.is_fighting and has_a_place_in_the_order(one)
        row = RosterRow(
            tuple((copy.id, copy.label) for copy in sorted(alike[it], key=_by_number)),
            several(one.label, len(alike[it])),
            it.side,
            it.zone,
            colors[it.side] + ("" if it.is_fighting else " down"),
            fight.slots[one.id].total if is_in_order else None,
            "acting" if one is acting else "next" if one is up_next else "",
            it.portrait,
            it.chips,
        )
        stays = it.is_fighting or row.cue or one.condition is Condition.DYING
        (roster.rows if stays else roster.fallen).append(row)
    return roster


def _by_number(copy: Combatant) -> tuple[int, str]:
    return len(copy.label), copy.label
