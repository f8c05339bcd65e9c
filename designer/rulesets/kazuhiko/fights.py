"""A round with each monster met, and as many more as the hero likes (KZ-04 to KZ-12)."""

from collections.abc import Iterator

from designer.engine.decisions import AGAIN, Choice, Decision, Odds, Option, Play
from designer.engine.events import Did, Met
from designer.engine.lines import Phrase, begin, listed, phrase
from designer.engine.standing import has_room, outward
from designer.engine.tiles import NOWHERE, distance, footprint
from designer.engine.trouble import fell, watch
from designer.engine.walking import leap
from designer.rulesets.kazuhiko.contests import Trial, contest
from designer.rulesets.kazuhiko.figures import FIGHT, Creature, KazuhikoTable, numbers, trail_of
from designer.rulesets.kazuhiko.gains import UPKEEP, bank, regenerate, upkeep_advice, wound
from designer.rulesets.kazuhiko.locations import met_from
from designer.rulesets.kazuhiko.spoils import drop_spoils
from designer.rulesets.kazuhiko.stats import ATTRIBUTES, Attribute
from designer.rulesets.kazuhiko.switches import TROLL_FEEDS
from designer.rulesets.kazuhiko.tactics import best_way, dares, lead

BREAK_OFF = Choice("break-off")
_VERDICTS = ("Wins", "A stand-off", "Loses")


class Bout(Decision[Creature]):
    between_actions = True

    def __init__(self, table: KazuhikoTable, hero: Creature, foes: list[Creature]) -> None:
        super().__init__(table, hero)
        self._foes = foes
        self._owed = [foe for foe in foes if foe.id not in trail_of(table).faced]

    def prompt(self) -> Phrase:
        if not self._owed:
            return phrase(self.figure, " may fight on, or break off and take any way out.")
        names = listed(foe.name for foe in self._owed)
        each = "each of " * (len(self._owed) > 1)
        return phrase(self.figure, f" must fight one round with {each}{names}.")

    def options(self) -> Iterator[Option]:
        table = self.table
        for foe in self._owed or self._foes:
            for attribute in foe.scores:
                win, tie, lose = self.trial(foe, attribute).chances(table, self.figure)
                details = (f"{tie:.0%} a stand-off", f"{lose:.0%} to lose a life")
                label, odds = f"Fight {foe.name} by {attribute}", Odds(win, "to slay it", details)
                yield Option(Choice(attribute, foe.id), label, "figure", foe.tiles, odds)
        if not self._owed:
            yield Option(BREAK_OFF, "Break off")
        for deed in UPKEEP:
            yield from (deed.option(table, target) for target in deed.targets(table))

    def allows(self, choice: Choice) -> bool:
        for foe in self._owed or self._foes:
            if choice.verb in foe.scores and choice == Choice(choice.verb, foe.id):
                return True
        return super().allows(choice)

    def advice(self) -> Choice:
        """The easiest first, for what it banks may help with the next."""
        table = self.table
        if upkeep := upkeep_advice(table):
            return upkeep
        if not (foes := self._owed or [foe for foe in self._foes if dares(table, foe)]):
            return BREAK_OFF
        foe = max(foes, key=lambda foe: lead(table, foe, best_way(table, foe)))
        return Choice(best_way(table, foe), foe.id)

    def why_not(self, choice: Choice) -> str:
        foe = next((foe for foe in self._foes if foe.id == choice.target), None)
        if foe and choice.verb in ATTRIBUTES and choice.verb not in foe.scores:
            return f"{foe.name} has no {choice.verb}, so it cannot be fought that way."
        if self._owed and (foe not in self._owed):
            return f"{listed(foe.name for foe in self._owed)} must be fought for a round first."
        return super().why_not(choice)

    def pointing_at(self, tile: int) -> str:
        foe = self.table.occupant.get(tile)
        if foe and foe in self._foes:
            return self.why_not(Choice("", foe.id))
        return "Where one stands makes no difference in a fight. Pick a monster."

    def trial(self, foe: Creature, attribute: Attribute) -> Trial:
        table = self.table
        surprised = table.ambushed == table.turn and not self.figure.forewarned
        edge = numbers(table).ambush if surprised and foe in self._owed else 0
        deed = "is caught off guard, and fights" if edge else "fights"
        return Trial(deed, attribute, foe.scores[attribute] + edge, _VERDICTS, 1, foe)


def fight(table: KazuhikoTable, hero: Creature) -> Play[None]:
    begin(table, FIGHT)
    while hero.tiles and (foes := _gather(table, hero)):
        bout = Bout(table, hero, foes)
        choice = yield bout
        if choice is AGAIN:
            continue
        if choice == BREAK_OFF:
            table.tell(Did(hero.id, "breaks off the fight"))
            break
        if choice.verb in ATTRIBUTES:
            yield from _round(table, hero, bout.trial(table.figures[choice.target], choice.verb))
        else:
            yield from table.delve.deeds[choice.verb].do(table, choice.target)
    for monster in table.monsters:
        monster.quarry = NOWHERE


def free_blow(table: KazuhikoTable, monster: Creature, hero: Creature) -> Play[None]:
    """The monster picks the attribute, and is in no danger."""
    attribute = min(monster.scores, key=lambda attribute: lead(table, monster, attribute))
    verdicts = ("Unhurt", "Unhurt", "Hit")
    trial = Trial("fends off", attribute, monster.scores[attribute], verdicts, 1, monster)
    if (yield from contest(table, hero, trial)) < 0:
        wound(table, hero, 1, monster.id)


def destroy(table: KazuhikoTable, monster: Creature, cause: int) -> None:
    tiles, monster.life = monster.tiles, 0
    fell(table, monster, cause)
    table.progressed = table.turn
    drop_spoils(table, monster, tiles)


def _round(table: KazuhikoTable, hero: Creature, trial: Trial) -> Play[None]:
    foe, faced = trial.monster, trail_of(table).faced
    assert foe
    margin = yield from contest(table, hero, trial)
    table.stirred = table.turn
    if foe.id not in faced:
        faced.append(foe.id)
    if margin < 0:
        wound(table, hero, 1, foe.id)
    elif margin > 0:
        destroy(table, foe, hero.id)
        bank(table, hero, trial.attribute, foe.scores[trial.attribute])
        if TROLL_FEEDS in table.delve.house_rules:
            regenerate(table, hero)


def _gather(table: KazuhikoTable, hero: Creature) -> list[Creature]:
    """Those of the location, and any that have come after the hero from elsewhere."""
    for monster in met_from(table, hero.tile):
        monster.quarry = hero.tile
    foes = [monster for monster in table.monsters if monster.quarry and not monster.dormant]
    if unseen := [foe for foe in foes if not foe.in_sight]:
        for foe in unseen:
            _show(table, hero, foe)
        watch(table)
    if strangers := [foe for foe in foes if not foe.met]:
        table.tell(Met(hero.id, [foe.id for foe in strangers]))
    for foe in foes:
        foe.met = foe.in_sight = True  # Even one that found no room to step into view.
        foe.last_seen = foe.tile
    return foes


def _show(table: KazuhikoTable, hero: Creature, foe: Creature) -> None:
    """Squares are only for show, so a monster that is out of sight steps into it."""
    board, view = table.board, table.view(hero.tile)
    here = board.areas[hero.tile].tiles
    if foe.tile in here and not view.isdisjoint(foe.tiles):
        return
    places = [
        tile
        for tile in outward(board, hero.tile)
        if tile in view
        and here.issuperset(tiles := footprint(tile, foe.size))
        and board.trapped.isdisjoint(tiles)
        and board.portals.isdisjoint(tiles)
        and board.entrance not in tiles
        and has_room(table, tile, foe.size, foe)
    ]
    if places:
        tile = min(places, key=lambda tile: distance(tile, foe.tile))
        leap(table, foe, tile)
