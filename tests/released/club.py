"""Playing games on a server, and saving them for later releases to open."""

from random import Random

from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING


class Club:
    """A host's games, each played as its name says."""

    def __init__(self, host, judge):
        self.host, self.judge, self.games, self.dice = host, judge, {}, Random(2)

    def sit(self, name, kind, decks=None, **settings):
        created = self.host.create_game(kind, seed=name, labels={"name": name}, **settings)
        seats = [
            self.host.join(created, invite, name=f"Player {n + 1}", deck=decks and decks[n])
            for n, invite in enumerate(created.invites)
        ]
        while seats[0].refresh().status == GAME_STATUS_WAITING:  # For entropy to be revealed.
            seats[0].wait()
        self.games[name] = seats
        return seats

    def play(self, seats, moves=10_000, until=lambda game: False):
        game = seats[0].refresh()
        while game.waiting_for and moves:
            mover = seats[game.waiting_for[0]]
            if until(game := mover.refresh()):
                break
            game, moves = mover.play(self.dice.choice(game.legal_actions)).game, moves - 1
        for seat in seats:
            seat.refresh()
        return seats

    def save(self, name, folder):
        seats = self.games[name]
        judge = self.judge.judge(seats[0].game_id)
        if not seats[0].finished:
            judge.open()
        game = judge.get(perspective="all")
        (folder / f"{name}.gyoji").write_bytes(judge.export())
        (folder / f"{name}.view.binpb").write_bytes(game.view.SerializeToString())
        return {
            "id": game.game_id,
            "version": game.version,
            "finished": seats[0].finished,
            "tokens": [seat.token for seat in seats],
            "player_keys": [seat.key for seat in seats],
        }
