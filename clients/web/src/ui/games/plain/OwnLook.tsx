// A package's own `table.js`. docs/your-own-game.md says what it is given.

import { toJson } from "@bufbuild/protobuf";
import type { ReflectMessage } from "@bufbuild/protobuf/reflect";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Game, type LegalAction, withNumber } from "../../../index.js";
import { gameTypes, listedKinds } from "../../core/api.js";
import { language } from "../../core/language.js";
import { seatName } from "../../core/names.js";
import { unpacked } from "../../core/payloads.js";
import { savedPage } from "../../core/setting.js";
import { stored } from "../../core/storage.js";
import type { Action, Controls } from "../../table/useControls.js";

const [SCRIPT, STYLES] = ["table.js", "table.css"];

/** Whether the visitor would rather have the plain table, even where a game has a look. */
export const prefersPlain = stored("plainTable", false);

interface LookModule {
  default(element: HTMLElement, table: ReturnType<typeof tableFor>): unknown;
  /** Whether it lets the player answer a choice, which Gyoji otherwise lays out below it. */
  drawsChoices?: boolean;
}

const filesOf = (kind: string) => listedKinds.value?.find(({ id }) => id === kind)?.lookFiles ?? [];

function urlOf(kind: string, file: string): string {
  // Resolved here, so that "./a.svg" means the same on a saved page as on a server.
  const { pathname } = new URL(file.split("/").map(encodeURIComponent).join("/"), "file:///");
  if (savedPage) return savedPage.look[decodeURIComponent(pathname.slice(1))] ?? "";
  return new URL(`looks/${encodeURIComponent(kind)}${pathname}`, location.href).href;
}

/** The game's look, once it has loaded and until it fails. */
export function useOwnLook(kind: string) {
  const isOffered = filesOf(kind).includes(SCRIPT);
  const isWanted = isOffered && !prefersPlain.value;
  const [loaded, setLoaded] = useState<{ kind: string; module?: LookModule }>();
  function fail(error: unknown) {
    console.error(`The ${SCRIPT} of ${kind} failed.`, error);
    setLoaded({ kind });
  }
  useEffect(() => {
    if (!isWanted) return;
    import(/* @vite-ignore */ urlOf(kind, SCRIPT)).then(
      (module) => setLoaded({ kind, module }),
      fail,
    );
  }, [kind, isWanted]);
  const now = isWanted && loaded?.kind === kind ? loaded : undefined;
  const [isLoading, hasFailed] = [isWanted && !now, !!now && !now.module];
  return { isOffered, isLoading, hasFailed, module: now?.module, fail };
}

interface Props {
  module: LookModule;
  game: Game;
  controls?: Controls;
  onFailure(error: unknown): void;
}

export function OwnLook({ module, game, controls, onFailure }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef({ game, controls });
  latest.current = { game, controls };
  useLayoutEffect(() => {
    // What the look kept from an earlier table must not be sent for this one.
    const send = (action: Action) => {
      if (latest.current.game.version === game.version) latest.current.controls?.send(action);
    };
    const draw = async (into: HTMLElement) =>
      module.default(into, tableFor(game, controls && send));
    if (element.current) draw(element.current).catch(onFailure);
  }, [module, game.version, game.view, !controls, language.value]);
  return (
    <>
      {filesOf(game.kind).includes(STYLES) && (
        <link rel="stylesheet" href={urlOf(game.kind, STYLES)} />
      )}
      <div
        ref={element}
        class="own-look"
        data-kind={game.kind}
        aria-busy={controls?.ready === false}
      />
    </>
  );
}

function tableFor(game: Game, send?: (action: Action) => void) {
  const { kind, seats, teams, waitingFor, choice } = game;
  const view = unpacked(game.view?.game);
  return {
    view: view && jsonOf(view),
    seat: game.viewerSeat,
    seats: seats.map(({ out }, seat) => ({
      name: seatName(seats, seat),
      out,
      waitedFor: waitingFor.includes(seat),
    })),
    teams: teams.map((team) => team.seats),
    finished: !!game.outcome,
    language: language.peek(),
    moves: send ? game.legalActions.map((action) => moveFor(action, send)) : [],
    choice: send && choice,
    choose(picks: string[]) {
      const names = picks.map((id) => choice?.candidates.find((each) => each.id === id)?.label);
      send?.({ label: names.join(", "), command: { kind: { case: "choose", value: { picks } } } });
    },
    url: (file: string) => urlOf(kind, file),
  };
}

function moveFor(action: LegalAction, send: (action: Action) => void) {
  const { label, number, command } = action;
  const own = unpacked(command?.kind);
  const chosen = command?.kind.case === "choose" && { choose: { picks: command.kind.value.picks } };
  return {
    label,
    command: own ? jsonOf(own) : chosen || {},
    number,
    // A click's event is no number, so this can be a button's handler as it is.
    send: (value?: unknown) =>
      send(
        value === undefined || value instanceof Event
          ? action
          : { label, command: withNumber(action, numberFrom(value), gameTypes.registry) },
      ),
  };
}

/** An input's value is text, and an empty one is not 0. */
const numberFrom = (value: unknown) => Number(String(value).trim() || Number.NaN);

const jsonOf = ({ desc, message }: ReflectMessage) =>
  toJson(desc, message, { useProtoFieldName: true, alwaysEmitImplicit: true });
