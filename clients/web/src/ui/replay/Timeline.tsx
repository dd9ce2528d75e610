import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useKeys, useTick } from "../core/hooks.js";
import { say, sayTime } from "../core/language.js";

import { Icon, type IconName } from "../parts/Icon.js";
import type { History } from "./history.js";

interface Props {
  history: History;
  version: number;
  onSeek: (version: number) => void;
  /** Notices, which go under the buttons. */
  children: ComponentChildren;
}

export function Timeline({ history: { commits }, version, onSeek, children }: Props) {
  const end = commits.length;
  const [playing, setPlaying] = useState(false);
  const tick = useTick(playing ? 1100 : undefined);
  const seek = (to: number) => onSeek(Math.min(Math.max(to, 1), end));
  useEffect(() => {
    if (playing && version < end) seek(version + 1);
    else setPlaying(false);
  }, [tick]);
  const turns = commits.flatMap((commit) => (commit.startsTurn ? commit.version : []));
  const turnBack = () => seek(turns.findLast((start) => start < version) ?? 1);
  const turnOn = () => seek(turns.find((start) => start > version) ?? end);
  useKeys({
    ArrowLeft: () => seek(version - 1),
    ArrowRight: () => seek(version + 1),
    "[": turnBack,
    "]": turnOn,
  });

  function togglePlay() {
    if (!playing && version === end) seek(1);
    setPlaying(!playing);
  }

  const button = (icon: IconName, label: string, onClick: () => void) => (
    <button type="button" title={label} onClick={onClick}>
      <Icon name={icon} label={label} />
    </button>
  );
  const commit = commits[version - 1];
  const landmarks = commits.filter(({ action }) => action === "dispute" || action === "remedy");
  return (
    <div class="timeline">
      <div class="buttons">
        {button("first", say("Start", "最初へ"), () => seek(1))}
        {button("farBack", say("Previous turn", "前のターン"), turnBack)}
        {button("back", say("Step back", "1手戻る"), () => seek(version - 1))}
        {button(
          playing ? "pause" : "play",
          playing ? say("Pause", "一時停止") : say("Play through", "自動再生"),
          togglePlay,
        )}
        {button("next", say("Step forward", "1手進む"), () => seek(version + 1))}
        {button("farNext", say("Next turn", "次のターン"), turnOn)}
        {button("last", say("End", "最後へ"), () => seek(end))}
      </div>
      <input
        type="range"
        aria-label={say("Timeline", "タイムライン")}
        min={1}
        max={end}
        value={version}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <output>
        {version} / {end}
      </output>
      <p class="moment">
        <b>{commit?.text}</b>{" "}
        {Boolean(commit?.undoneBy) && (
          <span class="tag">
            {say(`Taken back at step ${commit?.undoneBy}`, `${commit?.undoneBy}手目で巻き戻し`)}
          </span>
        )}{" "}
        <small>{commit?.time && sayTime(timestampDate(commit.time))}</small>
        {landmarks.map(({ version: at, action }) => (
          <button key={at} type="button" class="link" onClick={() => seek(at)}>
            {action === "dispute"
              ? say(`Dispute at ${at}`, `異議（${at}手目）`)
              : say(`Remedy at ${at}`, `救済（${at}手目）`)}
          </button>
        ))}
      </p>
      {children}
    </div>
  );
}
