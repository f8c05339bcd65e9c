"""Run Overfiend from a checkout, on a machine that has only Python.

python packaging/run.py [FILE]         open the app
python packaging/run.py COMMAND ...    any command of the app; --help lists them
python packaging/run.py test [ARGS]    run the tests
python packaging/run.py check          run ruff, mypy and import-linter
python packaging/run.py bundle         build the stand-alone app, in dist/
"""

# Any Python at all must be able to parse this file, so as to be told that it is too old.
import sys

if __name__ == "__main__":
    if tuple(sys.version_info) < (3, 11):
        sys.exit(
            "Overfiend needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ".\nGet a newer one from https://www.python.org/downloads/ and run this with that."
        )

    from launch import main

    sys.exit(main(sys.argv[1:]))
