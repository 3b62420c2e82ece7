# The starter adventure: what goes into its campaign. The first scene is under way when it opens.
settings: {death: heroic}
scenes:
  - {file: 1-pier-nine.yaml, backdrop: pier-nine.png}
  - {file: 2-fish-market.yaml, backdrop: fish-market.png}
  - {file: 3-pump-house.yaml, backdrop: pump-house.png}
  - {file: 4-lighthouse.yaml, backdrop: lighthouse.png}
portraits:
  Bollard: bollard.png
  Petrel: petrel.png
  Señora Lumen: senora-lumen.png
  Conch: conch.png
  Lantern crab: lantern-crab.png
  Captain Undertow: captain-undertow.png
  Elver: elver.png
  Doctor Neap: doctor-neap.png
  Wrecker: wrecker.png
  Diver: diver.png
  Chain: drowned-bell.png
notes:
  - title: "Start here: The Drowned Bell"
    scene: Raid on Pier Nine
    text: |
      An adventure in four scenes, for one evening. You need to know no rules: the table rolls, explains each roll, and undoes anything.

      # The truth
      A century ago Port Meridian sank a bell that could call the tide. **Doctor Neap**, who wrote the city’s tide tables until a computer got her job, has found it. Thirteen strokes at the spring tide will put the city under water, and then they will see who was right about the sea wall.

      # The four scenes
      1. **Raid on Pier Nine.** A brawl against the clock.
      2. **The Fish Market Run.** A chase.
      3. **High Water at the Pump House.** A rescue, with nobody to fight.
      4. **The Thirteenth Stroke.** The showdown.

      The story goes on whoever wins a scene, and no hero dies: at worst one is left dying, and pulls through when you end the fight.

      # Before you begin
      Give each player a hero; you play any that are left over. **Players** has a code for each phone, or you can press every button yourself.

      # Between scenes
      1. **End the fight**, then **Heal and pass time**. The tides are a fortnight apart, so press **+ 1 week** twice, or until nobody is hurt.
      2. On **Cast**, give an E-point to each hero who has none, and one more each after a win.
      3. Press **Fight**, **Scene**, **New fight**, and **Start** beside the next scene.
  - title: Your heroes
    shared: true
    text: |
      You are the Harbor Watch of Port Meridian: unpaid, unofficial, and always first on the quay.

      - **Bollard**, the bruiser. Slow, and very hard to hurt. Walk up and punch, or throw a crate.
      - **Petrel**, the flier. Go anywhere, and go aloft where no crowbar reaches. Squall is your attack; Sea fog hides a friend. Gust is a *stunt* of Squall: it blows someone to another zone.
      - **Señora Lumen**, the shield. Hard light protects a friend for three turns. Once a fight, call the lantern crab to fight beside you.
      - **Conch**, the telepath. Roar of the sea goes straight past armor. Siren song turns a foe to your side for two turns, if it can hear you.

      On your turn, say what you do; then pick a power and a target, and roll. To use a power in a new way, make up a **stunt**. An **E-point** buys a reroll, and you will be asked when one could save you.
  - title: Running the raid
    scene: Raid on Pier Nine
    text: |
      # Read aloud
      > Midnight, and the fog smells of diesel. At Pier Nine a stolen freighter is hauling something out of the harbor: a bell as big as a van, green with age, streaming weed. It has not been struck, but you can feel it in your teeth. Four figures in diving masks turn around.

      # What the villains want
      To cast off, as turn 6 ends. The **Wreckers** gang up on whoever is nearest. **Captain Undertow** climbs on deck on turn 2, bellowing about overtime: he snares the quick in kelp and blasts the rest. He has stopped his ears with wax, so Siren song is wasted on him. Two more Wreckers follow on turn 3.

      # What to click
      - Pick an attack and a target, then **Roll**. The turn moves on by itself.
      - To move, press the button on a zone of the map. It says what the move costs.
      - On the Wreckers' turn, **All 4 attack** rolls for the whole gang. **Play the NPCs** chooses for them too.
      - The **Engine** is a target too. Breaking it stops the countdown.
      - A player tries something else? **More actions… → Try a task**.

      # If the heroes win
      The bell topples overboard, and something on the harbor floor *walks away with it*. But its clapper is lying on the deck, and there is a letter in the Captain’s hat. **Share and show** the letter.

      # If they lose
      The freighter vanishes into the fog. Two dockers creep out of the warehouse with what the Wreckers left behind: the bell’s clapper, and a letter. Show it, and go on.
  - title: "Handout: a damp letter"
    scene: Raid on Pier Nine
    image: letter.png
    text: |
      *Captain: Raise the bell at 00:14 exactly. Bring the clapper too; it is no use to me dumb. You will be paid after the equinox, when I advise you to be upstairs. N.*
  - title: Running the chase
    scene: The Fish Market Run
    text: |
      # Read aloud
      > Two weeks later, at dawn, every tap in the police station bursts at once. A girl in a green helmet rides the flood out of the evidence room, with the clapper under her arm. She hits the fish market at forty miles an hour, on a ribbon of seawater. Herring go everywhere.

      # What the villains want
      **Elver** wants to be gone. She shocks whoever is closest behind her, and apologizes. Three **Wreckers** wait among the stalls to keep the other heroes busy. Their orders are to run once they are hurt, which **Play the NPCs** obeys.

      # What to click
      - Once each turn, when Petrel or Elver is acting, press **Roll the chase**. It takes no action. Describe what they swerve around: a tram, an ice cart, a wedding.
      - At a gap of 6 Elver is away. At 0 she is cornered, and must fight until the tide covers the sea wall’s steps, as turn 5 ends, and carries her off.
      - Anyone can attack her if it reaches; the form says when it does not. The sea wall gives her cover until she is cornered. Her ears are open to Siren song.
      - If Petrel goes down, the chase is off, and Elver waits for the tide.

      # If the heroes win
      Elver thought it was an antique. Told the truth, she hands over her delivery slip, a page from a tide table. **Share and show** it.

      # If they lose
      She jumps the sea wall and is gone, but her delivery slip flutters down among the crabs. Show it, and go on.
  - title: "Handout: a page of the tide table"
    scene: The Fish Market Run
    image: tide-table.png
    text: |
      *Port Meridian tide tables, compiled by Dr. I. Neap.* Two dates are ringed in red. By 7 March she has written **pumps first**. By 21 March, at the Old Light, she has struck out 5.9 metres and written **31**.
  - title: Running the rescue
    scene: High Water at the Pump House
    text: |
      # Read aloud
      > The great pumps have thumped under this street for a hundred years, and tonight they have stopped. Wet footprints the size of doormats lead inside. From somewhere far below comes the sound of rushing water, and of someone beating on a pipe.

      # What has happened
      Neap’s **Divers**, empty brass suits full of sea, have opened the sluice, locked the night shift in the Sump and walked back into the harbor. The water reaches the ceiling as turn 5 ends.

      # What to click
      - With nobody to fight, the big button is the likeliest useful thing.
      - The **Sump hatch** can be broken, as a target, or picked: **Work on a task**. Until then the players cannot see who is behind it.
      - To carry an engineer, choose one to bring along, then move. A far zone’s button takes the first step of the way.
      - A hero in the Pump hall can heave at the sluice. It is a job for Bollard, and it stops the flood.
      - Whoever reads the duty log in the Office gets its handout, with no click of yours.

      # If the heroes win
      The chief engineer, wringing out her hat, knows who N. is: Doctor Neap warned the council about the sea wall for thirty years. She lives by the old lighthouse.

      # If they lose
      The engineers are washed out of the storm drain, half drowned, and tell the same story from hospital. The pumps are ruined: if the bell rings now, nothing will drain the city.
  - title: "Handout: the duty log"
    scene: High Water at the Pump House
    text: |
      *23:40. Dr. Neap rang again about the sea wall. Told her we are only the pumps. She said we would understand on the 21st, and that she would be watching from the Old Light.*

      *23:55. Knocking at the outfall. From the outside.*
  - title: Running the showdown
    scene: The Thirteenth Stroke
    text: |
      # Read aloud
      > The equinox. The sea has gone out, much too far, and stands on the horizon like a wall. At the top of the old lighthouse the bell hangs on three chains, and a small woman in a yellow raincoat checks her watch. **BONG.** The wall takes one step closer.

      # What the villains want
      **Doctor Neap** wants thirteen strokes, and an apology. The bell rings by itself now. Call out two strokes as each turn ends; the last falls as turn 6 does. A new **Clapper** is cooling in the locked cottage, and with it she would ring the rest at once. She guards the gallery, blasts whoever threatens the chains, and is too deaf by now for Siren song. Her **Divers** hold the Rocks, and more come out of the surf on turn 3.

      # What to click
      - Warn the players: a wave hits everyone on the Causeway as turn 2 ends.
      - The Lamp gallery is high, and gives cover. Petrel can fly up; for the others it is a long climb, with **Go on** each turn.
      - The Clapper is loot: anyone in its zone picks it up for free, and drops it on going down. The players cannot see into the cottage until its door is open.
      - The heroes win by breaking all three **Chains**. Beating Neap only makes that easier.
      - If a player tells her, and means it, that she was right, **Try a task**: Charisma against her Psyche. On a win, click the goal and rule that it is met.

      # If the heroes win
      The bell falls through five floors, and cracks. The wall of water sighs and lies down. In the morning the council votes to mend the sea wall, and someone has to ask the prisoner how.

      # If they lose
      The sea walks in, slowly, up to the second floor, and stays. Everyone is on the rooftops and Neap is calling herself Harbormaster. That is your next adventure: **Prepare a scene**.
