"""A fact about a command is stated on it, and every screen follows."""

import dataclasses

import pytest

from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.state.fight import FightCommand
from powerpatch.rules.command import Command
from powerpatch.rules.encounter import Encounter
from powerpatch.web.fight.dialogs import all_actions
from powerpatch.web.templating import TEMPLATES
from tests.fights import foe, someone

load_kinds()


@pytest.mark.parametrize("name", all_actions())
def test_an_action_has_a_command_and_a_dialog(name):
    assert all_actions()[name].command.kind in Command.members
    assert f"fight/actions/{name}.html" in TEMPLATES.list_templates()


def test_a_command_knows_whom_it_names():
    attack = MakeAttack(actor="Ann", targets=("Bo", "Cy"), using="Fists")
    assert sorted(attack.people_named) == ["Ann", "Bo", "Cy"]
    assert attack.subject_field() == "actor"


def test_a_field_called_who_or_target_is_typed_as_someone():
    for shape in Command.members.values():
        if issubclass(shape, FightCommand):
            names = {field.name for field in dataclasses.fields(shape)}
            assert names & {"actor", "who", "target", "targets"} <= {*shape.people_fields()}, shape


def test_a_permit_treats_as_people_just_the_fields_that_name_them():
    for kind, permit in PERMITS.items():
        granted = permit.fields.intersection(Command.named(kind).people_fields())
        assert {*permit.people, permit.subject} - {""} == granted, kind


@pytest.mark.parametrize("name", ["keep-stunt", "set-motion", "fire"])
def test_a_button_that_no_longer_applies_says_so(campaign, client, name):
    campaign.perform(StartFight(encounter=Encounter("Brawl", (someone("Ann"), foe("Bob")))))
    answer = client.get(f"/fight/combatants/Ann/{name}")
    assert (answer.status_code, answer.json()["error"]) == (400, "Ann cannot do that now.")
