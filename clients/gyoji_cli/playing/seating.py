"""Getting a seat: an old one, one in someone else's game, or one in a new game."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock

from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING, Game
from gyoji_cli.connecting import Server
from gyoji_cli.output import console, plain
from gyoji_cli.playing.typed import Leave, first_word, read_line
from gyoji_cli.rendering.game import unusual_terms
from gyoji_cli.seats import SavedSeat
from gyoji_cli.setting_up import Setup, kind_named, time_limits
from gyoji_client import Client, Deck, Denied, NotFound, Policy, Seat, SeatSetup
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice


@dataclass(frozen=True)
class NewGame:
    """What a player can ask of a new game."""

    bot: str = ""
    bot_deck: str = ""
    packs: Sequence[Path] = ()
    options: Sequence[str] = ()
    scenario: str = ""
    seed: str | None = None
    clock: str = ""
    listed: bool = False
    turn_limit: str = ""
    increment_per_turn: bool = False
    signed: bool = False


@dataclass
class Seating:
    server: Server
    kind: str
    name: str
    deck: str
    encoding: str
    saved: SavedSeat | None = None
    resumed: bool = False
    _lock: BaseFileLock | None = None

    def resume(self, client: Client, game_id: str = "", wish: NewGame | None = None) -> Seat | None:
        """The named game, or the newest unfinished one that fits, unless a terminal has it."""
        if self.saved:
            return _sit_again(client, self.saved)
        asked_as = self._spell(wish) if wish else ""
        for saved in self.server.seats.on(self.server.address):
            fits = not saved.finished and asked_as in ("", saved.asked_as)
            wanted = saved.game_id == game_id if game_id else fits
            if not wanted or saved.seat is None or saved.kind != self.kind.lower():
                continue
            if (lock := self.server.seats.occupy(saved)) is None:
                continue
            try:
                seat: Seat | None = _sit_again(client, saved)
            except (NotFound, Denied):  # Another store now, or a judge replaced the token.
                seat = None
            # A game that goes on without this player is not theirs to finish.
            if seat is None or (not game_id and seat.game.seats[seat.number].out):
                lock.release()
                continue
            self.saved, self.resumed, self._lock = saved, True, lock
            return seat
        return None

    def with_token(self, client: Client, game_id: str, token: str, key: str) -> Seat:
        key = key or self.server.seats.key_beside(token, self.server.address)
        seat = client.resume(game_id, token, key=key)
        if seat.game.policy.signed_moves and not seat.key:
            raise BadInput(
                "That game has signed moves. Give the seat's key with --seat-key or, if it is"
                " lost, ask a judge for a new token."
            )
        return self._keep(seat)

    def join(self, client: Client, game_id: str, invite: str, key: str) -> Seat:
        """With no id, the newest open game in the lobby. With a key, only one that is signed."""
        kind = kind_named(client, self.kind)
        if not game_id:
            games = client.games(status="waiting", kind=kind.id)
            waiting = next((game for game in games if game.policy.signed_moves or not key), None)
            if waiting is None:
                raise BadInput(f"No game of {kind.id} is open. Start one with --listed.")
            game_id = waiting.game_id
        try:
            game = client.table(game_id).get()
        except Denied:  # It has started and bars spectators, so an invite can only lead back.
            return self._keep(client.join(game_id, invite, key=key))
        if game.kind != kind.id:
            raise BadInput(f"That is a game of {game.kind}, not of {kind.id}.")
        free = [seat for seat in game.seats if not seat.taken and (invite or seat.open)]
        provided = game.from_position or any(seat.deck_registered for seat in free)
        deck = None
        if game.status == GAME_STATUS_WAITING:
            setup = Setup(client, kind.id, self.encoding, game.options, list(game.packs))
            deck = self._deck(kind, setup, None if provided else -1)
        self._agree_to_the_terms(game)
        entropy = self.server.seats.entropy_for(game_id, invite)
        seat = client.join(game_id, invite, name=self.name, deck=deck, key=key, entropy=entropy)
        return self._keep(seat)

    def _agree_to_the_terms(self, game: Game) -> None:
        voice = Voice(self.server.language)
        if warning := " ".join(unusual_terms(game, voice)):
            console.print(plain(warning), style="bold yellow", soft_wrap=True)
            question = voice.say("Join all the same? [y/N] ", "参加しますか？ [y/N] ")
            if sys.stdin.isatty() and first_word(read_line(question))[0] not in ("y", "yes"):
                raise Leave

    def create(self, client: Client, wish: NewGame, key: str) -> Seat:
        kind = kind_named(client, self.kind)
        timing = time_limits(wish.clock, wish.turn_limit, wish.increment_per_turn)
        setup = Setup(client, kind.id, self.encoding)
        setup.choose(wish.options, wish.packs, wish.scenario)
        seats = setup.seats(kind)
        if seats == 1 and (wish.bot or wish.listed):
            raise BadInput(
                f"{kind.id} has one seat, which is yours. For a bot's advice, type hint."
            )
        if wish.bot_deck and not wish.bot:
            raise BadInput("--bot-deck needs --bot.")
        deck = self._deck(kind, setup, 0 if setup.position is None else None)
        bot_deck = setup.deck(wish.bot_deck) if wish.bot_deck else None
        other = SeatSetup(bot=wish.bot, deck=bot_deck, open=wish.listed and not wish.bot)
        created = client.create_game(
            setup.options or kind.id,
            seats=[SeatSetup(), *[other] * (seats - 1)],
            seed=wish.seed,
            **timing,
            policy=Policy(
                listed=wish.listed,
                allow_hints=seats == 1 or bool(wish.bot),
                signed_moves=wish.signed,
            ),
            packs=setup.packs,
            position=setup.position,
        )
        own, *others = created.invites
        seat = client.join(created, own, name=self.name, deck=deck, key=key)
        return self._keep(seat, " ".join(filter(None, others)), self._spell(wish))

    def finish(self) -> None:
        if self.saved:
            self.saved.finished = True
            self.server.seats.save(self.saved)

    def _deck(self, kind: GameKind, setup: Setup, usual: int | None) -> Deck | None:
        """`usual` is the starter deck for a player who names none, if one is needed."""
        if self.deck:
            return setup.deck(self.deck)
        if usual is None or not kind.needs_deck:
            return None
        starters = [Deck(name=deck.name) for deck in setup.client.starter_decks(kind.id)]
        return next(filter(setup.allows, [starters[usual], *starters]), starters[usual])

    def _spell(self, wish: NewGame) -> str:
        asked = {**vars(wish), "deck": self.deck}
        return " ".join(f"{name}={value}" for name, value in asked.items() if value)

    def _keep(self, seat: Seat, invite: str = "", asked_as: str = "") -> Seat:
        self.saved = SavedSeat.of(seat, self.server.address)
        self.saved.invite, self.saved.asked_as = invite, asked_as
        self._lock = self.server.seats.occupy(self.saved)
        self.server.seats.save(self.saved)
        return seat


def _sit_again(client: Client, saved: SavedSeat) -> Seat:
    return client.resume(saved.game_id, saved.token, commitment=saved.commitment, key=saved.key)
