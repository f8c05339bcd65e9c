"""The house rules. Each undoes one of our rulings."""

THREE_HITS = "at-most-three-hits"
WHOLE_BLOW = "undead-ignore-a-whole-blow"
SCALES_STOP_SPELLS = "dragonscale-stops-spells"
EVERY_ENEMY_STOPS = "every-enemy-stops-you"
CUT_CORNERS = "cut-corners"
SQUEEZE = "big-monsters-squeeze"
BREATH_AND_TALONS = "breath-and-talons"
LATE_POISON = "poison-stacks"
TERROR_ONCE = "terrified-only-once"
MUST_RUN = "always-run-away"
MONSTERS_STAND = "monsters-never-run"
HELPLESS_SLEEPERS = "sleepers-are-helpless"
SELF_HEALING = "priests-heal-themselves"
BLIND_FOR_GOOD = "blind-for-good"
NO_SPELL_TWICE = "no-spell-twice-running"
ZOMBIES_COLLAPSE = "zombies-collapse"
MONSTERS_SPRING_TRAPS = "monsters-spring-traps"
TRAPS_HALT = "traps-end-the-move"
ONE_STEP = "always-one-step"
MEEK_HENCHMEN = "henchmen-never-strike"
PASS_FRIENDS = "pass-through-friends"
DEVIL_WALKS = "devils-also-walk"
TREASURE_ON_DEATH = "treasure-on-death"
ALL_LIT = "everything-lit"
BOTTOMLESS = "carry-anything"

HOUSE_RULES = {
    CUT_CORNERS: "A figure may step or strike diagonally past one corner of a wall.",
    PASS_FRIENDS: "In a fight a figure may walk through its friends, though not stop on one.",
    EVERY_ENEMY_STOPS: "Stepping beside an enemy ends the move, even if it is already engaged.",
    ONE_STEP: "Anybody who can walk may always take one step, even a Dwarf who rolls 1.",
    SQUEEZE: "A large monster may spend its move squeezing through a door or a short passage.",
    DEVIL_WALKS: "A monster with no Move, such as the Devil, may walk three squares instead.",
    TRAPS_HALT: "Setting off a floor trap ends the move.",
    MONSTERS_SPRING_TRAPS: "Monsters set off floor traps too, and go round them where they can.",
    THREE_HITS: "No blow scores more than three hits, however poor the defence.",
    MUST_RUN: "A figure left on 1 Toughness has to run away, as far as it can.",
    MONSTERS_STAND: "A monster left on 1 Toughness stands and fights.",
    WHOLE_BLOW: "The Undead ignore all of the first blow to hit them each turn, but no spell.",
    LATE_POISON: "Every poisoned wound adds a hit a turn, taken as combat ends.",
    TERROR_ONCE: "Whoever once faces down a terrifying enemy need not roll against it again.",
    BREATH_AND_TALONS: "A dragon breathes as well as attacks, then needs 1D6 turns to recover.",
    SCALES_STOP_SPELLS: "Dragonscale turns Take That You Fiend, as it does ordinary weapons.",
    HELPLESS_SLEEPERS: "A sleeper rolls no die to defend, and has only its bonus.",
    BLIND_FOR_GOOD: "The Blind spell never wears off, where it usually lasts 1D6 turns.",
    NO_SPELL_TWICE: "Nobody may cast the same spell two turns running.",
    ZOMBIES_COLLAPSE: "A raised Zombie falls when whoever raised it does.",
    SELF_HEALING: "In a fight, a healer may spend healing on its own wounds.",
    MEEK_HENCHMEN: "Henchmen never strike, not even at whoever attacked them.",
    TREASURE_ON_DEATH: "A monster’s magic item is rolled when it dies, so it never uses one.",
    ALL_LIT: "The whole dungeon is lit, so nobody needs a torch or a lantern.",
    BOTTOMLESS: "Knapsacks never fill up, so no treasure is ever left behind.",
}
