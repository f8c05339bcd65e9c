"""D8 Dungeoneering, as the engine plays it."""

from designer.engine.decisions import Choice, Play
from designer.engine.events import Did, Rolled
from designer.engine.features import Hoard, Recruit
from designer.engine.lines import Roll, counted
from designer.engine.rulebook import Stat
from designer.engine.ruleset import Card
from designer.engine.tiles import Footprint
from designer.rulesets.d8 import camp, resting
from designer.rulesets.d8.blows import Way, strike
from designer.rulesets.d8.book import D8Book, gold_a_pip, modifier, three
from designer.rulesets.d8.chances import D8
from designer.rulesets.d8.figures import D8Table, Fighter, enlisted, free_slots, load, repack, thing
from designer.rulesets.d8.harm import drop_treasure, dying
from designer.rulesets.d8.kit import capacity
from designer.rulesets.d8.obstacles import LeaveAlive, Obstacles
from designer.rulesets.d8.rounds import play_round

_SHARE_LOST = {"cautious": 0.2, "standard": 0.5, "reckless": 2.0}
"""How much of the party must be dead before the rest go home."""


class D8Dungeoneering(D8Book, Obstacles):
    phases = ("Fight",)
    figure_type = Fighter
    round_seconds = 10

    def __init__(self) -> None:
        self.deeds = (*self.knack_deeds(), *camp.DEEDS, LeaveAlive())

    def figure(self, table: D8Table, recruit: Recruit, side: int) -> Fighter:
        return enlisted(table, recruit, side)

    def card(self, table: D8Table, figure: Fighter) -> Card:
        pace = Stat("Level", "Lv", str(figure.level))
        if table.trouble:
            pace = Stat("Points", "Pts", f"{figure.points}/{figure.level}")
        stats = (
            pace,
            Stat("Armour", "Ar", str(figure.armour)),
            *three(figure.thews, figure.guile, figure.wizardry),
            *(modifier(*stat) for stat in figure.five),
        )
        gear = [figure.held.title, *(spell.title for spell in figure.memorised)]
        gear += map(table.delve.item_name, figure.pack)
        if not figure.side:
            gear.append(f"{load(table, figure)} of {capacity(figure.thews)} slots")
        conditions = _conditions(table, figure)
        return Card(stats, tuple(gear), conditions, self.health(table, figure), figure.full_luck)

    def round(self, table: D8Table) -> Play[None]:
        return play_round(table)

    def still_pressed(self, table: D8Table) -> bool:
        return bool(dying(table))

    def free_blow(self, table: D8Table, monster: Fighter, hero: Fighter) -> Play[None]:
        way: Way = "shoot" if monster.held.grip == "bow" else "melee"
        return strike(table, monster, hero, way, sudden=True)

    def reward(self, table: D8Table, hero: Fighter) -> None:
        hero.deeds += 1
        table.tell(Did(hero.id, "has done a Deed of Renown", notable=True))

    def health(self, table: D8Table, figure: Fighter) -> int:
        return max(figure.luck, 0)

    def set_health(self, table: D8Table, figure: Fighter, left: int) -> None:
        """Nobody is down on 0 Luck, so this always leaves a figure standing."""
        figure.luck, figure.full_luck = left, max(figure.full_luck, left)
        figure.helpless = False

    def belongings(self, table: D8Table, figure: Fighter) -> tuple[str, ...]:
        return tuple(figure.pack)

    def form_up(self, table: D8Table) -> None:
        table.heroes.sort(key=lambda hero: (-hero.armour - hero.thews, -hero.id))

    def drop_treasure(self, table: D8Table, figure: Fighter, tiles: Footprint) -> None:
        drop_treasure(table, figure, tiles)

    def contents(self, table: D8Table, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        gold = hoard.gold
        owner = table.recruit(hoard.id).stats if hoard.is_body else None
        if gold is None and (each := gold_a_pip(table.delve.tables, owner)):
            finder = table.heroes[0]
            roll = Roll((table.dice.roll(D8, finder, "for gold"),), 0, finder.side, D8)
            gold = roll.total * each
            table.tell(Rolled(finder.id, "rolls for gold", roll, f"Times {each}"))
        return gold or 0, hoard.items or ()

    def take(
        self, table: D8Table, finder: Fighter, hoard: Hoard, gold: int, items: tuple[str, ...]
    ) -> tuple[int, tuple[str, ...]]:
        """What would overload them is left, unless they come back for it."""
        table.gold += gold
        left = []
        for item in items:
            if hoard.picked_over or _bearers(table, item):
                self.stow(table, finder, item)
            else:
                left.append(item)
        return 0, tuple(left)

    def stow(self, table: D8Table, finder: Fighter, item: str) -> None:
        stats = thing(table, item)

        def claim(hero: Fighter) -> tuple[int, ...]:
            gain = max(stats.armour - hero.kit.armour, 0) + (stats.shield and not hero.kit.shield)
            use = hero.wizardry if stats.spells else gain
            if stats.weapon:
                use = hero.guile if stats.weapon.grip == "bow" else hero.thews
            return use, free_slots(table, hero)

        hero = max(_bearers(table, item) or [finder], key=claim)
        hero.pack.append(item)
        repack(table, hero)
        table.tell(Did(hero.id, f"takes the {table.delve.item_name(item)}"))

    def battered(self, table: D8Table) -> bool:
        dead = sum(hero.fallen for hero in table.party)
        return dead > 0 and dead >= _SHARE_LOST[table.delve.tactics] * len(table.party)

    def complaint(self, table: D8Table) -> str:
        return "It has lost too many friends to go on"

    def recovery(self, table: D8Table) -> Choice | None:
        return resting.recovery(table)


def _bearers(table: D8Table, item: str) -> list[Fighter]:
    slots = thing(table, item).slots
    return [hero for hero in table.heroes if hero.alert and free_slots(table, hero) >= slots]


def _conditions(table: D8Table, figure: Fighter) -> tuple[str, ...]:
    if figure.fallen:
        return ()
    over = -free_slots(table, figure)
    rounds = counted(figure.dies_after - table.turn + 1, "round")
    marks = {
        f"Dying: {rounds}": figure.helpless and figure not in table.escaped,
        "Asleep": figure.asleep,
        "Ready": figure.watching,
        f"Focus +{figure.focus}": figure.focus,
        f"Ward {figure.ward}": figure.ward,
        f"Overloaded −{over}": over > 0,
    }
    return tuple(mark for mark, applies in marks.items() if applies)


RULES = D8Dungeoneering()
