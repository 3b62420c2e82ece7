"""What a power will do, for the builder, the sheets and the table alike."""

from collections.abc import Iterator

from powerpatch.base.names import folded
from powerpatch.narration.units import capitalized, count, listed, signed, span
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power, Summons
from powerpatch.rules.characters.traits import Heals, Reach
from powerpatch.rules.combat.state.ratings import ALL_POWERS
from powerpatch.rules.duration import HOUR
from powerpatch.rules.powers.effects import Effect, Grant, Lasts, Resisted
from powerpatch.rules.powers.limits import Limits
from powerpatch.rules.powers.tags import MENTAL, PHYSICAL, Tags
from powerpatch.rules.powers.terrain import Terrain, hazard_level

_NO_FIXED_USE = "Has no fixed use: make up a stunt with it, or roll it for a task that it suits."
_REACHES = {Reach.MELEE: "in melee", Reach.RANGED: "at range", Reach.MENTAL: "in the mind"}
_KNOCKBACK = {True: ", with knockback", False: ", with no knockback", None: ""}
_HEALS = {
    Heals.REGENERATION: "Heals your wounds by itself.",
    Heals.HEALING: "Heals someone’s wounds by touch.",
    Heals.RESURRECTION: "Brings back the dead.",
}
_GRANTS = {  # each follows “you” or “they”
    Grant.UNSEEN: "are hard to see",
    Grant.BLINDED: "attack as if in the dark",
    Grant.DARK_SIGHT: "see in the dark",
    Grant.HARD_COVER: "have hard cover",
    Grant.EVADING: "count as evading",
    Grant.SURPRISED: "count as surprised",
    Grant.SUPERIOR_POSITION: "have superior position in melee",
    Grant.KNOCKED_DOWN: "are knocked down",
    Grant.HELPLESS: "are helpless",
    Grant.AREA_ESCAPE: "can dodge area attacks",
    Grant.MASSED: "count as a body of troops",
    Grant.SUMMONED: "count as summoned",
}
_ROLLS = {
    Purpose.ATTACK: "to hit",
    Purpose.DODGE: "to dodge",
    Purpose.DAMAGE: "for damage",
    Purpose.RESIST: "to resist damage",
    Purpose.KNOCKOUT: "to stay conscious",
    Purpose.INITIATIVE: "for initiative",
    Purpose.TASK: "for tasks",
    Purpose.STRUGGLE: "in Strength contests",
}
_UNITS = ("turns", "minutes", "hours", "days", "weeks", "months", "years")
_DURATIONS = ("a turn", *(f"2 to 7 {unit}" for unit in _UNITS), "good")  # by PL (D5)
_OUTLASTS_A_FIGHT = 3  # the PL whose Duration is in hours
_WHOLE_KINDS = {PHYSICAL: "physical attacks", MENTAL: "mental attacks"}


def what_it_does(power: Power, stunts: bool = True) -> str:
    """A sentence for each thing that the rules will do with a power, said to its user."""
    does = [*_gifts(power), *_deeds(power)] or [
        "Is used through stunts." if power.stunts else _NO_FIXED_USE
    ]
    limits = [*_limits(power.limits), *power.limitations]
    if power.gadget:
        limits.append("a gadget")
    kept = power.stunt_powers if stunts else ()
    sentences = [
        *does,
        counts_as(tuple(dict.fromkeys(power.used_effect.tags))),
        f"Limited: {'; '.join(limits)}." if limits else "",
        *(f"{stunt.name} (PL {stunt.level}): {_stunt(stunt, power)}" for stunt in kept),
    ]
    return " ".join(filter(None, sentences))


def counts_as(tags: Tags) -> str:
    return f"Counts as {listed(tags)}." if tags else ""


def within_a_fight(turns: int) -> str:
    """How long something lasts that also ends with the fight."""
    return "the rest of the fight" if turns >= HOUR else span(turns)


def terrain_in_words(terrain: Terrain, hazard: str = "hazard") -> str:
    """What becomes of a zone, such as `goes dark and gives cover`."""
    parts = {
        "goes dark": terrain.dark,
        "gives cover": terrain.cover,
        f"becomes a {hazard}": terrain.hazard,
        f"counts as {listed(terrain.tags)}": terrain.tags,
    }
    return listed(words for words, has in parts.items() if has)


def _stunt(stunt: Power, parent: Power) -> str:
    """Its power's tags and limits have been told already."""
    own_tags = tuple(tag for tag in stunt.used_effect.tags if tag not in parent.tags)
    text = " ".join([*_deeds(stunt), counts_as(own_tags)]).strip()
    return text[0].lower() + text[1:]


def _deeds(power: Power) -> Iterator[str]:
    if power.attack:
        yield _attack(power)
    if power.effect:
        yield from _effect(power)
    if power.terrain:
        yield _terrain(power, power.terrain)
    if power.summons:
        yield _summons(power, power.summons)
    if power.restores:
        yield _HEALS[power.restores]


def _gifts(power: Power) -> Iterator[str]:
    """What it does without being used."""
    if power.raises:
        yield f"Raises your {power.raises.title()} to PL {power.level}."
    if power.moves:
        yield _movement(power)
    if power.dodges:
        yield "You dodge with it when it beats your Agility, and can dodge area attacks."
    if power.extra_action:
        yield "You have one more action each turn."
    if always := [*map(_GRANTS.__getitem__, power.grants), *_immunity(power.immune)]:
        yield f"You {listed(always)}."
    if power.superskill:
        yield "A superskill: roll it for any task in its field."


def _attack(power: Power) -> str:
    assert power.attack is not None
    whom = "everyone in an area" if power.area else "one target"
    reach = _REACHES[power.attack]
    if power.range is not None and not power.limits.touch:
        fliers = " and fliers" if power.attack is Reach.MELEE else ""
        reach += f", reaching distance {power.range}{fliers},"
    harm = "lethal" if power.lethal else "non-lethal"
    return f"Hits {whom} {reach} for {harm} damage{_KNOCKBACK[power.brute_force]}."


def _effect(power: Power) -> Iterator[str]:
    """Whom it is used on, and then what becomes of them."""
    effect = power.used_effect
    subject = "you" if effect.self_only else "they"
    lasting = _lasting(effect, power.level, subject)
    changes = list(_changes(effect, power.level))
    clauses = [f"{subject} {_one_after_another(changes)}"] if changes else []
    if effect.copies:
        clauses.append(f"you have one of their powers, at up to PL {power.level}")
    if effect.holds:
        lasting += f", or until {subject} win a Strength contest"
    yield _targets(power, effect)
    if effect.moves:
        walls = ", even through walls" if power.phases else ""
        yield f"{subject.capitalize()} go to a zone of your choice within reach{walls}."
    if clauses:
        yield f"{capitalized(lasting)}, {', and '.join(clauses)}."
    elif not effect.moves:
        yield f"{subject.capitalize()} are marked “{effect.name}” {lasting}: the GM plays it out."


def _one_after_another(phrases: list[str]) -> str:
    """With a comma before the last, where they hold lists of their own."""
    if len(phrases) > 1 and any(" and " in phrase for phrase in phrases):
        return f"{', '.join(phrases[:-1])}, and {phrases[-1]}"
    return listed(phrases)


def _targets(power: Power, effect: Effect) -> str:
    against = "Psyche" if effect.resisted is Resisted.MENTAL else "dodge"
    reach = "" if power.range is None or power.attack else f" within distance {power.range}"
    if power.rider and effect.resisted is Resisted.MENTAL and power.attack is not Reach.MENTAL:
        return "After a hit, it also takes hold if it beats their Psyche."
    if power.rider and power.area:
        return "It also takes hold of each who does not win the dodge."
    if power.rider:
        return "A hit also takes hold, whatever the damage."
    use = "Or use it" if power.attack else "Use it"
    if effect.self_only:
        return f"{use} on yourself."
    if effect.resisted is Resisted.NO:
        return f"{use} on yourself or allies{reach}; a foe may dodge it."
    whom = f"everyone in an area{reach}" if power.area else f"one target{reach}"
    whose = "a foe’s" if effect.moves and not effect.controls else "their"
    return f"{use} on {whom}: it must beat {whose} {against}."


def _lasting(effect: Effect, level: int, subject: str) -> str:
    whose = "your" if subject == "you" else "their"
    turns = level if effect.lasts is Lasts.TURN_PER_PL else effect.turns
    in_the_fray = effect.controls or effect.harms or effect.holds or effect.copies
    lasting = {
        Lasts.DURATION: _in_a_fight(level) if in_the_fray else f"for {_DURATIONS[level]}",
        Lasts.KEPT_UP: "while you keep it up",
        Lasts.UNTIL_NEXT_ACTION: f"until {whose} next action",
        Lasts.UNTIL_REMOVED: "until you end it",
    }.get(effect.lasts, f"for this turn and {turns:,} more" if turns else "for this turn")
    rolls = listed((_ROLLS[roll] for roll in effect.spent_by), "or")
    return f"{lasting}, or until {whose} next roll {rolls}" if rolls else lasting


def _changes(effect: Effect, level: int) -> Iterator[str]:
    """Each follows “you” or “they”."""
    if effect.controls:
        yield "fight for you"
    if effect.holds:
        yield "are held"
    if effect.harms:
        harm = "lethal" if effect.lethal else "non-lethal"
        yield f"take PL {level} {harm} damage as each turn ends"
    ratings = [
        *(f"PL {rating} {_in(name)}" for name, rating in effect.replaces.items()),
        *(f"{signed(levels)} PL {_in(name)}" for name, levels in effect.shifts.items()),
        *(f"{signed(n)} on the total {_ROLLS[roll]}" for roll, n in effect.bonuses.items()),
    ]
    if effect.becomes:
        yield f"have at least PL {level} {listed(map(_in, effect.becomes))}"
    if ratings:
        yield f"get {listed(ratings)}"
    yield from (f"roll all {face}s {_ROLLS[roll]}" for roll, face in effect.faces.items())
    yield from map(_GRANTS.__getitem__, effect.grants)
    yield from _immunity(effect.immune)
    if effect.extra_action:
        yield "gain an action each turn after this"
    if effect.costs_actions:
        yield f"lose {count(effect.costs_actions, 'action')} each turn"


def _terrain(power: Power, terrain: Terrain) -> str:
    harm = f"PL {hazard_level(power.level)} {'lethal' if power.lethal else 'non-lethal'} hazard"
    zone = "your zone" if power.limits.touch or power.range == 0 else "one zone in reach"
    change = f"{_for_a_fight(power)}, {zone} {terrain_in_words(terrain, harm)}"
    hurts = " It hurts friend and foe as each turn ends." if terrain.hazard else ""
    if power.attack and (power.rider or not power.effect):
        return f"Or, {change}.{hurts}"
    return f"{capitalized(change)}.{hurts}"


def _summons(power: Power, summons: Summons) -> str:
    if summons.character:
        who = f"{count(summons.count, 'ally', 'allies')} ({summons.character.name})"
    else:
        who = f"{count(summons.count, 'copy', 'copies')} of you"
    return f"Once a fight, brings in {who} {_for_a_fight(power)}, to act from the next turn."


def _for_a_fight(power: Power) -> str:
    if power.limits.kept_up:
        return "while you keep it up"
    return _in_a_fight(power.level)


def _in_a_fight(level: int) -> str:
    """The Duration of something that also ends with the fight."""
    return f"for {_DURATIONS[level] if level < _OUTLASTS_A_FIGHT else 'the rest of the fight'}"


def _movement(power: Power) -> str:
    walls = ", past walls and heights" if power.phases else ""
    riders = f", with up to {count(power.carries, 'passenger')}" if power.carries else ""
    return f"You {'fly' if power.flies else 'move'} at PL {power.level}{walls}{riders}."


def _limits(limits: Limits) -> Iterator[str]:
    if limits.touch:
        yield "by touch only"
    if limits.kept_up:
        yield "ends when you attack or go down"
    if limits.prepared:
        yield "takes an action to prepare"
    if limits.uses:
        yield f"{count(limits.uses, 'use')} a fight"
    if limits.only_on:
        yield f"only on targets tagged {listed(limits.only_on, 'or')}"
    if limits.never_on:
        yield f"never on targets tagged {listed(limits.never_on, 'or')}"
    if limits.only_where:
        yield f"only in a zone tagged {listed(limits.only_where, 'or')}"


def _in(name: str) -> str:
    """Such as `in Strength` or `to dodge`."""
    key = folded(name)
    if key in tuple(Purpose):
        return _ROLLS[Purpose(key)]
    if key == ALL_POWERS:
        return "in every power"
    return f"in {key.title() if key in tuple(Attribute) else name}"


def _immunity(tags: Tags) -> list[str]:
    kinds = [_WHOLE_KINDS[tag.lower()] for tag in tags if tag.lower() in _WHOLE_KINDS]
    if others := [tag for tag in tags if tag.lower() not in _WHOLE_KINDS]:
        kinds.append(f"whatever counts as {listed(others, 'or')}")
    return [f"are immune to {listed(kinds)}"] if tags else []
