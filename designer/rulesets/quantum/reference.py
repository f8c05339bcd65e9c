"""The rules of Quantum Dungeons on one page, in our words. A dagger follows what is ours."""

from designer.engine.handouts import Handouts, Section
from designer.rulesets.quantum.switches import FRESH_INITIATIVE, MONSTERS_FIGHT_ON, NOBODY_DIES
from designer.rulesets.quantum.tables import Tables

_MISHAPS = {
    "backlash": "the caster takes 1d6",
    "stray": "it strikes somebody else",
    "daze": "a turn is lost",
    "forget": "the spell is gone until dawn",
    "darkness": "the light goes out",
    "visitors": "a wandering monster comes",
}


def reference(page: Handouts, t: Tables) -> list[Section]:
    throws = [
        ("A throw", f"2d6 + a skill passes if it reaches its target, which is {t.task}† where "
         "none is given."),
        ("Advantage", "Roll three dice and keep the best two; with Disadvantage, the worst two. "
         "One of each cancels. So 1d6A is the higher of two dice, and 1d6D the lower."),
        ("Hero Points", f"{t.hero_points} each for a delve, and one more a hero to share. A point "
         "rerolls any roll, even a monster’s."),
    ]  # fmt: skip
    often = page.unless(FRESH_INITIATIVE, "once a fight†", "each round")
    fighting = [
        ("Order", f"Throw 2d6 + Combat {often}, highest first. Make a Near move, then act.†"),
        ("Range", f"Close is the next square, Near is {t.near} and Far is {t.far}.†"),
        ("Attack", "2d6 + Combat must reach the Defense Value: 7, or 8 in leather, 9 in chain and "
         "10 in plate. Damage comes off Stamina."),
        ("Parry", "Each round you have a Parry Die for each point of Combat, and one for a "
         "shield. When hit, spend 1, 2 or 3 to roll 1d6, 2d6 or 2d6 with Advantage, + Combat. "
         "Matching the attack stops it."),
        ("Riposte", "After a parry, a spare die buys a blow back, which can be parried in turn."),
    ]  # fmt: skip
    falls = page.unless(MONSTERS_FIGHT_ON, " A monster just falls.")
    worst = page.unless(NOBODY_DIES, f"{t.maimed}+ maimed, losing 1 Physical; less, dead", "less, "
                        "maimed, losing 1 Physical")  # fmt: skip
    wounds = [
        ("At 0 Stamina", f"Take a Wound, and throw Physical {t.fight_on}+ to fight on. Do so again "
         f"at each injury. Damage over twice your Stamina kills.{falls}"),
        ("Triage", "After the fight the Wounded roll 2d6, less 1 for each Wound past the first. A "
         "Healer gives Advantage."),
        ("Results", f"{t.flesh_wound}+ up again, on 1 Stamina; {t.week_out}+ a week in bed; "
         f"{t.month_out}+ a month; {worst}.†"),
    ]  # fmt: skip
    targets = ", ".join(f"{t.casting_target(circle)}+" for circle in range(1, 6))
    mishaps = (f"{n}\xa0{_MISHAPS[getattr(t, f'mishap_{n}')]}" for n in range(1, 7))
    sorcery = [
        ("Casting", f"An action and a Lore throw, by Circle: {targets}.† Two ones, or any total "
         "under 5, bring a Mishap."),
        ("Mishaps", f"On 1d6: {'; '.join(mishaps)}.†"),
    ]  # fmt: skip
    exploring = [
        ("A Turn", "Ten minutes: walk 40 squares, search a room or try a lock. Rest one Turn in "
         f"{t.rest_every}, or throw with Disadvantage.†"),
        ("Skills", "Craft searches and disarms, Stealth picks locks, and Physical forces doors "
         "and dodges traps.†"),
        ("Light", f"A torch lights {t.torch_radius} squares for {t.torch_turns} Turns.†"),
        ("Rest", "The first after a fight gives back 1d6 Stamina, and a fed night gives all.†"),
        ("Slots", f"10 + 2 × Physical. An item fills one, and so do {t.coins_a_slot} coins.†"),
        ("Gold", f"{t.monster_gold} a Hit Die on a monster, and 2d6 × {t.chest_gold} in a chest.†"),
        ("Levels", f"A coin is {t.gold_xp} XP, and a monster {t.monster_xp} × HD × (HD + powers). "
         f"Level L needs {t.level_xp:,} × L × (L − 1).† Each brings 1d6 Stamina, and by turns a "
         "skill point or a Talent."),
    ]  # fmt: skip
    return [
        Section("Throws", throws),
        Section("Fighting", fighting),
        Section("Wounds", wounds),
        Section("Sorcery", sorcery),
        Section("Exploring", exploring),
    ]
