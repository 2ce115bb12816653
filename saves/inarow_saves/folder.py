"""Where a user's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    """`INAROW_HOME` if it is set, or else the platform's place. The folder may not exist yet."""
    if home := os.environ.get("INAROW_HOME"):
        # Path.expanduser raises for an unknown `~user`; this leaves it as it is.
        return Path(os.path.expanduser(home))  # noqa: PTH111
    from platformdirs import user_data_path

    return user_data_path("inarow", appauthor=False)
