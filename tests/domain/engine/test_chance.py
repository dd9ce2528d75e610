import hmac
from collections import Counter
from itertools import permutations

import pytest

from gyoji_domain.engine.chance import Chance, Stream


def fed(*words):
    """A stream whose raw 32-bit words are these."""
    stream = Stream(b"", "")
    stream._words = list(words[::-1])
    return stream


def words(stream, count=8):
    return [stream.below(2**32) for _ in range(count)]


def test_a_stream_is_the_hmac_of_its_name_block_after_block():
    name = b"shuffle\0" + bytes([0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0])
    raw = b"".join(hmac.digest(b"key", name + bytes([block]), "sha256") for block in (0, 1))
    expected = [int.from_bytes(raw[at : at + 4], "big") for at in range(0, 64, 4)]
    assert words(Stream(b"key", "shuffle", seat=1, count=2), 16) == expected


def test_words_past_the_last_whole_multiple_of_the_bound_are_thrown_away():
    # 2**32 ends in 6, so the last six words are an incomplete round of ten.
    assert fed(2**32 - 7).below(10) == 9
    assert fed(2**32 - 6, 2**32 - 1, 13).below(10) == 3
    assert fed(2**32 - 1).below(16) == 15


def test_a_bound_that_a_plain_remainder_would_skew_is_fair():
    stream, bound = Stream(b"key", "fairness"), 3 * 2**30
    thirds = Counter(stream.below(bound) // 2**30 for _ in range(6000))
    # Each third expects 2000, give or take 37. A plain remainder gives the first one 3000.
    assert all(1850 < thirds[third] < 2150 for third in range(3))


def test_each_run_of_draws_gives_a_different_shuffle():
    draws = [(a, b, c) for a in range(4) for b in range(3) for c in range(2)]
    assert {tuple(fed(*run).shuffled("abcd")) for run in draws} == set(permutations("abcd"))


def test_a_shuffle_swaps_from_the_last_place_down():
    assert fed(0, 0).shuffled("abc") == ["b", "c", "a"]


def test_shuffles_from_successive_streams_are_uniform():
    seen = Counter(tuple(Stream(b"key", "shuffle", 0, n).shuffled("abcd")) for n in range(4800))
    chi_squared = sum((seen[order] - 200) ** 2 / 200 for order in permutations("abcd"))
    assert chi_squared < 49.7  # The 0.1% point at 23 degrees of freedom.


@pytest.mark.parametrize(
    "other",
    [
        (b"yek", "shuffle", 0, 1),
        (b"key", "pick", 0, 1),
        (b"key", "shuffle", 1, 1),
        (b"key", "shuffle", 0, 2),
        (b"key", "shuffle", 1, 0),
    ],
)
def test_streams_that_differ_in_any_part_of_their_name_are_unrelated(other):
    ours, theirs = words(Stream(b"key", "shuffle", 0, 1), 200), words(Stream(*other), 200)
    assert not set(ours) & set(theirs)
    differing = sum((a ^ b).bit_count() for a, b in zip(ours, theirs, strict=True))
    assert 3040 < differing < 3360  # Half of 6400 bits, give or take 40.


def test_each_purpose_and_seat_counts_its_own_streams():
    chance = Chance(b"key")
    uses = [("shuffle", 0), ("shuffle", 1), ("pick", 0), ("shuffle", 0), ("shuffle", 1)]
    assert [chance.spend(*use) for use in uses] == [0, 0, 0, 1, 1]


def test_spending_on_a_clone_leaves_the_original_alone():
    chance = Chance(b"key")
    chance.spend("shuffle", 0)
    assert chance.clone().spend("shuffle", 0) == chance.spend("shuffle", 0) == 1
