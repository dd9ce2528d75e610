// A program that has the packed client and none of a game's types.
import { create } from "@bufbuild/protobuf";
import { anyPack, anyUnpack } from "@bufbuild/protobuf/wkt";
import { checkRecord, Gyoji } from "gyoji-client";

const url = process.argv[2];

/** Three seats make signed moves, until two of them concede. */
async function play(format) {
  const server = new Gyoji(url, { format });
  const { kinds } = await server.catalog.listGameKinds({});
  const game = kinds.find(({ id }) => id === "bazaar").defaults.game;
  const policy = { signedMoves: true };
  const { gameId, invites } = await server.games.createGame({ game, policy });
  const seats = [];
  for (const invite of invites) {
    const { token, key } = await server.join({ gameId, invite, playerName: "Node" });
    seats.push(server.as(token, key));
  }
  let seen = await seats[0].games.getGame({ gameId });
  for (const _ of ["sell", "choose", "sell"]) {
    // The wares are shuffled, and the lantern is to be left.
    const { command } = seen.game.legalActions.find(({ label }) => !label.includes("🏮"));
    seen = await seats[0].submit(seen.game, command, seen.receipt);
  }
  const command = { kind: { case: "concede", value: {} } };
  await seats[1].submit(seen.game, command);
  const lean = await seats[2].games.submitCommand({ gameId, command, omit: { view: true } });
  const receipts = server.receipts.get(gameId);
  const record = await seats[0].record(gameId);
  const { claims } = await checkRecord(record, { receipts });
  const { verdict } = await server.audit.verifyRecord({ record, receipts });
  return {
    doubts: claims.filter(({ result }) => result !== "proved").map(({ name }) => name),
    soundOnTheServer: verdict.sound,
    omitted: !lean.game.view,
    hand: anyUnpack(seen.game.view.game.value, await server.types()).hand.map(({ id }) => id),
  };
}

/** The server writes a map in an order of its own, and its receipt is still for this request. */
async function createWithTaxes(names) {
  const schema = (await new Gyoji(url).types()).getMessage("acme.bazaar.v2.Options");
  const taxes = Object.fromEntries(names.map((name) => [name, 1]));
  const game = { case: "other", value: anyPack(schema, create(schema, { taxes })) };
  return (await new Gyoji(url).games.createGame({ game })).receipt.method;
}

const created = [await createWithTaxes(["a", "b"]), await createWithTaxes(["b", "a"])];
console.log(JSON.stringify({ binary: await play("binary"), json: await play("json"), created }));
