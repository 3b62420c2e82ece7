"""A table with seated players, and short ways to act from each seat."""

from dataclasses import replace

from powerpatch.campaign.play.fights import StartFight, current_fight, save_fight
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.rules.combat.state.fight import Slot
from powerpatch.rules.encounter import Encounter
from tests.fights import PISTOL, foe, someone

ANN = someone("Ann", role="pc", agility=3, strength=2, health=2)
BO = someone("Bo", role="pc", agility=2, health=2)
THUG = foe("Thug", weapons=[PISTOL], health=3, protection=3)


class Phone:
    """Calls the application with one key."""

    def __init__(self, client, key):
        self.client, self.key = client, key

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.key}", **options.pop("headers", {})}
        return self.client.request(method, path, headers=headers, follow_redirects=False, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json=json, **options)

    def do(self, kind, **fields):
        return self.post(f"/api/commands/{kind}", fields)

    def fight(self):
        return self.get("/api/fight").json()

    def log(self):
        return [entry["text"] for entry in self.get("/api/log").json()["entries"]]


class Table:
    def __init__(self, campaign, client=None):
        self.campaign, self.client = campaign, client

    def with_fight(self, *others, **settings):
        """Everyone acts once, in the order given."""
        encounter = Encounter("Showdown", (ANN, BO, *(others or [THUG])), settings)
        self.campaign.perform(StartFight(encounter=encounter), seed=1, asks_people=False)
        return self.seated()

    def seated(self):
        self.give_turn("Ann")
        self.ids = {name: add_seat(self.campaign, name, [name]) for name in ("Ann", "Bo")}
        self.ids["TV"] = add_seat(self.campaign, "TV", watches=True)
        self.ann, self.bo, self.tv = (Phone(self.client, self.seat(name).key) for name in self.ids)
        return self

    def give_turn(self, label):
        with self.campaign.write() as records:
            fight = current_fight(records)
            first = fight[label].id
            order = (first, *(c.id for c in fight.combatants if c.id != first))
            slots = {who: Slot(total=len(order) - place) for place, who in enumerate(order)}
            save_fight(records, replace(fight, order=order, queue=order, slots=slots))

    def seat(self, name):
        with self.campaign.read() as (records, _):
            return records.get(SEATS, self.ids[name])

    def id_of(self, label):
        return self.campaign.fight()[label].id

    def looking(self, name):
        return Player(self.campaign, self.ids[name]).look()

    def seen_by(self, name):
        with self.looking(name) as sight:
            return sight.fight

    def gm(self, kind, dice="", **fields):
        response = self.client.post(f"/api/commands/{kind}", json=fields, params={"dice": dice})
        assert response.status_code == 200, response.text
        return response.json()

    def shoot(self, label, dice="6, 1 1 2, 3 3, 4"):
        """By default the thug hits Ann hard enough to wound, so that an E-point is offered."""
        return self.gm("attack", dice, actor="Thug", free=True, targets=[label])


def refusal(response):
    return response.status_code, response.json()["error"]
