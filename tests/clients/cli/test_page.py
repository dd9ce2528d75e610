"""`gyoji replay --html`. tests/clients/web/test_saved_page.py opens what it writes."""

import base64
from pathlib import Path

import pytest

from gyoji.api.v1.dispute_pb2 import Complaint
from gyoji.api.v1.game_pb2 import Game
from gyoji_domain.audit.explain import explain
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.replays import frames
from tests.domain.audit.games import SEED, eventful, seated
from tests.support.replays import data_in, frames_in, ordinary, play_out
from tests.support.terminal import gyoji

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
def write(tmp_path):
    def write(record, *options):
        (file := tmp_path / "game.gyoji").write_bytes(record)
        result = gyoji("replay", file, "--html", page := tmp_path / "game.html", *options)
        assert result.status == 0, result.err
        return page.read_bytes()

    return write


def test_an_ordinary_game_has_every_place_in_both_languages_in_under_a_megabyte(write):
    game = ordinary()
    tracks = frames_in(html := write(game.seal()))
    assert list(tracks) == [(p, x) for p in ("all", "0", "1", "spectator") for x in ("en", "ja")]
    assert {len(track.games) for track in tracks.values()} == {len(game.commits)}
    assert data_in(html).record == game.seal()
    assert len(html) < 1_000_000
    assert html == write(game.seal())


@pytest.mark.parametrize(
    ("is_over", "options", "is_private"),
    [
        (False, [], True),
        (False, ["--seat", 0], True),
        (False, ["--spectator"], False),
        (True, [], False),
    ],
)
def test_a_page_with_secrets_that_are_still_kept_is_its_makers_alone(
    write, tmp_path, is_over, options, is_private
):
    write((ordinary("sheep") if is_over else seated("sheep")).seal(), *options)
    usual = (tmp_path / "game.gyoji").stat().st_mode & 0o777
    assert (tmp_path / "game.html").stat().st_mode & 0o777 == (0o600 if is_private else usual)


@pytest.mark.parametrize(("seat", "options"), [(1, ["--seat", 1]), (None, ["--spectator"])])
def test_a_page_for_one_place_is_the_same_whatever_was_hidden_from_it(write, seat, options):
    def page(deck, statement, *options):
        game = seated("animals", decks=(deck, "ocean"))
        game.dispute(0, Complaint(statement=statement, sequence=1))
        return write(game.seal(), *options)

    one, other = ("carnivores", "I hold a cheetah."), ("herbivores", "I hold a giraffe.")
    assert page(*one) != page(*other)
    html = page(*one, *options)
    assert html == page(*other, *options)
    assert not data_in(html).record
    assert not data_in(html).HasField("review")
    assert SEED not in data_in(html).SerializeToString()
    [last] = {Game.FromString(track.games[-1]).version for track in frames_in(html).values()}
    for track in frames_in(html).values():
        sides = Game.FromString(track.games[last - 1]).view.animals.players
        assert [bool(side.hand) for side in sides] == [False, seat == 1]
        assert not any(side.deck_order for side in sides)


@pytest.mark.parametrize(("place", "viewer"), [("all", ALL_SEEING), ("1", Viewer(1))])
def test_its_grounds_are_those_that_explain_gives(write, place, viewer):
    game = eventful("animals")
    html = write(game.seal())
    track, rules = frames_in(html)[place, "ja"], data_in(html).rules
    for event, grounds in list(zip(track.events, track.grounds, strict=True))[::7]:
        grounds.event.CopyFrom(event)
        grounds.rule.CopyFrom(rules[event.rule])
        assert grounds == explain(game.commits, game.packs, event.sequence, viewer, "ja").steps[-1]
    assert [bool(d.refused_move) for d in track.disputes] == [False, place == "all"]


def test_what_players_wrote_is_nowhere_in_the_markup(write):
    name = "</script><img src=x>"
    html = write(play_out(seated("sheep", names=[name])).seal())
    assert name.encode() not in html
    assert base64.b64encode(name.encode()) not in html
    assert Game.FromString(frames_in(html)["0", "en"].games[-1]).seats[0].player_name == name


@pytest.mark.parametrize(
    "record",
    sorted(RELEASED.glob("*/records/*.gyoji")),
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def test_every_released_record_makes_a_page(write, saved_kinds, record):
    assert data_in(write(record.read_bytes())).record == record.read_bytes()


@pytest.mark.parametrize(("limit", "size"), [("MOST_TABLES", 100), ("MOST_BYTES", 2**20)])
def test_a_game_that_is_too_long_is_refused_with_a_way_out(
    write, tmp_path, monkeypatch, limit, size
):
    monkeypatch.setattr(frames, limit, size)
    (file := tmp_path / "long.gyoji").write_bytes(ordinary().seal())
    result = gyoji("replay", file, "--html", tmp_path / "long.html")
    assert (result.status, (tmp_path / "long.html").exists()) == (2, False)
    assert "too long for a page" in result.err
    assert "single seat" in result.err
    assert write(ordinary().seal(), "--seat", 0)


def test_it_never_writes_over_the_record(tmp_path):
    (file := tmp_path / "game.gyoji").write_bytes(record := ordinary().seal())
    assert gyoji("replay", file, "--html", file).status == 2
    assert file.read_bytes() == record
