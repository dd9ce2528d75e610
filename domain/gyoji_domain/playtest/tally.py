"""Adding results up. Only whole numbers are added, so their order does not matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations

from gyoji_domain.playtest.plan import NamedDeck, Plan
from gyoji_domain.playtest.playing import Failure, Result
from gyoji_domain.playtest.rates import Rate, Spread
from gyoji_domain.playtest.report import CardReport, Ending, Matchup, Report, SeatReport


@dataclass(slots=True)
class _DeckTally:
    games: int = 0
    plays: Counter[str] = field(default_factory=Counter)
    played_in: Counter[str] = field(default_factory=Counter)
    won_with: Counter[str] = field(default_factory=Counter)
    met: Counter[str] = field(default_factory=Counter)
    beat: Counter[str] = field(default_factory=Counter)
    drew: Counter[str] = field(default_factory=Counter)


class Tally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._wins = [0] * len(plan.bots)
        self._places: list[Counter[int]] = [Counter() for _ in plan.bots]
        self._scores: list[Counter[int]] = [Counter() for _ in plan.bots]
        self._draws = 0
        self._first_player_won: Counter[bool] = Counter()
        self._turns: Counter[int] = Counter()
        self._decisions: Counter[int] = Counter()
        self._first_of_length: dict[int, int] = {}
        self._endings: Counter[str] = Counter()
        self._examples: dict[str, int] = {}
        self._decks: defaultdict[str, _DeckTally] = defaultdict(_DeckTally)
        self._failures: list[Failure] = []

    def add(self, result: Result | Failure) -> None:
        if isinstance(result, Failure):
            self._failures.append(result)
            return
        number, outcome, summary = result.number, result.outcome, result.summary
        for seat in outcome.winners:
            self._wins[seat] += 1
        for seat, place in enumerate(outcome.places):
            self._places[seat][place] += 1
        for seat, score in enumerate(outcome.scores):
            self._scores[seat][score] += 1
        self._draws += outcome.draw
        if summary.first_seat is not None and outcome.winners:
            self._first_player_won[summary.first_seat in outcome.winners] += 1
        if summary.turns is not None:
            self._turns[summary.turns] += 1
        self._decisions[result.decisions] += 1
        firsts = self._first_of_length
        firsts[result.decisions] = min(number, firsts.get(result.decisions, number))
        self._endings[outcome.reason] += 1
        self._examples[outcome.reason] = min(number, self._examples.get(outcome.reason, number))
        self._add_decks(result)

    def _add_decks(self, result: Result) -> None:
        pairing, outcome = self._plan.pairing(result.number), result.outcome
        for seat, played in enumerate(result.summary.played):
            deck, won = self._decks[pairing[seat].name], seat in outcome.winners
            different = set(played)
            deck.games += 1
            deck.plays.update(played)
            deck.played_in.update(different)
            if won:
                deck.won_with.update(different)
            for rival in {other.name for other in pairing} - {pairing[seat].name}:
                deck.met[rival] += 1
                deck.beat[rival] += won
                deck.drew[rival] += outcome.draw

    def report(self, seconds: float) -> Report:
        """The domain has no clock, so the caller says how long the games took."""
        plan, games, first = self._plan, self._endings.total(), self._first_player_won
        decks = {deck.name: deck for pairing in plan.pairings for deck in pairing}
        return Report(
            game=plan.rules().id,
            seed=plan.seed,
            games=games,
            wins=self._wins.copy(),
            draws=self._draws,
            decisions=sum(length * times for length, times in self._decisions.items()),
            seconds=round(seconds, 6),
            seats=[self._seat(seat, games) for seat in range(len(plan.bots))],
            first_player_wins=Rate.of(first[True], first.total()) if first else None,
            turns=Spread.of(self._turns),
            decisions_per_game=Spread.of(self._decisions),
            shortest_game=self._first_of_length.get(min(self._decisions, default=0)),
            longest_game=self._first_of_length.get(max(self._decisions, default=0)),
            endings=[
                Ending(reason, Rate.of(count, games), self._examples[reason])
                for reason, count in sorted(self._endings.items(), key=lambda e: (-e[1], e[0]))
            ],
            matchups=[
                Matchup(name, rival, Rate.of(deck.beat[rival], deck.met[rival]), deck.drew[rival])
                for name, rival in permutations(decks, 2)
                if (deck := self._decks[name]).met[rival]
            ],
            cards=[card for deck in decks.values() for card in self._cards(deck)],
            failures=sorted(self._failures, key=lambda failure: failure.number),
        )

    def _seat(self, seat: int, games: int) -> SeatReport:
        names = dict.fromkeys(pairing[seat].name for pairing in self._plan.pairings)
        wins = Rate.of(self._wins[seat], games)
        spreads = Spread.of(self._places[seat]), Spread.of(self._scores[seat])
        place, score = (spread.mean if spread else None for spread in spreads)
        return SeatReport(
            seat, self._plan.bots[seat], list(filter(None, names)), wins, place, score
        )

    def _cards(self, deck: NamedDeck) -> list[CardReport]:
        tally = self._decks[deck.name]
        return [
            CardReport(
                deck=deck.name,
                id=card.id,
                name={"en": card.name.en, "ja": card.name.ja},
                copies=card.count,
                plays=tally.plays[card.id],
                played=Rate.of(tally.played_in[card.id], tally.games),
                wins_when_played=Rate.of(tally.won_with[card.id], tally.played_in[card.id]),
            )
            for card in deck.cards
        ]
