import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Dispute } from "../../index.js";
import { Disputes } from "../audit/Disputes.js";
import { WhyDialog } from "../audit/WhyDialog.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { placesOf } from "../core/places.js";
import { route, setQuery } from "../core/route.js";
import { isOnlyLooking } from "../core/setting.js";
import { lookOf } from "../games/index.js";
import { Failure } from "../parts/Failure.js";
import { Select } from "../parts/fields.js";
import { GameHeading } from "../table/GameHeading.js";
import { Log } from "../table/Log.js";
import { Status } from "../table/Status.js";
import type { History } from "./history.js";
import { LookingBack } from "./LookingBack.js";
import { OtherPlace } from "./OtherPlace.js";
import { PlayFromHere } from "./PlayFromHere.js";
import { SavePage } from "./SavePage.js";
import { Timeline } from "./Timeline.js";

interface Props {
  history: History;
  /** Whether the viewer may look from a place. */
  allows: (place: string) => boolean;
  /** The version to show if the address names none. By default it is the last. */
  opensAt?: number;
  disputes?: Dispute[];
  token?: string;
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

/** Steps through a history. The moment and the place are in the address, so that it links to them. */
export function Viewer({
  history,
  allows,
  opensAt,
  disputes = history.disputes ?? [],
  token,
  buttons,
  children,
}: Props) {
  const { latest, events, commits, catalog, place, source } = history;
  const linked = Math.floor(Number(route.value.query.get("at") ?? opensAt));
  const [version, setVersion] = useScrubbing(
    linked >= 1 ? Math.min(linked, commits.length) : commits.length,
  );
  const { value: game, error } = useLoad(
    () => history.gameAt(version),
    [latest.gameId, place],
    [history, version],
  );
  const [asked, setAsked] = useState<number>();
  const { Board } = lookOf(latest.kind);
  const places = [...placesOf(latest)].filter(([option]) => allows(option));
  const hasRecord = allows("all");
  const canStudy = hasRecord && source && !isOnlyLooking;
  return (
    <div class="table replay" data-version={game?.version} aria-busy={game?.version !== version}>
      <GameHeading game={latest}>
        <Select
          label={say("Seen as", "視点")}
          name="place"
          options={places}
          value={place}
          onChange={(as) => setQuery({ as })}
        />
        {buttons}
        {source && !isOnlyLooking && <SavePage history={history} token={token} />}
      </GameHeading>
      <Timeline history={history} version={version} onSeek={setVersion}>
        <OtherPlace game={latest} shown={place} allowed={places.map(([option]) => option)} />
        {linked > commits.length && (
          <p class="notice" role="alert">
            {say(
              `The link is to step ${linked}, but this replay ends at step ${commits.length}.`,
              `リンク先は${linked}手目ですが、このリプレイは${commits.length}手目までです。`,
            )}
          </p>
        )}
      </Timeline>
      {game ? (
        <Board game={game} catalog={catalog}>
          <Status game={{ ...game, viewerSeat: undefined }} />
        </Board>
      ) : (
        <Failure error={error} />
      )}
      <div class="side">
        {hasRecord && (
          <LookingBack history={history} version={version} token={token} onSeek={setVersion} />
        )}
        <Disputes game={latest} disputes={disputes} onAsk={setAsked} />
        <Log
          events={events.filter((event) => event.version <= version)}
          onAsk={({ sequence }) => setAsked(sequence)}
        />
        {canStudy && game && <PlayFromHere game={game} source={source} token={token} />}
        {children}
      </div>
      {asked && (
        <WhyDialog
          game={latest}
          sequence={asked}
          explain={history.explain}
          disputeAs={latest.viewerSeat === undefined ? undefined : token}
          onClose={() => setAsked(undefined)}
        />
      )}
    </div>
  );
}

/** Browsers limit how often an address may change, so it follows the slider once that rests. */
function useScrubbing(linked: number) {
  const [scrubbed, setScrubbed] = useState<number>();
  useEffect(() => {
    if (scrubbed === undefined) return;
    const timer = setTimeout(() => {
      setQuery({ at: scrubbed });
      setScrubbed((now) => (now === scrubbed ? undefined : now));
    }, 150);
    return () => clearTimeout(timer);
  }, [scrubbed]);
  return [scrubbed ?? linked, setScrubbed] as const;
}
