import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Event, MatchEvent } from "../../index.js";
import { say } from "../core/language.js";

/** More than an ordinary game has. All of a very long one would slow every step. */
const LINES_AT_ONCE = 400;

interface Props {
  events: Event[];
  onAsk: (event: Event) => void;
}

/** What has happened, a move to a paragraph. Any line can be asked why. */
export function Log({ events, onAsk }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  const [most, setMost] = useState(LINES_AT_ONCE);
  useLayoutEffect(() => {
    const follow = () => following.current && list.current?.scrollTo(0, list.current.scrollHeight);
    follow();
    // A panel that loads later can take some of the log's room.
    const resizing = new ResizeObserver(follow);
    if (list.current) resizing.observe(list.current);
    return () => resizing.disconnect();
  }, [events.length]);

  // Whoever asked for earlier lines is taken to the nearest of them.
  useLayoutEffect(() => {
    if (most === LINES_AT_ONCE) return;
    following.current = false; // Now, since a new line may come before the scroll is reported.
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    buttons.at(-most / 2 - 1)?.focus();
  }, [most]);

  function onScroll({ currentTarget: box }: { currentTarget: HTMLElement }) {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  }

  // The log is one stop for Tab, and the arrow keys move within it.
  function onKeyDown(event: KeyboardEvent) {
    const line = (event.target as Element).closest("li");
    const next = { ArrowUp: line?.previousElementSibling, ArrowDown: line?.nextElementSibling }[
      event.key
    ];
    if (!next) return;
    event.preventDefault();
    next.querySelector("button")?.focus();
  }

  const undone = undoneVersions(events);
  const told = events.filter((event) => event.text);
  const lines = told.slice(-most);
  return (
    <section class="log panel" aria-label={say("Log", "ログ")}>
      <h2>
        {say("Log", "ログ")}{" "}
        <small>{say("Pick a line to ask why", "行を選ぶと理由がわかります")}</small>
      </h2>
      {told.length > most && (
        <button type="button" class="link" onClick={() => setMost(most * 2)}>
          {say("Show earlier lines", "前の行を表示")}
        </button>
      )}
      <ol ref={list} onScroll={onScroll} onKeyDown={onKeyDown} aria-live="polite">
        {lines.map((event, index) => (
          <li
            key={event.sequence}
            class={event.version === lines[index - 1]?.version ? "" : "move"}
          >
            <button
              type="button"
              tabIndex={index === lines.length - 1 ? 0 : -1}
              onClick={() => onAsk(event)}
            >
              {undone.has(event.version) && event.kind.case !== "match" ? (
                <del>{event.text}</del>
              ) : (
                <span>{event.text}</span>
              )}
              <small>{event.rule}</small>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The versions that rewinds took back. A rewind that is itself taken back restores what it undid. */
function undoneVersions(events: Event[]): Set<number> {
  const undone = new Set<number>();
  for (const { kind, version } of events.toReversed()) {
    if (kind.case !== "match" || undone.has(version)) continue;
    for (let past = rewoundTo(kind.value) ?? version; past < version; past++) undone.add(past);
  }
  return undone;
}

function rewoundTo({ kind }: MatchEvent): number | undefined {
  if (kind.case === "movesTakenBack") return kind.value.beforeVersion;
  const remedy = kind.case === "remedyApplied" ? kind.value.remedy?.kind : undefined;
  return remedy?.case === "rewind" ? remedy.value.beforeVersion : undefined;
}
