"""A vehicle's track: its damage, who is aboard, and what those mean for its rolls."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier, Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.planning import plan_damage
from powerpatch.rules.combat.attacks.platforms import Platform, VehicleAim
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import MACHINE_CONDITIONS, Condition, Harm, Machine, Outcome
from powerpatch.rules.combat.state.ratings import for_purpose, pool_of, trait_pool
from powerpatch.rules.combat.state.track import Post, Shelter
from powerpatch.rules.powers.effects import Grant
from powerpatch.rules.vehicles.damage import Damage, casualties
from powerpatch.rules.vehicles.events import Befell, Incident
from powerpatch.rules.vehicles.gunnery import fire_control, interception, own_skill
from powerpatch.rules.vehicles.vehicle import Armament, Countermeasure, Location, Vehicle

_STATIONARY = Pool(Rating(0), "stationary")
_DAMAGED = Modifier("vehicle damaged", -1)
_ACTIONS = (Purpose.ATTACK, Purpose.DODGE, Purpose.INITIATIVE, Purpose.TASK)
_RELIES_ON = {Purpose.ATTACK: Location.FIREPOWER, Purpose.INITIATIVE: Location.CREW}
_GUNNERS = (Post.GUNNER, Post.INDEPENDENT_GUNNER)
_CHAIN_OF_COMMAND = (Post.COMMANDER, Post.DRIVER, Post.GUNNER)


@dataclass(frozen=True, kw_only=True)
class Hull(Platform):
    vehicle: Vehicle
    damage: Damage = Damage()
    stationary: bool = False  # by choice
    garage: str = ""  # the campaign's record, which keeps the damage

    def with_damage(self, damage: Damage) -> "Hull":
        return replace(
            self, damage=damage, condition=MACHINE_CONDITIONS.get(damage.state, Condition.UP)
        )

    # Who is aboard

    @property
    def shelter(self) -> Shelter:
        return self.vehicle.shelter

    def vacant_post(self) -> Post:
        return next(iter(self.vehicle.vacancies(seat.post for seat in self.seats)), Post.PASSENGER)

    def aboard(self, fight: Fight) -> list[Combatant]:
        """The living occupants."""
        return [c for c in self.seated(fight) if c.standing is not Standing.FLED]

    def at_posts(self, fight: Fight, *posts: Post) -> list[Combatant]:
        """Those fit for duty, in the order of `posts`."""
        fit = [c for c in self.aboard(fight) if c.is_fighting and not c.is_helpless]
        return [c for post in posts for c in fit if self.post_of(c.id) is post]

    # Maneuvering and initiative

    @property
    def can_move(self) -> bool:
        return self.damage.works(Location.MOBILITY, Location.FUEL)

    @property
    def flies(self) -> bool:
        return self.vehicle.flies and self.can_move

    def takes_orders_from(self, fight: Fight, owner: Combatant, giver: Combatant) -> bool:
        """Whether `giver` may stop or start it."""
        in_charge = (owner, *self.at_posts(fight, Post.DRIVER, Post.COMMANDER))
        return any(giver.id == one.id for one in in_charge)

    def pilot(self, fight: Fight, owner: Combatant) -> Combatant | None:
        if self.stationary or not self.can_move or owner.is_helpless or fight.hold_on(owner):
            return None
        return next(iter(self.at_posts(fight, Post.DRIVER)), None)

    def maneuver(self, fight: Fight, owner: Combatant, purpose: Purpose) -> Pool:
        """The driver's Agility plus handling, or PL 0 for a vehicle at rest (V1)."""
        driver = self.pilot(fight, owner)
        if driver is None:
            return _STATIONARY
        pool = for_purpose(driver, trait_pool(driver, Attribute.AGILITY), purpose)
        handling = [Modifier("handling", self.vehicle.handling)] if self.vehicle.handling else []
        ours = for_purpose(owner, _STATIONARY, purpose).modifiers
        return pool.modified(*handling, *ours, *self._impaired(Location.MOBILITY))

    def dodge(self, fight: Fight, owner: Combatant) -> Pool:
        return self.maneuver(fight, owner, Purpose.DODGE)

    def initiative(self, fight: Fight, owner: Combatant) -> tuple[Combatant, Pool] | None:
        """A maneuver roll under way; at rest the commander's Wits, with no handling."""
        driver = self.pilot(fight, owner)
        if driver and driver.can_act:
            edge = any(self.outclasses(c) for c in fight.combatants if c.is_up and owner.opposes(c))
            return driver, replace(self.maneuver(fight, owner, Purpose.INITIATIVE), edge=edge)
        penalties = self.penalties(Purpose.INITIATIVE)
        for chief in self.at_posts(fight, *_CHAIN_OF_COMMAND):
            if chief.can_act:
                wits = pool_of(chief, Attribute.WITS, Purpose.INITIATIVE)
                return chief, wits.modified(*penalties)
        skills = [skill for skill in map(own_skill, self.vehicle.weapons) if skill]
        if not (skills and self.acts):
            return None
        return owner, pool_of(owner, max(skills, key=lambda s: s.level), Purpose.INITIATIVE)

    def commands(self, who: str) -> bool:
        """With the bridge knocked out, no orders get through."""
        return self.post_of(who) in _CHAIN_OF_COMMAND and not self.damage.at(Location.CREW).drops

    def outclasses(self, other: Combatant) -> bool:
        return isinstance(other.track, Hull) and self.vehicle.outclasses(other.track.vehicle)

    def penalties(self, purpose: Purpose) -> tuple[Modifier, ...]:
        """A damaged vehicle has -1 PL to all actions; a damaged location, to those it serves."""
        hampered = self.damage.state is Outcome.DAMAGED and purpose in _ACTIONS
        local = self._impaired(_RELIES_ON[purpose]) if purpose in _RELIES_ON else ()
        return (_DAMAGED, *local) if hampered else local

    def _impaired(self, location: Location) -> tuple[Modifier, ...]:
        sound = self.damage.at(location) is Outcome.UNHARMED
        return () if sound else (Modifier(f"{location} damaged", -1),)

    # Shooting

    @property
    def acts(self) -> bool:
        independent = any(weapon.skill is not None for weapon in self.vehicle.weapons)
        return independent and self.damage.works(Location.FIREPOWER)

    def weapons(self) -> list[AttackOption]:
        """Gunners hit with their Agility (V1), and independent weapons with their own skill."""
        return [
            replace(AttackOption.of_weapon(w), hits_with=own_skill(w) or Attribute.AGILITY)
            for w in self.vehicle.weapons
        ]

    def hindrance(
        self, fight: Fight, owner: Combatant, gunner: Combatant, option: AttackOption
    ) -> str:
        if not self.damage.works(Location.FIREPOWER):
            return f"{owner.label}’s weapons are out of action."
        if Grant.EVADING in owner.grants:
            return f"{owner.label} is evading, and cannot fire this turn."
        if option.weapon not in self.vehicle.crewed_weapons:
            by_itself = gunner.id == owner.id
            return "" if by_itself else f"{option.name} fires by itself, on {owner.label}’s turn."
        gunners = self.at_posts(fight, *_GUNNERS) or self.at_posts(fight, *_CHAIN_OF_COMMAND)[:1]
        if all(c.id != gunner.id for c in gunners):
            return f"{gunner.label} is not at the guns: it takes a gunner to fire {option.name}."
        return ""

    def aim(self, fight: Fight, option: AttackOption, target: Combatant) -> VehicleAim:
        """Fire control helps only between vehicles, unless the campaign allows more."""
        assert isinstance(option.weapon, Armament)
        situations = {Situation.EDGE} if self.outclasses(target) else set()
        hull = target.track if isinstance(target.track, Hull) else None
        if self.damage.works(Location.SYSTEMS) and (hull or fight.settings.fire_control_on_people):
            situations |= fire_control(option.weapon, hull.countermeasures if hull else ())
        # An independent weapon's roll is the vehicle's own, and has its penalties already.
        penalties = self.penalties(Purpose.ATTACK) if option.weapon.skill is None else ()
        return VehicleAim(penalties, frozenset(situations))

    # Being shot at

    @property
    def countermeasures(self) -> tuple[Countermeasure, ...]:
        return self.vehicle.countermeasures if self.damage.works(Location.SYSTEMS) else ()

    @property
    def active_defense(self) -> Pool | None:
        level = self.vehicle.active_defense
        if level is None or not self.damage.works(Location.SYSTEMS):
            return None
        hampered = (*self.penalties(Purpose.TASK), *self._impaired(Location.SYSTEMS))
        return Pool(Rating(level), "tech level", hampered)

    def defend(
        self,
        owner: Combatant,
        attack: Attack,
        option: AttackOption,
        source: Combatant,
        intercept: bool | None,
    ) -> Attack:
        """Unless the GM says otherwise, there is time to intercept a missile that is expected."""
        if attack.weak_spot and not self.vehicle.weak_spots:
            raise Refusal(f"{owner.label} is as well armored on every side: it has no weak spot.")
        if self.outclasses(source):
            dodge, protection = (replace(p, edge=True) for p in (attack.dodge, attack.protection))
            attack = replace(attack, dodge=dodge, protection=protection)
        defense = self.active_defense
        if intercept and defense is None:
            raise Refusal(f"{owner.label} has no working active defense to intercept with.")
        if intercept is None:
            missile = isinstance(option.weapon, Armament) and option.weapon.is_missile
            intercept = missile and Grant.SURPRISED not in owner.grants
        if intercept and defense:
            attack = replace(attack, interception=interception(defense, option.weapon))
        return attack

    def victim(self, fight: Fight, owner: Combatant) -> Machine:
        return self.damage.victim(self.vehicle)

    def take(self, fight: Fight, owner: Combatant, harm: Harm, table: Table) -> Fight:
        hull = self.with_damage(self.damage.after(harm))
        if hull.condition is Condition.DEAD:
            table.note(Befell(Incident.ABANDONED if harm.location else Incident.FIREBALL, owner.id))
        elif self.can_move and not hull.can_move:
            aloft = self.vehicle.flies and not self.stationary
            table.note(Befell(Incident.FALLING if aloft else Incident.STALLED, owner.id))
        return fight.with_combatants(owner.with_track(hull))

    def hurt_occupants(
        self, fight: Fight, owner: Combatant, attack: Attack, harm: Harm, table: Table
    ) -> Fight:
        """Lethal damage at the PL that struck the vehicle, with no roll to hit (V2)."""
        aboard, damage = self.aboard(fight), Pool(attack.damage.effective, "damage")
        for place in casualties(harm, len(aboard), table):
            who = aboard[place].id
            shock = plan_damage(fight, fight[who], damage, lethal=True)
            fight = inflict(fight, who, "the shock of it", shock, table)
        if self.condition is Condition.DEAD:
            return fight.with_combatants(fight[owner.id].with_track(replace(self, seats=())))
        return fight


def hull_of(combatant: Combatant) -> Hull:
    if not isinstance(combatant.track, Hull):
        raise Refusal(f"{combatant.label} is not a vehicle.")
    return combatant.track
