"""Reading a `Plot` off a dungeon, for one party under one game's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from designer.analysis.check.cast import Cast
from designer.analysis.check.doors import Doors
from designer.analysis.check.ledger import GOLD, PLENTY, Ledger, moved_by
from designer.analysis.check.plot import Aim, Deed, Need, Outcome, Plot, State
from designer.analysis.check.risks import mark_risks, what_matters
from designer.analysis.check.stage import Stage, changed_tiles, with_events
from designer.engine.board.compile import zone_of
from designer.engine.board.features import Event, Feature, Loot
from designer.engine.board.goal import Goal
from designer.engine.board.grid import Tile
from designer.engine.core.state import Table
from designer.engine.rules.causes import events_on, heroes_for
from designer.geometry.known import secrets_shown
from designer.model.base import Frozen
from designer.model.events import CHOSEN, Result, laid
from designer.model.terrain import Terrain

_FIRM = (Terrain.FLOOR, Terrain.WATER)


class Plotter:
    """Its `plot`, with all that is needed to put a plot's findings into words."""

    def __init__(self, table: Table, bridged: frozenset[Tile] = frozenset()) -> None:
        """The party is taken to get across whatever gaps are `bridged`."""
        self.table, self.board, self._bridged = table, table.board, bridged
        board, self.ledger = table.board, Ledger(table)
        self._fact = self.ledger.fact
        self.doors = Doors(table, self.ledger)
        self.stage = stage = Stage(
            with_events(board, bridged), lambda door: self.doors.needs(door.id)
        )
        self.cast = Cast(table, self.ledger, stage)
        self._deeds = [*self.doors.deeds(stage), *self.cast.deeds(), *self._looting()]
        self._visits: dict[frozenset[int], int] = {}
        self._footing: dict[int, int] = {}
        self._facts = self.doors.first_facts() | self.cast.first_facts()
        self._deeds += map(self._event, board.events.values())
        for outcome in (o for deed in self._deeds if deed.kind != "event" for o in deed.outcomes):
            for event in outcome.then:
                outcome.sets |= self._fact("due", event)
                outcome.fleeting = True
        aims = [Aim(goal, self._aim(goal)) for goal in table.delve.goals]
        for passage in (passage for some in stage.passages for passage in some):
            passage.needs |= self._footing.get(passage.to, 0)
        ways_out = (t for s in board.stairways.values() if not s.leads_to for t in s.tiles)
        start = State(min(stage.within([board.entrance])), self._facts, self.ledger.first_purse())
        self.plot = Plot(
            start,
            stage.within([board.entrance, *ways_out]),
            stage.passages,
            self._footing,
            what_matters(self._deeds, stage.passages, self._asked_about(aims)),
            aims,
            self.ledger.caps,
            self.ledger.counted,
        )
        mark_risks(self.plot)

    def _asked_about(self, aims: list[Aim]) -> int:
        facts = [aim.need.facts for aim in aims]
        facts += (self._fact("handout", handout.id) for handout in self.board.dungeon.handouts)
        conditions = (c for event in self.board.events.values() for c in event.design.only_if)
        foes = {m.id for m in self.cast.designs.values() if m.attitude == "hostile"}
        facts += (self._fact("fallen", c.target) for c in conditions if c.target in foes)
        captives = (m for m in self.cast.designs.values() if m.attitude == "captive")
        return reduce(or_, [*facts, *(self._fact("yields", one.id) for one in captives)])

    # Treasure.

    def _looting(self) -> Iterator[Deed]:
        for chest in self.board.loot.values():
            need = Need(self.doors.unbarred(chest.id))
            yield self._taking(chest, None, self.stage.by(chest), need)
        for spawn in self.board.monsters.values():
            loot, token = spawn.loot, self.cast.design(spawn).id
            if loot is None or not (
                self.ledger.tokens or loot.handouts or token in self.cast.named
            ):
                continue
            places = self.cast.found_in(spawn)
            if token not in self.cast.named:
                yield self._taking(loot, spawn.stats, places, Need())
                continue
            fallen = Need(self._fact("fallen", token))
            yield self._taking(replace(loot, keys=()), spawn.stats, places, fallen)
            handed, need = self._fact("handed", spawn.id), Need(self._fact("yields", token))
            keys = Outcome(sets=handed, gains=self.ledger.keys_in(loot))
            yield Deed("take", loot, None, need, [keys], handed)
            yield Deed("take", loot, places, fallen, [replace(keys)], handed)

    def _taking(self, loot: Loot, owner: Frozen | None, places: frozenset[int], need: Need) -> Deed:
        sets = taken = self._fact("taken", loot.id)
        for handout in loot.handouts:
            sets |= self._handed_out(handout)
        gains = self.ledger.keys_in(loot) + self.ledger.goods_in(loot, owner)
        then = tuple(event.id for event in events_on(self.table, loot.id, "take"))
        return Deed("take", loot, places, need, [Outcome(sets=sets, gains=gains, then=then)], taken)

    def _handed_out(self, handout_id: int | None) -> int:
        if not (handout := self.board.dungeon.handout(handout_id)):
            return 0
        secrets = secrets_shown(self.board.dungeon, handout)
        return self._fact("handout", handout.id) | self._revealing(secrets)

    def _revealing(self, doors: Iterable[int]) -> int:
        facts = 0
        for door in doors:
            facts |= self.doors.revealed(door)
        return facts

    # Events.

    def _event(self, event: Event) -> Deed:
        design, fact = event.design, self._fact
        places, need = self._cause(event)
        need = need.plus(self._conditions(event))
        again = design.repeats == "always" and design.when != "hurt"
        spent = 0 if again else fact("spent", event.id)
        deed = Deed("event", event, places, need, self._outcomes(event), spent)
        deed.cue = need.facts & fact("due", event.id)
        deed.underfoot = design.when in ("approach", "entry")
        deed.in_a_fight = design.when == "hurt"
        avoidable = design.when in (*CHOSEN, "search", "hurt") or design.check == "riddle"
        deed.forced = not (avoidable or need.unsure)
        deed.one_try = len(deed.outcomes) > 1 and not self._comes_again(event)
        if design.clue:
            deed.clue = self.ledger.need(design.clue)
        if design.check == "riddle" and not design.riddle.chance:
            solvable = design.clue and design.riddle.chance_with_clue
            deed.outcomes[0].need = deed.clue if solvable else Need(fact("never", 0))
        if partner := self.board.partner_of(event):
            deed.partner_places = self.stage.by(partner)
            deed.need = need.plus(self._conditions(partner))
        for outcome in deed.outcomes:
            outcome.then += (partner.id,) if partner else ()
            outcome.sets |= (
                spent if outcome.passed or design.repeats == "once" or deed.in_a_fight else 0
            )
        return deed

    def _comes_again(self, event: Event) -> bool:
        """Whether it can be tried again after a failure."""
        design, events = event.design, self.board.events
        if design.repeats == "once" or design.when in ("fall", "hurt", "take"):
            return False
        if design.when == "open":
            results = (r for other in events.values() for r in other.design.results)
            return any(r.do in ("shut", "lock") and r.target == design.subject for r in results)
        before = events.get(design.subject or 0) if design.when == "after" else None
        return before is None or before.design.repeats == "always"

    def _conditions(self, event: Event) -> Need:
        nobody = event.design.only_for and not heroes_for(self.table, event)
        need = Need(self._fact("never", 0)) if nobody else Need()
        for condition in event.design.only_if:
            absent = condition.kind == "alive" and condition.target not in self.cast.designs
            self._facts |= self._fact("fallen", condition.target) if absent else 0
            need = need.plus(self.ledger.need(condition))
        return need

    def _cause(self, event: Event) -> tuple[frozenset[int] | None, Need]:
        """Where the party must be, and what must have happened."""
        design, stage, subject = event.design, self.stage, event.design.subject or 0
        room = self.board.areas[event.tiles[0]].tiles
        match design.when:
            case "approach" | "entry":
                return stage.within(zone_of(self.board, event)), Need()
            case "search":
                return stage.within(room), Need()
            case "examine":
                return stage.within(room) | stage.by(event), Need()
            case "use":
                return stage.by(event), Need()
            case "talk" | "hurt" if subject not in self.cast.designs:
                return frozenset(), Need()
            case "talk":
                need = self.cast.standing(subject).plus(Need(self._fact("peace", subject)))
                # The offer that wins its company is made before it has gone anywhere.
                wins = Result(do="side", target=subject, side="party") in design.success
                if self.cast.may_come_along(subject) and not wins:
                    return None, need.plus(Need(self._fact("met", subject)))
                return self.cast.heard_in(subject), need
            case "hurt":
                afar = self.cast.results_on(subject, "harm")
                need = Need(self._fact("present", subject))
                return None if afar else self.cast.met_in(subject), need
        return None, Need(self._fact("due", event.id))

    def _outcomes(self, event: Event) -> list[Outcome]:
        design = event.design
        lines = [(True, design.success)] + [(False, design.failure)] * (design.check != "none")
        if design.check == "none" and design.when == "hurt":
            # One blow may fell it.
            lines.append((False, ()))
        if design.check == "roll" and design.everybody and design.failure:
            lines.append((True, design.success + design.failure))
        return [self._outcome(event, *line) for line in lines]

    def _outcome(self, event: Event, passed: bool, results: Sequence[Result]) -> Outcome:
        design, outcome = event.design, Outcome(passed, clears=self._fact("due", event.id))
        if passed:
            outcome.sets = self._fact("happened", event.id)
            for later in events_on(self.table, event.id, "after"):
                outcome.sets |= self._fact("due", later.id)
                outcome.then += () if later.design.turns else (later.id,)
            if design.when == "talk" and design.subject in self.cast.designs:
                outcome.sets |= self.cast.peace_with(design.subject)
        again = design.repeats == "always" or (design.repeats == "until-passed" and not passed)
        price = max(
            (c.gold for c in design.only_if if c.kind == "gold" and not c.negated), default=0
        )
        for result in results:
            sets, clears = self._change(event, result)
            outcome.sets, outcome.clears = outcome.sets & ~clears | sets, outcome.clears | clears
            if result.do == "teleport":
                landing = self.stage.at(self.board.tile_of(result.place))
                outcome.lands = outcome.lands if landing is None else landing
            for token, amount in moved_by(result):
                if result.do == "take":
                    # Nobody knows how much a thief would find. Only a price is sure to be lost.
                    amount = -min(amount, price) if token == GOLD else -amount
                    price += amount * (token == GOLD)
                elif again and self.ledger.tokens.get(token) not in self.ledger.counted:
                    amount = PLENTY
                outcome.gains += self.ledger.amounts([(token, amount)])
        outcome.clears &= ~outcome.sets
        return outcome

    def _change(self, event: Event, result: Result) -> tuple[int, int]:
        """The facts that a result makes so, and those that it undoes."""
        doors, fact, target = self.doors, self._fact, result.target or 0
        match result.do:
            case "open":
                sets = doors.needs(target)
                for later in events_on(self.table, target, "open"):
                    sets |= fact("due", later.id) if target in self.board.doors else 0
                return sets, 0
            case "shut" | "lock":
                return 0, doors.shut(target, result.do == "lock")
            case "reveal":
                room = self.board.areas[event.tiles[0]].tiles
                near = (d.id for d in self.board.doors.values() if not room.isdisjoint(d.tiles))
                return self._revealing([target] if target else near), 0
            case "bring":
                return self.cast.brought(target), 0
            case "harm":
                return fact("exposed", target), 0
            case "side":
                return self.cast.sided(target, result.side)
            case "terrain":
                return self._ground(result)
            case "handout":
                return self._handed_out(result.handout), 0
            case "goal":
                return fact("goal", result.goal), 0
        return 0, 0

    def _ground(self, result: Result) -> tuple[int, int]:
        sets = clears = 0
        for tile in changed_tiles(self.board, result):
            if tile in self._bridged:
                continue
            (place,) = self.stage.within([tile])
            firm = self._footing[place] = self._fact("firm", place)
            self._facts |= firm if self.board.can_stand(tile) else 0
            if laid(result.ground, self.board.terrain(tile)).ground in _FIRM:
                sets |= firm
            else:
                clears |= firm
        return sets, clears

    # Goals.

    def _aim(self, goal: Goal) -> Need:
        """A goal of any kind is also met by an event that says so."""
        met, need = self._fact("goal", goal.id), self._asked_by(goal)
        there = self.board.rooms.get(goal.to) or self.board.monsters.get(goal.to)
        if goal.kind == "event":
            return Need(met)
        if not there and not any(o.sets & met for deed in self._deeds for o in deed.outcomes):
            return need
        if goal.to in self.cast.designs:
            need = need.plus(self.cast.standing(goal.to))
        places = self.stage.by(there) if there else None
        thing = there or Feature(goal.id, goal.words, (self.board.entrance,))
        self._deeds.append(Deed("reach", thing, places, need, [Outcome(sets=met)], met))
        return Need(met)

    def _asked_by(self, goal: Goal) -> Need:
        if goal.kind in ("rescue", "escort"):
            return self.cast.with_the_party(goal.target)
        if goal.is_treasure:
            taken = self._fact("taken", goal.target)
            return self.ledger.has_key(goal.key) if goal.key else Need(taken)
        facts, start = 0, self.stage.at(self.board.entrance)
        for thing in self.wanted_by(goal):
            token = self.cast.token_of.get(thing.id, thing.id)
            if token in self.cast.named:
                facts |= self._fact("dealt", token)
                facts |= self._fact("brought", token) if self.cast.in_reserve(token) else 0
            elif self.stage.at(thing.tiles[0]) == start:
                continue
            elif thing.id in self.board.monsters:
                facts |= self._visit(thing, self.cast.found_in(self.board.monsters[thing.id]))
            else:
                facts |= self._visit(thing, self.stage.by(thing))
        return Need(facts)

    def wanted_by(self, goal: Goal) -> list[Feature]:
        """What the party must get to, for one goal."""
        board = self.board
        if goal.kind != "clear":
            kinds = (board.monsters, board.loot, board.rooms)
            return [kind[id_] for id_ in (goal.target, goal.to) for kind in kinds if id_ in kind]
        designs = ((spawn, self.cast.design(spawn)) for spawn in board.monsters.values())
        foes = (s for s, design in designs if not design.is_character and s.stance != "reserve")
        wanted: list[Feature] = [*board.rooms.values(), *foes]
        return [thing for thing in wanted if thing.id not in goal.behind_secrets]

    def _visit(self, thing: Feature, places: frozenset[int]) -> int:
        """One fact does for all that can be reached from the same places."""
        if places not in self._visits:
            fact = self._visits[places] = self._fact("visited", thing.id)
            self._deeds.append(Deed("reach", thing, places, Need(), [Outcome(sets=fact)], fact))
        return self._visits[places]
