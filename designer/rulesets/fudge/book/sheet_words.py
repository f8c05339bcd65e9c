"""What a hero can do, in words for the child who holds the sheet."""

FIGHT = (
    "Fight",
    "Roll four Fudge dice. From your weapon’s word, go up the ladder for each + and down for "
    "each −. Beat the monster, and you hit!",
)
ORIGIN_WORDS = {
    "human": "You can learn up to three classes.",
    "dwarf": "You see in the dark. Roll Good to notice a trap or odd stonework. Roll Great to "
    "shake off poison or magic.",
    "elf": "You see in the dark. Roll Good to notice a secret door. With a long sword or long "
    "bow, one − on your dice does not count.",
    "halfling": "When you throw or shoot, one − on your dice does not count. Roll Great to shake "
    "off magic, or to get a free go as a fight starts.",
    "fighter": "You are trained in four weapons, and can wear any armour.",
    "magic-user": "You keep one spell in your head at a time. You cannot wear armour.",
    "cleric": "You can cast one spell a day. Roll Great, and the undead run away from you.",
    "thief": "You have five sneaky skills. You can wear only leather armour.",
}
"""By race or class."""
SKILL_WORDS = {
    "pick_pockets": "Steal without being noticed.",
    "open_locks": "Open a lock with no key.",
    "find_traps": "Spot a trap, and make it safe.",
    "move_silently": "Creep along without a sound.",
    "hide_in_shadows": "Hide, so that nobody can attack you.",
}
