"""Monsters and characters, as a plot's facts and deeds.

One may be *present*, at *peace*, *dealt* with, *fallen*, or have *joined* the party. Once it
*yields*, by any peaceful means, the party has its keys. Those of the fallen must be fetched.
"""

from collections.abc import Iterator

from designer.analysis.check.ledger import Ledger
from designer.analysis.check.plot import Deed, Need, Outcome
from designer.analysis.check.stage import Stage
from designer.engine.board.features import OPEN, SHUT, Spawn
from designer.engine.core.state import Table
from designer.engine.rules.causes import events_on
from designer.model.events import Allegiance, Result
from designer.model.things import Monster


class Cast:
    """Only those whom an event or a goal names, and characters, have facts of their own."""

    def __init__(self, table: Table, ledger: Ledger, stage: Stage) -> None:
        self._table, self._ledger, self._fact, self._stage = table, ledger, ledger.fact, stage
        board = self._board = table.board
        self.designs = {m.id: m for _, m in board.dungeon.all(Monster) if m.id in board.monsters}
        self.token_of = {one: token for token, crowd in board.crowds.items() for one in crowd}
        self._results = [r for event in board.events.values() for r in event.design.results]
        links = board.dungeon.story_links
        self.named = {
            token
            for token, design in self.designs.items()
            if token in links or design.is_character or design.stance == "reserve"
        }

    def design(self, spawn: Spawn) -> Monster:
        return self.designs[self.token_of.get(spawn.id, spawn.id)]

    def results_on(self, token: int, *verbs: str) -> list[Result]:
        return [result for result in self._results if result.target == token and result.do in verbs]

    def first_facts(self) -> int:
        facts = 0
        for token in sorted(self.named):
            design = self.designs[token]
            calm = design.attitude != "hostile" or design.morale == "surrenders"
            facts |= self._fact("present", token) if design.stance != "reserve" else 0
            facts |= self._fact("peace", token) if calm or self._band(token) else 0
            facts |= self._fact("dealt", token) if design.is_character else 0
        return facts

    def _band(self, token: int) -> list[int]:
        """Those in its room, if one of them parleys."""
        room = self._board.areas[self._board.monsters[token].tiles[0]].tiles
        mates = [m for m in self.designs if self._board.monsters[m].tiles[0] in room]
        return mates if any(self.designs[m].attitude == "parley" for m in mates) else []

    def may_come_along(self, token: int) -> bool:
        """If so, it can be talked to anywhere once it is *met*."""
        won_over = any(result.side == "party" for result in self.results_on(token, "side"))
        return won_over or self.designs[token].attitude in ("friendly", "captive")

    def in_reserve(self, token: int) -> bool:
        return token in self.designs and self.designs[token].stance == "reserve"

    def brought(self, token: int) -> int:
        """What becomes so when an event brings it in."""
        facts = self._fact("present", token) | self._fact("brought", token)
        return facts if self.in_reserve(token) else 0

    def can_be_spared(self, token: int) -> bool:
        """Whether it can be dealt with by a party that cannot hurt it."""
        design = self.designs[token]
        gives_in = design.is_character or design.morale != "fights"
        return gives_in or bool(self.results_on(token, "side", "harm") or self._band(token))

    def peace_with(self, token: int) -> int:
        """What becomes so when a deal is made."""
        facts = 0
        for mate in self._band(token):
            facts |= self._fact("dealt", mate) | self._fact("yields", mate)
        return facts

    def sided(self, token: int, side: Allegiance) -> tuple[int, int]:
        """What becomes so, and what is so no longer."""
        fact = self._fact
        if token not in self.named or side == "hostile":
            return 0, 0
        sets = fact("dealt", token) | fact("yields", token) | fact("peace", token)
        sets |= self.peace_with(token)
        if side == "gone":
            return sets, fact("present", token) | fact("joined", token)
        freed = side == "neutral" and self.designs[token].attitude == "captive"
        sets |= fact("friendly", token) if freed else 0
        return sets | (fact("joined", token) | fact("met", token) if side == "party" else 0), 0

    def standing(self, token: int) -> Need:
        """That it is on the map, and has not been killed or driven off."""
        spared = token in self.designs and self.designs[token].morale == "surrenders"
        return Need(self._fact("present", token), 0 if spared else self._fact("fallen", token))

    def with_the_party(self, token: int) -> Need:
        return self.standing(token).plus(Need(self._fact("joined", token)))

    def met_in(self, token: int) -> frozenset[int]:
        """Where it can be fought or called to: in its sight, or wherever it might come."""
        spawn = self._board.monsters[token]
        ground = self.found_in(spawn)
        if self._board.events and self._roams(self.designs[token]):
            ground = self._stage.overlooking(ground)
        return ground | self._seen_from(spawn)

    def _roams(self, design: Monster) -> bool:
        roused = self.results_on(design.id, "wake", "attack")
        return not design.is_character and (design.stance in ("wander", "reserve") or bool(roused))

    def _seen_from(self, spawn: Spawn) -> frozenset[int]:
        """With every door open that is only shut."""
        states = bytearray(OPEN if state == SHUT else state for state in self._board.first_states)
        tiles, views = spawn.tiles if self._board.events else (), self._table.delve.views
        return self._stage.within(t for tile in tiles for t in views.seen_from(tile, states))

    def found_in(self, spawn: Spawn) -> frozenset[int]:
        """Where the party might come to stand beside it. A guard goes only for what it sees."""
        home, design = self._stage.by(spawn), self.design(spawn)
        if design.is_character or not self._board.events:
            return home
        roams = self._roams(design)
        ground = self._stage.walked_from(home)
        return (
            ground
            if roams or design.id not in self.named
            else home | ground & self._seen_from(spawn)
        )

    def heard_in(self, token: int) -> frozenset[int]:
        """Where it can be talked to."""
        design, spawn = self.designs[token], self._board.monsters[token]
        if design.attitude == "parley":
            return self.met_in(token)
        return self.found_in(spawn) if design.attitude == "hostile" else self._stage.by(spawn)

    def deeds(self) -> Iterator[Deed]:
        for spawn in self._board.monsters.values():
            if (design := self.design(spawn)).id in self.named and design.id == spawn.id:
                yield from self._defeating(spawn)
                yield from self._befriending(spawn, design)

    def _defeating(self, spawn: Spawn) -> Iterator[Deed]:
        fact, token = self._fact, spawn.id
        fallen, present = fact("fallen", token), fact("present", token)
        events = tuple(event.id for event in events_on(self._table, token, "fall"))
        sets = fallen | fact("dealt", token)
        helpless = self.designs[token].attitude == "captive" and not self.results_on(token, "side")
        if not helpless:
            done = Outcome(sets=sets, then=events)
            yield Deed(
                "defeat", spawn, self.met_in(token), Need(present), [done], fallen, in_a_fight=True
            )
        if self.results_on(token, "harm") or self.designs[token].attitude == "captive":
            need = Need(present | fact("exposed", token))
            yield Deed("defeat", spawn, None, need, [Outcome(sets=sets, then=events)], fallen)

    def _befriending(self, spawn: Spawn, design: Monster) -> Iterator[Deed]:
        """Freeing it or asking it along, unless the design has an event for that."""
        fact, token, places = self._fact, spawn.id, self._stage.by(spawn)
        sides = {result.side for result in self.results_on(token, "side")}
        need, joined = self.standing(token), fact("joined", token)
        if events_on(self._table, token, "talk"):
            met = Outcome(sets=fact("met", token))
            yield Deed("reach", spawn, self.heard_in(token), need, [met], met.sets)
        if design.attitude == "friendly":
            yield Deed("talk", spawn, places, need, [Outcome(sets=fact("yields", token))])
        if design.attitude in ("friendly", "captive") and "party" not in sides:
            if design.attitude == "captive" and "neutral" in sides:
                need = need.plus(Need(fact("friendly", token)))
            sets = joined | fact("yields", token) | fact("exposed", token)
            yield Deed("join", spawn, places, need, [Outcome(sets=sets)], joined)
