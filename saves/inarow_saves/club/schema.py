"""The tables of a server's `club.db`, as the steps that build them.

An account is named by its id, which is also the name of its folder. Times are seconds since 1970.
"""

from inarow_saves.schema import Schema

# MIGRATIONS[n] takes the file from version n to n + 1. Append steps; never edit a released one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        # `name` is empty until the account visits. `owns_name` is set once it has been confirmed,
        # and nobody else is then given it. An `organiser` may create tournaments.
        """CREATE TABLE accounts (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            seen REAL NOT NULL,
            owns_name INTEGER NOT NULL,
            organiser INTEGER NOT NULL DEFAULT 0
        )""",
        # A key's `id` is the SHA-256 of what proves it. An account may have any number of keys.
        "CREATE TABLE keys (id TEXT PRIMARY KEY, account TEXT NOT NULL, added REAL NOT NULL)",
        "CREATE INDEX keys_by_account ON keys (account)",
        # The one-time codes that add a key to an account. `id` is the code's SHA-256.
        "CREATE TABLE codes (id TEXT PRIMARY KEY, account TEXT NOT NULL, expires REAL NOT NULL)",
        # The accounts that have become part of another. `copied` is when the `source` account's
        # own store was added to the `target` account's, and is null until then.
        "CREATE TABLE merges (source TEXT PRIMARY KEY, target TEXT NOT NULL, copied REAL)",
        "CREATE TABLE bans (account TEXT PRIMARY KEY)",
        """CREATE TABLE mutes (
            account TEXT NOT NULL,
            muted TEXT NOT NULL,
            name TEXT NOT NULL,
            PRIMARY KEY (account, muted)
        )""",
        # Every game, under way or finished. The columns from `game` to `detail` are its record, as
        # in a user's store; the server reads none of its `tags`. A guest's account is null.
        # `last_used` is when a player last sat at the table, or when the game ended.
        # `unreadable` is set once its players have been told that it cannot be read. `voided` is
        # when the host took its result back, and `tournament` the id of the one that it is part of.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            table_id TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            first_name TEXT NOT NULL,
            first_player TEXT NOT NULL,
            second_name TEXT NOT NULL,
            second_player TEXT NOT NULL,
            moves TEXT NOT NULL,
            result TEXT NOT NULL,
            date TEXT NOT NULL,
            tags TEXT NOT NULL,
            start TEXT NOT NULL,
            control TEXT NOT NULL,
            times TEXT NOT NULL,
            used REAL NOT NULL,
            ended_by TEXT,
            assisted INTEGER NOT NULL,
            owner INTEGER,
            rated INTEGER NOT NULL,
            detail TEXT,
            first_account TEXT,
            second_account TEXT,
            private INTEGER NOT NULL,
            days INTEGER NOT NULL,
            last_used REAL NOT NULL,
            draw_offer INTEGER,
            takeback INTEGER,
            unreadable INTEGER NOT NULL DEFAULT 0,
            voided REAL,
            tournament TEXT
        )""",
        "CREATE INDEX games_by_last_used ON games (last_used)",
        "CREATE INDEX games_under_way ON games (id) WHERE result = '*'",
        # An account's latest games come from these two, however many the server has kept.
        "CREATE INDEX results_by_first ON games (first_account, last_used) WHERE result != '*'",
        "CREATE INDEX results_by_second ON games (second_account, last_used) WHERE result != '*'",
        # The seconds `used` on the move in hand at the last checkpoint. The row holds only while
        # the game has `plies` moves that took `spent` seconds in all.
        """CREATE TABLE clocks (
            table_id TEXT PRIMARY KEY,
            plies INTEGER NOT NULL,
            spent REAL NOT NULL,
            used REAL NOT NULL
        )""",
        # The finished games that have yet to be copied into a player's own store.
        """CREATE TABLE deliveries (
            table_id TEXT NOT NULL,
            account TEXT NOT NULL,
            PRIMARY KEY (table_id, account)
        )""",
        # `ratings` and `scores` are running totals, so that nothing has to count the games.
        """CREATE TABLE ratings (
            account TEXT NOT NULL,
            game TEXT NOT NULL,
            value REAL NOT NULL,
            deviation REAL NOT NULL,
            games INTEGER NOT NULL,
            PRIMARY KEY (account, game)
        )""",
        """CREATE TABLE scores (
            account TEXT NOT NULL,
            opponent TEXT NOT NULL,
            won INTEGER NOT NULL,
            drawn INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            PRIMARY KEY (account, opponent)
        )""",
        # Each player's rating after each rated game, in order. `ratings` can be worked out from it.
        """CREATE TABLE rating_changes (
            id INTEGER PRIMARY KEY,
            account TEXT NOT NULL,
            game TEXT NOT NULL,
            table_id TEXT NOT NULL,
            opponent TEXT NOT NULL,
            score REAL NOT NULL,
            value REAL NOT NULL,
            deviation REAL NOT NULL,
            date TEXT NOT NULL,
            UNIQUE (table_id, account)
        )""",
        "CREATE INDEX rating_changes_by_account ON rating_changes (account, game)",
        # Offers of correspondence games. A live offer ends with its visit, and is not stored.
        """CREATE TABLE offers (
            id TEXT PRIMARY KEY,
            account TEXT NOT NULL,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            private INTEGER NOT NULL,
            days INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            side INTEGER,
            code TEXT,
            to_account TEXT NOT NULL,
            to_name TEXT NOT NULL,
            made REAL NOT NULL
        )""",
        # A `room` is 'lobby' or a table's id. Lines of chat and alerts are in the order of rowid.
        """CREATE TABLE chat (
            room TEXT NOT NULL,
            speaker TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            watcher INTEGER NOT NULL,
            earlier INTEGER NOT NULL,
            said REAL NOT NULL
        )""",
        "CREATE INDEX chat_by_room ON chat (room)",
        "CREATE TABLE alerts (account TEXT NOT NULL, text TEXT NOT NULL)",
        "CREATE INDEX alerts_by_account ON alerts (account)",
        # An account's latest attempt at a game's daily puzzle. `seconds` is null until solved.
        """CREATE TABLE daily_attempts (
            account TEXT NOT NULL,
            game TEXT NOT NULL,
            day TEXT NOT NULL,
            opened REAL NOT NULL,
            slips INTEGER NOT NULL,
            seconds REAL,
            PRIMARY KEY (account, game)
        )""",
        # `round` is the last that was paired, and `next_at` when the next one is, if that is known.
        """CREATE TABLE tournaments (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            system TEXT NOT NULL,
            game TEXT NOT NULL,
            clock TEXT NOT NULL,
            days INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            rounds INTEGER NOT NULL,
            made REAL NOT NULL,
            next_at REAL,
            round INTEGER NOT NULL,
            finished INTEGER NOT NULL
        )""",
        # `seed` orders the players, the least first. One who is not `active` is not paired.
        """CREATE TABLE entrants (
            tournament TEXT NOT NULL,
            account TEXT NOT NULL,
            name TEXT NOT NULL,
            seed REAL NOT NULL,
            active INTEGER NOT NULL,
            PRIMARY KEY (tournament, account)
        )""",
        # `second` is empty for a bye. The points are null while the game is under way. `played` is
        # false for a bye, a forfeit and a void game.
        """CREATE TABLE pairings (
            tournament TEXT NOT NULL,
            id TEXT NOT NULL,
            round INTEGER NOT NULL,
            board INTEGER NOT NULL,
            first TEXT NOT NULL,
            second TEXT NOT NULL,
            first_points REAL,
            second_points REAL,
            played INTEGER NOT NULL,
            PRIMARY KEY (tournament, id)
        )""",
        "CREATE TABLE notices (id TEXT PRIMARY KEY, text TEXT NOT NULL)",
        # It has a row once the data of a 0.1 or 0.2 server has been copied in.
        "CREATE TABLE upgrades (done REAL NOT NULL)",
    ),
    (
        "ALTER TABLE keys ADD COLUMN browser INTEGER NOT NULL DEFAULT 0",
        # A closed club admits a browser on the word of its `sponsor`: 'host' after an invitation,
        # or else the id of the SSH key, or of its authority, from which its link code came.
        "ALTER TABLE keys ADD COLUMN sponsor TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE codes ADD COLUMN sponsor TEXT NOT NULL DEFAULT ''",
    ),
]

CLUB = Schema(int.from_bytes(b"inac"), MIGRATIONS, "games_by_last_used")
