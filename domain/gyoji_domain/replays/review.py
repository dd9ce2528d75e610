"""How a game went, in the bots' opinion: the chances turn by turn, and the moves that cost most.

A move is judged from what its seat could see. It and the bot's move are each made on the same
imagined deals, `greedy` finishes the turn, and the appraisal gives the chances there.
"""

from collections.abc import Container, Iterator
from heapq import nlargest
from itertools import pairwise
from operator import itemgetter
from statistics import fmean
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.record_pb2 import Commit
from gyoji.api.v1.replay_pb2 import Chances, Review, ReviewedMove
from gyoji_domain.audit.replay import OpenRecord, untrusted
from gyoji_domain.audit.timeline import retell, turn_begins, undone_by
from gyoji_domain.bots import choose
from gyoji_domain.bots.appraisal import Appraisal, appraisal_of
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.envelopes import unwrap, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.actions.commands import handler_of_command
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label
from gyoji_domain.engine.table import laid_out
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.engine.voice import LANGUAGES
from gyoji_domain.games import replay, rules_for

MOST_COSTLY_MOVES = 3
LEAST_COST = 0.01
_MOST_SCREENED = 200
"""In a longer game, only the moves of the turns that went worst for their players are looked at."""
_DEALS = 6
_LONGEST_TURN = 40


def review(record: OpenRecord) -> Review:
    """Empty for a game whose appraisal, if it has one, says nothing of who is ahead."""
    found, appraisal = Review(), appraisal_for(record)
    if appraisal.goes_by_scores:
        return found
    with untrusted():
        found.curve.extend(curve(record, appraisal))
        decisions = _decisions(record, appraisal, _worth_screening(record, found))
        screened = [(each.cost(each.advice("greedy"), 1), each) for each in decisions]
        for rough_cost, decision in nlargest(MOST_COSTLY_MOVES, screened, key=itemgetter(0)):
            if rough_cost >= LEAST_COST and (move := decision.reviewed()).cost >= LEAST_COST:
                found.costly_moves.append(move)
    found.costly_moves.sort(key=lambda move: move.version)
    return found


def curve(record: OpenRecord, appraisal: Appraisal[Any]) -> Iterator[Chances]:
    """An appraisal is made for the start of a turn, so it is asked at no other time."""
    was_over = False
    for match, _, summary in retell(record.commits, record.packs, SPECTATOR, "en"):
        is_over = match.started and match.state.outcome is not None
        if summary.starts_turn or (is_over and (match.after_play or not was_over)):
            chances = [appraisal.odds(match.state, seat) for seat in range(match.rules.seats)]
            yield Chances(version=match.version, seats=chances)
        was_over = is_over


def review_move(record: OpenRecord, version: int) -> ReviewedMove:
    """Raises BadInput unless a move that the game waited for made that version."""
    with untrusted():
        for decision in _decisions(record, appraisal_for(record), {version}):
            return decision.reviewed()
    raise BadInput(f"Version {version} was not made by a move that a bot could have made.")


def appraisal_for(record: OpenRecord) -> Appraisal[Any]:
    creation = record.match.creation
    packs = list(map(record.packs, creation.packs))
    return appraisal_of(rules_for(creation.options, packs, creation.revision))


def _worth_screening(record: OpenRecord, found: Review) -> set[int]:
    undone = undone_by(record.commits)
    changes = [
        (end.seats[commit.actor.seat] - start.seats[commit.actor.seat], commit.version)
        for start, end in pairwise(found.curve)
        for commit in record.commits[start.version : end.version]
        if commit.action.HasField("command") and commit.version not in undone
    ]
    return {version for _, version in sorted(changes)[:_MOST_SCREENED]}


class _Decision:
    """A move, and the match just before it."""

    def __init__(self, appraisal: Appraisal[Any], match: Match, commit: Commit) -> None:
        self._appraisal, self._rules = appraisal, appraisal.rules
        self._match, self._commit, self._seat = match, commit, commit.actor.seat
        self._view = self._rules.view(match.state, Viewer(self._seat))
        move = unwrap(commit.action.command, match.rules.id)
        assert move is not None
        self._move = move

    def advice(self, bot: str) -> Message:
        return choose(bot, self._rules, self._seat, self._view, self._stream(bot))

    def cost(self, better: Message, deals: int) -> float:
        if better == self._move:
            return 0.0
        return fmean(self._odds(better, n) - self._odds(self._move, n) for n in range(deals))

    def reviewed(self) -> ReviewedMove:
        advice = self.advice("search")
        cost = 0.0 if self._appraisal.goes_by_scores else self.cost(advice, _DEALS)
        return ReviewedMove(
            version=self._commit.version,
            seat=self._seat,
            played=self._name(self._commit.action.command),
            suggested=self._name(suggestion := wrap(Command(), advice)),
            suggestion=suggestion,
            agreed=advice == self._move,
            cost=max(0.0, cost),
        )

    def _odds(self, move: Message, deal: int) -> float:
        rules, seat, stream = self._rules, self._seat, self._stream("deal", deal)
        table = laid_out(rules, deal.to_bytes(), rules.imagine(self._view, stream))
        turn = rules.whose_turn(table.state)
        for _ in range(_LONGEST_TURN):
            table.play(seat, move)
            if (state := table.state).outcome is not None or turn_begins(rules, state, turn):
                break
            seat = rules.waiting_for(state)[0]
            move = choose("greedy", rules, seat, rules.view(state, Viewer(seat)), stream)
        return self._appraisal.odds(table.state, self._seat)

    def _stream(self, purpose: str, count: int = 0) -> Stream:
        """Not from the game's seed, which the seat could not see."""
        return Stream(self._commit.version.to_bytes(4), purpose, self._seat, count)

    def _name(self, command: Command) -> Text:
        return Text(**{lang: label(self._match, self._seat, command, lang) for lang in LANGUAGES})


def _decisions(
    record: OpenRecord, appraisal: Appraisal[Any], versions: Container[int]
) -> Iterator[_Decision]:
    before = replay(record.commits, record.packs)
    for commit, (match, _) in zip(record.commits[1:], before, strict=False):
        if commit.version in versions and _is_a_bots_choice(match, commit):
            yield _Decision(appraisal, match.clone(), commit)


def _is_a_bots_choice(match: Match, commit: Commit) -> bool:
    """Not a concession, an offer or a move out of turn."""
    is_awaited = commit.action.HasField("command") and commit.actor.seat in match.waiting_for
    return is_awaited and handler_of_command(commit.action.command).label is None
