"""The rows of an old-school or d20 monster table, as this game's stats."""

from collections.abc import Mapping

from pydantic import JsonValue

from designer.rulesets.quantum.book.monster_tables import armor, damage, hit_dice, powers
from designer.rulesets.quantum.book.monster_tables.conversion import convert

COLUMNS = (hit_dice.COLUMN, *armor.COLUMNS, *damage.COLUMNS, powers.COLUMN)


def row_stats(
    cells: Mapping[str, str], given: Mapping[str, JsonValue], notes: list[str]
) -> dict[str, JsonValue]:
    """`given` holds the stats that the row states in this game's own terms, and they prevail."""
    dice, points = hit_dice.read(cells, notes)
    if points:
        given = {"stamina": points, **given}
    stamina = given.get("stamina")
    guessed = min(max(round(stamina / 3.5), 1), 99) if isinstance(stamina, int) else 1
    if not dice and not points and "combat" not in given:
        notes.append("With no Hit Dice, Combat was worked out from hit points")
    found_armor = None if "defense" in given else armor.read(cells, notes)
    armor_class, ascending = found_armor or (9, False)
    found_damage = damage.read(cells, notes)
    classic, own = found_damage or ("1d6", "")
    numbers = convert(dice or str(guessed), armor_class, classic, ascending=ascending)._asdict()
    stats: dict[str, JsonValue] = dict(numbers)
    if own and (given.keys() & {"combat", "defense"} or own[-1] in "AD"):
        stats["damage"] = own
    if not found_armor:
        del stats["defense"]
        if "points" in cells:
            stats["defense"] = armor.defense_of_points(cells["points"])
    if not found_damage:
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
    abilities = [*(listed if isinstance(listed, list) else ()), *powers.read(cells, notes)]
    return stats | {"abilities": list(dict.fromkeys(abilities))}
