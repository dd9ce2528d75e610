"""A kind of game, as clients are told of it."""

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.bots import BOTS
from gyoji_domain.engine.codec.envelopes import add_schema, wrap
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import game_named
from gyoji_domain.looks import look_files


def listing(rules: AnyRules) -> GameKind:
    """The options of these rules are given as the defaults."""
    listed = GameKind(
        id=rules.id,
        title=rules.title,
        summary=rules.summary,
        seats=rules.seats,
        min_seats=min(rules.seat_range or [rules.seats]),
        max_seats=max(rules.seat_range or [rules.seats]),
        seats_option=rules.seats_option if rules.seat_range else "",
        revision=rules.revision,
        options=rules.rule_book().options,
        defaults=wrap(Options(), rules.options),
        needs_deck=bool(rules.starter_decks()),
        bots=BOTS,
        look_files=look_files(game_named(rules.id)),
        primer=[rules.rule_book().rules[rule_id] for rule_id in rules.primer],
    )
    add_schema(listed)
    return listed
