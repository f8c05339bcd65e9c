"""The names of a plot's facts, and of what is in its purse."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random
from typing import Any, cast

from designer.analysis.check.plot import Amounts, Need, Purse
from designer.engine.board.features import Loot
from designer.engine.core.state import Table
from designer.engine.delve import Delve, lay_table
from designer.model.base import Frozen
from designer.model.events import Condition, Result

Token = tuple[str, str]
"""Gold, a key or an item, and which."""
GOLD: Token = "gold", ""
PLENTY = 10**9
_CHESTS_TRIED, _PARTIES_TRIED = 2_000, 40


def key_token(name: str) -> Token:
    """Spelt as a lock knows it."""
    return "key", name.strip().casefold()


def asked_by(condition: Condition) -> tuple[Token, int] | None:
    match condition.kind:
        case "gold":
            return GOLD, condition.gold
        case "item":
            return ("item", condition.item), 1
        case "key":
            return key_token(condition.key), 1
    return None


def moved_by(result: Result) -> Iterator[tuple[Token, int]]:
    """What it gives or takes."""
    if result.do in ("give", "take"):
        yield from [(GOLD, result.gold)] if result.gold else []
        yield from [(("item", result.item), 1)] if result.item else []
        yield from [(key_token(result.key), 1)] if result.key.strip() else []


def belongings(table: Table) -> set[str]:
    """What the party may set out with. Players who choose their own supplies choose differently."""
    delve, held = cast("Delve[Any]", table.delve), table.delve.rules.treasure.belongings
    tables = (lay_table(delve, seed) for seed in range(_PARTIES_TRIED))
    return {item for t in tables for hero in (*t.heroes, *t.waiting) for item in held(t, hero)}


class Ledger:
    """The purse counts only what something asks for."""

    def __init__(self, table: Table) -> None:
        self._table, board = table, table.board
        self.facts: dict[tuple[str, int], int] = {}
        designs = [event.design for event in board.events.values()]
        conditions = [c for design in designs for c in (*design.only_if, design.clue) if c]
        keys = [*(lock.key for lock in board.locks.values()), *(g.key for g in table.delve.goals)]
        most = {key_token(key): 1 for key in keys if key}
        for token, amount in filter(None, map(asked_by, conditions)):
            most[token] = max(most.get(token, 0), amount)
        self.tokens = {token: index for index, token in enumerate(most)}
        shunned = (key_token(c.key) for c in conditions if c.kind == "key" and c.negated)
        self.counted = frozenset(self.tokens[token] for token in shunned)
        for result in (r for design in designs for r in design.results if r.do == "take"):
            for token, amount in moved_by(result):
                if token in most:
                    most[token] += amount
        self.caps: Purse = tuple(most.values())

    def fact(self, kind: str, thing: int | None) -> int:
        return self.facts.setdefault((kind, thing or 0), 1 << len(self.facts))

    def has_key(self, name: str) -> Need:
        return Need(has=((self.tokens[key_token(name)], 1),))

    def need(self, condition: Condition) -> Need:
        if asked := asked_by(condition):
            token, sure = self.tokens[asked[0]], condition.kind == "key"
            if not condition.negated:
                return Need(has=((token, asked[1]),), unsure=not sure)
            return Need(lacks=(token,)) if sure else Need(unsure=True)
        negated = condition.negated
        if condition.kind == "alive":
            fact, negated = self.fact("fallen", condition.target), not negated
        elif condition.kind == "handout":
            fact = self.fact("handout", condition.handout)
        else:
            fact = self.fact("happened", condition.target)
        return Need(forbids=fact) if negated else Need(fact)

    def amounts(self, pairs: Iterable[tuple[Token, int]]) -> Amounts:
        return tuple((self.tokens[t], n) for t, n in pairs if n and t in self.tokens)

    def keys_in(self, loot: Loot) -> Amounts:
        return self.amounts((key_token(key), 1) for key in loot.keys if key.strip())

    def goods_in(self, loot: Loot, owner: Frozen | None) -> Amounts:
        """Its gold and items, if the dice are as kind as can be."""
        pairs = [(GOLD, self.most_gold(loot.gold, owner))] if GOLD in self.tokens else []
        items = self._rolled_items if loot.items is None else loot.items
        return self.amounts([*pairs, *((("item", item), 1) for item in items)])

    def most_gold(self, gold: int | None, owner: Frozen | None) -> int:
        book, settings = self._table.delve.rules.book, self._table.settings
        return book.roll_gold(settings, owner, lambda sides: sides) if gold is None else gold

    def first_purse(self) -> Purse:
        """What the party may bring, and whatever wandering monsters may bring to it."""
        table, delve = self._table, self._table.delve
        purse = Counter({GOLD: table.gold})
        purse.update({("item", item): PLENTY for item in self.belongings})
        for row in delve.wanderers if self.tokens else ():
            entry = delve.catalogue.entry_called("monster", row.entries[delve.rules.book.id])
            visits = delve.turn_cap // delve.dungeon.wanderers.every
            each = self.most_gold(None, delve.catalogue.entry_stats(entry))
            purse[GOLD] = max(purse[GOLD], table.gold + visits * row.most * each)
            purse.update({("item", item): PLENTY for item in self._rolled_items})
        return tuple(
            min(purse[token], cap) for token, cap in zip(self.tokens, self.caps, strict=True)
        )

    @cached_property
    def belongings(self) -> set[str]:
        return belongings(self._table) if self._asks_for_items else set()

    @cached_property
    def _rolled_items(self) -> list[str]:
        """Those that something asks for, and that the game's tables can give."""
        book, settings, random = self._table.delve.rules.book, self._table.settings, Random(0)
        rolls = range(_CHESTS_TRIED if self._asks_for_items else 0)
        chests = (book.roll_items(settings, None, lambda n: random.randint(1, n)) for _ in rolls)
        return sorted({i for chest in chests for i in chest if ("item", i) in self.tokens})

    @property
    def _asks_for_items(self) -> bool:
        return any(kind == "item" for kind, _ in self.tokens)
