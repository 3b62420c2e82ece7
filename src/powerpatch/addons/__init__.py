"""Five tools from the blog ars ludi, in their own games and adapted to Powergame."""

from powerpatch.addons.powergame.forces import muster_force
from powerpatch.addons.powergame.mobs import muster_mob
from powerpatch.rules.combat.muster import MUSTER_STEPS

MUSTER_STEPS.update(mob=muster_mob, force=muster_force)
