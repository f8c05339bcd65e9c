import base64
import hashlib
from io import BytesIO

import pytest
from PIL import Image

from designer.content.art import Part
from designer.content.props import prop_kinds
from designer.content.themes import Materials, theme
from designer.drawing.art.parts import shapes
from designer.drawing.art.paths import read_path
from designer.drawing.legend import legend
from designer.drawing.look import Look
from designer.drawing.png import level_png
from designer.drawing.props import prop_symbol
from designer.drawing.qt_painter import render
from designer.drawing.scene import placed
from designer.editing.props import new_prop
from designer.formats import open_dungeon, save_dungeon
from designer.formats.exporters.exporting import level_svg
from designer.geometry.known import as_known
from designer.model.things import Prop
from tests.drawing.pixels import as_array
from tests.editing.plots import LEVEL, rooms, stocked, top

ROOM = rooms((0, 0, 8, 8))


def inked(prop, pictures=None):
    """The left, top, right and bottom of its marks, in squares from its north-west corner."""
    scene = placed(prop_symbol(prop, theme("ink"), pictures or {}), prop.box.centre)
    pixels = as_array(render([scene], prop.box.grown(1), 20, "#FF00FF"))
    ys, xs = (pixels != (255, 0, 255)).any(axis=2).nonzero()
    return tuple(edge / 20 - 1 for edge in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))


def picture(colour, size=(300, 100)):
    Image.new("RGB", size, colour).save(png := BytesIO(), "PNG")
    return hashlib.sha256(png.getvalue()).hexdigest(), png.getvalue()


def test_there_are_props_enough_and_each_can_be_searched_for():
    assert len(prop_kinds()) >= 50
    assert all(kind.words for kind in prop_kinds().values())


@pytest.mark.parametrize("size", [None, (1, 1), (8, 1), (1, 8), (5, 4)])
def test_each_prop_keeps_to_its_squares_at_any_size(qapp, size):
    # The cross on a coffin's lid grows with its width, as maps already drawn have it.
    for kind in prop_kinds().keys() - ({"coffin"} if size == (8, 1) else set()):
        prop = new_prop(kind, (0, 0))
        prop = prop.but(size=size or prop.size)
        left, upper, right, bottom = inked(prop)
        spill = max(-left, -upper, right - prop.size[0], bottom - prop.size[1])
        assert spill <= (0.25 if size else 0.06), kind


@pytest.mark.parametrize("kind", ["table", "rug", "pew", "log", "fallen-column", "cage", "fence"])
def test_a_long_prop_fills_its_length(qapp, kind):
    left, _, right, _ = inked(new_prop(kind, (0, 0)).but(size=(8, 1)))
    assert left < 0.25 and right > 7.75


def test_one_drawn_from_the_side_stays_the_right_way_up(qapp):
    def drawn(kind, facing):
        return level_png(stocked(ROOM, new_prop(kind, (2, 2), facing)), LEVEL, 16)

    assert drawn("anvil", "north") == drawn("anvil", "south")
    assert drawn("throne", "north") != drawn("throne", "south")


def test_a_table_shows_over_a_rug_whichever_came_first(qapp):
    table, rug = new_prop("table", (2, 2)), new_prop("rug", (2, 2))
    first, second = (stocked(ROOM, *order) for order in ((table, rug), (rug, table)))
    assert level_png(first, LEVEL, 16) == level_png(second, LEVEL, 16)


def test_materials_show_where_a_theme_has_them_and_in_print_unless_ink_is_saved():
    def fill(colours):
        return prop_symbol(new_prop("table", (0, 0)), colours, {})[0].items[0].fill

    wooden = theme("ink").but(materials=Materials(wood="#AA7744"))
    assert [fill(theme("ink")), fill(wooden)] == ["#FFFFFF", "#AA7744"]
    assert fill(theme("ink").for_print()) == theme("colour").materials.wood
    assert fill(theme("saver").for_print()) == "#FFFFFF"


def test_an_unknown_kind_is_kept_drawn_and_named(qapp, tmp_path):
    prop = Prop(id=1, at=(0, 0), kind="grand-piano", size=(2, 1), tall=True)
    save_dungeon(dungeon := stocked(ROOM, prop), tmp_path / "a.dungeon")
    assert top(open_dungeon(tmp_path / "a.dungeon")) == top(dungeon)
    assert "Grand piano" in legend(top(dungeon), Look.of(dungeon))
    assert inked(prop)[2] > 1.8


def test_a_picture_keeps_its_shape_and_turns_with_the_prop(qapp):
    name, png = picture("green")
    prop = Prop(id=1, at=(0, 0), kind="anvil", size=(3, 3), picture=name)
    assert inked(prop, {name: png}) == pytest.approx((0.05, 1, 2.95, 2), abs=0.06)
    assert inked(prop.but(facing="east"), {name: png}) == pytest.approx(
        (1, 0.05, 2, 2.95), abs=0.06
    )


def test_the_players_get_the_picture_but_not_the_name_nor_a_hidden_props_picture(qapp, tmp_path):
    (green, seen), (red, secret) = picture("green"), picture("red")
    dungeon = stocked(
        ROOM.but(pictures={green: seen, red: secret}),
        Prop(id=1, at=(1, 1), kind="statue", name="Sleeping golem", picture=green),
        Prop(id=1, at=(3, 1), kind="crate", picture=red, hidden=True),
    )
    save_dungeon(dungeon, tmp_path / "a.dungeon")
    known = as_known(open_dungeon(tmp_path / "a.dungeon"))
    assert known.pictures == {green: seen}
    assert base64.b64encode(seen) in level_svg(known, LEVEL, 50)
    assert "Sleeping golem" in legend(top(dungeon), Look.of(dungeon))
    assert [prop.name for prop in top(known).all(Prop)] == [""]


def test_path_data_may_have_lines_curves_and_arcs():
    square, arc = read_path("M0 0h2v2H0zM0 0a1 1 0 0 1 2 0").contours
    assert square.closed and not square.curved and square.points[2] == (2, 2)
    assert arc.curved and not arc.closed and arc.points[3] == pytest.approx((1, -1))


def test_a_part_repeats_and_mirrors_by_its_formulas():
    part = Part(path="M{n+1} 0v{w/2}", each={"n": "w-2"}, mirror=True, scale="2, 1")
    (shape,) = shapes(part, {"w": 4}, lambda name: name or None)
    assert [each.points[1] for each in shape.path.contours] == [(2, 2), (4, 2), (-2, 2), (-4, 2)]
    with pytest.raises(ValueError, match="cannot work out “width”"):
        shapes(Part(box="0, 0, width, 1"), {}, str)
