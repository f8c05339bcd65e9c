"""Abilities and spell cards, each in a few words. The numbers are the dungeon's to change."""

from designer.rulebook.rulebook import Trait

ABILITIES = {
    "cast-spells": Trait("Cast Spells", "casts one of its spell cards each turn"),
    "create-zombies": Trait("Create Zombies", "raises a body beside it to fight for it"),
    "disarm-traps": Trait("Disarm Traps", "sees traps, and can make them safe"),
    "dragonbreath": Trait("Dragonbreath", "burns everybody in a room or passage, with no roll"),
    "dragonscale": Trait("Dragonscale", "no weapon hurts it unless it is magic"),
    "find-secret-doors": Trait("Find Secret Doors", "searches a stretch of wall each turn"),
    "heal-toughness": Trait("Heal Toughness", "mends neighbouring friends instead of attacking"),
    "holy-light": Trait("Holy Light", "keeps the Undead a square away"),
    "kick-down-doors": Trait("Kick Down Doors", "breaks a locked door by beating its Strength"),
    "open-locks": Trait("Open Locks", "picks the locks of doors and chests"),
    "poisonous": Trait("Poisonous", "its victim takes a hit every turn until healed"),
    "regenerate": Trait("Regenerate", "may give up its attack to mend itself"),
    "sneak": Trait("Sneak", "goes unnoticed until it attacks"),
    "spot": Trait("Spot", "sees anybody who is sneaking"),
    "sucker": Trait("Sucker", "mends a hit for every hit it deals"),
    "teleport": Trait("Teleport", "moves by jumping to any square in sight"),
    "terrifying": Trait("Terrifying", "an attacker must out-roll its Magic, or run away"),
    "undead": Trait("Undead", "shrugs off the first hit of every turn"),
}

SPELL_CARDS = {
    "blind": Trait("Blind", "for 1D6 turns its victim sees no enemy who does not attack it"),
    "create-zombie": Trait("Create Zombie", "a body beside the caster rises to fight for it"),
    "daze-monster": Trait("Daze Monster", "its victim cannot attack for 1D6 turns"),
    "dragonscale": Trait("Dragonscale", "for this turn only a magic weapon wounds the caster"),
    "invisibility": Trait("Invisibility", "the caster goes unseen, and sneaks on its next move"),
    "sleep": Trait("Sleep", "its victim sleeps for a turn, or longer if left alone"),
    "take-that-you-fiend": Trait("Take That You Fiend", "a bolt wounds one enemy in sight"),
    "teleport": Trait("Teleport", "the caster jumps to any square in sight"),
    "terrifying": Trait("Terrifying", "an attacker must out-roll the caster’s Magic, or run away"),
}


# A spell's id is also the verb for casting it.
BLIND, DAZE, FIEND, SLEEP = "blind", "daze-monster", "take-that-you-fiend", "sleep"
DRAGONSCALE, INVISIBILITY, TERRIFYING = "dragonscale", "invisibility", "terrifying"
RAISE, TELEPORT = "create-zombie", "teleport"

HOSTILE = (FIEND, DAZE, SLEEP, BLIND)
"""The spells that need an enemy in sight, and can be resisted."""
WARDS = (DRAGONSCALE, INVISIBILITY, TERRIFYING)
"""Those that last a turn, on the caster."""

SPELL_NAMES = {
    spell: SPELL_CARDS[spell].name
    for spell in (FIEND, DAZE, DRAGONSCALE, SLEEP, RAISE, TERRIFYING, BLIND, INVISIBILITY, TELEPORT)
}
"""In the order in which a Wizard with no cards of its own picks them."""
MONSTERS_DECK = tuple(spell for spell in SPELL_NAMES if spell != DRAGONSCALE)
"""No monster draws Dragonscale, which nothing could beat."""
