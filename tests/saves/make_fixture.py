"""Write the newest store in tests/fixtures. Only for a version that has not been released.

python -m tests.saves.make_fixture

It is the version before, upgraded. The hash that is printed belongs in `SCHEMA_HASHES`.
"""

import hashlib
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from inarow_saves import Store
from inarow_saves.schema import MIGRATIONS

FIXTURES = Path(__file__).parents[1] / "fixtures"


def main():
    version = len(MIGRATIONS)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "inarow.db")
        shutil.copyfile(FIXTURES / f"store-{version - 1}.db", file)
        with Store(folder) as store:
            assert store.problem is None, store.problem
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("VACUUM")
        shutil.copyfile(file, FIXTURES / f"store-{version}.db")
    print(hashlib.sha256(" ".join(";".join(MIGRATIONS[-1]).split()).encode()).hexdigest()[:16])


if __name__ == "__main__":
    main()
