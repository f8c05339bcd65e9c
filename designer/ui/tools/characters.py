"""The tool that places people to meet."""

from functools import partial

from designer.content.themes import theme
from designer.drawing.tokens import Token, token_symbol
from designer.editing.quests.characters import MERCHANT, READY_CHARACTERS, add_character, wares
from designer.model.dungeon import Dungeon
from designer.model.things import Monster, Thing
from designer.ui.canvas import Pointer
from designer.ui.tools.placing import PlacingTool, centred
from designer.ui.tools.tool import Variant


class CharacterTool(PlacingTool):
    name, icon, shortcut, heading = "Character", "mdi6.account-voice", "A", "Characters"
    hint = "Click to place · Set their name, kind and words on the right · Esc to Select"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        variants = []
        for ready in READY_CHARACTERS:
            entry = ready.entry(self.desk.library)
            token = Token.of(entry, self.desk.pictures, ready.draft(entry, (0, 0)))
            symbol = partial(token_symbol, token, theme("ink"))
            variants.append(
                Variant(ready.name, ready.about, ready, symbol, entry=entry, on_paper=False)
            )
        return variants

    def draft(self, at: Pointer) -> Thing:
        entry = self.value.entry(self.desk.library)
        draft: Monster = self.value.draft(entry, centred(at, entry.size))
        return draft

    def place(self, dungeon: Dungeon, draft: Thing) -> tuple[Dungeon, Thing]:
        assert isinstance(draft, Monster)
        ware = wares(self.desk.library) if self.value is MERCHANT else None
        dungeon = self.carrying(self.desk.using(dungeon, ware) if ware else dungeon)
        return add_character(dungeon, self.level.id, self.value, draft, ware)
