import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Dispute } from "../../index.js";
import { Disputes } from "../audit/Disputes.js";
import { WhyDialog } from "../audit/WhyDialog.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { seatName } from "../core/names.js";
import { route, setQuery } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { Failure } from "../parts/Failure.js";
import { Select } from "../parts/fields.js";
import { GameHeading } from "../table/GameHeading.js";
import { Log } from "../table/Log.js";
import { Status } from "../table/Status.js";
import type { History } from "./history.js";
import { Timeline } from "./Timeline.js";

interface Props {
  history: History;
  place: string;
  /** Whether the viewer may look from a place. */
  allows: (place: string) => boolean;
  disputes?: Dispute[];
  disputeAs?: string;
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

/** Steps through a history. The moment and the place are in the address, so that it links to them. */
export function Viewer({
  history,
  place,
  allows,
  disputes = history.disputes ?? [],
  disputeAs,
  buttons,
  children,
}: Props) {
  const { latest, events, commits, catalog } = history;
  const linked = Math.floor(Number(route.value.query.get("at")));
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
  const places: [string, string][] = [
    ...latest.seats.map((_, seat): [string, string] => [
      String(seat),
      seatName(latest.seats, seat),
    ]),
    ["spectator", say("A spectator", "観戦者")],
    ["all", say("All cards shown", "すべて公開")],
  ];
  return (
    <div class="table replay" data-version={game?.version} aria-busy={game?.version !== version}>
      <GameHeading game={latest}>
        <Select
          label={say("Seen as", "視点")}
          name="place"
          options={places.filter(([option]) => allows(option))}
          value={place}
          onChange={(as) => setQuery({ as })}
        />
        {buttons}
      </GameHeading>
      <Timeline history={history} version={version} onSeek={setVersion} />
      {game ? (
        <Board game={game} catalog={catalog}>
          <Status game={{ ...game, viewerSeat: undefined }} />
        </Board>
      ) : (
        <Failure error={error} />
      )}
      <div class="side">
        <Disputes game={latest} disputes={disputes} onAsk={setAsked} />
        <Log
          events={events.filter((event) => event.version <= version)}
          onAsk={({ sequence }) => setAsked(sequence)}
        />
        {children}
      </div>
      {asked && (
        <WhyDialog
          game={latest}
          sequence={asked}
          explain={history.explain}
          disputeAs={disputeAs}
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
