"""An M&M fighter's attacks, from its attack bonuses, its damage list and its powers."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from powerpatch.addons.checks import MAX_BONUS, check_range, numbered
from powerpatch.addons.tracker.attacks import MOST_ATTACKS, POWERS, Aim, D20Attack, Save
from powerpatch.addons.tracker.fighter import Fighter
from powerpatch.addons.tracker.swing import base_difficulty
from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.files.d20.paste import TextSpan, squeezed
from powerpatch.files.d20.readings import StatBlockReading, take_ability

_KINDS = {
    "melee": "unarmed|strike|punch|kick|fist|claw|bite|slam|sword|blade|knife|club|staff|hammer|axe"
    "|stun|paralyze|nauseate|fatigue|melee|touch",
    "ranged": "blast|bolt|beam|ray|pistol|rifle|gun|bow|cannon|laser|thrown|snare|dazzle|ranged",
}
_NUMBER = r"(?<![\w-])(?:[+-] ?)?[0-9]{1,3}\b"
_EXTRA = r"(?:crit|dc|(?:non-?)?lethal|area|penetrating)\b"
_NAME = rf"(?<![\w-])(?!{_EXTRA})[^\W\d](?:[^\W\d]|['’-]| (?!{_EXTRA})(?=[^\W\d])){{0,60}}"
_FILLER = r"\b(?:dmg|damage|with|w/|to hit|base|bonus)(?!\w)"
_EFFECT = rf"\b(blast|strike|{'|'.join(POWERS)})(?: \([a-z ]{{1,30}}\))? ([0-9]{{1,3}})\b"
_PERSONAL = (
    "protection|force field|immun|imperv|super-?sense|regenerat|device|enhanced|shield"
    "|comprehend|defense|toughness|^str$"
)
_THREAT = r"\b(?:crit(?:ical)?\.? ?(1[0-9])(?:-20|\+)?|(1[0-9])-20(?: crit(?:ical)?)?)"
_SAVE_DC = r"\bdc ?(?:(?:fort|ref|will|staged|/)+ )?([0-9]{1,3})\b"
_WHOLE_ATTACK = (  # `Club +4 (DC 18)`, `Lash (Blast 9), +9 (DC 24)` or `+4 melee (+3 damage, club)`
    rf"(?:^|(?<=[,;] )|(?<=\n)|(?<= or ))(?P<name>{_NAME}(?: [0-9]+)?(?: \([^()]{{1,60}}\))?,? )?"
    r"(?P<bonus>[+-][0-9]{1,3})(?P<kind> melee| ranged)? ?"
    r"\((?P<detail>(?=[^()]{0,80}(?:\bdc|damage|dmg))(?![^()]{0,99}dmg[^()]{1,99}dmg)[^()]{1,120})\)"
)
_AREA = r"\b(?:area|burst|cone|cloud|explosion|shapeable)\b"
_LIST_OF_EXTRAS = r"(?:extras?|flaws?|(?:power )?feats?|pfs?)\b"
_ALTERNATES = r"\b(?:(?:dynamic )?alt(?:ernate|\.)? powers?|d?aps?|be|base power) ?:"


class _Bonus(NamedTuple):
    number: int
    words: str  # that say what it is for
    span: TextSpan


@dataclass
class _Draft:
    attack: D20Attack
    words: str  # that may say which bonus it has
    bonus: int | None = None
    listed: bool = True  # among the combat figures, so that one of the powers may be the same


class AttackReader:
    def __init__(self, reading: StatBlockReading[Fighter]) -> None:
        self.block, self.reading = reading.block, reading
        self.other_powers: dict[str, int] = {}
        self.drafts: list[_Draft] = []

    @cached_property
    def strength(self) -> int | None:
        return take_ability(self.block.first("strength"))

    def attacks(self) -> tuple[D20Attack, ...]:
        self._read_lists()
        lists_damage = bool(self.drafts)
        for field in self.block.fields:
            if field.key in ("powers", "", *Save):  # some layouts put powers under no heading
                for power in _powers_in(field.span):
                    self._read_power(power, labelled=field.key == "powers")
        if not lists_damage and self.strength is not None:
            self.reading.assume(f"Unarmed damage is its Strength’s {self.strength:+}.")
            self.drafts.insert(0, _Draft(D20Attack("Unarmed", damage=self.strength), "unarmed"))
        if not self.drafts:
            self.reading.assume("No damage is given, so its attack does +0.")
            self._add(_Draft(D20Attack("Unarmed"), "unarmed"))
        bonuses = [bonus for span in self.block.all("attack") for bonus in _bonuses_in(span)]
        attacks: dict[str, D20Attack] = {}
        for draft in self.drafts:
            name = draft.attack.name
            if folded(name) in attacks:
                name = numbered(f"{name}, variant", 1, attacks)[0]
            bonus = self._bonus_for(draft, bonuses) if draft.bonus is None else draft.bonus
            attacks[folded(name)] = replace(draft.attack, name=name, attack=bonus)
        return tuple(attacks.values())

    def _add(self, draft: _Draft) -> None:
        check_range("The number of attacks", len(self.drafts) + 1, 0, MOST_ATTACKS)
        self.drafts.append(draft)

    def _read_lists(self) -> None:
        for span in self.block.all("attack", "damage"):
            if dice := span.find(r"[0-9]{1,3}d[0-9]+"):
                raise Refusal(f"M&M damage is a bonus such as +8, not dice: “{dice[0]}”.")
        for span in self.block.all("attack", ""):
            for match in span.find_all(_WHOLE_ATTACK):
                self._read_whole(span, match)
        for span in self.block.all("attack"):
            for match in span.find_all(r"\[([^\[\]]*)\]|\((?=[^()]{0,99}(?:dmg|damage))([^()]*)\)"):
                self._read_damage(span.part(*match.span(match.lastindex or 0)))
        for span in self.block.all("damage"):
            self._read_damage(span)

    def _read_whole(self, line: TextSpan, match: re.Match[str]) -> None:
        detail = line.part(*match.span("detail"))
        title = line.part(match.start(), match.start("bonus"))
        attack, difficulty = _power_named(title.text), detail.find(_SAVE_DC)
        figure = (
            r"(?<![\w-])(?<!dc )(?<!crit )[+-]?[0-9]{1,3}(?= ?(?:dmg|damage))|(?<=damage )\+?[0-9]+"
        )
        if rank := detail.take(figure) or title.take(_NUMBER):
            attack = replace(attack, damage=int(rank[0].replace(" ", "")))
        elif difficulty:
            attack = replace(attack, damage=int(difficulty[1]) - _base(attack))
        else:
            return
        attack = _with_extras(attack, detail)
        detail.take_all(_FILLER)
        named = title.take(_NAME) or detail.take(_NAME)
        name = re.sub(r"(?i)(?<=unarmed) attack", "", named[0]) if named else match["kind"] or ""
        line.part(match.start("bonus"), match.start("detail")).take_whole()
        self._add(_Draft(replace(attack, name=_titled(name)), name, int(match["bonus"])))

    def _read_damage(self, listing: TextSpan) -> None:
        for item in (choice for entry in listing.items() for choice in entry.split(r" or (?=\+)")):
            if self.drafts and item.find(rf"^{_THREAT}\W*$"):
                self.drafts[-1].attack = _with_extras(self.drafts[-1].attack, item)
            elif rank := item.take(rf"(?<!dc )(?<!crit ){_NUMBER}(?!-20)"):
                item.take_all(_FILLER)
                named = item.take(_NAME)
                name, damage = named[0] if named else "", int(rank[0].replace(" ", ""))
                attack = replace(_power_named(name), name=_titled(name), damage=damage)
                self._add(_Draft(_with_extras(attack, item), name))

    def _read_power(self, power: TextSpan, labelled: bool) -> None:
        """One with its extras, and then any alternates."""
        base, *lists = power.split(_ALTERNATES)
        self._read_effects(base, labelled)
        for alternate in (alternate for listing in lists for alternate in _powers_in(listing)):
            self._read_effects(alternate, labelled=True)
        power.take_all(rf"\b{_LIST_OF_EXTRAS}:(?=[ :]*(?:[;)\]\n]|$))")  # now empty

    def _read_effects(self, power: TextSpan, labelled: bool) -> None:
        effects = power.find_all(_EFFECT)
        head = power.part(0, effects[0].start() if effects else None)
        if labelled and (other := head.find(rf"^({_NAME}) ([0-9]{{1,3}})\b")):
            name, rank = other[1], int(other[2])
            known = name in self.other_powers or re.search(_PERSONAL, name, re.IGNORECASE)
            if not known and 1 <= rank <= MAX_BONUS:
                self.other_powers[name] = rank
                head.part(*other.span()).take_whole()
        owner = (
            head.find(rf"(?:^|(?<=[)\]}}] ))({_NAME})( ?[:(\[-] ?| )$")
            if len(effects) == 1
            else None
        )
        for effect, end in zip(effects, [*(e.start() for e in effects[1:]), None], strict=False):
            extras = power.part(effect.start(), end)
            name, rank = effect[1].title(), int(effect[2])
            if owner:
                name = f"{owner[1]} {name}" if owner[2] == " " else owner[1]
            words = f"{name} {extras.text}"
            for part in (1, 2):
                power.part(*effect.span(part)).take_whole()
            if extras.find(r"\bmighty\b") and self.strength is not None:
                extras.take("mighty")
                rank += self.strength
            attack = replace(POWERS.get(effect[1].lower(), D20Attack()), name=name, damage=rank)
            draft = self._merged(_Draft(_with_extras(attack, extras), words, listed=False))
            if owner:
                _take_words(head, draft.attack.name)

    def _merged(self, power: _Draft) -> _Draft:
        """A listed attack that is this power gains its extras: one that it names, or one alike."""
        new = power.attack
        alike = [d for d in self.drafts if d.listed and d.attack.damage == new.damage]
        same = [d for d in alike if _shared(d.attack.name, power.words)] or [
            d
            for d in alike
            if d.attack.save is new.save and d.attack.name != "Unarmed" and not new.aim.is_area
        ]
        if not same:
            self._add(power)
            return power
        draft, old = same[0], same[0].attack
        draft.words, draft.listed = power.words, False
        draft.attack = replace(
            new,
            name=old.name,
            aim=new.aim if old.aim is Aim.SINGLE else old.aim,
            threat=min(new.threat, old.threat),
            lethal=new.lethal or old.lethal,
            penetrating=new.penetrating or old.penetrating,
        )
        return draft

    def _bonus_for(self, draft: _Draft, bonuses: list[_Bonus]) -> int:
        """The one that names the attack, or else its kind, or else the plain one."""
        name = draft.attack.name
        kind = _kind(draft.words) or _kind(name)
        named = [b for b in bonuses if b.words not in _KINDS and _shared(b.words, name)]
        fitting = named + [b for b in bonuses if kind and kind in b.words]
        plain = [b for b in bonuses if not b.words]
        chosen = next(iter(fitting + plain + bonuses), None)
        number = chosen.number if chosen else 0
        rivals = {b.number for b in bonuses if not (kind and b.words in _KINDS)}
        if draft.attack.aim.rolls_to_hit and not fitting and (not plain or len(rivals) > 1):
            self.reading.assume(f"No attack bonus is clearly {name}’s, so it has {number:+}.")
        if chosen:
            chosen.span.take(_NUMBER)
            chosen.span.take_all(_FILLER)
            _take_words(chosen.span, f"{name} {kind}")
        return number


def _bonuses_in(line: TextSpan) -> list[_Bonus]:
    """`+8 (+10 ranged)`, `+6 Melee, +9 Bolt` or `+8 (melee), +6 (ranged)`."""
    bonuses = []
    for item in line.split(r"[,;]| or |/(?=\+)|\((?=[^()]{0,99}[+-] ?[0-9])"):
        if (number := item.find(_NUMBER)) and not item.find(r"\bgrapple|\bdc\b"):
            words = re.sub(rf"{_FILLER}|[\W0-9]", " ", item.text.lower())
            bonuses.append(_Bonus(int(number[0].replace(" ", "")), squeezed(words), item))
    return bonuses


def _powers_in(listing: TextSpan) -> list[TextSpan]:
    """Each with the extras that are listed after it or below it."""
    powers: list[TextSpan] = []
    for item in listing.items():
        if powers and item.find(rf"^(?:{_LIST_OF_EXTRAS}|{_AREA}|penetrating|mighty|dc\b)"):
            powers[-1] = replace(powers[-1], end=item.end)
        else:
            powers.append(item)
    return powers


def _with_extras(attack: D20Attack, extras: TextSpan) -> D20Attack:
    its_rank = rf"(?: {attack.damage}\b)?"
    if extras.find(_AREA):
        attack = replace(attack, aim=Aim.TARGETED_AREA if extras.take("targeted") else Aim.AREA)
        extras.take_all(_AREA + its_rank)
    elif extras.take(r"\bperception\b(?: range)?"):
        attack = replace(attack, aim=Aim.PERCEPTION)
    if save := extras.take(r"\balt(?:ernate|\.)? save\W{1,3}(fort|ref|will)(?:itude|lex)?\b"):
        attack = replace(attack, save=next(s for s in Save if s.startswith(save[1].lower())))
    if threat := extras.take(_THREAT):
        attack = replace(attack, threat=int(threat[1] or threat[2]))
    elif improved := extras.take(r"improved crit(?:ical)?(?: ([1-9])\b)?"):
        attack = replace(attack, threat=attack.threat - int(improved[1] or 1))
    if lethal := extras.take(r"\b(non-?)?lethal\b"):
        attack = replace(attack, lethal=not lethal[1])
    if extras.take(r"\bpenetrating" + its_rank):
        attack = replace(attack, penetrating=True)
    if (stated := extras.find(_SAVE_DC)) and int(stated[1]) == _base(attack) + attack.damage:
        extras.take(_SAVE_DC)
    return attack


def _base(attack: D20Attack) -> int:
    return base_difficulty(bool(attack.stages))


def _power_named(words: str) -> D20Attack:
    named = (power for name, power in POWERS.items() if re.search(rf"\b{name}\b", words, re.I))
    return next(named, D20Attack())


def _titled(words: str) -> str:
    name = words.strip()
    return name[:1].upper() + name[1:] or "Attack"


def _take_words(span: TextSpan, words: str) -> None:
    span.take_all(rf"\b(?:{'|'.join(map(re.escape, words.split()))})s?\b")


def _kind(words: str) -> str:
    if re.search(r"\branged\b", words, re.I):
        return "ranged"
    found = re.search("|".join(rf"\b(?P<{k}>{names})" for k, names in _KINDS.items()), words, re.I)
    return str(found.lastgroup) if found else ""


def _shared(one: str, other: str) -> bool:
    ours, theirs = ({w.rstrip("s") for w in re.findall(r"\w{3,}", folded(t))} for t in (one, other))
    return bool(ours) and bool(theirs) and (ours <= theirs or theirs <= ours)
