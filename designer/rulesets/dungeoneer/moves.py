"""The question of phases 1 and 2: where a figure goes, and what it does on the way."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Odds, Option
from designer.engine.features import Gate
from designer.engine.fray.go import (
    MOVE,
    STAY,
    WAIT,
    Go,
)
from designer.engine.lines import Phrase, counted, phrase
from designer.engine.locks import has_key
from designer.engine.reach import Reach
from designer.engine.tiles import Tile, footprint, square_at
from designer.rulesets.dungeoneer import gear, manoeuvres, prowling, skills
from designer.rulesets.dungeoneer.bulk import squeezes, turnings
from designer.rulesets.dungeoneer.chances import odds_of_attack
from designer.rulesets.dungeoneer.choices import DAZE, JUMP, SQUEEZE_TO, TURN
from designer.rulesets.dungeoneer.figures import Combatant
from designer.rulesets.dungeoneer.movement import (
    can_land,
    landings,
    reach_of,
    shuns,
    undead_beside,
)
from designer.rulesets.dungeoneer.skills import ABILITY, KICK
from designer.rulesets.dungeoneer.sneaking import noticed, notices


def waiting(figure: Combatant) -> Option:
    """Whoever runs a side chooses the order within a phase."""
    return Option(WAIT, "Next monster" if figure.side else "Next hero")


class Move(Go[Combatant]):
    __slots__ = ()

    def flood(self) -> Reach:
        return reach_of(self.table, self.figure, self.allowance)

    def prompt(self) -> Phrase:
        if "teleport" in self.figure.abilities:
            return phrase(self.figure, " can teleport to any empty square in sight.")
        return super().prompt()

    def options(self) -> Iterator[Option]:
        table, figure, reach = self.table, self.figure, self.reach
        foes = noticed(figure, table.foes(figure))
        yield from self.approaches([foe for foe in foes if foe.in_sight or figure.side])
        yield from self.at_hand()
        yield Option(STAY, "Stay put")
        if self.may_wait:
            yield waiting(figure)
        yield from self.asides()
        for tile in reach.tiles():
            douses = figure.holy and any(undead_beside(table, t) for t in reach.path(tile))
            label = "Move here, putting out the Holy Light" if douses else "Move here"
            yield Option(Choice(MOVE, tile), label, "square", (tile,))
        for tile in landings(table, figure) if "teleport" in figure.abilities else ():
            yield Option(Choice(JUMP, tile), "Teleport here", "square", (tile,))
        for tile in squeezes(table, figure, self.allowance):
            yield Option(Choice(SQUEEZE_TO, tile), "Squeeze through to here", "square", (tile,))

    def odds_on(self, foe: Combatant) -> Odds | None:
        strikes = not (self.figure.hired or DAZE in self.figure.charms)
        return odds_of_attack(self.table, self.figure, foe) if strikes else None

    @property
    def takes_stairs(self) -> bool:
        return True

    def at_lock(self, door: Gate) -> Iterator[Option]:
        table, figure = self.table, self.figure
        if not figure.at_liberty:
            return
        if has_key(table, door.id):
            yield from super().at_lock(door)
        elif ABILITY[KICK] in figure.abilities and figure.kicked != table.turn:
            yield skills.offer(table, figure, KICK, door.id)

    def can_swap_with(self, friend: Combatant) -> bool:
        table, figure = self.table, self.figure
        return super().can_swap_with(friend) and not (
            shuns(table, figure, friend.tile) or shuns(table, friend, figure.tile)
        )

    def asides(self) -> Iterator[Option]:
        table, figure = self.table, self.figure
        if figure.kit.pack and figure.at_liberty:
            yield from gear.options(table, figure)
        for corner in turnings(table, figure) if self.allowance else ():
            yield Option(Choice(TURN, corner), f"Turn to the {_quarter(figure, corner)}")
        yield from super().asides()

    def advice(self) -> Choice:
        table, figure = self.table, self.figure
        if figure.kit.pack and figure.at_liberty and (choice := gear.advice(table, figure)):
            return choice
        return prowling.monster_move(self) if figure.side else manoeuvres.hero_move(self)

    def allows(self, choice: Choice) -> bool:
        if choice.verb == MOVE:
            return not choice.amount and bool(self.reach.path(choice.target))
        if choice == STAY or (choice == WAIT and self.may_wait):
            return True
        table, figure = self.table, self.figure
        if choice == Choice(JUMP, choice.target):
            return "teleport" in figure.abilities and can_land(table, figure, choice.target)
        if choice == Choice(SQUEEZE_TO, choice.target):
            return choice.target in squeezes(table, figure, self.allowance)
        return any(choice == option.choice for option in (*self.at_hand(), *self.asides()))

    def why_not(self, choice: Choice) -> str:
        on_a_square = choice.verb in (MOVE, JUMP, SQUEEZE_TO)
        return self.pointing_at(choice.target) if on_a_square else super().why_not(choice)

    def pointing_at(self, tile: Tile) -> str:
        table, figure, name = self.table, self.figure, self.figure.name
        if tile not in table.seen and not figure.side:
            return f"The party has not seen that square, so {name} must go nearer first."
        other = table.occupant.get(tile)
        if other and (other.side == figure.side or notices(figure, other)):
            return f"{other.name} is standing there."
        if tile not in self.reach.ground.patch.index and tile not in table.seen:
            return f"{name} cannot get there."
        if not table.board.can_stand(tile):
            return "Nobody can stand there."
        if shunned := shuns(table, figure, tile):
            return shunned
        if "teleport" in figure.abilities:
            return f"{name} can teleport only to an empty square that it can see."
        ground = self.reach.ground
        if len(figure.tiles) > 1 and not ground.steps[figure.size].stand & ground.patch.body[tile,]:
            return f"{name} is too big to stand with its top left corner there."
        if Reach(ground, figure, self.allowance).path(tile):
            return f"{name} cannot pass another figure, and must stop beside an unengaged enemy."
        return f"That is more than {counted(self.allowance, 'step')} away for {name}."

    def forced(self) -> bool:
        """Whether staying is all that it can do. A free square beside it soon says not."""
        table, figure = self.table, self.figure
        if not (figure.side or figure.follower or table.retreating):
            return False
        if self.allowance and len(figure.tiles) == 1:
            for tile in table.board.links[figure.tile]:
                if tile not in table.occupant and tile not in table.board.trap_at:
                    return False
        if any(map(self.can_swap_with, table.friends_beside(figure))) or any(self.asides()):
            return False
        if self.reach.nearby(0, 1):
            return False
        return all(option.choice in (STAY, WAIT) for option in self.options())


def _quarter(figure: Combatant, corner: Tile) -> str:
    """Which way the turned figure's middle has shifted, as in "north-west"."""
    turned = footprint(corner, figure.size[::-1])
    (x, y), (to_x, to_y) = (
        [sum(pair) for pair in zip(square_at(tiles[0]), square_at(tiles[-1]), strict=True)]
        for tiles in (figure.tiles, turned)
    )
    ways = ["north"] * (to_y < y) + ["south"] * (to_y > y)
    ways += ["west"] * (to_x < x) + ["east"] * (to_x > x)
    return "-".join(ways) or "side"
