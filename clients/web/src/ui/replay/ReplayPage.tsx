import { useRef } from "preact/hooks";
import { disputesFiled } from "../audit/DisputeForm.js";
import { useDisputes } from "../audit/Disputes.js";
import { Proof } from "../audit/Proof.js";
import { api } from "../core/api.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { say } from "../core/language.js";
import { judgeToken, seatToken } from "../core/myGames.js";
import { broadcastFor, placesOf } from "../core/places.js";
import { absolute, href, route } from "../core/route.js";
import { Pending } from "../parts/Failure.js";
import { Copyable } from "../parts/fields.js";
import { type History, storedHistory } from "./history.js";
import { Viewer } from "./Viewer.js";

export function ReplayPage({ gameId }: { gameId: string }) {
  const { query } = route.value;
  const token = (query.has("judge") && judgeToken.value) || seatToken(gameId, query.get("seat"));
  const wanted = query.get("as");
  useTitle(say("Replay", "リプレイ"));
  // The game may have gone on, so an address that leads past what is loaded loads it again.
  const loaded = useRef({ versions: 0, by: route.value });
  if (!(Number(query.get("at") ?? Infinity) <= loaded.current.versions))
    loaded.current.by = route.value;

  async function load() {
    const { game, maySeeAll } = await api(token).games.getGame({ gameId });
    if (!game) return undefined;
    const ownPlace = String(game.viewerSeat ?? (maySeeAll ? "all" : "spectator"));
    const allows = (place: string) =>
      placesOf(game).has(place) &&
      (maySeeAll || place === "spectator" || place === ownPlace || place === broadcastFor(game));
    const history = await storedHistory(game, token, wanted && allows(wanted) ? wanted : ownPlace);
    loaded.current.versions = history.commits.length;
    return { history, allows };
  }

  const { value, error } = useLoad(
    load,
    [gameId, token],
    [wanted, disputesFiled.value, loaded.current.by],
  );
  return <main>{value ? <Replay {...value} token={token} /> : <Pending error={error} />}</main>;
}

interface Props {
  history: History;
  allows: (place: string) => boolean;
  token?: string;
}

function Replay({ token, ...shown }: Props) {
  const { latest, events, commits, place } = shown.history;
  const { gameId, viewerSeat: seat } = latest;
  const { query } = route.value;
  const link = href(["replay", gameId], { at: query.get("at") ?? commits.length, as: place });
  return (
    <Viewer
      {...shown}
      disputes={useDisputes(latest, events, token)}
      token={token}
      buttons={
        <>
          <a
            class="button quiet"
            href={href([query.has("judge") ? "judge" : "game", gameId], { seat })}
          >
            {say("Back to the table", "卓に戻る")}
          </a>
          <Proof game={latest} token={token} />
        </>
      }
    >
      <Copyable label={say("Link to this moment", "この場面へのリンク")} text={absolute(link)} />
    </Viewer>
  );
}
