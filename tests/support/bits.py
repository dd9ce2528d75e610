"""Changing a store's rows behind its back, as a failing disk does."""

import sqlite3
from contextlib import closing

import psycopg


def change_row(data, db, stream, version, change, column="state"):
    """Returns what the column held."""
    where = "WHERE originator_id = ? AND originator_version = ?"
    if db:
        connection, table, mark = psycopg.connect(db, autocommit=True), "gyoji_events", "%s"
    else:
        connection = sqlite3.connect(data / "gyoji.sqlite", 60, isolation_level=None)
        table, mark = "stored_events", "?"
    with closing(connection):
        read = f"SELECT {column} FROM {table} {where}".replace("?", mark)
        [(value,)] = connection.execute(read, (stream, version)).fetchall()
        write = f"UPDATE {table} SET {column} = ? {where}".replace("?", mark)
        connection.execute(write, (change(value), stream, version))
    return value


def flipped(content, dice):
    changed = bytearray(content)
    changed[dice.randrange(len(changed))] ^= 1 << dice.randrange(8)
    return bytes(changed)
