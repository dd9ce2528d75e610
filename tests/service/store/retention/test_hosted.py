"""What hosts and offers add to a game goes through an archive and into another store."""

from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ERASED
from tests.service.api import END_TURN, connect, take
from tests.service.server.calls.test_hosts import TABLE
from tests.service.server.calls.test_offers import ACCEPT, DRAW, TAKEBACK
from tests.service.store.retention.games import FOR_EVER, secret
from tests.service.store.retention.test_erasing import feed_in, places_with, until_the_end_of
from tests.support.terminal import gyoji


async def test_a_no_show_and_an_agreed_draw_are_archived_and_imported(installation, tmp_path):
    name, word = secret()[-9:], secret()
    key, seats = installation.grant("host", name), [{"player_name": word}, {}]
    async with connect(installation.nodes[0].address) as api:
        feed, hosted = api.WatchFeed(token=key), {"token": key, "seats": seats}
        missed = await api.CreateGame(
            animals={},
            position=TABLE,
            policy={"forfeit_no_shows": True},
            expires_after={"seconds": 1},
            **hosted,
        )
        news = await until_the_end_of(feed, missed)
        clock = {"bank": {"seconds": 900}, "turn_limit": {"seconds": 600}}
        ann, bob = await api.animals(position=TABLE, clock=clock, **hosted)
        host = ann.as_(key)
        await ann.move(END_TURN)
        await host.AddTime(seat=1, time={"seconds": 5})
        await host.SwitchClock(paused=True, stop_play=True)
        await host.SwitchClock(paused=False)
        invite = (await host.ReissueInvite(seat=1)).invite
        bob = bob.as_((await api.JoinGame(game_id=bob.game_id, invite=invite)).token)
        for offer in (TAKEBACK, DRAW):
            await ann.move(offer)
            await bob.move(ACCEPT)
        news += await until_the_end_of(feed, ann)

        archive = tmp_path / "archive"
        installation.store("archive", archive, "--before", FOR_EVER)
        news += [message.item for message in await take(feed, 2, "item")]
    assert places_with(word, installation) == []

    assert installation.store("copy", tmp_path / "copy").status == 0
    assert gyoji("store", "reindex", "--data", tmp_path / "copy").status == 0
    rebuilt = [(item.cursor, item.kind) for item in feed_in(tmp_path / "copy", name)]
    assert rebuilt == [(item.cursor, FEED_KIND_ERASED) for item in news]

    files = [archive / f"unreleased/{missed.game_id}.gyoji", archive / f"{ann.game_id}.gyoji"]
    elsewhere = ("--data", tmp_path / "elsewhere")
    assert gyoji("store", "import", *files, *elsewhere).status == 0
    assert gyoji("verify", *elsewhere).status == 0
    assert (
        gyoji("store", "archive", tmp_path / "again", "--before", FOR_EVER, *elsewhere).status == 0
    )
    for file in files:
        assert (tmp_path / "again" / file.relative_to(archive)).read_bytes() == file.read_bytes()
