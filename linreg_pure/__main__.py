"""python -m linreg_pure"""

import sys

from .desk.cli import main

if __name__ == "__main__":
    sys.exit(main())
