"""The games on offer, and custom packs."""

from tests.service.api import CONCEDE, fails

PACK = """
cards:
  - id: test-newt
    name: {{en: Test Newt, ja: テストイモリ}}
    kind: animal
    diet: omnivore
    attack: {attack}
    health: 1
    cost: 0
"""


async def test_the_kinds_come_with_their_options_cards_decks_and_rules(api):
    kinds = {kind.id: kind for kind in (await api.ListGameKinds()).kinds}
    assert [(k.seats, k.needs_deck) for k in kinds.values()] == [(1, False), (2, True)]
    assert {o.name for o in kinds["animals"].options} == {
        "max_copies",
        "battle_zone_size",
        "damage_heals",
        "first_seat",
    }
    assert kinds["animals"].defaults.animals.battle_zone_size == 5
    assert len((await api.ListCards(kind="sheep")).catalog.sheep.cards) == 20
    decks = (await api.ListStarterDecks(kind="animals")).decks
    assert {deck.name for deck in decks} == {
        "carnivores",
        "herbivores",
        "ocean",
        "omnivores",
        "scavengers",
    }
    with fails("INVALID_ARGUMENT"):
        await api.GetRuleBook(kind="chess")


async def test_a_scenario_linked_from_the_rule_book_starts_a_game(api):
    book = (await api.GetRuleBook(kind="animals")).rule_book
    [bite] = [rule for section in book.sections for rule in section.rules if rule.id == "A7.8"]
    scenario = await api.GetScenario(kind="animals", name=bite.scenarios[0])
    created = await api.CreateGame(
        animals=scenario.options.animals, position=scenario.position, packs=scenario.packs
    )
    player, _ = [await api.sit(created, seat) for seat in (0, 1)]
    assert (await player.game()).from_position


async def test_editing_a_pack_never_changes_a_game_that_pinned_it(api):
    async def put(attack):
        return (
            await api.PutPack(pack={"kind": "animals", "text": PACK.format(attack=attack)})
        ).hash

    first = await put(1)
    created = await api.CreateGame(animals={}, packs=[first])
    players = [await api.sit(created, seat, deck={"text": "60 Test Newt"}) for seat in (0, 1)]
    pinned = await players[0].ListCards()
    edited = await put(9)
    assert await put(1) == first != edited
    assert (
        await players[0].ListCards()
        == pinned
        != await api.ListCards(kind="animals", packs=[edited])
    )
    await players[0].move(CONCEDE)
    assert (await api.VerifyRecord(record=await players[0].record())).verdict.sound
    with fails("INVALID_ARGUMENT"):
        await api.CreateGame(animals={}, packs=[first, edited])


async def test_a_pack_is_read_in_its_files_own_encoding_and_its_faults_are_named(api):
    text = PACK.format(attack=1)
    as_file = {"kind": "animals", "file": text.replace("\n", "\r\n").encode("cp932")}
    guessed = await api.PutPack(pack=as_file)
    assert guessed.hash == (await api.PutPack(pack={"kind": "animals", "text": text})).hash
    assert ["Shift-JIS" in note.message for note in guessed.notes] == [True]
    broken = {
        "kind": "animals",
        "file_name": "newts.yaml",
        "text": text.replace("omnivore", "omnivor"),
    }
    [fault] = (await api.CheckPack(pack=broken)).faults
    assert (fault.file, fault.card, fault.suggestion) == ("newts.yaml", "test-newt", "omnivore")
    with fails("INVALID_ARGUMENT"):
        await api.PutPack(pack=broken)
