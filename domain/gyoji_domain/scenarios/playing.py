"""Playing a scenario, and cutting one from a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji.api.v1.audit_pb2 import ExplanationStep
from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.record_pb2 import Commit
from gyoji.api.v1.scenario_pb2 import ScenarioFile, ScenarioStep
from gyoji_domain.audit import explain
from gyoji_domain.audit.recorder import Recorder
from gyoji_domain.audit.replay import untrusted
from gyoji_domain.audit.timeline import shown
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput, Refusal, Refused
from gyoji_domain.engine.match.actions import handler_of
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label
from gyoji_domain.engine.table import laid_out
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import GAMES, PackSource, has_standard_cards, replay, rules_for
from gyoji_domain.scenarios.expectations import Expectations
from gyoji_domain.scenarios.files import Scenario
from gyoji_domain.scenarios.format import write_scenario
from gyoji_domain.scenarios.moves import read_move, read_picks

MAX_STEPS = 1000


@dataclass
class Played:
    """What came of one step."""

    move: str = ""
    """Who did what, or "" for a step that only looks."""
    seat: int = 0
    refusal: str = ""
    refusing_rule: Rule | None = None
    events: list[ExplanationStep] = field(default_factory=list)
    misses: list[Fault] = field(default_factory=list)
    """The expectations that were not met."""


@dataclass(frozen=True)
class Run:
    steps: list[Played]
    game: Recorder

    @property
    def misses(self) -> list[Fault]:
        return [miss for step in self.steps for miss in step.misses]


def play(scenario: Scenario, language: Language = "en", packs: Sequence[bytes] = ()) -> Run:
    """Play up to the first step that goes otherwise than written. Raises BadInput.

    The compiled `packs` are played beside the built-in ones and the scenario's own cards.
    """
    run = Run([], _set_up(scenario, packs))
    for place, step in enumerate(scenario.play.steps):
        run.steps.append(_play_step(scenario, run.game, step, f"steps[{place}]", language))
        if run.steps[-1].misses:
            break
    return run


def cut(commits: Sequence[Commit], packs: PackSource, version: int) -> str:
    """A scenario file with the position at a version, and the move that came next."""
    if not 1 <= version <= len(commits):
        raise BadInput(f"There is no version {version}: this game has 1 to {len(commits)}.")
    with untrusted():
        *_, (match, _) = replay(commits[:version], packs)
        if not match.started:
            raise BadInput(f"The game had not started at version {version}. Name a later one.")
        if match.state.outcome is not None:
            raise BadInput(f"The game was over at version {version}. Name an earlier one.")
        title = Text(en=f"Game {match.game_id} at version {version}")
        rules, names = match.rules, match.names if any(match.names) else ()
        file = ScenarioFile(title=title, players=names, revision=rules.revision)
        if rules.options.ByteSize():
            wrap(file.play.options, rules.options)
        file.play.cards.extend(_own_cards(match))
        # As a new game takes it, with nothing that counts the old game's events.
        afresh = laid_out(rules, b"", rules.position(match.state))
        wrap(file.play.position, rules.position(afresh.state))
        for commit in commits[version : version + 1]:
            if handler_of(commit.action).is_a_move:
                file.play.steps.add(seat=commit.actor.seat, command=commit.action.command)
        return "".join(map(_visible, write_scenario(rules.id, file)))


def _visible(char: str) -> str:
    """Such a character is always inside double quotes, where YAML reads this escape."""
    return char if char.isprintable() or char in "\n\u3000" else f"\\U{ord(char):08X}"


def _own_cards(match: Match) -> list[Any]:
    if has_standard_cards(match):
        return []
    catalogs: list[Any] = [match.rules.catalog(), GAMES[match.rules.id]().catalog()]
    played, standard = (
        [c for c in getattr(cs, "cards", ()) if isinstance(getattr(c, "definition", None), Card)]
        for cs in catalogs
    )
    known = {card.id: card.definition for card in standard}
    return [card.definition for card in played if card.definition != known.get(card.id)]


def _set_up(scenario: Scenario, more_packs: Sequence[bytes]) -> Recorder:
    game, written = scenario.rules_class, scenario.written
    if len(scenario.play.steps) > MAX_STEPS:
        raise scenario.fault(f"{scenario.kind}.steps", f"The limit is {MAX_STEPS:,} steps.")
    with scenario.blaming("options"):
        seats = rules_for(scenario.options, game.built_in_packs(), game.revision).seats
    if len(written.players) > seats:
        raise scenario.fault("players", f"This game has seats for {seats}.")
    packs = [*scenario.packs, *more_packs]
    with scenario.blaming("", otherwise="cards"):
        rules_for(scenario.options, [*game.built_in_packs(), *packs], game.revision)
    with scenario.blaming("position"):
        recorder = Recorder(
            scenario.options,
            packs,
            written.seed,
            position=scenario.position,
            revision=game.revision,
        )
        for seat in range(seats):
            recorder.join(seat, written.players[seat] if seat < len(written.players) else "")
    return recorder


def _play_step(
    scenario: Scenario, game: Recorder, step: ScenarioStep, place: str, language: Language
) -> Played:
    played, path, before = Played(), f"{scenario.kind}.{place}", game.match
    voice = Voice(language, before.names)
    seat = step.seat if step.HasField("seat") else next(iter(before.waiting_for), 0)
    if seat >= game.rules.seats:
        raise scenario.fault(f"{path}.seat", "No player sits there. Seats count from 0.")
    refusal = None
    if action := step.WhichOneof("action"):
        with scenario.blaming(f"{place}.{action}"):
            command = _command(before, seat, step)
        played.seat = seat
        played.move = f"{voice.player(seat)}: {label(before, seat, command, language)}"
        try:
            commit = game.move(seat, command)
        except Refused as refused:
            refusal = refused.refusal
            book = game.rules.rule_book()
            advice = voice.read(book.sentence(refusal.reason))
            played.refusal = f"{advice} ({refusal.reason})"
            played.refusing_rule = book.rules.get(refusal.rule)
        else:
            events = shown(game.match, commit.version, commit.events, ALL_SEEING, language)
            played.events = [explain.step(game.match, event, language) for event in events]
    if problem := _wrong_refusal(step.refused, refusal, voice):
        misses = [(f"{path}.refused" if step.refused else path, problem)]
    else:
        expectations = Expectations(step, path, scenario.document.lines, voice)
        misses = list(expectations.misses(game.match, [step.event for step in played.events]))
    played.misses = [scenario.document.fault(*miss) for miss in misses]
    return played


def _command(match: Match, seat: int, step: ScenarioStep) -> Command:
    if step.HasField("move"):
        return read_move(match, seat, step.move)
    if step.HasField("pick"):
        choice = match.rules.choice(match.state, seat, Voice()) if match.waiting_for else None
        return read_picks(choice, step.pick.picks)
    return step.command


def _wrong_refusal(wanted: str, refusal: Refusal | None, voice: Voice) -> str:
    if refusal is None:
        return voice.say("The move was allowed.", "この手は認められました。") if wanted else ""
    if wanted in (refusal.rule, refusal.reason):
        return ""
    grounds = f"{refusal.rule} ({refusal.reason})"
    return voice.say(f"The move was refused by {grounds}.", f"この手は{grounds}で拒否されました。")
