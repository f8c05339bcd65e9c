"""How many monsters a token stands for, and the dungeon's table of wandering ones."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.model.numbers import Headcount, Wanderer, Wanderers
from designer.text import counted
from designer.ui.desk import Desk
from designer.ui.inspector.fields import shown_fields, slot_for, slots_for, with_part
from designer.ui.inspector.slots import Section, Slot, Special, common, remark

_MOST_NAMED = 6


def headcount_section(
    desk: Desk, counts: Sequence[Headcount], enter: Callable[[Any, Sequence[Entry]], None]
) -> Section:
    """`enter` also gets the kinds of hero that the count names, for the dungeon to carry."""
    heroes = {entry.id: entry for entry in desk.library.of("hero")}
    names = {kind: entry.name for kind, entry in heroes.items()}

    def set_part(name: str, value: Any) -> None:
        named = [heroes[kind] for kind in value if kind in heroes] if name == "per_kind" else []
        enter(with_part(name, value), named)

    slots = [slot_for(n, i, counts, partial(set_part, n)) for n, i in shown_fields(counts)]
    info = Headcount.model_fields["per_kind"]
    by_kind = slots_for("per_kind", info, counts, partial(set_part, "per_kind"), names)
    by_kind[0].title, by_kind[0].about = (
        "Or for each of one kind",
        "A different number for one kind of hero",
    )
    slots = [*slots[:-1], *by_kind, slots[-1]]
    for slot in slots:
        slot.key = f"headcount.{slot.key}"
    party = desk.dungeon.party or desk.catalogue.rules.usual_party
    number = common([each.count(desk.catalogue.party_kinds(party)) for each in counts])
    who = ", ".join(names.get(kind, kind) for kind in party)
    who = who if len(party) <= _MOST_NAMED else f"{len(party)} heroes"
    said = "They differ" if number is Special.MIXED else f"{number or 'None'}"
    each = " of each" if len(counts) > 1 and isinstance(number, int) else ""
    return Section(
        "How many", [remark("headcount", f"{said}{each} for this party: {who}."), *slots]
    )


def wanderers_section(desk: Desk) -> Section:
    table, game = desk.dungeon.wanderers, desk.dungeon.rules
    monsters = {entry.id: entry for entry in desk.library.of("monster")}
    names: dict[Any, str] = {kind: entry.name for kind, entry in monsters.items()}

    def change(**changes: Any) -> None:
        new: Wanderers = table.but(**changes)
        used = [monsters[kind] for row in new.rows if (kind := row.entries.get(game)) in monsters]
        desk.commit("Change wandering monsters", lambda d: desk.using(d, *used).but(wanderers=new))

    def put(index: int, *rows: Wanderer) -> None:
        change(rows=(*table.rows[:index], *rows, *table.rows[index + 1 :]))

    def add(kind: str) -> None:
        if len(table.rows) >= _most_rows():
            raise Refusal(f"The table has room for {len(table.rows)} rows.")
        put(len(table.rows), Wanderer(entries={game: kind}))

    def row_slots(index: int, row: Wanderer) -> list[Slot]:
        def enter(**changes: Any) -> None:
            put(index, row.but(**changes))

        key, kind = f"wanderers.{index}", row.entries.get(game)
        info = Wanderer.model_fields["weight"]
        weight = slot_for("weight", info, [row], lambda value: enter(weight=value))
        weight.key = f"{key}.weight"
        which = Slot(
            f"{key}.kind",
            f"Row {index + 1}",
            "choice",
            kind,
            lambda chosen: enter(entries={**row.entries, game: chosen} if chosen else row.entries),
            options=lambda: names,
            name_of=lambda held: names.get(held, "Choose…"),
            remove=partial(put, index),
        )
        number = Slot(
            f"{key}.number",
            "How many",
            "range",
            (row.fewest, row.most),
            lambda ends: enter(fewest=ends[0], most=_no_fewer(ends, row)),
        )
        return [which, number, weight]

    head = Slot("wanderers", "Table", "rows", table.rows, add, options=lambda: names)
    head.blank, slots = _odds(table), [head]
    for name, info in shown_fields([table]) if table.rows else ():
        slots.append(slot_for(name, info, [table], partial(lambda n, v: change(**{n: v}), name)))
        slots[-1].key = f"wanderers.{name}"
    slots += [slot for index, row in enumerate(table.rows) for slot in row_slots(index, row)]
    return Section("Wandering monsters", slots)


def _no_fewer(ends: tuple[Any, Any], row: Wanderer) -> Any:
    """Raising the first number pushes the second along."""
    fewest, most = ends
    return max(fewest, most) if isinstance(fewest, int) and most == row.most else most


def _most_rows() -> int:
    return int(Wanderers.model_fields["rows"].metadata[0].max_length)


def _odds(table: Wanderers) -> str:
    if not table.rows:
        return "None. Add a monster, and it may come upon a party that dawdles."
    turns, odds = counted(table.every, "turn"), f"{table.chance} in 6"
    return f"Every {turns} of exploring, there is a {odds} chance that one of these turns up."
