"""The rules of Fudge Dungeon Crawl on one page, in our words. A dagger follows what is ours."""

from designer.engine.handouts import Handouts, Section
from designer.engine.lines import signed
from designer.rulesets.fudge.equipment import ARMOURS, SHIELD, WEAPONS, called
from designer.rulesets.fudge.ladder import word
from designer.rulesets.fudge.switches import PENALTIES_ADD, QUICK_SCRATCHES
from designer.rulesets.fudge.tables import Tables


def reference(page: Handouts, t: Tables) -> list[Section]:
    ladder = ", ".join(f"{word(rung)}\xa0{signed(rung)}" for rung in range(-4, 5))
    rolling = [
        ("4dF", "Roll four Fudge dice, each −, blank or +, and move that far along the ladder "
         "from your trait. Reach the level asked for, and you pass."),
        ("The ladder", f"{ladder}."),
        ("No Fudge dice?", "On a plain die, read 1–2 as −, 3–4 as blank and 5–6 as +."),
    ]  # fmt: skip
    fights = [
        ("A round", f"Ten seconds, with fresh initiative. On your go, move up to {t.pace} squares† "
         "and then do one thing.† The surprised lose a round."),
        ("Attacks", "Weapon skill + 4dF must beat Dexterity + 4dF. The helpless defend at Poor."),
        ("Damage", "The margin + Strength (hand to hand) + ODF − DDF − Constitution."),
        ("Missiles", "They reach anybody in sight, but not with a foe beside you.†"),
    ]  # fmt: skip
    worst = page.unless(PENALTIES_ADD, " Only the worst penalty counts.")
    clear = page.unless(QUICK_SCRATCHES, "at dawn", "after a fight")
    wounds = [
        ("1–2", "A Scratch. There are three boxes."),
        ("3–4", "Hurt: −1 on trait rolls."),
        ("5–6", "Very Hurt: −2."),
        ("7–8", "Incapacitated. A monster is beaten.†"),
        ("9 or more", "Near Death: dead in an hour, unless tended.†"),
        ("", f"If a box is full, tick the next one up.{worst} Scratches clear {clear}, and other "
         "wounds mend a level a week.†"),
    ]  # fmt: skip
    magic = [
        ("Magic-Users", "One spell is in mind at a time. Another takes four rounds to memorise, "
         "and a scroll two to read."),
        ("Clerics", f"One spell a day. On a Great roll, undead within {t.nearby} squares† flee."),
        ("Lasting", "Most spells last 6 + 4dF rounds."),
    ]  # fmt: skip
    exploring = [
        ("Secrets", f"Ten minutes and {t.search.title()} Wisdom find one.† Elves and dwarves "
         f"notice on Good, from {t.noticing} squares.†"),
        ("Thieves", f"Hiding, creeping and stealing need {t.stealth.title()}.† Locks and traps "
         "are in the key."),
        ("Light", f"A torch lights {t.torch_reach} squares for {t.torch_minutes} minutes, and a "
         f"lantern for {t.oil_minutes}.† Infravision reaches {t.infravision}.† In the dark nobody "
         f"shoots, and blows are at {signed(-t.darkness)}.†"),
        ("Chests", f"{t.chest_gold} + 4dF × {t.gold_step} gold, a gem on {t.gem_on.title()}, and a "
         f"magic item on {t.magic_on.title()}.†"),
        ("Experience", f"{t.delve_points} for coming home, and {t.victory_points} more for "
         f"winning. A skill costs {t.skill_cost} up to Fair, doubling at each level above. An "
         f"attribute costs {t.attribute_times} times that.†"),
    ]  # fmt: skip
    return [
        Section("Rolling", rolling),
        Section("Fights", fights),
        Section("Wounds, by damage", wounds),
        Section("Weapons and armour", _equipment()),
        Section("Magic", magic),
        Section("Exploring", exploring),
    ]


def _equipment() -> list[tuple[str, str]]:
    by_odf: dict[int, list[str]] = {}
    for kind, make in WEAPONS.items():
        by_odf.setdefault(make.odf, []).append(called(kind) + "†" * (kind == "staff"))
    suits = [f"{called(suit)} {signed(ddf)}" for suit, ddf in ARMOURS.items() if ddf]
    return [
        *((f"ODF {signed(odf)}", ", ".join(kinds)) for odf, kinds in sorted(by_odf.items())),
        ("DDF", ", ".join((*suits, f"shield {signed(SHIELD)}"))),
    ]
