"""Takes the manual's screenshots again: `python -m tests.clients.web.screenshots [FOLDER]`.

It needs Chromium, and Japanese fonts such as Debian's fonts-noto-cjk.
"""

import base64
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.clients.web.tables import RIVERSIDE, Table
from tests.clients.web.visitor import Visitor, chromium
from tests.support.examples import EXAMPLE, INSTALLED, environment
from tests.support.servers import ServerProcess

LAPTOP = {"width": 1360, "height": 880}
PHONE = {"width": 390, "height": 844}
PASTURE = {
    "flock": [100, 100, 30, 10, 3],
    "faceDown": [300],
    "enemy": 500,
    "hand": ["merge", "lose_random", "duplicate", "enemy_grows", "search_deck"],
}


@contextmanager
def studio():
    """Gives a way to open pages, and one to start games, as the tests' fixtures do."""
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "data", environment=environment(EXAMPLE, INSTALLED)) as server,
        chromium() as browser,
    ):

        def visit(address, on=server, viewport=LAPTOP, **settings):
            visitor = Visitor(browser, viewport=viewport, drawn=True, **settings)
            visitor.url = on.http_url
            visitor.page.add_init_script(
                """localStorage["gyoji.learnt"] = '["sheep", "animals", "eights"]'"""
            )
            return visitor.go(address)

        yield visit, partial(Table, server, visit, "")


def shoot(visitor, part=None):
    visitor.page.wait_for_timeout(1000)
    return (visitor.find(part).first if part else visitor.page).screenshot()


def side_by_side(visit, shots):
    visitor = visit("about:blank")
    images = (f'<img src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots)
    visitor.page.set_content(f'<p style="display: inline-flex; gap: 20px">{"".join(images)}</p>')
    return shoot(visitor, "p")


def screenshots(visit, table):
    animals, sheep = table("animals", RIVERSIDE), table("sheep", PASTURE)
    animals.move(0, "Charge")
    yield "sheep", shoot(sheep.player())
    phones = [shoot(game.player(viewport=PHONE, locale="ja")) for game in (sheep, animals)]
    yield "phone", side_by_side(visit, phones)

    ann = animals.player()
    ann.card("Spotted Hyena", ".battle-zone").click()
    yield "table", shoot(ann)
    ann.card("Eurasian Otter", ".battle-zone").click()
    ann.find(".log button").filter(has_text="Otter is destroyed").click()
    yield "why", shoot(ann, "dialog")

    child = visit("decks", viewport=PHONE, locale="ja")
    child.press("新しいデッキを作る")
    child.field("検索").fill("きょうりゅう")
    for name in ("ヴェロキラプトル", "ティラノサウルス", "ティラノサウルス"):
        child.card(name, ".choosing").click()
    child.page.evaluate("scrollTo(0, 0)")
    choosing = shoot(child)
    child.press("おまかせで60枚にする")
    yield "decks", side_by_side(visit, [choosing, shoot(child)])

    four = {"@type": "type.googleapis.com/eights.v1.Options", "players": 4}
    eights = table("other", seated=4, other=four, seed="plain")
    for _ in range(8):
        eights.move(eights.game()["waitingFor"][0], "")
    ann = eights.player(eights.game()["waitingFor"][0], viewport=LAPTOP | {"height": 620})
    ann.field("Plain table").check()
    yield "plain", shoot(ann)

    designer = visit("cards/animals")
    designer.page.get_by_text("Pictures for your own cards").click()
    yield "pictures", shoot(designer, ".pictures")
    yield "print", shoot(visit("print/animals?all"), ".sheet")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[3] / "docs" / "images"
    with studio() as tools:
        for name, image in screenshots(*tools):
            (folder / f"{name}.png").write_bytes(image)
