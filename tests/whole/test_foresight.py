"""Whatever the command, what a question foretells is what then happens."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.dice.events import Contested
from powerpatch.dice.foresight import Stakes, foresee
from powerpatch.dice.live import LiveTable, Suspended
from powerpatch.dice.questions import RerollOffer
from powerpatch.dice.rolling import RandomTable
from powerpatch.narration.questions import briefing
from powerpatch.narration.voice import Voice
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.turns.muster import line_up, open_fight
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.settings import Settings
from tests.whole.melee import MELEE, random_fields
from tests.whole.test_combinations import COMMANDS, SEEDS


def play_with_pauses(command, fight, seed):
    """Everyone rolls their own dice and keeps each roll. Gives each pause's place and stakes."""
    rule, answers, pauses = partial(carry_out, command, fight), [], []
    while True:
        table = LiveTable(answers, seed=seed, rolls_own_dice=lambda who: True)
        try:
            return rule(table), table.events, pauses
        except Suspended:
            pauses.append((len(table.events), foresee(rule, table.answers)))
            answers = [answered(answer) for answer in table.answers]


def answered(answer):
    if answer.value is not None:
        return answer
    return replace(
        answer, value=(0,) if isinstance(answer.question, RerollOffer) else None, by="gm"
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_blow_that_lands_is_one_that_was_foretold_for_that_result(seed):
    random, checked = Random(seed), 0
    fight = open_fight(line_up(MELEE, Settings()), RandomTable(seed))
    for step in range(250):
        shape, voice = random.choice(COMMANDS), Voice.among(fight.combatants)
        fields = list(random_fields(shape, random, [c.id for c in fight.combatants] or ["nobody"]))
        try:
            fight, events, pauses = play_with_pauses(codec.load_fields(shape, fields), fight, step)
        except Refusal:
            continue
        for place, stakes in pauses:
            assert codec.load(Stakes, codec.dump(stakes)) == stakes
            briefing(stakes, stakes.sides, voice)
            if not stakes.endings:
                continue
            degree = next(e.degree for e in events[place:] if isinstance(e, Contested))
            assert stakes.kept in (None, degree)
            [ending] = [ending for ending in stakes.endings if ending.degree is degree]
            if foretold := [event for event in ending.outcomes if isinstance(event, Struck)]:
                assert next(e for e in events[place:] if isinstance(e, Struck)) in foretold
                checked += 1
    assert checked > 5
