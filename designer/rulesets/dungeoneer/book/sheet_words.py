"""What a hero can do, in words for the child who holds the sheet."""

ABILITY_WORDS = {
    "cast-spells": "Each turn you may cast one of your spell cards.",
    "create-zombies": "You can make a body next to you get up and fight on your side.",
    "disarm-traps": "You see traps that others miss. To make one safe, roll a die and add your "
    "Attack. If you fail, cross off a heart.",
    "dragonbreath": "You breathe fire on everybody in the room or passage. You need not roll.",
    "dragonscale": "Only a magic weapon can wound you. Other weapons bounce off.",
    "find-secret-doors": "Search a wall and roll a die. If a secret door is there, you find it "
    "on {secret_door_on} or more.",
    "heal-toughness": "Instead of attacking, you can heal the friends next to you. Share out "
    "{healing} hearts among them.",
    "holy-light": "Hold up your light, and no Undead can step next to you. While it shines, all "
    "you can do is move.",
    "kick-down-doors": "Is the door locked? Roll a die and add your Attack. Beat the door’s "
    "Strength, and it crashes open.",
    "open-locks": "You can pick the lock of a door or a chest. Roll a die and add your Attack. "
    "Beat the lock’s number, and it clicks open.",
    "poisonous": "Whoever you wound loses a heart every turn, until they are healed.",
    "regenerate": "Instead of attacking, you can heal yourself.",
    "sneak": "You can tiptoe past monsters. Most will not notice you until you attack.",
    "spot": "Nobody can sneak past you. You always see them.",
    "sucker": "Each heart that you take from an enemy gives you one back.",
    "teleport": "Instead of walking, you can jump to any empty square that you can see.",
    "terrifying": "Before an enemy attacks you, you both roll a die and add Magic. Unless it "
    "beats you, it runs away.",
    "undead": "The first hit on you in each turn does no harm.",
}
"""Braces name the game's numbers."""
