"""python -m linreg_pure"""

import sys

from .cli.main import main

if __name__ == "__main__":
    sys.exit(main())
