from powerpatch import command
from powerpatch.campaign.chronicle.recaps import recap
from powerpatch.rules.combat.commands.corrections import Correct
from powerpatch.rules.combat.commands.roster import EndFight, ResumeFight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.results import Ending
from powerpatch.rules.encounter import Encounter
from tests.fights import fight_of, foe, play, someone

KNOCK_OUT = Correct(who="Thug", condition=Condition.OUT, turns_left=3)


def test_ending_a_won_fight_keeps_its_winner_though_the_losers_wake():
    won, _ = play(fight_of(someone("Ann"), foe("Thug")), KNOCK_OUT)
    ended, _ = play(won, EndFight())
    assert (ended["Thug"].is_up, ended.winner) == (True, "Heroes")
    assert play(ended, ResumeFight())[0].result is None


def test_ending_an_undecided_fight_calls_it_off():
    ended, _ = play(fight_of(someone("Ann"), foe("Thug")), EndFight())
    assert (ended.result.how, ended.winner) == (Ending.CALLED_OFF, None)


def test_the_winner_is_in_the_log_the_recap_the_page_and_the_json(campaign, client, cli):
    encounter = Encounter("Alley", (someone("Ann"), foe("Thug")))
    campaign.perform(command("start-fight", encounter=encounter))
    assert client.get("/api/fight").json()["winner"] is None
    campaign.perform(KNOCK_OUT)
    told = campaign.perform(EndFight()).entry.play.story.action.text
    assert told.startswith("“Alley” is over. Last side standing: Heroes.")
    assert "Last side standing: Heroes" in "".join(recap(campaign))
    assert "called off" not in client.get("/fight").text
    assert cli("fight", "show", "--json", "--campaign", campaign.path).json["winner"] == "Heroes"
