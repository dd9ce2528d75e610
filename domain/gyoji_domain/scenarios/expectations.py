"""Comparing what a scenario's step expects with what happened. Only what is written counts."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.text_format import MessageToString

from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.scenario_pb2 import ScenarioStep
from gyoji_domain.engine.codec.envelopes import contents
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.reflection import is_map
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Voice
from gyoji_domain.parsing.shorthand import enum_word

Miss = tuple[str, str]
"""The path of an expectation in the file, and how it was not met."""

_EXPECTATIONS = ("events", "never", "cites", "offers", "table")


class Expectations:
    """One step's. `written` has the path of every field in the file, even those set to zero."""

    def __init__(
        self, step: ScenarioStep, path: str, written: Container[str], voice: Voice
    ) -> None:
        self.step = step
        self.path = path
        self.written = written
        self.voice = voice

    def misses(self, match: Match, events: Sequence[Event]) -> Iterator[Miss]:
        step, path, say = self.step, self.path, self.voice.say
        held = (contents(event, "kind") for event in events)
        yield from self._events([own for own in held if type(own) is match.rules.messages.Event])
        cited = list(dict.fromkeys(event.rule for event in events))
        for rule in step.cites:
            if rule not in cited:
                yield f"{path}.cites", self._unlike(rule, _listed(cited))
        if f"{path}.offers" in self.written:
            choices = [match.rules.choice(match.state, s, self.voice) for s in match.waiting_for]
            offered = [c.id for choice in filter(None, choices) for c in choice.candidates]
            if offered != list(step.offers):
                yield f"{path}.offers", self._unlike(_listed(step.offers), _listed(offered))
        if step.HasField("table"):
            view = match.rules.view(match.state, ALL_SEEING)
            yield from self._differences(contents(step.table), view, f"{path}.table")
        outcome = match.state.outcome
        if step.HasField("outcome") and outcome is None:
            yield f"{path}.outcome", say("The game has not ended.", "対戦は終了していません。")
        elif step.HasField("outcome"):
            yield from self._differences(step.outcome, outcome, f"{path}.outcome")
        elif outcome and events and any(f"{path}.{name}" in self.written for name in _EXPECTATIONS):
            en = "The game ended, but the step has no `outcome`."
            yield path, say(en, "対戦が終了しましたが、outcome が書かれていません。")

    def _events(self, happened: Sequence[Message]) -> Iterator[Miss]:
        say, rest = self.voice.say, iter(happened)
        for place, wanted in enumerate(self.step.events):
            path = f"{self.path}.events[{place}]"
            if not any(self._fits(wanted, event, path) for event in rest):
                if any(self._fits(wanted, event, path) for event in happened):
                    yield path, say("This happened in another order.", "起きた順序が異なります。")
                else:
                    yield path, say("This did not happen.", "このイベントは起きませんでした。")
                break
        for place, unwanted in enumerate(self.step.never):
            path = f"{self.path}.never[{place}]"
            if any(self._fits(unwanted, event, path) for event in happened):
                yield path, say("This did happen.", "このイベントが起きました。")

    def _fits(self, wanted: Message, found: Message, path: str) -> bool:
        return not any(self._differences(contents(wanted, "kind"), found, path))

    def _differences(self, wanted: Message, found: Message, path: str) -> Iterator[Miss]:
        given = {field.name for field, _ in wanted.ListFields()}
        for field in wanted.DESCRIPTOR.fields:
            inner = f"{path}.{field.name}"
            if field.name not in given and inner not in self.written:
                continue
            ours, theirs = getattr(wanted, field.name), getattr(found, field.name)
            if is_map(field):
                if ours != theirs:
                    yield inner, self._unlike(str(dict(ours)), str(dict(theirs)))
            elif field.message_type and field.is_repeated and len(ours) == len(theirs):
                for place, (one, other) in enumerate(zip(ours, theirs, strict=True)):
                    yield from self._differences(one, other, f"{inner}[{place}]")
            elif field.message_type and not field.is_repeated:
                # An empty `pause: {}` means that there is none; an event's name, that there is one.
                if field.containing_oneof and not found.HasField(field.name):
                    yield inner, self._unlike(field.name, self.voice.say("none", "なし"))
                elif field.containing_oneof or ours.ByteSize() or self._has_fields(ours, inner):
                    yield from self._differences(ours, theirs, inner)
                elif theirs.ByteSize():
                    yield inner, self._unlike("{}", _spelt(field, theirs))
            elif ours != theirs:
                yield inner, self._unlike(_spelt(field, ours), _spelt(field, theirs))

    def _has_fields(self, message: Message, path: str) -> bool:
        return any(f"{path}.{field.name}" in self.written for field in message.DESCRIPTOR.fields)

    def _unlike(self, wanted: str, found: str) -> str:
        return self.voice.say(
            f"Expected {wanted}, but found {found}.", f"期待は {wanted}、実際は {found} です。"
        )


def _spelt(field: Any, value: Any) -> str:
    def one(item: Any) -> str:
        if field.message_type:
            return "{" + MessageToString(item, as_one_line=True, as_utf8=True) + "}"
        if field.enum_type:
            return enum_word(field.enum_type, item)
        return str(item).lower() if isinstance(item, bool) else str(item)

    return _listed([one(item) for item in value]) if field.is_repeated else one(value)


def _listed(items: Sequence[str]) -> str:
    return f"[{', '.join(items)}]"
