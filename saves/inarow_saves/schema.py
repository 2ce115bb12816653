"""The store's tables, as the steps that build them."""

APPLICATION_ID = int.from_bytes(b"inar")
# Pragmas are read as tables, which came with this version; row values came with 3.15.
OLDEST_SQLITE = (3, 16)

# MIGRATIONS[n] takes a store from version n to n + 1. Append steps; never edit a released one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        # AUTOINCREMENT: an id is never given out twice.
        # `played` counts saves, because clocks go backwards and two saves can share a second.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision INTEGER NOT NULL,
            played INTEGER NOT NULL CHECK (typeof(played) = 'integer'),
            game TEXT NOT NULL,
            first_name TEXT NOT NULL,
            first_player TEXT NOT NULL,
            second_name TEXT NOT NULL,
            second_player TEXT NOT NULL,
            moves TEXT NOT NULL,
            result TEXT NOT NULL,
            date TEXT NOT NULL,
            tags TEXT NOT NULL,
            fingerprint BLOB
        )""",
        "CREATE INDEX games_by_played ON games (played)",
        "CREATE INDEX unfinished_by_played ON games (played) WHERE result = '*'",
        "CREATE INDEX games_by_fingerprint ON games (fingerprint)",
        "CREATE TABLE reviews (game_id INTEGER PRIMARY KEY, data TEXT NOT NULL)",
        """CREATE TRIGGER reviews_go_with_games AFTER DELETE ON games BEGIN
            DELETE FROM reviews WHERE game_id = old.id;
        END""",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        # `data` is empty for a forgotten brain. `previous` is what an undo brings back, and
        # `learnt` says whether `data` has changed since it took that one's place.
        """CREATE TABLE brains (
            name TEXT PRIMARY KEY,
            data TEXT NOT NULL,
            previous TEXT,
            learnt INTEGER NOT NULL
        )""",
    ),
    (
        # `imported` holds until somebody plays on in the game.
        "ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX own_by_played ON games (played) WHERE imported = 0",
    ),
    (
        "ALTER TABLE games ADD COLUMN start TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN control TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN times TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN used REAL NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN ended_by TEXT",
        "ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN owner INTEGER",
        "ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
    ),
]
