"""The half of Dungeoneer! that is about the dungeon and what is carried through it."""

from collections.abc import Iterable, Sequence

from designer.engine.decisions import Choice, Play, done
from designer.engine.deeds import Deed
from designer.engine.features import Hoard, Snare
from designer.engine.ruleset import Ruleset
from designer.engine.tiles import Footprint
from designer.rulesets.dungeoneer import foraging, harm, looting, torches, wonders
from designer.rulesets.dungeoneer.belongings import drop_treasure
from designer.rulesets.dungeoneer.book import DungeoneerBook
from designer.rulesets.dungeoneer.deeds import Attempt, Heal, Search
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.ground_deeds import Burn, Cover, Descend, Span
from designer.rulesets.dungeoneer.item_deeds import (
    Drink,
    Hand,
    Load,
    Peek,
    Revive,
    Unload,
    carry_bodies,
)
from designer.rulesets.dungeoneer.kit import Stores, held, stores
from designer.rulesets.dungeoneer.skills import ABILITY, DISARM, KICK, PICK


class Outfitting(DungeoneerBook, Ruleset[Combatant]):
    state_type: type = Stores
    deeds: Sequence[Deed[Combatant]] = (
        *map(Attempt, (DISARM, PICK, KICK)),
        *(Revive(), Heal(), Drink(), Search(), Peek()),
        *(Cover(), Descend(), Span(), Burn(), Load(), Unload(), Hand()),
    )

    def set_out(self, table: DungeoneerTable) -> None:
        if not table.delve.lighting.throughout:
            torches.strike_light(table)

    def time_passes(self, table: DungeoneerTable, turns: int) -> None:
        if not table.delve.lighting.throughout:
            torches.burn_down(table, turns)
        if stores(table).busy:
            wonders.work(table, turns)
            carry_bodies(table)

    def belongings(self, table: DungeoneerTable, figure: Combatant) -> tuple[str, ...]:
        """What nobody took from a body stays in the dungeon."""
        return () if figure.fallen else held(figure)

    def spring(self, table: DungeoneerTable, trap: Snare, hero: Combatant) -> Play[None]:
        harm.spring(table, trap, hero)
        return done()

    def sees_traps(self, hero: Combatant) -> bool:
        """Thieves and Dwarves (DG-49)."""
        return ABILITY[DISARM] in hero.abilities

    def drop_treasure(self, table: DungeoneerTable, figure: Combatant, tiles: Footprint) -> None:
        drop_treasure(table, figure, tiles)

    def contents(self, table: DungeoneerTable, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        return looting.contents(table, hoard)

    def take(
        self,
        table: DungeoneerTable,
        finder: Combatant,
        hoard: Hoard,
        gold: int,
        items: tuple[str, ...],
    ) -> tuple[int, tuple[str, ...]]:
        return looting.take(table, finder, hoard, gold, items)

    def battered(self, table: DungeoneerTable) -> bool:
        return foraging.battered(table)

    def short_of_light(self, table: DungeoneerTable) -> bool:
        return foraging.benighted(table)

    def recovery(self, table: DungeoneerTable) -> Choice | None:
        return foraging.recovery(table)

    def errands(self, table: DungeoneerTable) -> Iterable[Choice]:
        return foraging.errands(table)

    def way_past_lock(self, table: DungeoneerTable, lock: int) -> Choice | None:
        return foraging.way_past_lock(table, lock)

    def way_past_trap(self, table: DungeoneerTable, trap: int) -> Choice | None:
        return foraging.way_past_trap(table, trap)

    def way_to_search(self, table: DungeoneerTable, area: int) -> Choice | None:
        return foraging.way_to_search(table, area)
