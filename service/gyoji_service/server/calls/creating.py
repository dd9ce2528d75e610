"""CreateGame and CancelGame."""

import secrets
from collections.abc import Sequence

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1 import game_service_pb2 as pb
from gyoji.api.v1.catalog_service_pb2 import CheckDeckResponse
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Commit, Creation
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.envelopes import contents, kind_of, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match, pin
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.match.seeds import SEED_BYTES, seed_from_text
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.games import game_named
from gyoji_domain.parsing.uploads import check_deck
from gyoji_service.server.access import credentials
from gyoji_service.server.calls.catalog import bind, pack_list, read_list
from gyoji_service.server.calls.common import answers, validation, writes
from gyoji_service.server.context import Call
from gyoji_service.server.errors import invalid
from gyoji_service.server.games.committer import Write
from gyoji_service.server.jobs.bots import known_bot
from gyoji_service.server.node import Node
from gyoji_service.store.registry import token_hash
from gyoji_service.store.snapshot import Snapshot

_MAX_REQUEST_BYTES = 512 * 2**10
_Lists = dict[int, CheckDeckResponse]
# A seed picks a bot's deck among the first few, so that a new starter deck changes no seed's game.
_SEEDED_DECKS = 4


async def create_game(
    node: Node, request: pb.CreateGameRequest, call: Call
) -> pb.CreateGameResponse:
    caller = await node.gate.admit(call)
    names_players = any(seat.player_id or seat.player_name for seat in request.seats)
    if node.settings.require_key or request.labels or names_players:
        caller.need_host()
    validation.request_id(request.request_id, credential=True)
    validation.small("request", request, _MAX_REQUEST_BYTES)
    request.DiscardUnknownFields()
    game_id = credentials.game_id(node.keys, caller.host, request.request_id)
    lists = await _read_lists(node, request, call)
    write = Write(
        draft=creating,
        caller="organiser",
        request_id=request.request_id,
        method="CreateGame",
        request=writes.request_bytes(request),
        request_type=type(request),
        origin=lambda: _new_match(node, request, game_id, caller.host, lists),
    )

    def answer(snapshot: Snapshot) -> pb.CreateGameResponse:
        return pb.CreateGameResponse(
            notes=[note for checked in lists.values() for note in checked.notes],
            game_id=game_id,
            seed_commitment=snapshot.match.commitment,
            invites=[
                "" if plan.bot else credentials.invite(node.keys, game_id, seat)
                for seat, plan in enumerate(snapshot.match.creation.seats)
            ],
            organiser_token=credentials.organiser_token(node.keys, game_id),
            game=show_game(snapshot.match, SPECTATOR, call.language),
            receipt=answers.receipt(node.keys, snapshot, write),
        )

    return await node.committer.write(node.games.slot(game_id), write, answer, call.party)


async def cancel_game(
    node: Node, request: pb.CancelGameRequest, call: Call
) -> pb.CancelGameResponse:
    cached, caller = await node.gate.enter(call, request.game_id)
    write = writes.act(caller, request, Action(cancel=True))

    def answer(snapshot: Snapshot) -> pb.CancelGameResponse:
        return pb.CancelGameResponse(
            game=show_game(snapshot.match, caller.viewer(snapshot.match), call.language),
            receipt=answers.receipt(node.keys, snapshot, write),
        )

    return await node.committer.write(cached, write, answer, call.party)


def creating(match: Match) -> Commit:
    return Commit(actor=Actor(organiser=True), action=Action(create=match.creation))


def stored_deck(checked: CheckDeckResponse, field: str = "") -> Sequence[DeckEntry]:
    """Its cards, from which this takes the names. `field` tells it from a request's other decks."""
    if checked.faults:
        for fault in checked.faults:
            fault.field = ".".join(filter(None, [field, fault.field]))
        raise BadInput(*checked.faults)
    for entry in checked.cards:
        entry.ClearField("name")
    return checked.cards


async def _read_lists(node: Node, request: pb.CreateGameRequest, call: Call) -> _Lists:
    """All decks but the starters, by seat. They are read first, away from the store's threads."""
    decks = {
        n: seat.deck
        for n, seat in enumerate(request.seats)
        if seat.deck.ByteSize() and not seat.deck.name
    }
    if not decks:
        return {}
    packs = pack_list(node, game_named(kind_of(request)).id, request.packs)
    rules = await node.async_store.run(bind, node, wrap(Options(), contents(request)), packs)
    return {n: await read_list(node, rules, decks[n], call) for n in decks if n < rules.seats}


def _new_match(
    node: Node, request: pb.CreateGameRequest, game_id: str, host: str, lists: _Lists
) -> Match:
    """Blocks, since it may have to read packs."""
    kind = game_named(kind_of(request)).id
    packs = pack_list(node, kind, request.packs)
    rules = bind(node, wrap(Options(), contents(request)), packs)
    validation.labels(request.labels)
    creation = Creation(
        game_id=game_id,
        options=wrap(Options(), rules.options),
        packs=packs,
        seeded=bool(request.seed),
        seed=_seed(request.seed),
        policy=request.policy,
        position=request.position if request.HasField("position") else None,
        expires_ms=node.async_store.now() + _patience_ms(request),
        organiser_hash=token_hash(credentials.organiser_token(node.keys, game_id)),
        host=host,
        labels=request.labels,
        wait_can_be_put_off=request.policy.forfeit_no_shows,
        replaced_cards=rules.replaced_cards,
    )
    pin(rules, creation)
    if request.policy.listed and (creation.seeded or creation.HasField("position")):
        error = invalid("Its creator knows every card of such a game, so it cannot be `listed`.")
        raise error.for_a_form(
            "A game whose creator chose the seed cannot be in the lobby. Leave the seed empty.",
            "シードを指定した対戦はロビーに載せられません。シードを空欄にしてください。",
        )
    if request.policy.HasField("broadcast_delay"):
        validation.duration_ms("policy.broadcast_delay", request.policy.broadcast_delay, 1, 30)
    if request.HasField("clock"):
        creation.clock.CopyFrom(_time_control(request.clock))
    _plan_seats(node, creation, rules, request.seats, lists)
    has_secret_decks = host and any(plan.deck and not plan.bot for plan in creation.seats)
    is_decided = request.policy.hold_record or request.policy.release_at_end
    creation.held_from_players = bool(has_secret_decks and not is_decided)
    if kind_of(creation.position) == kind:
        # The referee will too, but on the event loop, and a bad one can take long to refuse.
        rules.check_position(contents(creation.position))
    return Match(creation, rules)


def _time_control(asked: TimeControl) -> TimeControl:
    clock = TimeControl(increment_per_turn=asked.increment_per_turn)
    least_ms = {"bank": 1, "increment": 0} | (
        {"turn_limit": 1} if asked.HasField("turn_limit") else {}
    )
    for part, least in least_ms.items():
        time_ms = validation.duration_ms(f"clock.{part}", getattr(asked, part), least, 365)
        getattr(clock, part).FromMilliseconds(time_ms)
    return clock


def _seed(text: str) -> bytes:
    validation.text("seed", text, validation.ENTROPY_LENGTH)
    return seed_from_text(text) if text else secrets.token_bytes(SEED_BYTES)


def _patience_ms(request: pb.CreateGameRequest) -> int:
    if not request.HasField("expires_after"):
        return validation.DAY_MS
    return validation.duration_ms("expires_after", request.expires_after, 1000, 30)


def _plan_seats(
    node: Node, creation: Creation, rules: AnyRules, setups: Sequence[pb.SeatSetup], lists: _Lists
) -> None:
    if len(setups) > rules.seats:
        fault = f"`seats` has {len(setups)} entries, and the game has {rules.seats} seats."
        raise invalid(fault + f" Set the option `{rules.seats_option}`." * bool(rules.seat_range))
    for seat in range(rules.seats):
        setup = setups[seat] if seat < len(setups) else pb.SeatSetup()
        player_id = validation.name("player_id", setup.player_id, validation.ID_LENGTH)
        name = validation.name("player_name", setup.player_name)
        plan = creation.seats.add(open=setup.open, player_id=player_id, player_name=name)
        if setup.open and (setup.bot or player_id or name):
            raise invalid(f"Seat {seat} cannot be open to anyone and given to someone as well.")
        if setup.bot:
            plan.bot = known_bot(setup.bot)
        else:
            plan.invite_hash = token_hash(credentials.invite(node.keys, creation.game_id, seat))
        field = f"seats[{seat}].deck"
        if setup.deck.ByteSize():
            plan.deck.extend(stored_deck(lists.get(seat) or check_deck(rules, setup.deck), field))
        elif setup.bot and not creation.HasField("position") and (decks := rules.starter_decks()):
            dice = Stream(creation.seed, "bot deck", seat)
            among = decks[:_SEEDED_DECKS] if creation.seeded else decks
            starter = Deck(name=among[dice.below(len(among))].name)
            plan.deck.extend(stored_deck(check_deck(rules, starter), field))
