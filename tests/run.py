"""Sets up the test tools in .venv and runs the tests. It needs nothing but Python.

    python tests/run.py [--peers] [--dev] [pytest's arguments]
    python tests/run.py --mine FILE

--peers adds the libraries that the package works beside, such as NumPy and scikit-learn, and --dev
the tools that check and build it. setup.cfg lists both.
--mine aims the core theorems at your workbook, as `python -m linreg_pure check` does. If the file
uses NumPy, it installs that first.
"""

import configparser
import hashlib
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_URL = (
    "https://files.pythonhosted.org/packages/"
    "b7/3f/945ef7ab14dc4f9d7f40288d2df998d1837ee0888ec3659c813487572faa/pip-25.2-py3-none-any.whl"
)
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def succeeds(*arguments):
    return (
        PYTHON.exists() and not subprocess.run([PYTHON, *arguments], capture_output=True).returncode
    )


def make_environment():
    """A virtual environment, where pip may install even if the system's pip refuses to."""
    if succeeds("-m", "pip", "--version"):
        return
    print("Setting up the test tools in .venv. That is needed only once.", file=sys.stderr)
    venv.create(ROOT / ".venv", clear=True, symlinks=os.name != "nt")
    if succeeds("-m", "ensurepip"):
        return
    # Debian leaves ensurepip out. pip can install itself from its own wheel.
    with urllib.request.urlopen(PIP_URL) as response, tempfile.TemporaryDirectory() as folder:
        wheel = Path(folder, PIP_URL.rsplit("/", 1)[1])
        wheel.write_bytes(response.read())
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != PIP_SHA256:
            sys.exit("The download of pip is damaged. Try again, or install python3-venv.")
        subprocess.run([PYTHON, wheel / "pip", "install", "--quiet", wheel], check=True)


def run_with(tools, *command):
    make_environment()
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *tools]
    return subprocess.call(install) or subprocess.call([PYTHON, "-m", *command], cwd=ROOT)


def check_workbook(arguments):
    if len(arguments) != 2 or arguments[0] != "--mine":
        sys.exit("Give one file and nothing else: python tests/run.py --mine mine.py")
    workbook = Path(arguments[1]).resolve()
    command = ["linreg_pure", "check", workbook]
    if workbook.is_file() and re.search(rb"\bnumpy\b", workbook.read_bytes()):
        return run_with(["numpy"], *command)
    return subprocess.call([sys.executable, "-m", *command], cwd=ROOT)


def main(arguments):
    flags = ("--peers", "--dev")
    rest = [argument for argument in arguments if argument not in flags]
    if any(argument.startswith("--mine") for argument in rest):
        return check_workbook(rest)
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    extras = ["test"] + [flag[2:] for flag in flags if flag in arguments]
    tools = [tool for extra in extras for tool in config["options.extras_require"][extra].split()]
    return run_with(tools, "pytest", *rest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
