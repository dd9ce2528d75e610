"""Every relative link and image in the manual leads somewhere."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def read(page):
    """A page's link targets, and the anchors that a code host would give it."""
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    targets, anchors, seen = [], set(), Counter()
    for before, block in zip([None, *blocks], blocks, strict=False):
        parts = block.children or [block]
        for part in parts:
            targets += filter(None, map(part.attrGet, ("href", "src")))
            if part.type.startswith("html"):
                targets += re.findall(r'\b(?:href|src|srcset)="([^"]+)"', part.content)
                anchors.update(re.findall(r'\b(?:id|name)="([^"]+)"', part.content))
        if before and before.type == "heading_open":
            words = "".join(part.content for part in parts if not part.type.startswith("html"))
            slug = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            anchors.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return targets, anchors


def broken_links(page, root=ROOT):
    def resolves(url):
        file = (page.parent / unquote(url.path)).resolve() if url.path else page
        if not (file.exists() and file.is_relative_to(root)):
            return False
        return not url.fragment or file.suffix != ".md" or unquote(url.fragment) in read(file)[1]

    urls = map(urlsplit, read(page)[0])
    return [url.geturl() for url in urls if not (url.scheme or url.netloc or resolves(url))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_image_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_image_or_anchor_is_noticed_and_code_is_not_a_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`, c\n\n[ok](#a-b-c) [ok](page.md#a-b-c) [ok](https://example.com) `[no](x)`\n\n"
        '[1](gone.md) ![2](gone.png) [3](page.md#gone) <img src="gone.svg"> [5](..)\n'
    )
    assert broken_links(page, tmp_path) == ["gone.md", "gone.png", "page.md#gone", "gone.svg", ".."]
