"""The systems and Pythons that every pinned package is built for. Standard library only.

Run as a script, its exit status tells `Overfiend.bat` whether this Python is one of them.
"""

import platform
import sys
import sysconfig
from typing import NamedTuple

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)

_WINDOWS, _MACOS = (10,), (13,)
_NEWEST_PYTHON_ON_OLDEST_MACOS = (3, 14)
_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
_DOWNLOADS = "https://www.python.org/downloads/"

Version = tuple[int, ...]


class System(NamedTuple):
    name: str
    """As in `sys.platform`."""
    version: Version
    """Of Windows, of macOS or of glibc. Empty if it is not known."""
    processor: str
    """What this Python was built for."""
    python: Version
    standard: bool = True
    """Whether it is CPython, and not the free-threaded build."""


def this_system() -> System:
    name, processor = sys.platform, platform.machine()
    if name == "win32":
        version, processor = platform.version(), sysconfig.get_platform()
    elif name == "darwin":
        # A Python built with old tools is told 10.16, whatever the truth is.
        version = platform.mac_ver()[0].replace("10.16", "")
    else:
        library, version = platform.libc_ver()
        version = version if library == "glibc" else ""
    numbers = tuple(int(part) for part in version.split(".")[:2] if part.isdigit())
    standard = sys.implementation.name == "cpython"
    standard &= not sysconfig.get_config_var("Py_GIL_DISABLED")
    return System(name, numbers, processor, sys.version_info[:2], standard)


def why_unsuited(system: System) -> str:
    """Why the packages cannot be installed, and what to do. Empty if they can."""
    return _about_the_system(system) or _about_python(system)


def _about_the_system(system: System) -> str:
    if system.name == "win32":
        return _too_old("Windows", system.version, _WINDOWS)
    if system.name == "darwin":
        return _too_old("macOS", system.version, _MACOS)
    if system.name != "linux":
        return f"Overfiend runs on Windows, macOS and Linux, and this is {system.name}."
    if system.processor not in _GLIBC:
        return f"Overfiend needs an x86-64 or ARM64 processor, and this is {system.processor}."
    if not system.version:
        return "Overfiend needs a Linux that is built on glibc, and this one is not."
    return _too_old("Linux with glibc", system.version, _GLIBC[system.processor])


def _about_python(system: System) -> str:
    newest, where = NEWEST_PYTHON, ""
    if system.name == "darwin" and system.version[:1] == _MACOS:
        newest, where = _NEWEST_PYTHON_ON_OLDEST_MACOS, f" on macOS {_dotted(_MACOS)}"
    wanted = f"Python {_dotted(newest)}"
    if not OLDEST_PYTHON <= system.python <= newest:
        needs = f"Python {_dotted(OLDEST_PYTHON)} to {_dotted(newest)}{where}"
        has = f"Python {_dotted(system.python)}"
    elif not system.standard:
        needs, has = "the standard Python", "another kind, such as PyPy or a free-threaded one"
    elif system.name == "win32" and system.processor != "win-amd64":
        needs = "64-bit Python for Intel and AMD, even on an ARM computer"
        has = "32-bit Python" if system.processor == "win32" else "Python for ARM"
        wanted = f'the "Windows installer (64-bit)" of {wanted}'
    else:
        return ""
    return (
        f"Overfiend needs {needs}, and this is {has}.\n"
        f"Get {wanted} from {_DOWNLOADS} and start Overfiend with that."
    )


def _too_old(name: str, has: Version, needs: Version) -> str:
    if not has or has >= needs:
        return ""
    return f"Overfiend needs {name} {_dotted(needs)} or newer, and this is {_dotted(has)}."


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    sys.exit(why_unsuited(this_system()) or None)
