"""The worked cases of both rule books, and the language that they are written in."""

import pytest

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji_domain.audit.explain import explain
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.reflection import parts
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.games import GAMES, replay
from gyoji_domain.scenarios.files import Scenario, shipped
from gyoji_domain.scenarios.playing import cut, play
from tests.domain.audit.games import eventful, results

SHIPPED = [(kind, name) for kind in GAMES for name in shipped(kind)]

FIGHT = """\
players: [Alice, Bob Smith]
animals:
  cards:
    - {id: biter, name: Big Biter, kind: animal, diet: carnivore, attack: 5, health: 4}
  position:
    players:
      - animals: [biter]
      - animals: [{card: biter, id: 11}, {card: biter, id: 12}]
  steps:
    - """


def fight(*lines):
    return play(Scenario(FIGHT + "\n      ".join(lines), "fight.yaml"))


@pytest.mark.parametrize(("kind", "name"), SHIPPED)
def test_a_shipped_scenario_goes_as_written_and_its_record_verifies(kind, name):
    scenario = shipped(kind)[name]
    run = play(scenario, "ja")
    assert run.misses == []
    assert scenario.written.title.ja
    assert scenario.rules
    last = scenario.play.steps[-1]
    assert last.HasField("table") or last.HasField("outcome") or last.events
    _, wrong, unproved = results(verify_record(run.game.seal()))
    assert (wrong, "deal" in unproved) == (set(), True)


def test_recycling_draws_five_of_the_ten():
    game = play(shipped("sheep")["recycle-includes-itself"]).game
    position = game.rules.position(game.match.state)
    assert (len(position.hand), len(position.deck)) == (5, 5)


@pytest.mark.parametrize(
    ("expectation", "miss"),
    [
        ("table: {players: [{}, {life: 20}]}", "Expected 20, but found 15."),
        ("table: {players: [{}, {life: 0}]}", "Expected 0, but found 15."),
        ("table: {players: [{animals: []}, {}]}", "Expected [], but found [{card"),
        ("table: {players: [{animals: {exhausted: no}}, {}]}", "Expected false, but found true."),
        ("table: {field: biter}", "Expected biter"),
        ("events: [cards_drawn]", "did not happen"),
        ("events: [{life_changed: {seat: 0}}]", "did not happen"),
        ("events: [life_changed, attack_declared]", "another order"),
        ("never: [life_changed]", "did happen"),
        ("cites: [A7.8]", "Expected A7.8"),
        ("offers: [yes]", "Expected [yes], but found []."),
        ("outcome: {winners: [0]}", "has not ended"),
        ("refused: A4.1", "was allowed"),
    ],
)
def test_each_kind_of_expectation_can_fail_and_names_its_line(expectation, miss):
    [fault] = fight("move: attack biter", expectation).misses
    assert miss in fault.message
    assert (fault.file, fault.line) == ("fight.yaml", 11)


def test_an_unexpected_refusal_or_ending_is_a_miss_and_stops_the_run():
    run = play(Scenario(FIGHT + "move: attack 11\n    - move: end_turn"))
    assert (len(run.steps), len(run.misses)) == (1, 1)
    assert "refused by A4.2" in run.misses[0].message
    assert "refused by A4.2" in fight("move: attack 11", "refused: A4.1").misses[0].message
    assert fight("move: attack 11", "refused: NOT_AN_ATTACKER").misses == []
    assert "game ended" in fight("move: concede", "never: [life_changed]").misses[0].message


@pytest.mark.parametrize(
    ("move", "target"),
    [
        ("attack biter 12", 12),
        ("Attack 'big biter' １１", 11),
        ("attack “Big Biter” 'bob smith'", 2),
        ("attack\xa0biter\u300012", 12),
        ("attack biter", 0),
    ],
)
def test_a_move_names_cards_and_players_as_people_do(move, target):
    run = fight(f"move: {move}")
    assert run.misses == []
    assert run.game.commits[-1].action.command.animals.attack.target_id == target


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("move: atack biter", 'Did you mean "attack"'),
        ("move: attack bitter", 'Did you mean "biter"'),
        ("move: attack biter biter", "could be several cards"),
        ("move: attack meat", "is on the table"),
        ("move: attack biter 11 12", "too many words"),
        ("move: attack 'biter", "close every quote"),
        ("move: use biter first", "Expected a number"),
        ("mvoe: end_turn", 'Did you mean "move"'),
        ("{move: end_turn, seat: 2}", "No player sits there"),
    ],
)
def test_a_mistake_in_a_step_names_its_line(step, message):
    with pytest.raises(BadInput, match=f"fight.yaml, line 10.*{message}"):
        fight(step)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("health: 4", "health: 0", 4),
        ("id: biter", "id: meat", 4),
        ("animals: [biter]", "animals: [bitter]", 7),
        ("players: [Alice, Bob Smith]", "rules: [A9.99]", 1),
        ("Bob Smith]", "Bob, Carol]", 1),
        ("  cards:", "  options: {battle_zone_size: 0}\n  cards:", 3),
    ],
)
def test_a_mistake_in_the_cards_position_rules_or_options_names_its_line(old, new, line):
    with pytest.raises(BadInput, match=f"^f, line {line},"):
        play(Scenario(FIGHT.replace(old, new) + "move: end_turn", "f"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_plays_the_same(encoding):
    clean = shipped("animals")["poison-meets-bite"]
    saved = Scenario(clean.text.replace("\n", "\r\n").encode(encoding))
    assert play(saved).game.commits == play(clean).game.commits


@pytest.mark.parametrize("kind", GAMES)
def test_a_scenario_cut_at_any_running_version_shows_the_same_table(kind):
    game, cuts = eventful(kind), 0
    for match, _ in replay(game.commits, game.packs):
        if not match.waiting_for:
            with pytest.raises(BadInput, match=r"not started|was over"):
                cut(game.commits, game.packs, match.version)
            continue
        run = play(Scenario(cut(game.commits, game.packs, match.version)))
        start = run.game.past(1 + match.rules.seats)
        views = [m.rules.view(m.state, ALL_SEEING) for m in (match, start)]
        for part in (part for view in views for part in parts(view) if hasattr(part, "cause")):
            part.cause = 0
        assert views[0] == views[1]
        assert (run.misses, start.names) == ([], match.names)
        cuts += 1
    assert cuts >= 5


def test_a_cut_in_the_middle_of_a_choice_keeps_its_cards_and_forgets_the_old_causes():
    old = play(shipped("animals")["destroyed-dropped-or-excluded"]).game
    text = cut(old.commits, old.packs, 5)
    assert "pause" in text
    new = play(Scenario(text)).game
    assert new.commits[-1].action.command == Command(choose={"picks": ["martyr"]})
    assert new.rules.position(new.match.state).players[0].life == 41
    for event in new.commits[-1].events:
        assert explain(new.commits, new.packs, event.sequence, ALL_SEEING, "en").origin.version == 4


def test_a_scenario_is_of_one_game():
    with pytest.raises(BadInput, match='Give "sheep:" or "animals:", not both'):
        Scenario("title: Two\nsheep: {}\nanimals: {}\n", "two.yaml")
