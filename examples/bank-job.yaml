name: Bank job
sides:
  Heroes:
    - character:
        name: Ratchet
        attributes: {agility: 2, strength: 4, health: 2, protection: 3}
        skills: [locksmith, first aid]
  Robbers:
    - count: 3
      character:
        name: Robber
        role: npc
        attacks: [{name: Pistol, kind: ranged, damage: 2}]
