"""Quantum Dungeons on paper: its hero sheets and its page of rules."""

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
from designer.rulesets.quantum.book import settings
from designer.rulesets.quantum.book.cards import QuantumCards
from designer.rulesets.quantum.book.kit import kit_of, loadout, slots_for, slots_taken
from designer.rulesets.quantum.book.sheet_words import FIGHT, TALENT_WORDS, own_talent

_USES = {
    "combat": "hit and parry", "craft": "search, disarm", "lore": "cast spells",
    "physical": "fight on, dodge", "social": "command", "stealth": "pick locks",
}  # fmt: skip
_MISHAPS = {
    "backlash": "the caster takes 1d6",
    "stray": "it strikes somebody else",
    "daze": "a turn is lost",
    "forget": "the spell is gone until dawn",
    "darkness": "the light goes out",
    "visitors": "a wandering monster comes",
}
_BLANK_BOXES, _WOUND_BOXES = 30, 5


class QuantumHandouts(QuantumCards):
    def reference(self) -> list[Section]:
        return _rules_page(self, self.settings)

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.hero(member)
        kit = kit_of(self.catalogue.library, member.name, hero) if member else []
        owned = self.items((*kit, *member.items) if member else ())
        things = [(e.id, e.name, item) for e, item in owned]
        armed = loadout((hero.kin,), things)
        slots = slots_taken((item for _, _, item in things), hero.talents)
        next_level = f"next level at {self.settings.xp_for(hero.level + 1):,}" if member else ""
        scores = [
            *(Score(skill.title(), getattr(hero, skill), use) for skill, use in _USES.items()),
            Score("Level", hero.level),
            Score("XP", f"{hero.xp:,}", next_level),
            Score("Stamina", hero.stamina),
            Score("Defense", armed.defense, "the throw to hit you"),
            Score("Parry Dice", max(hero.combat, 0) + armed.shield, "each round"),
            Score("Slots", f"{slots} of {slots_for(hero.physical)}", "10 + 2 × Physical"),
        ]
        stamina = hero.stamina if member else _BLANK_BOXES
        tracks = [
            Track("Stamina", "Cross off the damage you take", stamina, hearts=True),
            Track("Wounds", f"Physical {self.settings.fight_on}+ to fight on", _WOUND_BOXES),
            Track("Hero Points", "Spend one to roll again", self.settings.hero_points),
        ]
        spells = [(card.name, f"{card.text} {card.use}") for card in self.spell_cards(hero)]
        traits = self.catalogue.rules.summary(hero.but(spells=())).traits
        words = TALENT_WORDS | {name: own_talent(s) for name, s in hero.own_talents.items()}
        talents = [FIGHT, *((name, words.get(name, meaning)) for name, meaning in traits)]
        sections = [
            Section("What you can do", talents),
            pack_section("Gear", self.belongings(member, kit)),
        ]
        if spells or not member:
            sections.insert(1, Section("Spells", spells))
        if not member:
            return Sheet("", blanked(scores), tracks, sections)
        kin, kind = hero.kin.title(), self.kind(member)
        return Sheet(kind if kin == kind else f"{kin} {kind}", scores, tracks, sections)


def _rules_page(page: Handouts, t: settings.Settings) -> list[Section]:
    throws = [
        ("A throw", f"2d6 + a skill passes if it reaches its target, which is {t.task}† where "
         "none is given."),
        ("Advantage", "Roll three dice and keep the best two; with Disadvantage, the worst two. "
         "One of each cancels. So 1d6A is the higher of two dice, and 1d6D the lower."),
        ("Hero Points", f"{t.hero_points} each for a delve, and one more a hero to share. A point "
         "rerolls any roll, even a monster’s."),
    ]  # fmt: skip
    often = page.unless(settings.FRESH_INITIATIVE, "once a fight†", "each round")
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
    falls = page.unless(settings.MONSTERS_FIGHT_ON, " A monster just falls.")
    deadly = f"{t.maimed}+ maimed, losing 1 Physical; less, dead"
    worst = page.unless(settings.NOBODY_DIES, deadly, "less, maimed, losing 1 Physical")
    wounds = [
        ("At 0 Stamina", f"Take a Wound, and throw Physical {t.fight_on}+ to fight on. Do so again "
         f"at each injury. Damage over twice your Stamina kills.{falls}"),
        ("Triage", "After the fight the Wounded roll 2d6, less 1 for each Wound past the first. A "
         "Healer gives Advantage."),
        ("Results", f"{t.flesh_wound}+ up again, on 1 Stamina; {t.week_out}+ a week in bed; "
         f"{t.month_out}+ a month; {worst}.†"),
    ]  # fmt: skip
    if KNOCKED_OUT in page.house_rules:
        wounds = [
            ("At 0 Stamina", f"Take a Wound, and throw Physical {t.fight_on}+ at each injury. "
             f"Failing knocks you out, as does damage over twice your Stamina.{falls}"),
            ("After the fight", "There is no Triage. The Wounded are up again, on 1 Stamina."),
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
