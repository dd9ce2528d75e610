"""Hosts keep places in their feeds, so a rebuilt feed must be the one that they were given."""

import hashlib
import shutil

import pytest

from gyoji_service.store import open_store
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from tests.released.saved import Saved

# How many items release 0.2.0 gives for each saved store, and the hash of their bytes.
FEEDS = [
    ("format-1", "club", 111, "3cea706e5c4d8bf0b205f0195a41be4123f0834957d5ef5ffa4de07db9a71907"),
    (
        "format-2",
        "the host",
        241,
        "189b6421906a2f2a95bc252d5b3129c0fede8af77cf3c03544f8410c234ce37c",
    ),
]


@pytest.mark.parametrize(("name", "host", "count", "digest"), FEEDS, ids=["1", "2"])
def test_a_saved_store_gives_the_very_items_that_it_gave(name, host, count, digest, tmp_path):
    with open_store(
        shutil.copytree(Saved(name).folder / "store", tmp_path / "data"), None
    ) as store:
        Index(store).rebuild()
        with store.database.transaction() as sql:
            items = queries.feed(sql, host, 0, 1000)
    content = b"".join(item.SerializeToString(deterministic=True) for item in items)
    assert (len(items), hashlib.sha256(content).hexdigest()) == (count, digest)
