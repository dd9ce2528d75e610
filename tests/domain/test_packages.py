"""Which packages' games are taken, and what is said of the others."""

import sys
import tomllib
from base64 import b64decode
from importlib.metadata import distribution

import pytest
from crazy_eights import CrazyEights

from gyoji_domain.authoring import Rules, load_proto
from gyoji_domain.looks import as_data_addresses
from gyoji_domain.packages import GROUP, InstalledGames
from tests.support.examples import EXAMPLE, INSTALLED, install, install_variant

VARIANT = "from crazy_eights import CrazyEights, Rules, pb\nclass Game({}):\n    {}\n".format


@pytest.fixture
def games_with(tmp_path, monkeypatch):
    def games_with(source, kind="eights"):
        install(tmp_path, "acme", source, **{kind: "acme:Game"})
        monkeypatch.syspath_prepend(tmp_path)
        return InstalledGames()

    yield games_with
    sys.modules.pop("acme", None)


@pytest.mark.parametrize(
    ("source", "kind", "why"),
    [
        ("1 +", "eights", "SyntaxError"),
        ("raise SystemExit(3)", "eights", "SystemExit: 3"),
        ("", "eights", "AttributeError"),
        ("Game = 5", "eights", "acme:Game is not a subclass of Rules"),
        ("", "sheep", "The package gyoji has taken that kind"),
        ("", "Crazy-Eights", "small letters"),
        ("", "other", "no word of Gyoji's own"),
        (VARIANT("Rules", "id = 'eights'"), "eights", "It lacks title, messages, decide, evolve"),
        (VARIANT("CrazyEights", "pass"), "nines", 'Its `id` is "eights"'),
        (VARIANT("CrazyEights", "id = 'nines'"), "nines", "must be nines.v1"),
        (VARIANT("CrazyEights", "primer = ['E99']"), "eights", "rule book lacks E99"),
        (VARIANT("CrazyEights", "seats = 9"), "eights", "within any `seat_range`"),
        (VARIANT("CrazyEights", "title = 'Eights'"), "eights", "must each be a Text"),
        (VARIANT("CrazyEights", "view = lambda *_: pb.Position()"), "eights", "its View is due"),
    ],
)
def test_a_bad_package_is_named_and_left_out(games_with, caplog, source, kind, why):
    assert list(games := games_with(source, kind)) == ["sheep", "animals"]
    assert games["sheep"].id == "sheep"
    (message,) = caplog.messages
    assert message.startswith(f"The game {kind} of the package acme is left out.")
    assert why in message


def test_of_two_packages_with_one_kind_the_first_by_name_has_it(games_with, monkeypatch, caplog):
    monkeypatch.syspath_prepend(INSTALLED)
    assert games_with(VARIANT("CrazyEights", "pass"))["eights"].__module__ == "acme"
    assert "crazy-eights is left out. The package acme has taken that kind." in caplog.text


def test_a_built_in_game_is_found_without_importing_any_other(games_with):
    assert games_with("")["sheep"].id == "sheep"
    assert "acme" not in sys.modules


def test_a_proto_file_that_does_not_compile_gives_the_compilers_words(tmp_path, monkeypatch):
    (tmp_path / "typo").mkdir()
    (tmp_path / "typo/__init__.py").touch()
    (tmp_path / "typo/game.proto").write_text('syntax = "proto3";\nmessage A { strin b = 1; }')
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError, match=r'game.proto:2:13: "strin" is not defined'):
        load_proto("typo", "game.proto")


def test_eight_methods_are_required():
    assert len(Rules.__abstractmethods__) == 8


def test_the_tests_install_what_the_example_declares(monkeypatch):
    monkeypatch.syspath_prepend(INSTALLED)
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    (entry,) = distribution(project["name"]).entry_points
    assert project["entry-points"] == {GROUP: {entry.name: entry.value}}
    assert entry.load() is CrazyEights


def test_a_looks_styles_hold_their_pictures_in_a_page_of_its_own(tmp_path, monkeypatch):
    install_variant(tmp_path, "styled", "")
    (cards := tmp_path / "styled_game/cards").mkdir()
    (cards / "the back.png").write_bytes(b"picture")
    (cards.parent / "table.js").touch()
    (cards.parent / "table.css").write_text("a{x:url( './cards/the%20back.png' );y:url(#glow)}")
    monkeypatch.syspath_prepend(tmp_path)
    look = as_data_addresses(InstalledGames()["styled"])
    assert list(look) == ["cards/the back.png", "table.css", "table.js"]
    styles = b64decode(look["table.css"].partition(",")[2])
    assert styles == b'a{x:url("data:image/png;base64,cGljdHVyZQ==");y:url(#glow)}'
