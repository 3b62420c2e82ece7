"""A villain's orders in words. They are only ever told to the GM."""

from powerpatch.narration.units import listed
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.combat.commands.orders import OrdersGiven
from powerpatch.rules.scenes.orders import Flees, Orders, Punches

# As the choices of a menu.
PUNCHES = {Punches.PULLED: "Pulled", Punches.FULL: "At full force"}
FLIGHTS = {
    Flees.HURT: "When hurt",
    Flees.LEADERLESS: "When its leader falls",
    Flees.LOOT: "Once it has the loot",
}


def orders_in_words(orders: Orders) -> str:
    """As what someone is to do: “guard Vault and flee when hurt”."""
    punches = {Punches.PULLED: "pull punches", Punches.FULL: "strike at full force"}
    flights = {
        Flees.HURT: "flee when hurt",
        Flees.LEADERLESS: f"flee when {orders.leader or 'the leader'} falls",
        Flees.LOOT: "flee with the loot",
    }
    parts = (
        orders.guards and f"guard {orders.guards}",
        orders.target and f"go for {orders.target}",
        orders.punches and punches[orders.punches],
        orders.flees and flights[orders.flees],
    )
    return listed(part for part in parts if part) or "do as the side does"


@say.register
def _(event: OrdersGiven, voice: Voice) -> str:
    whom = listed(map(voice.name, event.to))
    return f"Orders for {whom}: {orders_in_words(event.orders) if event.orders else 'none'}."
