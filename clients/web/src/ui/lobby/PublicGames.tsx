import { useState } from "preact/hooks";
import { type GameKind, GameStatus, type GameSummary } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad, useTick } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { matchName, replacedCardsName } from "../core/names.js";
import { href } from "../core/route.js";
import { Failure } from "../parts/Failure.js";
import { clockTerms } from "../table/SeatClock.js";

const REFRESH_MS = 5000;

const titleOf = (kinds: GameKind[], id: string) =>
  read(kinds.find((kind) => kind.id === id)?.title) || id;

export function PublicGames({ kinds }: { kinds: GameKind[] }) {
  return (
    <>
      <Listed
        kinds={kinds}
        status={GameStatus.WAITING}
        title={say("Open games", "参加者募集中")}
        verb={say("Join", "参加")}
      />
      <Listed
        kinds={kinds}
        status={GameStatus.RUNNING}
        title={say("Games to watch", "観戦できる対戦")}
        verb={say("Watch", "観戦")}
      />
    </>
  );
}

interface ListedProps {
  kinds: GameKind[];
  status: GameStatus;
  title: string;
  verb: string;
}

function Listed({ kinds, status, title, verb }: ListedProps) {
  const [pageCount, setPageCount] = useState(1);
  const { value, error } = useLoad(
    async () => {
      const games: GameSummary[] = [];
      let pageToken = "";
      for (let page = 0; page === 0 || (pageToken && page < pageCount); page++) {
        const listed = await api().lobby.listGames({ status, pageToken, pageSize: 10 });
        games.push(...listed.games);
        pageToken = listed.nextPageToken;
      }
      return { games, more: pageToken !== "" };
    },
    [status],
    [pageCount, useTick(REFRESH_MS)],
  );
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <Failure error={error} />
      {value?.games.length === 0 && (
        <p class="muted">{say("None just now.", "いまはありません。")}</p>
      )}
      <ul class="listing">
        {value?.games.map(({ gameId, kind, seats, clock, replacedCards }) => (
          <li key={gameId}>
            <div>
              <b>{matchName(seats)}</b>
              <small>
                {titleOf(kinds, kind)}
                {clock && ` · ${clockTerms(clock)}`}
                {replacedCards.length > 0 && ` · ${replacedCardsName(replacedCards)}`}
              </small>
            </div>
            <a
              class="button"
              href={href([status === GameStatus.WAITING ? "join" : "game", gameId])}
            >
              {verb}
            </a>
          </li>
        ))}
      </ul>
      {value?.more && (
        <button type="button" class="link" onClick={() => setPageCount(pageCount + 1)}>
          {say("Show more", "もっと見る")}
        </button>
      )}
    </section>
  );
}
