"""Finding cocoa, and drinking it."""

from designer.engine.core.parts import Treasure
from designer.engine.core.simple_actions import PlainAction
from tests.example_game.rules.state import SnowTable, Thrower


class SnowTreasure(Treasure[Thrower, SnowTable]):
    def stow(self, table: SnowTable, finder: Thrower, item: str) -> None:
        table.state.items.append(item)


def _drinkers(table: SnowTable, figure: Thrower) -> list[Thrower]:
    """In a fight a child drinks for itself. Between fights, the coldest gets the mug."""
    if figure.is_monster or not table.state.items:
        return []
    near = [figure] if table.in_fight else table.heroes
    return [hero for hero in near if hero.soggy or hero.warmth < hero.full]


def _coldest(table: SnowTable, figure: Thrower) -> Thrower:
    return min(_drinkers(table, figure), key=lambda hero: hero.warmth)


def _drink(table: SnowTable, figure: Thrower) -> None:
    hero, item = _coldest(table, figure), table.state.items.pop()
    hero.warmth, hero.soggy = min(hero.warmth + table.item(item).warms, hero.full), False
    table.say(hero, f"drinks the {table.item_name(item)}", note=f"{hero.warmth} Warmth")


DRINK = PlainAction(
    "drink", "Drink cocoa", lambda table, figure: bool(_drinkers(table, figure)), _drink
)
