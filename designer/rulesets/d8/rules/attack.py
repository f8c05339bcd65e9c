"""An attack, from the defender's answer to the damage."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from designer.engine.board.grid import Footprint
from designer.engine.core.choices import Choice, Odds, Option, Play, Question
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.rules.awareness import wake_up
from designer.rulebook.dice import Roll
from designer.rulesets.d8.book.odds import CRIT, D8, TARGET, to_hit
from designer.rulesets.d8.book.settings import LATE_DEFENCE
from designer.rulesets.d8.book.stats import FISTS, Weapon
from designer.rulesets.d8.rules import rolls
from designer.rulesets.d8.rules.harm import hurt
from designer.rulesets.d8.rules.luck import LUCK, add_luck
from designer.rulesets.d8.rules.questions import offer
from designer.rulesets.d8.rules.state import Bonus, D8Table, Fighter, beside, gap, in_view, points
from designer.text import counted

AttackKind = Literal["melee", "throw", "shoot"]
EXTRA_DIE = 3
"""What one more d8 costs, in points (D8-20)."""
DEFEND, DAMAGE_DICE = "defend", "damage-dice"
_VERBS = {"melee": "attacks", "throw": "throws at", "shoot": "shoots at"}
_BETTER_OF_TWO = "for damage (the first of two tries)", "for damage again (the better try counts)"


class Defend(NamedTuple):
    """The topic of the question how many points to defend with, before the roll."""

    attacker: Fighter
    modifier: int
    extra_dice: int


class DefendLate(NamedTuple):
    """The topic of the question whether to turn a hit into a miss, after the roll."""

    attacker: Fighter
    cost: int


class BuyDamage(NamedTuple):
    """The topic of the question whether to buy more dice of damage."""

    foe: Fighter
    modifier: int


def attack_kind(
    table: D8Table, figure: Fighter, tiles: Footprint, weapon: Weapon
) -> AttackKind | None:
    """How a weapon would be used on whoever stood there, if it could be."""
    if weapon.grip != "bow" and beside(table, figure, tiles):
        return "melee"
    if not weapon.is_missile:
        return None
    settings = table.settings
    furthest = settings.bow_range if weapon.grip == "bow" else settings.thrown_range
    if gap(figure.tiles, tiles) > furthest or not in_view(table, figure, tiles):
        return None
    return "shoot" if weapon.grip == "bow" else "throw"


def _wielded(weapon: Weapon, way: AttackKind) -> Weapon:
    """The weapon that is really used. In melee an archer has only fists."""
    return FISTS if way == "melee" and weapon.grip == "bow" else weapon


def modifiers(
    table: D8Table, figure: Fighter, foe: Fighter, way: AttackKind, weapon: Weapon | None = None
) -> tuple[Bonus, ...]:
    """An attack's modifiers (D8-04 to D8-06, D8-35)."""
    weapon = _wielded(weapon or figure.held, way)
    ring = table.board.ring(foe.tiles, table.door_states)
    friends = (f for f in table.friends(figure) if f is not figure and f is not foe and f.alert)
    flanking = sum(not ring.isdisjoint(friend.tiles) for friend in friends)
    return rolls.with_focus_and_load(
        table,
        figure,
        ("Guile", figure.guile) if way == "shoot" else ("Thews", figure.thews),
        ("one-handed", int(weapon.grip in ("one-handed", "thrown"))),
        ("weapon", weapon.bonus),
        ("flanking", flanking) if way == "melee" else ("friends in the way", -flanking),
        ("armour", -foe.armour),
        ("Ward", -foe.ward),
    )


def odds_against(
    table: D8Table, figure: Fighter, foe: Fighter, way: AttackKind, extra: int = 0
) -> Odds:
    bonuses = modifiers(table, figure, foe, way)
    details = [f"{2 + extra}d8 needs {TARGET}", *rolls.itemised(bonuses)]
    if foe.alert and foe.points:
        details.append(f"{foe.name} has {points(foe.points)} to defend with")
    return Odds(to_hit(rolls.total(bonuses), extra), "to hit", tuple(details))


def strike(
    table: D8Table,
    figure: Fighter,
    foe: Fighter,
    way: AttackKind,
    extra: int = 0,
    sudden: bool = False,
) -> Play[None]:
    """One attack, already paid for with its `extra` dice. A sudden one allows no defence."""
    table.clock.note_activity()
    bonuses, defence = modifiers(table, figure, foe, way), 0
    defends = foe.alert and foe.points > 0 and not sudden
    late = LATE_DEFENCE in table.delve.house_rules
    if defends and not late:
        defence = yield from _defend(table, figure, foe, way, rolls.total(bonuses), extra)
    # Only the first two dice can make a crit, so a total of more would not tell.
    bonus = rolls.total(bonuses) - defence
    roll = rolls.roll_d8(table, figure, "to hit", 2 + extra, bonus, summed=not extra)
    crit, figure.focus, spent = roll.faces[:2] == CRIT, 0, 0
    if defends and late and not crit:
        defence = yield from _defend_late(table, figure, foe, roll)
        roll = roll._replace(bonus=roll.bonus - defence)
    if not crit and foe.side != figure.side:
        short, aim = TARGET - roll.total, f"to hit {foe.name}"
        spent = yield from rolls.offer_luck(
            table, figure, roll, short, aim, "attack", f"{LUCK} to hit"
        )
    hit = crit or roll.total + spent >= TARGET
    verdict = "A critical hit" if crit else "A hit" if hit else "A miss"
    all_bonuses = (*bonuses, ("defence", -defence), ("Luck", spent))
    rolls.log_check(table, (figure, _VERBS[way], foe), roll, all_bonuses, verdict, hit)
    if crit:
        more = rolls.roll_d8(table, figure, "for extra points")
        more = more._replace(bonus=(yield from add_luck(table, figure, more, "for more points")))
        figure.points += more.total
        left = f"{figure.points} to spend"
        table.rolled(figure, "gains points", roll=more, verdict=left, private=False)
    if hit:
        yield from _damage(
            table, figure, foe, _wielded(figure.held, way), rolls.total(bonuses), crit
        )
    elif foe.is_monster:
        wake_up(table, foe, figure.tile)


def _defend(
    table: D8Table, figure: Fighter, foe: Fighter, way: AttackKind, modifier: int, extra: int
) -> Play[int]:
    """Ask the foe to defend, before the roll (D8-15, D8-R11). Gives the points spent."""
    floor = to_hit(modifier - foe.points, extra)
    if floor == to_hit(modifier, extra):
        return 0

    def words() -> Phrase:
        left = Span(points(foe.points), stressed=True)
        asked = " left. Defend? The odds shown are of a miss."
        return phrase(figure, f" {_VERBS[way]} ", foe, ", who has ", left, asked)

    def options() -> Iterator[Option]:
        for spent in range(foe.points + 1):
            chance = to_hit(modifier - spent, extra)
            label = f"Defend with {spent}" if spent else "No defence"
            yield Option(Choice(DEFEND, 0, spent), label, odds=Odds(1 - chance, "to be missed"))
            if chance == floor:
                return

    choice = yield Question(table, foe, words, options, Defend(figure, modifier, extra))
    return _pay_defence(table, foe, choice.amount)


def _defend_late(table: D8Table, figure: Fighter, foe: Fighter, roll: Roll) -> Play[int]:
    cost = roll.total - TARGET + 1
    if not 0 < cost <= foe.points:
        return 0
    defend = Choice(DEFEND, 0, cost)
    choice = yield Question(
        table,
        foe,
        lambda: phrase(figure, f" rolls {roll} against ", foe, f", who has {points(foe.points)}."),
        lambda: [Option(Choice(DEFEND), "No defence"), Option(defend, f"Defend with {cost}")],
        DefendLate(figure, cost),
    )
    return _pay_defence(table, foe, choice.amount)


def _pay_defence(table: D8Table, figure: Fighter, spent: int) -> int:
    if spent:
        figure.points -= spent
        table.say(figure, f"defends with {points(spent)}", private=False)
    return spent


def _damage(
    table: D8Table, figure: Fighter, foe: Fighter, weapon: Weapon, modifier: int, crit: bool
) -> Play[None]:
    """Roll the damage of a hit (D8-07, D8-29, D8-34, D8-36)."""
    soak = foe.armour if weapon.grip == "unarmed" else 0
    dice = 1
    if figure.points >= EXTRA_DIE and (D8 if crit else 1) - soak <= foe.luck:
        dice += yield from _buy_damage(table, figure, foe, modifier)
    notes = [f"Armour soaks up {soak}"] if soak else []
    if crit:
        roll = Roll((D8,) * dice, -soak, figure.side, D8)
        notes.append("A crit deals the most")
    else:
        whys = _BETTER_OF_TWO if weapon.two_handed else ("for damage",)
        tries = [rolls.roll_d8(table, figure, why, dice) for why in whys]
        *worse, best = sorted((each.faces for each in tries), key=sum)
        by_total = any(each.by_total for each in tries)
        roll = Roll(best, -soak, figure.side, D8, worse[0] if worse else (), False, by_total)
    yield from deal_damage(table, figure, foe, roll, notes, crit)


def _buy_damage(table: D8Table, figure: Fighter, foe: Fighter, modifier: int) -> Play[int]:
    """Offer more dice of damage (D8-20). Gives how many are bought."""

    def words() -> Phrase:
        left = f"! Buy more damage? There are {points(figure.points)} left."
        return phrase(figure, " hits ", foe, left)

    def options() -> Iterator[Option]:
        for dice in range(1, figure.points // EXTRA_DIE + 1):
            yield Option(Choice(DAMAGE_DICE, 0, dice), f"Add {dice}d8 ({points(dice * EXTRA_DIE)})")

    topic = BuyDamage(foe, modifier)
    dice = (yield from offer(table, figure, DAMAGE_DICE, words, options, topic)).amount
    if dice:
        figure.points -= dice * EXTRA_DIE
        bought = f"buys {counted(dice, 'more d8')} of damage for {points(dice * EXTRA_DIE)}"
        table.say(figure, bought, private=False)
    return dice


def deal_damage(
    table: D8Table, figure: Fighter, foe: Fighter, roll: Roll, notes: list[str], crit: bool = False
) -> Play[None]:
    """Deal damage that has been rolled. Luck is offered when it would bring the foe down."""
    if foe.side != figure.side and not foe.helpless:
        table.credit(figure, "hit")
        short, aim = foe.luck + 1 - roll.total, f"to bring {foe.name} down"
        kind = f"{LUCK} on damage"
        spent = yield from rolls.offer_luck(table, figure, roll, short, aim, "attack", kind)
        if short > 0 and not spent:
            spent = yield from add_luck(table, figure, roll, "for more damage", short - 1)
        if spent:
            roll = roll._replace(bonus=roll.bonus + spent)
            notes = [*notes, f"{figure.name} adds {spent} Luck"]
    hurt(table, foe, roll, figure.id, ". ".join(notes), crit)
