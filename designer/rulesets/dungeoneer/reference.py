"""The rules of Dungeoneer! on one page, in our words. A dagger follows what is our ruling."""

from designer.engine.handouts import Handouts, Section
from designer.engine.lines import counted
from designer.rulesets.dungeoneer import switches as on
from designer.rulesets.dungeoneer.tables import WONDER, Tables
from designer.rulesets.dungeoneer.treasure import faces_from


def reference(page: Handouts, t: Tables) -> list[Section]:
    return [_turn(), _moving(page, t), _fighting(page, t), _magic(page, t), *_delving(page, t)]


def _turn() -> Section:
    order = "heroes move, monsters move, spells, combat, and then skills."
    return Section(
        "A turn",
        [("", "Nobody counts squares until there is trouble."), ("Five phases", order)],
    )


def _moving(page: Handouts, t: Tables) -> Section:
    corners = page.unless(on.CUT_CORNERS, ", but never round a wall’s corner")
    free = page.unless(on.EVERY_ENEMY_STOPS, " that nobody else is fighting")
    return Section(
        "Moving",
        [
            ("Pace", f"Heroes go 1D6 + Move squares, and monsters {t.monster_pace} + Move. A "
             f"diagonal is one square{corners}.† An unlocked door opens as you pass."),
            ("Halting", f"Your move ends beside an enemy{free}, unless you have Sneak."),
            ("Sneak", "You go unnoticed until you attack, except by those with Spot."),
        ],
    )  # fmt: skip


def _fighting(page: Handouts, t: Tables) -> Section:
    more = page.unless(on.THREE_HITS, ", and so on")
    who = page.unless(on.MONSTERS_STAND, "Anybody", "A hero")
    may = page.unless(on.MUST_RUN, "may", "must")
    undead = page.unless(on.WHOLE_BLOW, "first hit", "first blow")
    return Section(
        "Fighting",
        [
            ("Blows", "One each, heroes first. Roll 1D6 + Attack against a neighbour’s 1D6 + "
             f"Defence. Higher is one hit, double is two, triple is three{more}."),
            ("Hits", "Each takes 1 Toughness. At none, you are dead."),
            ("Bows", "They need a line with no figure or tall thing in it."),
            ("Running away", f"{who} left on 1 Toughness {may} flee "
             f"{counted(t.run_away, 'square')} at once."),
            ("Undead", f"They shrug off the {undead} of each turn."),
            ("Poison", "One more hit each turn, until a healer or a potion cures it."),
        ],
    )  # fmt: skip


def _magic(page: Handouts, t: Tables) -> Section:
    again = page.unless(on.NO_SPELL_TWICE, "as often as you like", "never the same twice running")
    return Section(
        "Magic",
        [
            ("Spells", f"A Wizard picks {counted(t.wizard_cards, 'card')}, and a casting monster "
             f"draws {t.monster_cards}. Cast one a turn, {again}. A target must be in sight, and "
             "resists by rolling higher on 1D6 + Magic."),
            ("Healing", f"In place of attacking, a Priest shares {t.healing} Toughness among "
             "neighbouring friends."),
            ("Holy Light", "No Undead can step beside its bearer, who may only move."),
        ],
    )  # fmt: skip


def _delving(page: Handouts, t: Tables) -> list[Section]:
    def table(rows: list[str]) -> str:
        names = {entry.id: entry.name for entry, _ in page.items(rows)} | {WONDER: "a wonder"}
        return ", ".join(f"{n}\xa0{names.get(row, row)}" for n, row in enumerate(rows, 1)) + "."

    def item(least: int) -> str:
        return f", and a magic item on a {faces_from(least)}" if least <= 6 else ""

    faces = range(1, 7)
    obstacles = [
        ("Kick, pick or disarm", "With the right ability, roll 1D6 + Attack over the number in "
         "the key. A failed disarming costs a hit."),
        ("Traps", "Only those who can disarm them see them. One attacks whoever sets it off, "
         "every time."),
        ("Secret doors", "Only a hero with Find Secret Doors, such as an Elf, may search. It tries "
         f"{counted(t.walls_a_turn, 'square')} of wall a turn, and finds one on a "
         f"{faces_from(t.secret_door_on)}."),
        ("Light", page.unless(on.ALL_LIT, f"A torch lasts {t.torch_turns} turns, and a flask of "
         f"oil {t.oil_turns}.† Either fills a small room, or reaches {t.light_radius} squares.†")),
    ]  # fmt: skip
    treasure = [
        ("Monsters", f"Toughness × {t.gold_per_toughness} gold{item(t.monster_item_on)}."),
        ("Chests", f"{t.chest_dice}D6 × {t.chest_gold_per_pip} gold{item(t.chest_item_on)}."),
        ("Magic items", table([t.item(face) for face in faces])),
        ("Wonders", table([t.wonder(face) for face in faces])),
        ("Knapsacks", page.unless(on.BOTTOMLESS, f"Each holds {counted(t.knapsack_items, 'item')} "
         f"or {t.knapsack_gold} gold.")),
        ("Training", f"Gold is shared afterwards. {t.bonus_cost} buys +1 to a bonus, "
         f"{t.skill_cost} buys +1 to a skill, and {t.toughness_cost} buys 1 Toughness."),
    ]  # fmt: skip
    return [Section("Locks, traps and the dark", obstacles), Section("Treasure", treasure)]
