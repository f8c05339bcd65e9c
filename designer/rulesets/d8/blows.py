"""An attack, from the defender's answer to the damage."""

from collections.abc import Iterator
from typing import Literal

from designer.engine.decisions import Choice, Odds, Option, Play
from designer.engine.events import Did, Rolled
from designer.engine.lines import Phrase, Roll, Span, counted, phrase
from designer.engine.tiles import Footprint
from designer.engine.trouble import rouse
from designer.rulesets.d8 import reflexes
from designer.rulesets.d8.chances import CRIT, D8, TARGET, to_hit
from designer.rulesets.d8.events import Checked, itemised
from designer.rulesets.d8.figures import D8Table, Fighter, Part, beside, gap, in_view, numbers
from designer.rulesets.d8.harm import hurt
from designer.rulesets.d8.questions import NO, Question, offer, points
from designer.rulesets.d8.reflexes import EXTRA_DIE
from designer.rulesets.d8.rolls import LUCK, d8s, luck_for, total, with_own
from designer.rulesets.d8.stats import FISTS, Weapon
from designer.rulesets.d8.switches import LATE_DEFENCE

Way = Literal["melee", "throw", "shoot"]
DEFEND, HEAVIER = "defend", "damage-dice"
_VERBS = {"melee": "attacks ", "throw": "throws at ", "shoot": "shoots at "}


def way_to(table: D8Table, figure: Fighter, tiles: Footprint, weapon: Weapon) -> Way | None:
    """How a weapon would be used on whoever stood there, if it could be."""
    if weapon.grip != "bow" and beside(table, figure, tiles):
        return "melee"
    if not weapon.is_missile:
        return None
    tables = numbers(table)
    furthest = tables.bow_range if weapon.grip == "bow" else tables.thrown_range
    if gap(figure.tiles, tiles) > furthest or not in_view(table, figure, tiles):
        return None
    return "shoot" if weapon.grip == "bow" else "throw"


def _wielded(weapon: Weapon, way: Way) -> Weapon:
    """An archer who comes to blows has only fists."""
    return FISTS if way == "melee" and weapon.grip == "bow" else weapon


def modifiers(
    table: D8Table, figure: Fighter, foe: Fighter, way: Way, weapon: Weapon | None = None
) -> list[Part]:
    """D8-04 to D8-06, and D8-35. Friends beside the foe help a blow, and hinder a missile."""
    weapon = _wielded(weapon or figure.held, way)
    ring = table.board.ring(foe.tiles, table.gates)
    friends = (f for f in table.friends(figure) if f is not figure and f is not foe and f.alert)
    flanking = sum(not ring.isdisjoint(friend.tiles) for friend in friends)
    return with_own(
        table,
        figure,
        ("Guile", figure.guile) if way == "shoot" else ("Thews", figure.thews),
        ("one-handed", int(weapon.grip in ("one-handed", "thrown"))),
        ("weapon", weapon.bonus),
        ("flanking", flanking) if way == "melee" else ("friends in the way", -flanking),
        ("armour", -foe.armour),
        ("Ward", -foe.ward),
    )


def odds_against(table: D8Table, figure: Fighter, foe: Fighter, way: Way, extra: int = 0) -> Odds:
    parts = modifiers(table, figure, foe, way)
    details = [f"{2 + extra}d8 needs {TARGET}", *itemised(parts)]
    if foe.alert and foe.points:
        details.append(f"{foe.name} has {points(foe.points)} to defend with")
    return Odds(to_hit(total(parts), extra), "to hit", tuple(details))


def strike(
    table: D8Table, figure: Fighter, foe: Fighter, way: Way, extra: int = 0, sudden: bool = False
) -> Play[None]:
    """The attack and its `extra` dice are paid for. Nobody can defend against a sudden one."""
    table.stirred = table.turn
    parts, guard = modifiers(table, figure, foe, way), 0
    defends = foe.alert and foe.points > 0 and not sudden
    late = LATE_DEFENCE in table.delve.house_rules
    if defends and not late:
        guard = yield from _defend(table, figure, foe, way, total(parts), extra)
    faces = d8s(table, figure, "to hit", 2 + extra)
    crit, figure.focus, spent = faces[:2] == CRIT, 0, 0
    roll = Roll(faces, total(parts) - guard, figure.side, D8)
    if defends and late and not crit:
        guard = yield from _defend_late(table, figure, foe, roll)
        roll = roll._replace(bonus=roll.bonus - guard)
    if not crit and foe.side != figure.side:
        short, aim = TARGET - roll.total, f"to hit {foe.name}"
        spent = yield from luck_for(table, figure, roll, short, aim, 2, f"{LUCK} to hit")
    hit = crit or roll.total + spent >= TARGET
    verdict = "A critical hit" if crit else "A hit" if hit else "A miss"
    told = (*parts, ("defence", -guard), ("Luck", spent))
    table.tell(Checked(figure.id, _VERBS[way], foe.id, faces, told, verdict, hit))
    if crit:
        more = Roll(d8s(table, figure, "for extra points"), 0, figure.side, D8)
        figure.points += more.total
        table.tell(Rolled(figure.id, "gains points", more, f"{figure.points} to spend"))
    if hit:
        yield from _damage(table, figure, foe, _wielded(figure.held, way), total(parts), crit)
    elif foe.side:
        rouse(table, foe, figure.tile)


def _defend(
    table: D8Table, figure: Fighter, foe: Fighter, way: Way, modifier: int, extra: int
) -> Play[int]:
    """Out of turn, and before the roll (D8-15, D8-R11)."""
    floor = to_hit(modifier - foe.points, extra)
    if floor == to_hit(modifier, extra):
        return 0

    def words() -> Phrase:
        left = Span(points(foe.points), stressed=True)
        asked = " left. Defend? The odds shown are of a miss."
        return phrase(figure, f" {_VERBS[way]}", foe, ", who has ", left, asked)

    def options() -> Iterator[Option]:
        for spent in range(foe.points + 1):
            chance = to_hit(modifier - spent, extra)
            label = f"Defend with {spent}" if spent else "No defence"
            yield Option(Choice(DEFEND, 0, spent), label, odds=Odds(1 - chance, "to be missed"))
            if chance == floor:
                return

    advice = reflexes.guard(table, foe, modifier, extra, figure.held.two_handed)
    choice = yield Question(table, foe, words, options, Choice(DEFEND, 0, advice))
    return _pay_guard(table, foe, choice.amount)


def _defend_late(table: D8Table, figure: Fighter, foe: Fighter, roll: Roll) -> Play[int]:
    cost = roll.total - TARGET + 1
    if not 0 < cost <= foe.points:
        return 0
    turn = Choice(DEFEND, 0, cost)
    choice = yield Question(
        table,
        foe,
        lambda: phrase(figure, f" rolls {roll} against ", foe, f", who has {points(foe.points)}."),
        lambda: [Option(Choice(DEFEND), "No defence"), Option(turn, f"Defend with {cost}")],
        turn if reflexes.late_guard(table, foe, cost, figure.held.two_handed) else Choice(DEFEND),
    )
    return _pay_guard(table, foe, choice.amount)


def _pay_guard(table: D8Table, figure: Fighter, spent: int) -> int:
    if spent:
        figure.points -= spent
        table.tell(Did(figure.id, f"defends with {points(spent)}"))
    return spent


def _damage(
    table: D8Table, figure: Fighter, foe: Fighter, weapon: Weapon, modifier: int, crit: bool
) -> Play[None]:
    """D8-07, D8-29, D8-34 and D8-36."""
    soak = foe.armour if weapon.grip == "unarmed" else 0
    dice = 1
    if figure.points >= EXTRA_DIE and (D8 if crit else 1) - soak <= foe.luck:
        dice += yield from _buy_damage(table, figure, foe, modifier)
    notes = [f"Armour soaks up {soak}"] if soak else []
    if crit:
        roll = Roll((D8,) * dice, -soak, figure.side, D8)
        notes.append("A crit deals the most")
    else:
        tries = [d8s(table, figure, "for damage", dice) for _ in range(1 + weapon.two_handed)]
        *worse, best = sorted(tries, key=sum)
        roll = Roll(best, -soak, figure.side, D8, worse[0] if worse else ())
    yield from deal(table, figure, foe, roll, notes, crit)


def _buy_damage(table: D8Table, figure: Fighter, foe: Fighter, modifier: int) -> Play[int]:
    """D8-20."""

    def words() -> Phrase:
        left = f"! Buy more damage? There are {points(figure.points)} left."
        return phrase(figure, " hits ", foe, left)

    def options() -> Iterator[Option]:
        for dice in range(1, figure.points // EXTRA_DIE + 1):
            yield Option(Choice(HEAVIER, 0, dice), f"Add {dice}d8 ({points(dice * EXTRA_DIE)})")

    wanted = foe.side != figure.side and reflexes.wants_damage_die(foe, modifier)
    advice = Choice(HEAVIER, 0, 1) if wanted else NO
    dice = (yield from offer(table, figure, HEAVIER, words, options, advice)).amount
    if dice:
        figure.points -= dice * EXTRA_DIE
        bought = f"buys {counted(dice, 'more d8')} of damage for {points(dice * EXTRA_DIE)}"
        table.tell(Did(figure.id, bought))
    return dice


def deal(
    table: D8Table, figure: Fighter, foe: Fighter, roll: Roll, notes: list[str], crit: bool = False
) -> Play[None]:
    """Luck is offered on damage when it would bring the foe down."""
    if foe.side != figure.side and not foe.helpless:
        short, aim = foe.luck + 1 - roll.total, f"to bring {foe.name} down"
        if spent := (yield from luck_for(table, figure, roll, short, aim, 2, f"{LUCK} on damage")):
            roll = roll._replace(bonus=roll.bonus + spent)
            notes = [*notes, f"{figure.name} adds {spent} Luck"]
    hurt(table, foe, roll, figure.id, ". ".join(notes), crit)
