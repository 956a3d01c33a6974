"""`python -m planbench_tui`."""

import sys

from planbench_tui.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
