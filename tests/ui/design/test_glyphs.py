import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from designer.ui.glyphs import Glyph


def solid_colours(pixmap):
    image = pixmap.toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


@pytest.mark.parametrize("name", ["mdi6.skull", "fa6s.dragon", "nonsense"])
def test_an_icon_takes_the_colour_of_its_state_and_the_screens_own_pixels(qapp, name):
    icon = QIcon(Glyph(name, "#ff0000", "#00ff00", "#0000ff"))
    assert solid_colours(icon.pixmap(32)) == {"#ff0000"}
    assert solid_colours(icon.pixmap(32, QIcon.Mode.Active, QIcon.State.On)) == {"#00ff00"}
    assert solid_colours(icon.pixmap(32, QIcon.Mode.Disabled)) == {"#0000ff"}
    assert icon.pixmap(QSize(16, 16), 2).width() == 32
