"""Compile the files of one list for a board: python docs/examples/pack.py core.json FOLDER

It needs `mpy-cross` on the PATH. The result is FOLDER/linreg_pure, ready to be copied to a board.
"""

import json
import subprocess
import sys
from pathlib import Path

listing, folder = map(Path, sys.argv[1:])
for name, _ in json.loads(listing.read_text())["urls"]:
    target = (folder / name).resolve().with_suffix(".mpy")
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["mpy-cross", name, "-o", target], cwd=listing.parent, check=True)
