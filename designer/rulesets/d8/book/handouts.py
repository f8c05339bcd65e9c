"""D8 Dungeoneering on paper: its hero sheets and its page of rules."""

from designer.model.party import Member
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.handouts import (
    Handouts,
    Score,
    Section,
    Sheet,
    Track,
    blanked,
    pack_section,
)
from designer.rulesets.d8.book import settings as on
from designer.rulesets.d8.book.cards import D8Cards
from designer.rulesets.d8.book.kit import armour_of, capacity, kit_of
from designer.rulesets.d8.book.settings import Settings
from designer.rulesets.d8.book.stats import ItemStats
from designer.text import signed

_USES = {"thews": "strike, throw", "guile": "shoot, pick, dodge", "wizardry": "cast"}
_ACTIONS = (
    ("Spend points", "Each round you get as many points as your Level. A step costs 1, and so "
     "does an attack."),
    ("Fight", "Roll two eight-sided dice. Add your Thews, or your Guile if you shoot. Take off "
     "the monster’s armour. Get 10 or more, and you hit!"),
    ("Be lucky", "Did a roll just miss? Add 1 for each heart that you cross off."),
    ("Take a breather", "It costs 1 point, and 1 more for each enemy next to you. Roll one die, "
     "and get back that many hearts."),
)  # fmt: skip
_BLANK_BOXES, _MOST_DEEDS = 30, 8


class D8Handouts(D8Cards):
    def reference(self) -> list[Section]:
        return reference(self, self.settings)

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.hero(member)
        kit = kit_of(hero, [item for _, item in self.items(member.items if member else ())])
        slots = f"{kit.slots + len(hero.spells)} of {capacity(hero.thews)}"
        scores = [
            Score("Level", hero.level, "points each round"),
            Score(
                "Luck",
                hero.luck,
                self.unless(KNOCKED_OUT, "below 0 is dying", "below 0 is down"),
            ),
            Score("Armour", armour_of(kit, hero.weapon), "off attackers’ rolls"),
            *(Score(name.title(), signed(getattr(hero, name)), use) for name, use in _USES.items()),
            *(Score(name, signed(value)) for name, value in hero.five.items()),
            Score("Slots", slots, "10 + Thews"),
        ]
        luck, deeds = (hero.luck, hero.deeds_needed) if member else (_BLANK_BOXES, _MOST_DEEDS)
        tracks = [
            Track(
                "Luck",
                "Cross off what you lose or spend",
                luck,
                (),
                range(hero.luck_lost),
                hearts=True,
            ),
            Track("Deeds of Renown", "Due for the next level", deeds, ticked=range(hero.deeds)),
        ]
        summary, weapons = self.catalogue.rules.summary, kit.weapons if member else ()
        arms = [trait for weapon in weapons for trait in summary(ItemStats(weapon=weapon)).traits]
        worn = [("Armour", f"Enemies take {kit.armour} off their rolls to hit you")] * bool(
            kit.armour
        )
        worn += [("Shield", "+1 armour, with a hand free")] * kit.shield
        spells = [(card.name, card.text) for card in map(self._spell, kit.libram)]
        sections = [
            Section("What you can do", _ACTIONS),
            *[Section("Spells", spells)] * bool(spells or not member),
            Section("Weapons and armour", [*arms, *worn], gear=True),
            pack_section("Gear", self.belongings(member)),
        ]
        return Sheet(self.kind(member), scores if member else blanked(scores), tracks, sections)


def reference(page: Handouts, t: Settings) -> list[Section]:
    checks = [
        ("A check", "2d8 + a stat needs 10."),
        ("Luck", "Blows wear it down. You may also spend it, for +1 a point on a roll that you "
         "have seen.† Between delves you regain your Level in Luck."),
        ("Dying", "Below 0 Luck you last half a d8 rounds, unless magic saves you. A double 8 "
         "that leaves you there kills at once."),
    ]  # fmt: skip
    if KNOCKED_OUT in page.house_rules:
        checks[-1] = ("Down", "Below 0 Luck you are knocked out in half a d8 rounds, unless magic "
                      "helps, or at once by a double 8. You come round on 1 Luck.")  # fmt: skip
    one_at_a_time = page.unless(on.MANY_ACTIONS, ", one action at a time†")
    fights = [
        ("A round", "Everybody has their Level in points. Foes lead on 1–3 of a d8.† Heroes take "
         f"turns with a foe after each{one_at_a_time}, until nobody can or will act."),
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
