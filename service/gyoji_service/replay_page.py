"""A replay as one HTML file: the browser table's own script and styles, and what they show."""

import base64
import gzip
import hashlib
import re
from pathlib import Path

from gyoji.api.v1.replay_pb2 import ReplayPage
from gyoji_domain.audit.replay import OpenRecord
from gyoji_domain.engine.codec.envelopes import contents
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import game_named
from gyoji_domain.looks import as_data_addresses
from gyoji_domain.replays.frames import replay_page

_STATIC = Path(__file__).parent / "server" / "static"
# Nothing that a player wrote is in the markup: it is all in the data.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Gyoji</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{styles}</style>
<script type="application/gzip" id="replay-data">{data}</script>
<script type="application/gzip" id="table-script">{script}</script>
<script type="module">{unpacker}</script>
</head>
<body>
<noscript>This replay needs JavaScript. Save it, and open it in a browser.
<span lang="ja">保存して、JavaScriptが使えるブラウザで開いてください。</span></noscript>
</body>
</html>
"""
_POLICY = "default-src 'none'; script-src {} {}; style-src 'unsafe-inline'; img-src data:"
_POLICY_WITH_A_LOOK = (
    "default-src 'none'; script-src {} {} data:; style-src 'unsafe-inline' data:; "
    "img-src data:; font-src data:"
)


def write_page(file: bytes, record: OpenRecord, viewer: Viewer, opens_at: int = 0) -> bytes:
    """The record's file goes in only for a viewer who sees all. Raises BadInput."""
    page = replay_page(record, viewer)
    page.record, page.opens_at = file if viewer.sees_all else b"", opens_at
    script, unpacker = _asset("assets/index-*.js"), _asset("assets/unpack-*.js")
    page.pictures = _pictures(page, script)
    page.look.update(as_data_addresses(game_named(page.kind.id)))
    policy = _POLICY_WITH_A_LOOK if page.look else _POLICY
    return _PAGE.format(
        policy=policy.format(_allowing(script), _allowing(unpacker)),
        icon=_base64(_asset("fan.svg").encode()),
        styles=_asset("assets/index-*.css"),
        data=_packed(page.SerializeToString(deterministic=True)),
        script=_packed(script.encode()),
        unpacker=unpacker,
    ).encode()


def _pictures(page: ReplayPage, script: str) -> str:
    """Without those that neither the table's script nor a card in the game names."""
    shown = b"".join(track.frames for track in page.tracks[:1])
    cards = getattr(contents(page.catalog), "cards", ()) if page.catalog.ByteSize() else ()
    named = {getattr(card, "picture", "") for card in cards if card.id.encode() in shown}
    named.update(re.findall(r"""[`"]([a-z-]+)[`"]""", script))
    return re.sub(
        '<symbol[^>]* id="(.*?)".*?</symbol>\n',
        lambda symbol: symbol[0] if symbol[1] in named else "",
        _asset("pictures.svg"),
    )


def _asset(pattern: str) -> str:
    [file] = _STATIC.glob(pattern)
    return file.read_text("utf-8")


def _allowing(script: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(script.encode()).digest())}'"


def _packed(data: bytes) -> str:
    return _base64(gzip.compress(data, 6, mtime=0))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
