"""What the API tells a front end so that it needs no rules of its own."""

import pytest

from tests.service.api import END_TURN, fails

WOLF = {"card": "grey-wolf"}


async def seats(site, first, second=None):
    position = {"animals": {"players": [first, second or {}]}}
    return await (await site.start()).animals(position=position)


async def action(seat, start):
    return next(a for a in (await seat.game()).legal_actions if a.label.startswith(start))


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        # Two of any colours (A3.5), and three of meat, for which the Instant Energy counts (A2.5).
        ("stone-spear", {(2, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)}),
        ("cheetah", {(3, 0, 0), (2, 0, 1)}),
    ],
)
async def test_every_way_to_pay_is_listed_once_and_is_allowed(site, card, expected):
    energy = {"ready_energy": {"meat": 3, "plant": 1}, "instant_energy": True}
    ann, _ = await seats(site, {"hand": [card], **energy})
    ways = (await ann.CheckCommand(command=(await action(ann, "Play")).command)).ways_to_pay
    paid = [way.command.animals.play.payment for way in ways]
    assert sorted((p.meat, p.plant, p.instant) for p in paid) == sorted(expected)
    for way in ways:
        assert (await ann.CheckCommand(command=way.command)).allowed


@pytest.mark.parametrize(
    ("side", "move", "warned"),
    [
        ({"life": 6, "equipment": [{"card": "fur-cloak"}]}, "Drop", True),
        ({"life": 7, "equipment": [{"card": "fur-cloak"}]}, "Drop", False),
        ({"hand": ["meat"]}, "End", True),
        ({"hand": ["meat"], "charged": True}, "End", False),
        ({"hand": ["lion"]}, "End", False),
    ],
)
async def test_only_a_fatal_or_wasteful_move_has_a_warning(site, side, move, warned):
    ann, _ = await seats(site, side)
    assert bool((await action(ann, move)).warning) == warned


async def test_an_answer_that_would_cost_the_last_life_has_a_warning(site):
    ann, _ = await seats(
        site, {"life": 1, "animals": [{"card": "virginia-opossum"}]}, {"animals": [WOLF]}
    )
    await ann.move((await action(ann, "Attack Grey Wolf")).command)
    assert {a.label: a.warning for a in (await ann.game()).legal_actions} == {
        "Use it": "This costs 1 life and you have 1, so you will lose the game.",
        "Do not use it": "",
    }


async def test_copies_are_named_by_owner_and_letter(site):
    ann, _ = await seats(site, {"animals": [WOLF]}, {"animals": [WOLF, WOLF]})
    assert [a.label for a in (await ann.game()).legal_actions][1:3] == [
        f"Attack Player 2's Grey Wolf {letter} with Player 1's Grey Wolf" for letter in "AB"
    ]


async def test_a_remedy_is_checked_only_by_a_judge_who_may_apply_it_and_changes_nothing(site):
    ann, _ = await seats(site, {})
    judge = ann.as_(site.judge())

    def life(amount):
        change = {"animals": {"set_life": {"seat": 1, "life": amount}}}
        return {"reason": "Because.", "amend": {"changes": [change]}}

    with fails("PERMISSION_DENIED"):
        await ann.CheckRemedy(remedy=life(0))
    with fails("FAILED_PRECONDITION", "NOT_OPENED"):
        await judge.CheckRemedy(remedy=life(0))
    before = (await judge.OpenGame()).game
    assert not (await judge.CheckRemedy(remedy=life(1))).HasField("outcome")
    assert (await judge.CheckRemedy(remedy=life(0))).outcome.winners == [0]
    assert await judge.game() == before


async def test_a_refused_move_is_named_only_to_those_who_may_read_the_complaint(site):
    ann, bob = await seats(site, {})
    refused = {"command": END_TURN, "version": 3}
    await bob.FileDispute(complaint={"statement": "Why not?", "refused": refused})
    viewers = (bob, bob.as_(site.judge()), ann, ann.as_(""))
    named = [(await viewer.ListDisputes()).disputes[0].refused_move for viewer in viewers]
    assert named == ["End the turn", "End the turn", "", ""]
