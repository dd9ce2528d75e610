"""Tell a club's players of their turns and offers. It keeps only a cursor, and may be killed.

GYOJI_HOST_KEY=… python notifier.py CURSOR_FILE [--server HOST:PORT] [--once]
"""

import argparse
import os
from pathlib import Path

from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji_client import Client, RolledBack

# After the last three the same seat may be to move, but at another table.
NEW_TURN = (
    lobby.FEED_KIND_WAITING_CHANGED,
    lobby.FEED_KIND_TAKEN_BACK,
    lobby.FEED_KIND_REWOUND,
    lobby.FEED_KIND_AMENDED,
)


def tell(notice: str) -> None:
    """A real club sends a message here. One that is repeated has the same text."""
    print(f"{notice}\n", end="", flush=True)  # In one write, so that a kill cannot leave half.


def notices(item: lobby.FeedItem) -> list[str]:
    if item.kind in NEW_TURN:
        seats, news = item.waiting_for, "your move"
    elif item.kind == lobby.FEED_KIND_OFFERED:
        seats, news = item.game.offer.waiting_for, "an offer to answer"
    else:
        return []
    players = filter(None, (item.game.player_ids[seat] for seat in seats))
    return [f"{each}: {news} in {item.game.game_id} at version {item.version}" for each in players]


def save(file: Path, cursor: str) -> None:
    """By renaming, so that a kill leaves the old cursor or the new one."""
    draft = file.with_name(f"{file.name}.new")
    draft.write_text(cursor)
    draft.replace(file)


parser = argparse.ArgumentParser()
parser.add_argument("cursor_file", type=Path)
parser.add_argument("--server", default="localhost:50051")
parser.add_argument("--once", action="store_true", help="stop when there is nothing new")
options = parser.parse_args()

cursor = options.cursor_file.read_text() if options.cursor_file.exists() else ""
told: list[str] = []  # A takeback that also passes the turn is two items, but one notice.
with Client(options.server, token=os.environ["GYOJI_HOST_KEY"]) as club:
    while True:
        try:
            items = club.poll_feed(cursor, max_wait=0 if options.once else 30)
        except RolledBack:  # The server was restored from a backup that is older than the cursor.
            cursor, told = "", []
            continue
        if options.once and not items:
            break
        for item in items:
            if (due := notices(item)) and due != told:
                for notice in due:
                    tell(notice)
                told = due
            save(options.cursor_file, cursor := item.cursor)
