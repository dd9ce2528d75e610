// A third party's program: it has the packed client, a server's address, and no rules.
import { checkRecord, GameStatus, Gyoji } from "gyoji-client";
import { Tone } from "gyoji-client/gen/sheep/v1/catalog_pb";

const server = new Gyoji(process.argv[2]);

async function play(kind, decks, policy) {
  const { gameId, invites } = await server.games.createGame({ game: { case: kind, value: {} }, policy });
  const seats = await Promise.all(
    invites.map(async (invite, index) => {
      const { token, key } = await server.join({
        gameId,
        invite,
        playerName: "Node",
        deck: decks[index],
      });
      const me = server.as(token, key);
      const versions = [];
      for await (const { game } of me.watch(gameId)) {
        if (!game) continue;
        versions.push(game.version);
        if (game.status === GameStatus.FINISHED) return { me, versions, last: game.version };
        const [action] = game.legalActions;
        if (action && game.waitingFor[0] === game.viewerSeat) await me.submit(game, action.command);
      }
    }),
  );
  const { keys } = await server.audit.listSigningKeys({});
  const { sound, claims } = await checkRecord(await seats[0].me.record(gameId), {
    keys: keys.map((key) => key.publicKey),
    receipts: server.receipts.get(gameId),
  });
  const unproved = claims.filter(({ result }) => result !== "proved").map(({ name }) => name);
  return { sound, unproved, seats: seats.map(({ versions, last }) => ({ versions, last })) };
}

const sheep = await play("sheep", []);
const animals = await play("animals", [{ name: "ocean" }, { name: "herbivores" }], { signedMoves: true });
console.log(JSON.stringify({ games: [sheep, animals], tone: Tone[Tone.HARM] }));
