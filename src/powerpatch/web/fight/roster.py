"""The rows of the roster, for the GM and the seats alike."""

from collections import Counter
from collections.abc import Callable, Iterable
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
    label: str
    side: str
    zone: str
    classes: str
    cue: str  # "acting" or "next"
    portrait: str
    chips: tuple[Chip, ...]
    people: tuple[tuple[str, str], ...] = ()  # the id and label of one, or of copies who are alike
    initiative: int | None = None


class Roster(NamedTuple):
    rows: list[RosterRow]  # bystanders and objects come last
    fallen: list[RosterRow]  # but for the dying, whom there is still time to save

    @property
    def who_fell(self) -> str:
        labels = [label for row in self.fallen for _, label in row.people]
        examples = {unnumbered(label): label for label in labels}
        numbers = Counter(map(unnumbered, labels))
        return ", ".join(several(label, numbers[name]) for name, label in examples.items())


def roster_of(
    fight: Fight, art: Artwork, chips: Callable[[Fight, Combatant], Iterable[Chip]]
) -> Roster:
    """Copies share the place of the next of them to act. Whoever is acting stands alone."""
    acting, up_next = (None, None) if fight.ended else (fight.active, fight.up_next)
    lineup, waiting, colors = fight.lineup, set(fight.queue), side_classes(fight)
    alike: dict[RosterRow, list[Combatant]] = {}
    for one in lineup:
        likeness = RosterRow(
            unnumbered(one.label),
            one.side,
            "" if one.standing is Standing.FLED else one.zone,
            colors[one.side] + ("" if one.is_fighting else " down"),
            "acting" if one is acting else "",
            art.portraits.get(one.id, ""),
            tuple(chips(fight, one)),
        )
        alike.setdefault(likeness, []).append(one)
    led = {next((c for c in same if c.id in waiting), same[0]).id: it for it, same in alike.items()}
    leaders = (one for one in lineup if one.id in led)
    roster = Roster([], [])
    for one in sorted(leaders, key=lambda one: not has_a_place_in_the_order(one)):
        likeness, is_in_order = led[one.id], one.is_fighting and has_a_place_in_the_order(one)
        copies = sorted(alike[likeness], key=lambda copy: (len(copy.label), copy.label))
        row = likeness._replace(
            label=several(one.label, len(copies)),
            cue=likeness.cue or ("next" if one is up_next else ""),
            people=tuple((copy.id, copy.label) for copy in copies),
            initiative=fight.slots[one.id].total if is_in_order else None,
        )
        stays = one.is_fighting or row.cue or one.condition is Condition.DYING
        (roster.rows if stays else roster.fallen).append(row)
    return roster
