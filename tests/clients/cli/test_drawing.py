import json

import pytest

from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.v1 import envelopes_pb2 as envelopes
from gyoji_cli.output import console
from gyoji_cli.rendering.game import show_table
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.parsing import read_message
from tests.support.marked import MARKED_PACK, MARKED_SIDE
from tests.support.recorder import Recorder


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", ["cannot attack", "egg x2", "Stone Spear (+2/+0 Spark, egg x1)", "Field: cave."]),
        ("ja", ["攻撃不可", "卵 x2", "卵 x1", "フィールド：洞窟"]),
    ],
)
def test_the_terminal_shows_counters_boosts_and_terrains(language, shown):
    written = json.dumps({"players": [MARKED_SIDE, {}], "field": "grotto"})
    position = envelopes.Position(animals=read_message(written, Position))
    packs = [AnimalsRules.compile_pack(MARKED_PACK)]
    game = Recorder(envelopes.Options(animals={}), packs, position=position)
    game.join(0, "Ann")
    game.join(1, "Bob")
    labels = [action.label for action in show_game(game.match, Viewer(0), "en").legal_actions]
    assert {"Play Spark on Ann", "Play Spark on Bob", "Play Spark on Lion"} <= set(labels)
    game.move(0, envelopes.Command(animals={"play": {"card": "spark", "target_id": 2}}))

    with console.capture() as captured:
        catalog = envelopes.Catalog(animals=game.rules.catalog())
        show_table(show_game(game.match, Viewer(0), language), catalog, language)
    assert [words for words in shown if words not in captured.get()] == []
