"""Dungeoneer! as the engine plays it."""

from collections.abc import Set

from designer.engine.board import GroundRules
from designer.engine.decisions import Choice, Play
from designer.engine.events import Did
from designer.engine.features import Recruit
from designer.engine.lines import begin, counted, listed
from designer.engine.rulebook import Stat
from designer.engine.ruleset import Card
from designer.engine.trouble import watch
from designer.model.base import Frozen
from designer.rulesets.dungeoneer import (
    belongings,
    conditions,
    harm,
    sneaking,
    switches,
)
from designer.rulesets.dungeoneer.blows import attack
from designer.rulesets.dungeoneer.casting import cast_spells
from designer.rulesets.dungeoneer.checks import check
from designer.rulesets.dungeoneer.choices import SPELL_NAMES
from designer.rulesets.dungeoneer.combat import fight
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.hopelessness import invulnerable
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.legs import side_moves
from designer.rulesets.dungeoneer.morale import daunted_by
from designer.rulesets.dungeoneer.mustering import muster
from designer.rulesets.dungeoneer.outfitting import Outfitting
from designer.rulesets.dungeoneer.quiet_spells import CastASpell, RaiseABody, raising
from designer.rulesets.dungeoneer.skill_phase import use_skills
from designer.rulesets.dungeoneer.stats import CheckStats, FigureStats
from designer.rulesets.dungeoneer.weighing import frail

HEROES_MOVE, MONSTERS_MOVE, SPELLS, COMBAT, SKILLS = range(5)


class Dungeoneer(Outfitting):
    phases = ("Heroes move", "Monsters move", "Spells", "Combat", "Skills")
    figure_type = Combatant
    most_sides = 6
    deeds = (*Outfitting.deeds, RaiseABody(), CastASpell())

    def round(self, table: DungeoneerTable) -> Play[None]:
        """The five phases (DG-07)."""
        begin(table, HEROES_MOVE)
        movers = table.heroes
        if table.ambushed == table.turn:
            movers = [hero for hero in movers if hero.forewarned]
            if caught := next((hero for hero in table.heroes if not hero.forewarned), None):
                note = "Only the forewarned may move" if movers else "No hero may move"
                table.tell(Did(caught.id, "is taken by surprise", note=note))
        # In a retreat the rear of the file is its front.
        yield from side_moves(table, movers[:: -1 if table.retreating else 1])
        if table.gave_up or not table.heroes:
            return
        watch(table)
        sneaking.spot(table)
        begin(table, MONSTERS_MOVE)
        yield from side_moves(table, table.monsters)
        watch(table)
        sneaking.spot(table)
        begin(table, SPELLS)
        yield from cast_spells(table)
        begin(table, COMBAT)
        yield from fight(table)
        begin(table, SKILLS)
        yield from use_skills(table)

    def time_passes(self, table: DungeoneerTable, turns: int) -> None:
        super().time_passes(table, turns)
        conditions.wear_off(table)
        if table.trouble:
            return
        sneaking.hide(table)
        for hero in table.heroes:
            if hero.holy:
                hero.holy = False
                table.tell(Did(hero.id, "lets the Holy Light fade"))
        for monster in table.monsters:
            if "regenerate" in monster.abilities and not monster.asleep:
                harm.recover(table, monster, turns * numbers(table).regenerate, "regenerates")

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(
            cut_corners=switches.CUT_CORNERS in house_rules,
            all_lit=switches.ALL_LIT in house_rules,
            traps_halt=switches.TRAPS_HALT in house_rules,
            squeeze=switches.SQUEEZE in house_rules,
        )

    def figure(self, table: DungeoneerTable, recruit: Recruit, side: int) -> Combatant:
        return muster(table, recruit, side)

    def card(self, table: DungeoneerTable, figure: Combatant) -> Card:
        stats = (
            Stat("Attack", "Att", f"{figure.attack:+d}"),
            Stat("Defence", "Def", f"{figure.defence:+d}"),
            Stat("Magic", "Mag", f"{figure.magic:+d}"),
            Stat("Move", "Move", "–" if figure.move is None else f"{figure.move:+d}"),
        )
        things = self.summary(table.recruit(figure.id).stats).gear.split(", ")
        things += [counted(figure.arrows, "arrow")] if figure.arrows else []
        if figure.spells:
            things.append(f"Casts {listed(SPELL_NAMES[spell] for spell in figure.spells)}")
        things += belongings.words(table, figure)
        states = () if figure.fallen else tuple(conditions.words(table, figure))
        return Card(stats, tuple(filter(None, things)), states, figure.toughness, figure.full)

    def health(self, table: DungeoneerTable, figure: Combatant) -> int:
        return figure.toughness

    def set_health(self, table: DungeoneerTable, figure: Combatant, left: int) -> None:
        """More than it started with is its full Toughness, until it is set lower again."""
        if not left:
            harm.die(table, figure, 0)
            return
        if not figure.toughness:
            belongings.restore(table, figure)
        figure.toughness = figure.lowest = left
        stats = table.recruit(figure.id).stats
        assert isinstance(stats, FigureStats)
        figure.full, table.progressed = max(stats.toughness, left), table.turn

    def check(self, table: DungeoneerTable, hero: Combatant, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        yield from ()
        return check(table, hero, stats)

    def free_blow(self, table: DungeoneerTable, monster: Combatant, hero: Combatant) -> Play[None]:
        yield from attack(table, monster, hero, False)

    def form_up(self, table: DungeoneerTable) -> None:
        """The sturdiest lead, and the frail and the hired help come last."""
        table.heroes.sort(key=lambda h: (h.hired, frail(h), -h.toughness - h.defence, -h.id))

    def still_pressed(self, table: DungeoneerTable) -> bool:
        return conditions.in_suspense(table)

    def invulnerable(self, table: DungeoneerTable, monster: Combatant, items: Set[str]) -> str:
        return invulnerable(table, monster, items)

    def recovery(self, table: DungeoneerTable) -> Choice | None:
        return super().recovery(table) or raising(table)

    def dares(self, table: DungeoneerTable, monster: Combatant) -> bool:
        return not daunted_by(table, [monster])


RULES = Dungeoneer()
