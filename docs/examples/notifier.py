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


def tell(item: lobby.FeedItem, seat: int, news: str) -> None:
    """A real club sends a message here. One that is repeated has the same text."""
    if player := item.game.player_ids[seat]:
        line = f"{player}: {news} in {item.game.game_id} at version {item.version}\n"
        print(line, end="", flush=True)  # In one write, so that a kill cannot leave half of it.


def handle(item: lobby.FeedItem) -> None:
    if item.kind in NEW_TURN:
        for seat in item.waiting_for:
            tell(item, seat, "your move")
    elif item.kind == lobby.FEED_KIND_OFFERED:
        for seat in item.game.offer.waiting_for:
            tell(item, seat, "an offer to answer")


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
with Client(options.server, token=os.environ["GYOJI_HOST_KEY"]) as club:
    while True:
        try:
            items = club.poll_feed(cursor, max_wait=0 if options.once else 30)
        except RolledBack:  # The server was restored from a backup that is older than the cursor.
            cursor = ""
            continue
        if options.once and not items:
            break
        for item in items:
            handle(item)
            save(options.cursor_file, cursor := item.cursor)
