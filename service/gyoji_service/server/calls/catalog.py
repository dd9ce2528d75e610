"""CatalogService."""

from collections.abc import Sequence

from grpc import StatusCode

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1 import catalog_service_pb2 as pb
from gyoji.api.v1.envelopes_pb2 import Catalog, Options
from gyoji_domain.engine.boundary import guarded
from gyoji_domain.engine.codec.envelopes import kind_of, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import GAMES, default_options, game_named, guarded_rules
from gyoji_domain.listing import listing
from gyoji_domain.parsing import uploads
from gyoji_domain.parsing.workbooks import is_workbook
from gyoji_domain.scenarios.files import shipped, showing
from gyoji_domain.scenarios.playing import play
from gyoji_service.server.access.callers import Caller
from gyoji_service.server.calls import HEAVY, REPLAYING
from gyoji_service.server.calls.common import validation
from gyoji_service.server.context import Call
from gyoji_service.server.errors import ApiError, invalid
from gyoji_service.server.node import Node
from gyoji_service.server.shares import Party
from gyoji_service.store.packs import room_taken_by

_PACKS_A_GAME = 8


def pack_list(node: Node, kind: str, custom: Sequence[str]) -> list[str]:
    """The built-in packs, then the custom ones, each once."""
    built_in = node.built_in_packs[kind]
    packs = list(dict.fromkeys([*built_in, *custom]))
    if len(packs) > len(built_in) + _PACKS_A_GAME:
        raise invalid(f"A game can have {_PACKS_A_GAME} custom `packs`. Merge some.").for_a_form(
            f"A game can have {_PACKS_A_GAME} card packs. Remove some, or merge them.",
            f"カードパックは1つの対戦に{_PACKS_A_GAME}個までです。外すか、1つにまとめてください。",
        )
    if custom and not built_in:
        raise invalid(f"The game {kind} takes no card packs. Leave `packs` out.")
    return packs


def bind(node: Node, options: Options, packs: Sequence[str]) -> AnyRules:
    """Blocks."""
    validation.small("options", options)
    return guarded_rules(options, [node.store.packs.get(name) for name in packs])


async def list_game_kinds(
    node: Node, request: pb.ListGameKindsRequest, call: Call
) -> pb.ListGameKindsResponse:
    await node.gate.admit(call)
    kinds = [listing(await _rules(node, default_options(kind))) for kind in GAMES]
    return pb.ListGameKindsResponse(kinds=kinds)


async def get_rule_book(
    node: Node, request: pb.GetRuleBookRequest, call: Call
) -> pb.GetRuleBookResponse:
    await node.gate.admit(call)
    game = game_named(request.kind, request.revision or None)
    book, scenarios = guarded(game.rule_book)(), await node.async_store.run(shipped, request.kind)
    response = pb.GetRuleBookResponse(reasons=book.reasons, revision=game.revision)
    for name, scenario in scenarios.items():
        response.scenario_titles[name].CopyFrom(scenario.written.title)
    response.rule_book.sections.extend(book.sections)
    for section in response.rule_book.sections:
        for rule in section.rules:
            rule.scenarios.extend(showing(rule, scenarios))
    return response


async def get_scenario(
    node: Node, request: pb.GetScenarioRequest, call: Call
) -> pb.GetScenarioResponse:
    await node.gate.admit(call, REPLAYING)
    kind = game_named(request.kind).id
    scenario = (await node.async_store.run(shipped, kind)).get(request.name)
    if scenario is None:
        message = "No scenario has that name. The rule book lists them under its rules."
        raise ApiError(StatusCode.NOT_FOUND, "NO_SUCH_SCENARIO", message)
    compiled = await node.async_store.run(guarded(lambda: scenario.packs))
    packs = [await node.async_store.run(node.store.packs.put, kind, pack) for pack in compiled]
    run = await node.jobs.run(call.party, guarded(play), scenario, call.language)
    moves = [step for step in run.steps if step.move]
    return pb.GetScenarioResponse(
        seat=moves[0].seat if moves else 0,
        moves=[
            pb.ScenarioMove(
                text=step.move,
                results=[shown.event.text for shown in step.events],
                refused_by=step.refusing_rule,
            )
            for step in moves
        ],
        text=scenario.text,
        options=scenario.options,
        position=scenario.position,
        packs=packs,
    )


async def list_cards(node: Node, request: pb.ListCardsRequest, call: Call) -> pb.ListCardsResponse:
    if request.game_id:
        cached, caller = await node.gate.enter(call, request.game_id)
        if not caller.is_at_the_door(cached.head.match):
            caller.viewer(cached.head.match)
        rules = cached.head.match.rules
    else:
        await node.gate.admit(call, REPLAYING if request.packs else 1)
        rules = await _rules(node, default_options(request.kind), request.packs)
    return pb.ListCardsResponse(catalog=wrap(Catalog(), await node.async_store.run(rules.catalog)))


async def list_starter_decks(
    node: Node, request: pb.ListStarterDecksRequest, call: Call
) -> pb.ListStarterDecksResponse:
    await node.gate.admit(call)
    rules = await _rules(node, default_options(request.kind))
    return pb.ListStarterDecksResponse(decks=rules.starter_decks())


async def check_deck(node: Node, request: pb.CheckDeckRequest, call: Call) -> pb.CheckDeckResponse:
    await node.gate.admit(call, HEAVY)
    rules = await _rules(node, request.options, request.packs)
    checked = await read_list(node, rules, request.deck, call)
    if request.draft and (checked.text or not request.deck.file):
        deck = Deck(text=checked.text) if request.deck.file else request.deck
        if draft := await node.jobs.run(call.party, uploads.draft_deck, rules, deck):
            checked.draft.CopyFrom(draft)
    return checked


async def read_list(node: Node, rules: AnyRules, deck: Deck, call: Call) -> pb.CheckDeckResponse:
    """A long list takes a while, and a workbook could be made to take any time."""
    opened = None
    if is_workbook(deck.file):
        await node.gate.admit(call, HEAVY)
        opened = await node.jobs.isolate(call.party, uploads.open_deck, deck)
    return await node.jobs.run(call.party, uploads.check_deck, rules, deck, opened)


async def check_pack(node: Node, request: pb.CheckPackRequest, call: Call) -> pb.CheckPackResponse:
    return (await _compile(node, request.pack, await node.gate.admit(call, HEAVY), call))[1]


async def put_pack(node: Node, request: pb.PutPackRequest, call: Call) -> pb.PutPackResponse:
    caller = await node.gate.admit(call, HEAVY)
    pack, checked = await _compile(node, request.pack, caller, call)
    if checked.faults:
        raise BadInput(*checked.faults)
    name = await _store(node, request.pack.kind, pack, caller, call.party)
    card_ids = await node.async_store.run(
        guarded(game_named(request.pack.kind).cards_in_pack), pack
    )
    return pb.PutPackResponse(hash=name, notes=checked.notes, card_ids=card_ids)


async def _store(node: Node, kind: str, pack: bytes, caller: Caller, party: Party) -> str:
    is_stored = await node.async_store.run(node.store.packs.has, pack)
    if caller.host or is_stored:
        return await node.async_store.run(node.store.packs.put, kind, pack)
    async with node.room.adding_pack(payer := node.room.payer(party), room_taken_by(pack)):
        return await node.async_store.run(node.store.packs.put, kind, pack, payer)


async def _compile(
    node: Node, pack: pb.PackSource, caller: Caller, call: Call
) -> tuple[bytes, pb.CheckPackResponse]:
    if node.settings.require_key:
        caller.need_host()
    validation.name("file_name", pack.file_name, validation.ID_LENGTH)
    return await node.jobs.isolate(call.party, uploads.check_pack, game_named(pack.kind), pack)


async def _rules(node: Node, options: Options, custom: Sequence[str] = ()) -> AnyRules:
    kind = game_named(kind_of(options)).id
    return await node.async_store.run(bind, node, options, pack_list(node, kind, custom))
