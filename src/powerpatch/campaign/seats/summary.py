"""What a seat sees, as JSON."""

from typing import Any

from powerpatch import codec
from powerpatch.addons.virtual.commands import Ballot
from powerpatch.campaign.seats.approvals import standing_proposal
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.player import Reply
from powerpatch.campaign.seats.sight import Sight
from powerpatch.narration.looks import looks_of
from powerpatch.narration.stories import Card, Story
from powerpatch.rules.combat.aboard import attacks_in
from powerpatch.rules.combat.body import Body
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.fight import Fight
from powerpatch.rules.vehicles.hull import Hull

Json = dict[str, Any]


def seat_summary(sight: Sight) -> Json:
    kinds = [] if sight.seat.watches else sorted(PERMITS)
    return {
        "name": sight.seat.name,
        "gm": False,
        "scope": sight.scope,
        "characters": [
            {
                "label": own.label,
                "attacks": [option.name for option in attacks_in(sight.stage, own)],
                "sheet": codec.dump(own.sheet),
            }
            for own in sight.characters
        ],
        "commands": kinds,
        "fields": {kind: sorted(PERMITS[kind].fields) for kind in kinds},
        "ballot": ballot_summary(sight.ballot),
        "waiting": standing_proposal(sight.seat, sight.fight) is not None,
        "notice": sight.seat.notice,
    }


def ballot_summary(ballot: Ballot | None) -> Json | None:
    if ballot is None:
        return None
    return {"number": ballot.number, "subject": ballot.subject, "highest": ballot.highest}


def fight_summary(sight: Sight) -> Json:
    """The keys of the GM's summary. A stranger's numbers are null."""
    fight = sight.fight or Fight("", ended=True)
    return {
        "name": fight.name,
        "turn": fight.turn,
        "active": fight.active.label if fight.active else None,
        "order": [combatant.label for combatant in fight.lineup],
        "combatants": {c.label: _combatant(fight, c, sight.knows(c)) for c in fight.combatants},
        "over": fight.is_over,
        "chases": [
            {"pursuer": fight[c.pursuer].label, "quarry": fight[c.quarry].label, "gap": c.gap}
            for c in fight.chases
        ],
        "questions": prompts_summary(sight.paused()),
    }


def reply_summary(reply: Reply) -> Json:
    told = _story(reply.done.story if reply.done else Story())
    return {
        "scope": reply.scope,
        "revision": reply.revision,
        **told,
        "questions": prompts_summary(reply.paused),
        "proposed": reply.proposed,
    }


def entry_summary(card: Card) -> Json:
    return {"id": card.id, **_story(card.story), "offers": prompts_summary(card)}


def prompts_summary(card: Card | None) -> list[Json]:
    return [
        {
            "number": prompt.number,
            "kind": "dice-wanted" if prompt.wants_dice else "reroll-offer",
            "text": prompt.text,
        }
        for prompt in (card.prompts if card else ())
    ]


def _story(story: Story) -> Json:
    return {
        "text": " ".join([*story.action.sentences, *story.upkeep.sentences]),
        "working": [str(step) for step in (*story.action.steps, *story.upkeep.steps)],
    }


def _combatant(fight: Fight, combatant: Combatant, known: bool) -> Json:
    body = combatant.track if isinstance(combatant.track, Body) else Body()
    health = body.health(combatant) if known and body is combatant.track else None
    return {
        "health": str(health) if health else None,
        "looks": ", ".join(chip.text for chip in looks_of(combatant)),
        "wounded": body.wounded,
        "dazes": body.dazes,
        "e_points": combatant.status.e_points if known else None,
        "condition": combatant.track.condition.value,
        "side": combatant.side,
        "standing": combatant.standing.value,
        "actions": fight.slots[combatant.id].actions if combatant.id in fight.queue else 0,
        "effects": [active.effect.name for active in combatant.status.effects],
        **_ride(fight, combatant),
    }


def _ride(fight: Fight, combatant: Combatant) -> Json:
    ride = fight.ride_of(combatant)
    if not isinstance(hull := combatant.track, Hull):
        return {"aboard": ride.owner.label} if ride else {}
    vehicle = {
        "state": hull.damage.state,
        "locations": {place: hull.damage.at(place) for place in hull.vehicle.locations},
        "maneuvering": hull.pilot(fight, combatant) is not None,
        "occupants": {fight[seat.who].label: seat.post for seat in hull.seats},
    }
    return {"vehicle": vehicle}
