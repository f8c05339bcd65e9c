"""The rules of Kazuhiko’s game on one page, in our words. A dagger follows what is ours."""

from designer.engine.handouts import Handouts, Section
from designer.rulesets.kazuhiko.switches import BESIDE, DEEP_POCKETS, OWN_DIE, TROLL_FEEDS
from designer.rulesets.kazuhiko.tables import Tables


def reference(page: Handouts, t: Tables) -> list[Section]:
    die = page.unless(OWN_DIE, "either die†", "your own die")
    heals = page.unless(TROLL_FEEDS, "in each new room", "after each kill")
    heroes = [
        ("", "There is one hero. At the doors, roll a d8 for who you are."),
        ("1–3 Human", "Life 2–4, strength 4–7, will 2–4."),
        ("4–6 Elf", "Life 2–4, strength 2–4, will 4–7."),
        ("7 Black Cat", f"Life 9, strength 1, will 1, luck 3. A point of luck rerolls {die}, or "
         "adds 1 to yours. Any gain may be taken as luck."),
        ("8 Troll", f"Life 3, strength 3, will 3. It regains a life {heals}, up to "
         f"{t.troll_life}.†"),
        ("", "The Cat and the Troll keep nothing but keys."),
    ]  # fmt: skip
    met = page.unless(
        BESIDE,
        f"You meet all that are in a room, and any within {t.passage_reach} squares in a passage.†",
        "You meet one by stepping beside it.",
    )
    fights = [
        ("Meeting monsters", f"{met} Fight each for one round, in any order. Then fight on, or "
         "leave. Survivors are owed a round whenever you come back."),
        ("A round", "Use strength or will, whichever the monster has; with both, you choose. Each "
         "side adds 1D6. Higher slays it, lower costs you a life, and a tie does nothing."),
        ("Surprise", f"An ambusher adds {t.ambush} to its first roll.†"),
        ("Banking", f"A kill banks the monster’s score in the attribute that you used. {t.price} "
         "buy +1 in it."),
        ("Rolled monsters", f"1D6, +{t.per_level} for each level below the first. Another die "
         "says in what: strength on 1–3, will on 4–5, each on 6.†"),
    ]  # fmt: skip
    effect = (
        f"On a first visit, {t.effect_on} or more on 1D6 gives a life in a lit room, and takes "
        f"one in an unlit room of {t.black_from} or more monsters.†"
    )
    rooms = [
        ("Turns", "Each room entered is a turn, and the turns are your score. At no life, the "
         "game is over."),
        ("Light and black rooms", effect * (t.effect_on <= 6)),
        ("Obstacles", "Roll against one as against a monster: strength to force a door, and will "
         f"to pick, disarm or search. A secret has a score of {t.secret_score}. Each try takes a "
         "turn.†"),
    ]  # fmt: skip
    cleared = f", and so does a cleared room on {t.treasure_on} or more" * (t.treasure_on <= 6)
    limits = f"Weapons {t.weapons}, talismans {t.talismans}, potions {t.potions}, and any keys.†"
    treasure = [
        ("Finding", "None can be taken while a monster of its room lives. A chest holds a sword, "
         f"talisman, potion or key{cleared}.†"),
        ("Using", "A weapon adds strength, a talisman will, and a potion life. A key opens any "
         "one lock.†"),
        ("Carrying", page.unless(DEEP_POCKETS, limits)),
    ]  # fmt: skip
    return [
        Section("Heroes", heroes),
        Section("Fights", fights),
        Section("Rooms", rooms),
        Section("Treasure", treasure),
    ]
