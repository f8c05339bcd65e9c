import re
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def venv(script, tmp_path):
    """An environment that notes each step, in place of making a real one."""

    class Noted(script("environment").Environment):
        def _create(self):
            self.steps.append("create")
            self.python.parent.mkdir(parents=True, exist_ok=True)
            self.python.touch()

        def _pip(self, pins):
            self.steps.append(len(pins))
            return self.pip()

    (tmp_path / "packaging").mkdir()
    for name in ("requirements.txt", "requirements-dev.txt"):
        (tmp_path / "packaging" / name).write_text("a==1\n", encoding="ascii")
    noted = Noted(tmp_path)
    noted.steps, noted.pip = [], lambda: True
    return noted


def test_each_set_of_pins_is_installed_once(venv):
    for with_tools in (False, False, True, False, True):
        venv.prepare(with_tools=with_tools)
    assert venv.steps == ["create", 1, 2]


def test_new_pins_make_a_new_environment(venv):
    venv.prepare(with_tools=False)
    (venv.root / "packaging/requirements.txt").write_text("a==2\n", encoding="ascii")
    venv.prepare(with_tools=False)
    assert venv.steps == ["create", 1, "create", 1]


def test_an_interrupted_install_is_started_afresh(venv):
    def interrupted():
        raise KeyboardInterrupt

    venv.prepare(with_tools=False)
    venv.pip = interrupted
    with pytest.raises(KeyboardInterrupt):
        venv.prepare(with_tools=True)
    venv.pip = lambda: True
    venv.prepare(with_tools=False)
    assert venv.steps == ["create", 1, 2, "create", 1]


def test_failing_to_fetch_the_tools_leaves_the_app_working(venv, script):
    venv.prepare(with_tools=False)
    venv.pip = lambda: False
    with pytest.raises(script("environment").SetupError, match="Check the network"):
        venv.prepare(with_tools=True)
    venv.prepare(with_tools=False)
    assert venv.steps == ["create", 1, 2]


def test_a_python_without_venv_is_explained(script, tmp_path, monkeypatch):
    environment = script("environment")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(environment.SetupError, match=r"apt-get install python3\.\d+-venv"):
        environment.Environment(tmp_path)._create()


def test_an_old_python_is_explained():
    pretend = (
        "import runpy, sys; sys.version_info = (3, 9); runpy.run_path('run.py', {}, '__main__')"
    )
    result = subprocess.run(
        [sys.executable, "-c", pretend], cwd=ROOT / "packaging", capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "needs Python 3.11 or newer" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has libraries to find")
@pytest.mark.parametrize(
    ("root", "agrees", "first_word"),
    [(True, False, "apt-get"), (False, True, "sudo"), (False, False, None)],
)
def test_libraries_are_installed_only_by_root_or_by_consent(
    script, monkeypatch, capsys, root, agrees, first_word
):
    qt, ran = script("qt_libraries"), []
    monkeypatch.setattr(qt, "_is_root", lambda: root)
    monkeypatch.setattr(qt, "_agrees", lambda: agrees)
    monkeypatch.setattr(qt, "_loads", lambda library: library != "libEGL.so.1" or bool(ran))
    monkeypatch.setattr(qt.shutil, "which", lambda name: name)
    monkeypatch.setattr(qt.subprocess, "call", lambda command, **_: ran.append(command))
    if first_word:
        qt.provide(qt.FOR_A_WINDOW)
        assert (ran[-1][0], ran[-1][-2:]) == (first_word, ["--no-install-recommends", "libegl1"])
    else:
        with pytest.raises(qt.SetupError, match=r"sudo apt-get install .* libegl1"):
            qt.provide(qt.FOR_A_WINDOW)
        assert not ran
    assert "missing: libEGL.so.1\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "needs_qt"),
    [
        ("info a", False),
        ("export a -o b.PNG", True),
        ("export a -o b.dd2vtt", True),
        ("desktop", True),
    ],
)
def test_only_what_draws_asks_for_qts_libraries(script, line, needs_qt):
    assert bool(script("launch").libraries_for(line.split())) == needs_qt


def pins(name):
    lines = (ROOT / "packaging" / name).read_text(encoding="ascii").splitlines()
    return {line for line in lines if not line.startswith("#")}


def names(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}


def test_every_dependency_is_pinned_and_the_tests_use_the_apps_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    app, tools = pins("requirements.txt"), pins("requirements-dev.txt")
    bundle = pins("requirements-bundle.txt")
    assert names(project["dependencies"]) <= names(app)
    assert names(project["optional-dependencies"]["dev"]) <= names(tools)
    assert {line.split()[0] for line in app} <= {line.split()[0] for line in tools}
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in app | tools | bundle)
    assert "pyinstaller" in names(bundle) - names(tools)


def test_the_windows_launcher_has_windows_line_ends():
    lines = (ROOT / "Overfiend.bat").read_bytes().splitlines(keepends=True)
    assert all(line.endswith(b"\r\n") and line.isascii() for line in lines)


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        (("darwin", (12, 7), "arm64", (3, 12)), "macOS 13 or newer, and this is 12.7"),
        (("darwin", (13, 6), "x86_64", (3, 15)), "3.11 to 3.14 on macOS 13"),
        (("win32", (6, 3), "win-amd64", (3, 12)), "Windows 10 or newer"),
        (("win32", (10, 0), "win32", (3, 12)), "this is 32-bit Python"),
        (("win32", (10, 0), "win-arm64", (3, 12)), "this is Python for ARM"),
        (("win32", (10, 0), "win-amd64", (3, 16)), "3.11 to 3.15, and this is Python 3.16"),
        (("linux", (2, 31), "x86_64", (3, 12)), "glibc 2.34 or newer"),
        (("linux", (), "x86_64", (3, 12)), "built on glibc"),
        (("linux", (2, 41), "armv7l", (3, 12)), "this is armv7l"),
        (("linux", (2, 41), "x86_64", (3, 14), False), "free-threaded"),
        (("freebsd14", (), "amd64", (3, 12)), "this is freebsd14"),
    ],
)
def test_a_system_with_no_wheels_is_named_and_nothing_is_touched(
    venv, script, monkeypatch, system, cause
):
    environment = script("environment")
    monkeypatch.setattr(environment, "this_system", lambda: script("systems").System(*system))
    with pytest.raises(environment.SetupError, match=cause):
        venv.prepare(with_tools=False)
    assert venv.steps == []


@pytest.mark.parametrize(
    ("release", "python", "qt"),
    [("13.0", 11, "6.11"), ("13.7.1", 14, "6.11"), ("10.16", 12, "6.11"), ("14.0", 15, "6.12")],
)
def test_a_mac_is_accepted_and_gets_a_qt_that_it_can_run(script, monkeypatch, release, python, qt):
    systems = script("systems")
    told = SimpleNamespace(
        platform="darwin", version_info=(3, python), implementation=sys.implementation
    )
    monkeypatch.setattr(systems, "sys", told)
    monkeypatch.setattr(systems.platform, "mac_ver", lambda: (release, (), "arm64"))
    assert systems.why_unsuited(systems.this_system()) == ""
    mac = {"sys_platform": "darwin", "python_full_version": f"3.{python}.0"}
    offered = [Requirement(line) for line in pins("requirements.txt") if "pyside6" in line]
    (chosen,) = (each for each in offered if each.marker.evaluate(mac))
    assert str(chosen.specifier).startswith(f"=={qt}.")


def test_on_windows_only_the_window_leaves_the_console(script, monkeypatch, venv):
    launch, ran = script("launch"), []
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="win32", exit=sys.exit))
    monkeypatch.setattr(launch, "provide", lambda libraries: None)
    monkeypatch.setattr(launch, "run_without_console", ran.append)
    monkeypatch.setattr(launch.subprocess, "call", ran.append)
    for words in ([], ["open", "a"], ["info", "a"], ["open", "--help"]):
        with pytest.raises(SystemExit):
            launch._app(venv, words)
    assert [Path(command[0]).stem for command in ran] == ["pythonw", "pythonw", "python", "python"]


def test_an_app_with_no_console_still_says_why_it_failed(script, capsys):
    command = [sys.executable, "-c", "import sys; sys.exit('no caf\\xe9')"]
    assert script("launch").run_without_console(command) == 1
    assert "no café" in capsys.readouterr().err
