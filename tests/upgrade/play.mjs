// Run with a release's client. It plays a game of each kind, and prints their last statuses.
import { GameStatus, Gyoji } from "gyoji-client";

const server = new Gyoji(process.argv[2]);

async function sit(gameId, invite, deck) {
  const { token } = await server.join({ gameId, invite, deck });
  const me = server.as(token);
  for await (const { game } of me.watch(gameId)) {
    if (game?.outcome) return GameStatus[game.status];
    const action = game?.legalActions[0];
    if (action && game.waitingFor[0] === game.viewerSeat) await me.submit(game, action.command);
  }
}

for (const [kind, deck] of [["sheep"], ["animals", { name: "ocean" }]]) {
  const request = { game: { case: kind, value: {} }, seed: "1" };
  const { gameId, invites } = await server.games.createGame(request);
  const [status] = await Promise.all(invites.map((invite) => sit(gameId, invite, deck)));
  console.log(status);
}
