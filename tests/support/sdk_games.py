"""Short ways to a game in progress."""

from gyoji.api.sheep.v1 import position_pb2 as sheep
from gyoji.api.v1.envelopes_pb2 import Command, Position

FLOCK = Position(sheep=sheep.Position(flock=[10, 3, 3, 1], hand=["merge", "duplicate"]))


def first(game):
    return game.legal_actions[0]


def card(card_id):
    return Command(sheep={"play_card": {"card_id": card_id}})


def solitaire(client, **settings):
    created = client.create_game("sheep", **settings)
    return client.join(created, created.invites[0], name="Ann")


def duel(client, **settings):
    created = client.create_game("animals", **settings)
    seats = [client.join(created, invite, deck="ocean") for invite in created.invites]
    seats[0].refresh()
    return seats


# What the SDK promises, written out so that a method that goes, or comes undocumented, is noticed.
_ANYONES = {"get", "watch", "events", "commits", "cards", "check", "explain", "disputes"}
_ANYONES |= {"verify", "export", "export_page", "position", "review", "review_move", "cancel"}
_HOSTS = _ANYONES | {"pause", "resume", "add_time", "reinvite", "reissue", "release"}
METHODS = {
    "Client": {"close", "create_game", "join", "resume", "table", "host", "judge", "games", "feed"}
    | {
        "rematch",
        "poll_feed",
        "open_disputes",
        "kinds",
        "messages",
        "unpack",
        "with_number",
        "rule_book",
        "scenario",
        "cards",
        "starter_decks",
        "check_deck",
    }
    | {"review_pack", "put_pack", "signing_keys", "verify_record", "replay_record"}
    | {"explain_record"},
    "Table": _ANYONES,
    "Seat": _ANYONES
    | {"turns", "play_out", "play", "choose", "concede", "wait", "refresh", "hint", "dispute"}
    | {"close", "offer_draw", "ask_takeback", "accept_offer", "decline_offer"},
    "Host": _HOSTS,
    "Judge": _HOSTS | {"open", "uphold", "rewind", "amend", "put_out", "set_result"},
}
