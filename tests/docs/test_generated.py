"""The generated pages say all that the API does."""

import html
import subprocess
import sys
from pathlib import Path

import grpc
import pytest
from markdown_it import MarkdownIt

from gyoji.api.common.v1.rule_book_pb2 import ORIGIN_PRINTED
from gyoji.api.v1 import catalog_service_pb2 as catalog
from gyoji.api.v1.catalog_service_pb2_grpc import CatalogServiceStub
from tools import documents

PROTO = Path(__file__).parents[2] / "proto"


@pytest.fixture(scope="module")
def pages():
    """Each page as a reader gets it."""
    markdown = MarkdownIt().enable("table")
    return {name: html.unescape(markdown.render(text)) for name, text in documents.pages().items()}


def row(page, mark):
    [found] = [row for row in page.split("<tr>") if mark in row.partition("</td>")[0]]
    return found


@pytest.mark.parametrize("kind", ["sheep", "animals"])
def test_a_rule_book_has_every_rule_option_and_reason_that_a_server_gives(pages, server, kind):
    page = pages[f"rules-{kind}.md"] + pages["rules-house.md"]
    with grpc.insecure_channel(server.address) as channel:
        service = CatalogServiceStub(channel)
        book = service.GetRuleBook(catalog.GetRuleBookRequest(kind=kind))
        kinds = service.ListGameKinds(catalog.ListGameKindsRequest()).kinds
        cards = service.ListCards(catalog.ListCardsRequest(kind=kind)).catalog.sheep.cards
    [options] = [game.options for game in kinds if game.id == kind]

    def tells(mark, text):
        told = row(page, mark).replace("<code>", "`").replace("</code>", "`")
        return f"<td>{text.en}<br>{text.ja}</td>" in told

    for rule in (rule for section in book.rule_book.sections for rule in section.rules):
        mark = f'id="{rule.id.lower()}"'
        assert tells(mark, rule.text)
        assert ("<td>printed</td>" in row(page, mark)) == (rule.origin == ORIGIN_PRINTED)
        assert all(f'/{name}.yaml"' in row(page, mark) for name in rule.scenarios)
    assert all(tells(f"<code>{option.name}</code>", option.description) for option in options)
    assert all(tells(f"<code>{code}</code>", text) for code, text in book.reasons.items())
    assert all(tells(f"<code>{card.id}</code>", card.text) for card in cards)
    assert (len(cards), "designer" in page) == (20 if kind == "sheep" else 0, True)


def test_the_api_reference_has_every_declaration_but_the_stores(pages):
    page = pages["api.md"]
    files = PROTO.glob("gyoji/api/**/*.proto")
    lines = [line.split() for f in files for line in f.read_text(encoding="utf-8").splitlines()]
    declared = [words for words in lines if words and words[0] in ("service", "message", "enum")]
    assert page.count("<h3>") == len(declared)
    assert page.index("</a>LobbyService</h3>") < page.index("</a>gyoji.api.v1</h2>")
    assert "StoredCommit" not in page
    assert row(page, "<code>Play</code>").count("stream of") == 2
    request = page.partition("</a>CreateGameRequest</h3>")[2].partition("<h3>")[0]
    assert "<td>2</td>\n<td>optional string</td>\n<td>A text" in row(request, "<code>seed</code>")
    assert "map from string to string" in row(request, "<code>labels</code>")
    assert 'href="#gyoji.api.sheep.v1.options"' in row(request, "↳ <code>sheep</code>")


def test_a_text_with_markup_in_it_stays_text_in_its_cell():
    text = "a | *b* <i> [1](x) _c_ \\ d_e"
    cell = documents.table(["text"], [[documents.escaped(f"{text}\n`x|<y>`")]])
    shown = MarkdownIt().enable("table").render(cell)
    assert f"<td>{html.escape(text)} <code>x|&lt;y&gt;</code></td>" in shown


@pytest.mark.slow
def test_a_check_names_a_stale_page_and_leaves_it_alone(tmp_path):
    def run(*flags):
        command = [sys.executable, documents.__file__, tmp_path, *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, done.stderr

    assert run() == run("--check") == (0, "")
    (tmp_path / "api.md").write_text("Old.")
    assert run("--check") == (1, "Run `make generate`. Out of date: api.md\n")
    assert (tmp_path / "api.md").read_text() == "Old."
