"""The rules of D8 Dungeoneering on one page, in our words. A dagger follows what is ours."""

from designer.engine.handouts import Handouts, Section
from designer.engine.lines import signed
from designer.rulesets.d8 import switches as on
from designer.rulesets.d8.tables import Tables


def reference(page: Handouts, t: Tables) -> list[Section]:
    checks = [
        ("A check", "2d8 + a stat needs 10."),
        ("Luck", "Blows wear it down. You may also spend it, for +1 a point on a roll that you "
         "have seen.† Between delves you regain your Level in Luck."),
        ("Dying", "Below 0 Luck you last half a d8 rounds, unless magic saves you. A double 8 "
         "that leaves you there kills at once."),
    ]  # fmt: skip
    go = page.unless(on.WHOLE_GO, ", one action at a time†")
    fights = [
        ("A round", "Everybody has their Level in points. Foes lead on 1–3 of a d8.† Heroes take "
         f"turns with a foe after each{go}, until nobody can or will act."),
        ("Attacks", "Check Thews to strike or throw, or Guile to shoot, less the target’s armour. "
         "A hit takes d8 Luck. Each friend beside the foe is +1 to a blow,† and −1 to a missile."),
        ("Double 8", "It always hits,† does the most damage, and gives you d8 more points."),
        ("Weapons", "One-handed: +1 to hit. Two-handed or a bow: the better of two damage rolls. "
         f"Fists: armour comes off the damage. Throw {t.thrown_range} squares, or shoot "
         f"{t.bow_range}.†"),
    ]  # fmt: skip
    when = page.unless(on.LATE_DEFENCE, "before†", "after")
    run = page.unless(on.STRAIGHT_CHARGES, "run", "straight run of two or more")
    points = [
        ("Move", "1 a square."),
        ("Attack, or change weapons", "1."),
        ("Charge", f"1 a square. The {run} ends in a free blow."),
        ("Skirmish", "1 for each square that you drive a foe after a blow."),
        ("Defend", f"1 for each −1 on an attacker, {when} the roll."),
        ("Breather", "1, and 1 for each foe beside you. Regain d8 Luck."),
        ("Interrupt", "1 to lie in wait, then 1 to attack or to give up."),
        ("Focus", "1, and 1 for each +1 on your next check."),
        ("An extra d8", "3, to hit or for damage."),
        ("Cast", f"{t.casting_points}.†"),
    ]
    spells = [
        ("Casting", "Check Wizardry less the spell’s level. Pass or fail, it is forgotten. An "
         "hour with a libram puts a spell in mind."),
        ("Spells", f"For each level, Bolt adds {t.bolt_per_level} to d8 damage, Mend adds "
         f"{t.mend_per_level} to d8 Luck, and Ward takes {t.ward_per_level} off attackers for a "
         "round.†"),
    ]  # fmt: skip
    exploring = [
        ("Obstacles", "Guile picks, disarms and dodges, and Thews forces. Senses finds, at "
         f"{signed(t.secret_door)} for a secret door. A disarming total of {t.fumble} or less "
         "springs the trap.†"),
        ("Slots", "You have 10 + Thews, and each thing over is −1 on checks. Armour fills its "
         f"rating, a friend {t.friend_slots},† and an item or a spell in mind one."),
        ("Gold", f"d8 × {t.gold_per_level} × Level on a monster, and d8 × {t.chest_gold} in a "
         "chest.†"),
        ("Renown", "When the deeds due are done, gain a Level and d8 Luck, and roll a d8 for the "
         "deeds due next."),
    ]  # fmt: skip
    return [
        Section("Checks and Luck", checks),
        Section("Fights", fights),
        Section("What points buy", points),
        Section("Magic", spells),
        Section("Exploring", exploring),
    ]
