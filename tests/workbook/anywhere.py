"""Checks two functions and a file, with nothing but the package: a script for any runtime."""

import os
import tempfile

from linreg_pure.cli.main import main
from linreg_pure.workbook import check

from .solutions import changed

if __name__ == "__main__":
    source, notebook = changed("1e-12 *", "0 *"), {}
    exec(source + "def dot(u, v):\n    while True: pass", notebook)
    check(notebook["dot"], notebook["inverse"])
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "mine.py")
        with open(path, "w") as file:
            file.write(source)
        main(["check", path, "--csv"])
