"""The store's tables, as the steps that build them."""

import sqlite3
from dataclasses import dataclass


@dataclass(frozen=True)
class Schema:
    """What one kind of file holds: a user's store, or a server's.

    For a repair, each kind has a table `games`, which is its widest and has an AUTOINCREMENT id.
    """

    application_id: int
    migrations: list[tuple[str, ...]]
    own_index: str
    """On one column of `games`, in every version. It marks a file whose header is damaged."""

    def migrate(self, connection: sqlite3.Connection, old: int, new: int) -> None:
        """Take a database from one version to another. An empty one has version 0."""
        for migration in self.migrations[old:new]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {self.application_id}")
        connection.execute(f"PRAGMA user_version = {new}")


APPLICATION_ID = int.from_bytes(b"inar")
# Pragmas are read as tables, which came with this version; row values came with 3.15.
OLDEST_SQLITE = (3, 16)
GAME_TABLES = ("reviews", "summaries", "annotations")
"""Those with a row for a game, by `game_id`, which is deleted and restored with the game."""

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
        # A record's keyword fields. `control` is spelt as its tag; spaces part the `times`.
        "ALTER TABLE games ADD COLUMN start TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN control TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN times TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN used REAL NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN ended_by TEXT",
        "ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN owner INTEGER",
        "ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
        """UPDATE games SET owner = (second_player = 'human')
        WHERE imported = 0 AND (first_player = 'human') != (second_player = 'human')""",
        # The owner's results are counted from this index alone, and an import never touches it.
        """CREATE INDEX own_results
        ON games (game, first_player, second_player, owner, result, assisted, imported)
        WHERE owner IS NOT NULL AND imported = 0""",
        # What lists and plots need of a finished review. `coach` is the version of the judging,
        # and `motifs` is JSON.
        """CREATE TABLE summaries (
            game_id INTEGER PRIMARY KEY,
            coach INTEGER NOT NULL,
            first_accuracy REAL,
            second_accuracy REAL,
            motifs TEXT NOT NULL
        )""",
        """CREATE TRIGGER summaries_go_with_moves AFTER UPDATE OF game, start, moves ON games
        WHEN (old.game, old.start, old.moves) != (new.game, new.start, new.moves) BEGIN
            DELETE FROM summaries WHERE game_id = old.id;
        END""",
        # A game's side lines and comments. Changing them is not playing the game.
        "CREATE TABLE annotations (game_id INTEGER PRIMARY KEY, data TEXT NOT NULL)",
        """CREATE TRIGGER notes_go_with_games AFTER DELETE ON games BEGIN
            DELETE FROM summaries WHERE game_id = old.id;
            DELETE FROM annotations WHERE game_id = old.id;
        END""",
        # A row for each change of a rating, which outlasts the game's deletion. `player` is empty
        # for the owner, or a visitor's id in a 0.2 server's lobby; `pool` is what is rated, such
        # as a game; `source` names the result, which can therefore count only once.
        """CREATE TABLE ratings (
            id INTEGER PRIMARY KEY,
            player TEXT NOT NULL,
            pool TEXT NOT NULL,
            source TEXT NOT NULL,
            opponent TEXT NOT NULL,
            score REAL NOT NULL,
            rating REAL NOT NULL,
            deviation REAL NOT NULL,
            volatility REAL,
            date TEXT NOT NULL,
            UNIQUE (player, pool, source)
        )""",
        "CREATE INDEX ratings_in_order ON ratings (pool, player, id)",
        # `solved` is null while it is open. `rated_at` is the puzzle's rating, if it counts.
        """CREATE TABLE puzzle_attempts (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            rated_at INTEGER,
            found INTEGER NOT NULL,
            misses INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            solved INTEGER
        )""",
        "CREATE INDEX attempts_by_day ON puzzle_attempts (game, day)",
        # The owner's mistakes, as puzzles. `streak` counts the times solved in a row, and `due`
        # is null once one is learnt.
        """CREATE TABLE own_puzzles (
            game TEXT NOT NULL,
            position TEXT NOT NULL,
            data TEXT NOT NULL,
            streak INTEGER NOT NULL,
            due TEXT,
            PRIMARY KEY (game, position)
        )""",
        "CREATE INDEX own_puzzles_by_due ON own_puzzles (due)",
        """CREATE TABLE lessons (
            name TEXT PRIMARY KEY,
            step INTEGER NOT NULL,
            finished TEXT
        ) WITHOUT ROWID""",
        # The results after each move from a position, as `explorer.py` counts them. Saving and
        # importing count nothing: for each `game`, the table holds the finished games up to
        # `last_id`, but for `explorer_changes`, and its reader catches up.
        """CREATE TABLE explorer (
            segment INTEGER NOT NULL,
            position INTEGER NOT NULL,
            move TEXT NOT NULL,
            owner INTEGER NOT NULL,
            first_wins INTEGER NOT NULL,
            draws INTEGER NOT NULL,
            second_wins INTEGER NOT NULL,
            PRIMARY KEY (segment, position, move, owner)
        ) WITHOUT ROWID""",
        """CREATE TABLE explorer_progress (
            game TEXT PRIMARY KEY,
            last_id INTEGER NOT NULL
        ) WITHOUT ROWID""",
        # `sign` is 1 for a game to count in, and -1 for one to take out. A restored game is
        # logged by `Store.restore`, since a trigger on insertion would slow imports.
        "CREATE TABLE explorer_changes (sign, id, game, start, moves, result, owner, imported)",
        """CREATE TRIGGER explorer_sees_delete AFTER DELETE ON games WHEN old.result != '*' BEGIN
            INSERT INTO explorer_changes
            SELECT -1, old.id, game, old.start, old.moves, old.result, old.owner, old.imported
            FROM explorer_progress WHERE game = old.game AND last_id >= old.id;
        END""",
        """CREATE TRIGGER explorer_sees_update AFTER UPDATE ON games
        WHEN old.result != '*' OR new.result != '*' BEGIN
            INSERT INTO explorer_changes
            SELECT -1, old.id, game, old.start, old.moves, old.result, old.owner, old.imported
            FROM explorer_progress
            WHERE game = old.game AND last_id >= old.id AND old.result != '*';
            INSERT INTO explorer_changes
            SELECT 1, new.id, game, new.start, new.moves, new.result, new.owner, new.imported
            FROM explorer_progress
            WHERE game = new.game AND last_id >= new.id AND new.result != '*';
        END""",
    ),
    (
        # Ratings were not Glicko's before. `ratings.recompute` acts on this setting and removes it.
        """INSERT OR REPLACE INTO settings
        SELECT 'ratings_outdated', 'true' WHERE EXISTS (SELECT 1 FROM ratings)""",
        # `rated` is the last choice of stakes. Version 3 rated games unless one of two settings
        # said otherwise. The pragma still gives the version from which the upgrade began.
        """INSERT OR REPLACE INTO settings
        SELECT 'rated', CASE WHEN EXISTS (
            SELECT 1 FROM settings WHERE key = 'look'
            AND (instr(value, '"rated": false') OR instr(value, '"guard": true'))
        ) THEN 'false' ELSE 'true' END
        FROM pragma_user_version WHERE user_version = 3""",
        # The rows of a game that was played on in two windows. They share an `original`, and only
        # one counts in the owner's results: the others are `repeated`. A row outlasts its game,
        # which may be restored.
        """CREATE TABLE copies (
            game_id INTEGER PRIMARY KEY,
            original INTEGER NOT NULL,
            repeated INTEGER NOT NULL
        )""",
        # Earlier copies are known by their `GameId` tag. The one that was finished first counts.
        """CREATE TEMP TABLE tagged AS
        SELECT id, played, substr(tags, instr(tags, '"GameId": '), 24) AS tag FROM games
        WHERE owner IS NOT NULL AND imported = 0 AND result != '*' AND instr(tags, '"GameId": ')""",
        "CREATE INDEX temp.tagged_in_order ON tagged (tag, played)",
        """INSERT INTO copies
        SELECT id, original, 1 FROM (
            SELECT id, (SELECT id FROM tagged WHERE tag = later.tag ORDER BY played) AS original
            FROM tagged AS later
        ) WHERE id != original""",
        "DROP TABLE temp.tagged",
        # What a forfeiting program did, or the number of moves at the limit. Null in older rows.
        "ALTER TABLE games ADD COLUMN detail TEXT",
        "CREATE INDEX void_games ON games (game) WHERE ended_by = 'abandonment'",
        # What is studied by spaced repetition, as `schedule.py` keeps it. `due` is empty for a new
        # card and null for a learnt one. `begun` and `reviewed` are the first and the last day.
        """CREATE TABLE cards (
            deck TEXT NOT NULL,
            game TEXT NOT NULL,
            position TEXT NOT NULL,
            data TEXT NOT NULL,
            due TEXT,
            stability REAL,
            difficulty REAL,
            begun TEXT,
            reviewed TEXT,
            PRIMARY KEY (deck, game, position)
        )""",
        "CREATE INDEX cards_by_due ON cards (deck, due)",
        # A mistake returned after 1, 3 and 7 days, which stand in for its stability.
        """INSERT OR IGNORE INTO cards
        SELECT 'mistakes', game, position, data, due, days, 5, NULL, date(due, -days || ' days')
        FROM (
            SELECT *, CASE streak WHEN 1 THEN 1 WHEN 2 THEN 3 WHEN 3 THEN 7 END AS days
            FROM own_puzzles ORDER BY rowid
        )""",
        "DROP TABLE own_puzzles",
        # The days on which the day's plan was finished.
        "CREATE TABLE study_days (day TEXT PRIMARY KEY) WITHOUT ROWID",
        # `imported` is 2 for an import that the owner has said is theirs.
        "CREATE INDEX claimed_games ON games (game) WHERE imported = 2",
    ),
]

STORE = Schema(APPLICATION_ID, MIGRATIONS, "games_by_played")
