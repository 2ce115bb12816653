"""Bots written as their sites' users write them, and their specs."""

import shlex
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
OWN_BOARD = "codingame:" + shlex.join([sys.executable, "-S", str(FOLDER / "first_free.py")])
KAGGLE = f"kaggle:{FOLDER / 'submission.py'}"


def shell(script, kind="exec"):
    return f"{kind}:{shlex.join(['sh', '-c', script])}"


FIRST_OFFERED = shell(
    'while read last; do read n; read move; while [ $((n-=1)) != 0 ]; do read _; done; echo "$move"'
    "; done",
    "codingame",
)
FREE_CELL = "for c in 5 1 3 7 9 2 4 6 8; do case $p in *$c*) ;; *) echo $c; break;; esac; done"
"""Answers the tic-tac-toe position in `$p`."""
