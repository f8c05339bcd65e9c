"""The rows of an old-school or d20 monster table, as this game's stats."""

from collections.abc import Mapping

from pydantic import JsonValue

from designer.rulesets.quantum import table_armor, table_damage, table_hit_dice, table_powers
from designer.rulesets.quantum.conversion import convert

COLUMNS = (
    table_hit_dice.COLUMN,
    *table_armor.COLUMNS,
    *table_damage.COLUMNS,
    table_powers.COLUMN,
)


def row_stats(
    cells: Mapping[str, str], given: Mapping[str, JsonValue], notes: list[str]
) -> dict[str, JsonValue]:
    """`given` holds the stats that the row states in this game's own terms, and they prevail."""
    dice, points = table_hit_dice.read(cells, notes)
    if points:
        given = {"stamina": points, **given}
    stamina = given.get("stamina")
    guessed = min(max(round(stamina / 3.5), 1), 99) if isinstance(stamina, int) else 1
    if not dice and not points and "combat" not in given:
        notes.append("With no Hit Dice, Combat was worked out from hit points")
    armor = None if "defense" in given else table_armor.read(cells, notes)
    armor_class, ascending = armor or (9, False)
    damage = table_damage.read(cells, notes)
    classic, own = damage or ("1d6", "")
    numbers = convert(dice or str(guessed), armor_class, classic, ascending=ascending)._asdict()
    stats: dict[str, JsonValue] = dict(numbers)
    if own and (given.keys() & {"combat", "defense"} or own[-1] in "AD"):
        stats["damage"] = own
    if not armor:
        del stats["defense"]
        if "points" in cells:
            stats["defense"] = table_armor.defense_of_points(cells["points"])
    if not damage:
        del stats["damage"]
    stats |= given
    if dice and all(stats.get(name, value) == value for name, value in numbers.items()):
        stats["classic"] = {
            "hit_dice": dice,
            "armour_class": armor_class,
            "ascending": ascending,
            "damage": classic,
        }
    listed = given.get("abilities")
    abilities = [*(listed if isinstance(listed, list) else ()), *table_powers.read(cells, notes)]
    return stats | {"abilities": list(dict.fromkeys(abilities))}
