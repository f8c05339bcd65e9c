from tests.ui.design.conftest import user
from tests.ui.inn.conftest import guest

__all__ = ["guest", "user"]
