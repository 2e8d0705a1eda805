"""The schemas. A released migration never changes: add another."""

from sqlite_utils import Database, Migrations

people = Migrations("people")
catalogue = Migrations("catalogue")


def _run(database: Database, script: str) -> None:
    for statement in script.split(";"):
        database.execute(statement)


@people()
def create_people(database: Database) -> None:
    _run(
        database,
        """
        CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE kitchens (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            settings TEXT NOT NULL DEFAULT '{}'
        );
        CREATE TABLE people (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            role TEXT NOT NULL,
            kitchen_id INTEGER NOT NULL REFERENCES kitchens
        );
        CREATE TABLE invitations (
            code_hash TEXT PRIMARY KEY,
            role TEXT NOT NULL,
            expires_at REAL NOT NULL
        );
        CREATE TABLE pantry (
            kitchen_id INTEGER NOT NULL REFERENCES kitchens ON DELETE CASCADE,
            key TEXT NOT NULL,
            item TEXT NOT NULL,
            UNIQUE (kitchen_id, key)
        );
        CREATE TABLE exchanges (
            id INTEGER PRIMARY KEY,
            chat_id INTEGER NOT NULL,
            kitchen_id INTEGER NOT NULL REFERENCES kitchens ON DELETE CASCADE,
            token TEXT NOT NULL,
            buttons TEXT NOT NULL,
            subject TEXT,
            change TEXT
        );
        CREATE INDEX exchanges_by_chat ON exchanges (chat_id, id);
        CREATE TABLE inbox (
            id INTEGER PRIMARY KEY,
            update_id INTEGER UNIQUE,
            chat_id INTEGER NOT NULL,
            message TEXT,
            attempts INTEGER NOT NULL DEFAULT 0,
            received_at REAL NOT NULL
        );
        CREATE INDEX inbox_pending ON inbox (id) WHERE message IS NOT NULL;
        CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id INTEGER NOT NULL,
            call TEXT NOT NULL
        )
        """,
    )


@catalogue()
def create_catalogue(database: Database) -> None:
    _run(
        database,
        """
        CREATE TABLE recipes (
            id TEXT NOT NULL UNIQUE,
            method_digest TEXT,
            revision INTEGER NOT NULL,
            body BLOB NOT NULL
        );
        CREATE INDEX recipes_by_method ON recipes (method_digest);
        CREATE INDEX recipes_by_revision ON recipes (revision)
        """,
    )
