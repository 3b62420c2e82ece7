"""Every field of a fight and of a told event, classed by what a seat may know of it.

A plain name is public. `#` marks combatants' ids, which are public only while they are in sight.
`~` marks what is shown in part or on a condition. `!` marks a secret: it makes no difference to
what a seat is given about a stranger. An open book keeps none.
"""

STATE = {
    "Fight": "name settings !house_rules ~combatants turn #order #queue #slots ~grips !joined "
    "!numbered ended ~chases ~decided ~map !arrivals ~countdowns ~goals !awaited !text turn_closed "
    "~terrain ~one_sided !last_result ~loose",
    "LooseWeapon": "~name ~zone",
    "ActiveTerrain": "~name zone terrain #source !level !lethal !tags !last_turn !kept_up",
    "Terrain": "dark cover hazard tags",
    "Slot": "total actions begun attacked moved !exposed",
    "Grip": "#holder #held turn strangling garrote !damage weapon",
    "Chase": "#pursuer #quarry gap turn !pursuer_uses !quarry_uses",
    "Combatant": "#id ~label ~side ~sheet ~status !habits standing !member !own_sheet ~group "
    "!shares_initiative !always_uses ~hidden ~alias !corrections dropped ~seized zone aloft ~trip "
    "bystander escaped own_side #summoner !has_summoned !has_faced !has_used !copy !tried "
    "#held_by claimed_by ~out_of_sight !orders ~played !copy_of",
    "Trip": "~to spent #bringing",
    "Sheet": "!name ~role !attributes !unpowered !size !powers ~weapons !skills !good_things "
    "!bad_things !vulnerabilities !tags !notes",
    "Status": "~track !e_points !boosts ~effects !rounds_fired !access !illness_stages !cured "
    "!turns_fought",
    "ActiveEffect": "~effect !level #source !turns_left !fresh_contest ~public_name",
    "Effect": "~name !shifts !replaces !becomes !bonuses ~faces grants holds !costs_actions "
    "!resisted !lasts !turns !spent_by controls !extra_action !harms !lethal !tags !immune "
    "!self_only !moves !copies",
    "Track": "condition",
    "Body": "condition ~lost wounded ~dazes !turns_left rousable first_aid_used !recovery",
    "Mob": "condition ~lost wounded ~dazes !turns_left rousable first_aid_used !recovery !piles "
    "!pick",
    "Structure": "condition damaged portable",
    "Hull": "condition ~seats ~vehicle damage stationary !garage",
    "Seat": "#who post",
    "Damage": "state parts",
    "Vehicle": "!name !category ~size !speed !protection !tech !handling !crew shelter flies "
    "!weak_spots !edge !weapons !countermeasures !active_defense !lacks !description",
    "Map": "~zones ~distances ~openings",
    "Zone": "name distance high low cover dark hazard tags column row walls ~secret found revealed",
    "Opening": "between kind name protection difficulty ~state ~seen_as",
    "Distance": "between distance",
    "ActiveCountdown": "~countdown last_turn state successes #objects",
    "Countdown": "name turns wins damage ~zone tags ~stopped_by ~secret loses",
    "Stopper": "~breaking task difficulty successes ~zone",
    "SceneTask": "using difficulty successes ~zone",
    "ActiveGoal": "~goal #subjects met declared failed successes",
    "Goal": "side ~defeat hold_out ~rescue ~to ~escape ~stop other ~secret ~bring at_least "
    "~task name wins !note ~is_object",
    "Result": "how winner ~goal ~countdown loser",
}

# What a thrall's player is given of its attacks and powers, beyond what a stranger shows.
OF_A_THRALL = {
    "Power": "name level raises attack lethal brute_force area movement effect grants heals "
    "superskill !limitations gadget !description flies dodges ~summons extra_action tags immune "
    "limits carries phases terrain range stunts",
    "Stunt": "name attack effect terrain lethal brute_force area range tags adjust !description",
    "Weapon": "name kind damage lethal brute_force fixed_power two_handed area full_auto rounds "
    "garrote range tags",
}

EVENTS = {
    "Rolled": "#who purpose !pool !throws total !edge reroll called",
    "Thrown": "#who !purpose !number !sides !faces !plus !unit",
    "Contested": "#actor #opponent purpose totals degree",
    "Upkeep": "",
    "TurnBegan": "turn",
    "Struck": "#attacker #target ~using hit damage harm turned_lethal !pulled slipped_through area",
    "Harm": "outcome dazes ~loss if_knocked_out for_minutes location cosmetic intercepted immune",
    "Hurled": "#who distance #by",
    "Collapsed": "#who !turns !dying",
    "EffectBegan": "#who effect #source !turns ~power",
    "Did": "deed #who #other ~thing public_thing",
    "Corrected": "#who !what !value !was",
    "Concealed": "#who hidden",
    "Aliased": "#who ~alias ~was",
    "Decided": "~result",
    "Summoned": "#who !power #creatures !turns !labels",
    "Moved": "#who ~to !using #bringing actions_left placed",
    "CountdownNews": "what ~name ~secret left",
    "GoalSet": "~goal removed",
    "GoalNews": "~goal met failed left",
    "Worked": "#who degree ~goal #door",
    "DoorSet": "#door is_open",
    "SightChanged": "!lost !gained zones",
    "ClueFound": "title",
    "TerrainLaid": "#who name zone terrain !turns",
    "TerrainEnded": "#who name zone",
    "PowerCopied": "#who #original !power !level",
    "CopyLost": "#who !power",
    "StuntTried": "#who !power !stunt !level !e_point",
    "StuntKept": "#who !power !stunt",
    "Mending": "#who !turns",
    "Mended": "#who whole",
    "Happened": "what #who #other ~thing ~turns",
    "Attempted": "#who ~task degree #opponent ad_hoc",
    "Lifted": "#who size degree",
    "Befell": "happening #vehicle #who",
    "TookPost": "#who #vehicle post from_outside",
    "Steered": "#who #vehicle degree stunt",
    "Repaired": "#who #vehicle location state",
    "GapChanged": "#pursuer #quarry before gap",
    "Maneuvered": "#who description !bonuses",
    "ForceFormed": "#who ~sizes",
    "FaceAssigned": "#who !purpose !face",
    "BallotClosed": "subject votes value",
}

# The deeds and happenings whose `thing` anyone can see, whoever does them.
PLAIN_THINGS = (
    "fight-began fight-ended fight-resumed changed-sides returned improvised gave-up-trip "
    "reloaded picked-up trick-worked trick-failed disarm-missed disarmed struggling won-weapon "
    "broke-free still-held resisted lost-gizmo snatched snatch-missed suiting-up regained-gizmo "
    "tended"
)
