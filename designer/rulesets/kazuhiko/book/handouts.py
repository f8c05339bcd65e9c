"""Kazuhiko’s Dungeon Generator on paper: the hero sheet and the page of rules."""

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
from designer.rulesets.kazuhiko.book import settings as on
from designer.rulesets.kazuhiko.book.cards import KazuhikoCards
from designer.rulesets.kazuhiko.book.kit import kept_and_left
from designer.rulesets.kazuhiko.book.settings import Settings
from designer.rulesets.kazuhiko.book.stats import HeroStats

_NEW_ROOM = "enter a new room"
_KIN_WORDS = {
    "Luck": "Spend a point to roll a die again, or to add 1. Whatever you gain, you may take it "
    "as luck instead.",
    "Keys only": "You can carry keys, but nothing else that you find.",
    "Regenerates": f"You get back a lost heart each time you {_NEW_ROOM}.",
    "Unknown": "Who are you? Roll at the doors to find out, and write your scores above.",
}
_FIGHT = (
    "Fight",
    "Roll a die and add your Strength or your Will. The monster does the same. If you get more, "
    "you win! If you get less, cross off a heart.",
)
_GROW = (
    "When you beat a monster, cross off as many boxes as its score. Fill all {}, and that "
    "score of yours goes up by 1."
)
_BLANK_LIFE, _BLANK_LUCK = 10, 5


class KazuhikoHandouts(KazuhikoCards):
    def reference(self) -> list[Section]:
        return _rules_page(self, self.settings)

    def sheet(self, member: Member | None) -> Sheet:
        """A Stranger's sheet is blank, because its scores are rolled in play."""
        hero = self.hero(member) if member else HeroStats(kin="unknown")
        known, price = hero.kin != "unknown", self.settings.price
        ids = member.items if member else ()
        stats = {e.id: item for e, item in self.items(ids)}
        kept, _ = kept_and_left(hero.kin, ids, stats, self.settings, self.house_rules)
        scores = [Score("Life", hero.life, "a lost round costs one")]
        life = hero.life if known else _BLANK_LIFE
        tracks = [Track("Life", "Cross off each life that you lose", life, hearts=True)]
        if luck := hero.luck if known else _BLANK_LUCK:
            tracks.append(Track("Luck", "A Black Cat’s, spent for good", luck))
        for name, aid in (("strength", "weapon"), ("will", "talisman")):
            more = sum(stats[item].bonus for item in kept if stats[item].kind == aid)
            hint = f"with +{more} from the {aid}" if more else "+ 1D6 in a fight"
            scores.append(Score(name.title(), getattr(hero, name) + more, hint))
            banked = range(getattr(hero, f"banked_{name}"))
            tracks.append(Track(f"{name.title()} banked", f"{price} buy +1", price, ticked=banked))
        scores.append(Score("Turns", "", "one for each room: your score"))
        traits = self.catalogue.rules.summary(hero).traits if member else ()
        kin = [(name, _KIN_WORDS.get(name, meaning)) for name, meaning in traits]
        if on.TROLL_FEEDS in self.house_rules:
            kin = [(name, text.replace(_NEW_ROOM, "slay a monster")) for name, text in kin]
        sections = [
            Section("What you can do", [*kin, _FIGHT, ("Grow", _GROW.format(price))]),
            pack_section("Belongings", self.belongings(member)),
            Section("Monsters slain"),
        ]
        return Sheet(self.kind(member), scores if known else blanked(scores), tracks, sections)


def _rules_page(page: Handouts, t: Settings) -> list[Section]:
    die = page.unless(on.OWN_DIE, "either die†", "your own die")
    heals = page.unless(on.TROLL_FEEDS, "in each new room", "after each kill")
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
        on.BESIDE,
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
        ("Turns", "Each room entered is a turn, and the turns are your score. At no life, "
         + page.unless(KNOCKED_OUT, "the game is over.", "you are knocked out, and wake outside.")),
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
        ("Carrying", page.unless(on.DEEP_POCKETS, limits)),
    ]  # fmt: skip
    return [
        Section("Heroes", heroes),
        Section("Fights", fights),
        Section("Rooms", rooms),
        Section("Treasure", treasure),
    ]
