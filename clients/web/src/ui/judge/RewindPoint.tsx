import { useState } from "preact/hooks";
import type { Event, Game } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { Failure } from "../parts/Failure.js";
import { Pick } from "../parts/fields.js";

interface Props {
  game: Game;
  events: Event[];
  token: string;
  disputed?: number;
}

/** The moves that stand, latest first, and the amendments that going back before one would undo. */
export function RewindPoint({ game, events, token, disputed }: Props) {
  const { gameId, version: latest } = game;
  const { value = [], error } = useLoad(() => api(token).commits(gameId), [gameId], [latest]);
  const [picked, setPicked] = useState("");
  const remedies = new Map(
    events.flatMap(({ kind, version }) => {
      const match = kind.case === "match" ? kind.value.kind : undefined;
      return match?.case === "remedyApplied" ? [[version, match.value.remedy?.kind.case]] : [];
    }),
  );
  const standing = value.filter(({ undoneBy }) => !undoneBy).reverse();
  const moves = standing.filter(
    ({ action, version }) =>
      ["command", "time_out"].includes(action) || remedies.get(version) === "putOut",
  );
  const undone = standing.filter(
    ({ version }) => picked && version > Number(picked) && remedies.get(version) === "amend",
  );
  const mark = say(" (disputed)", "（異議の対象）");
  return (
    <>
      <Pick
        label={say("Go back to just before", "この手の直前に戻す")}
        name="before"
        options={moves.map(({ version, text }) => [
          version,
          `${version}. ${text}${version === disputed ? mark : ""}`,
        ])}
        onChange={setPicked}
      />
      {undone.map(({ version, text }) => (
        <p key={version} class="notice">
          {say(
            `This also undoes the amendment at step ${version}: ${text}`,
            `${version}手目の局面の修正も取り消されます：${text}`,
          )}
        </p>
      ))}
      <Failure error={error} />
    </>
  );
}
