"""The shape of the source, where import-linter cannot see it."""

from collections import Counter
from pathlib import Path

import grimp

ROOT = Path(__file__).resolve().parents[2]


def test_no_import_circle_has_more_than_six_files():
    graph = grimp.build_graph("designer", cache_dir=None)
    for module in graph.modules:
        circle = graph.find_upstream_modules(module) & graph.find_downstream_modules(module)
        assert len(circle | {module}) <= 6, sorted(circle)


def test_no_folder_has_more_than_twenty_five_files():
    tops = ("designer", "docs", "libraries", "packaging", "resources", "tests")
    files = (path for top in tops for path in (ROOT / top).rglob("*.*") if path.suffix != ".pyc")
    assert {f: n for f, n in Counter(file.parent for file in files).items() if n > 25} == {}
