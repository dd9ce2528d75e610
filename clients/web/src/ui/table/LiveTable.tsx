import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Dispute, GameStatus, type SubmitCommandResponse } from "../../index.js";
import { DisputeForm } from "../audit/DisputeForm.js";
import { Disputes, useDisputes } from "../audit/Disputes.js";
import { Proof } from "../audit/Proof.js";
import { WhyDialog } from "../audit/WhyDialog.js";
import { api } from "../core/api.js";
import { streamLost } from "../core/connection.js";
import { useTitle } from "../core/hooks.js";
import { say } from "../core/language.js";
import { broadcastFor, perspectiveOf } from "../core/places.js";
import { href } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { Dialog } from "../parts/Dialog.js";
import { Failure } from "../parts/Failure.js";
import { refusalOf } from "../parts/messages.js";
import { RuleText } from "../parts/RuleText.js";
import { sending } from "../seats/writing.js";
import { GameHeading } from "./GameHeading.js";
import { Hint } from "./Hint.js";
import { Log } from "./Log.js";
import { MakeOffer } from "./MakeOffer.js";
import { News } from "./News.js";
import { HowToPlay, Primer } from "./Primer.js";
import { Rematch } from "./Rematch.js";
import { StandingOffer } from "./StandingOffer.js";
import { concessionWarning, headline, isMyMove, isOut, Status } from "./Status.js";
import { useControls } from "./useControls.js";
import { useInSight } from "./useInSight.js";
import type { LiveGame } from "./useLiveGame.js";
import { WaitingRoom } from "./WaitingRoom.js";

interface Props {
  live: LiveGame;
  token?: string;
  advance: (answer: SubmitCommandResponse) => void;
  /** A judge's powers, given the disputes that are open. */
  desk?: (open: Dispute[]) => ComponentChildren;
  /** More for the side column. */
  children?: ComponentChildren;
}

export function LiveTable({ live, token, advance, desk, children }: Props) {
  const { game, events, catalog, skewMs, connected } = live;
  const { gameId, kind, viewerSeat: seat } = game;
  const { controls, ownVersion, error, refusal, dismiss } = useControls(live, token, advance);
  const disputes = useDisputes(game, events, token);
  const [asked, setAsked] = useState<number>();
  const playing = seat !== undefined && game.status === GameStatus.RUNNING && !isOut(game);
  const { Board } = lookOf(kind);
  const perspective = perspectiveOf(live.place);
  const as = live.place === "broadcast" ? live.place : undefined;
  useTitle(isMyMove(game) ? `● ${headline(game)}` : headline(game));

  useEffect(() => {
    streamLost.value = !connected;
    return () => {
      streamLost.value = false;
    };
  }, [connected]);

  // A played card takes the focus with it. Put that back where the next move starts.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(".status")?.focus({ preventScroll: true });
  }, [game.version]);

  const isAddressed =
    isMyMove(game) || Boolean(game.outcome || game.offer || sending.value || error);
  useInSight(seat !== undefined && isAddressed, [game.version, sending.value, error]);

  const concede = () =>
    controls.send({
      label: say("Concede", "投了"),
      command: { kind: { case: "concede", value: {} } },
      warning: concessionWarning(game),
    });

  return (
    <main
      class={`table ${desk ? "judged" : ""}`}
      data-version={game.version}
      aria-busy={playing && !controls.ready}
    >
      <span class="gauge" />
      {playing && <Primer kind={kind} />}
      <GameHeading game={game}>
        <HowToPlay kind={kind} />
        <a
          class="button quiet"
          href={href(["replay", gameId], { seat, as, judge: desk ? "yes" : "" })}
        >
          {say("Replay", "リプレイ")}
        </a>
        {!desk && broadcastFor(game) && (
          <a class="button quiet" href={href(["game", gameId], { as: as ? "" : "broadcast" })}>
            {as
              ? say("Watch live, without hands", "手札なしでライブ観戦")
              : say("Watch the broadcast", "中継を見る")}
          </a>
        )}
        <Proof game={game} token={token} />
        {playing && <MakeOffer game={game} controls={controls} token={token} />}
        {playing && (
          <button type="button" class="quiet" aria-disabled={!controls.ready} onClick={concede}>
            {say("Concede", "投了")}
          </button>
        )}
      </GameHeading>
      {game.status !== GameStatus.WAITING ? (
        <Board
          game={game}
          catalog={catalog}
          skewMs={skewMs}
          controls={playing ? controls : undefined}
        >
          <News key={live.rolledBack} events={events} ownVersion={ownVersion} />
          <Status game={game} sending={sending.value} />
          <StandingOffer game={game} controls={controls} events={events} ownVersion={ownVersion} />
          {game.policy?.allowHints && playing && game.legalActions.length > 0 && (
            <Hint game={game} token={token} controls={controls} />
          )}
          {game.outcome && seat !== undefined && <Rematch game={game} seat={seat} token={token} />}
          {playing && controls.picks.lapsed && (
            <p class="notice" role="alert">
              {say(
                "The table changed, so your picks were cleared. Choose again.",
                "局面が変わったため、選択を取り消しました。選び直してください。",
              )}
            </p>
          )}
          <Failure error={error} />
        </Board>
      ) : (
        <WaitingRoom game={game} token={token} />
      )}
      <div class="side">
        {live.rolledBack && (
          <p class="notice" role="alert">
            {say(
              "The server has lost the latest moves, perhaps because it was restored from a backup. This is the game as it now stands. Your receipts still show the moves that you made.",
              "サーバーから直近の操作が失われました。バックアップから復元された可能性があります。表示しているのは現在の状態です。あなたの操作はレシートに残っています。",
            )}
          </p>
        )}
        <Disputes game={game} disputes={disputes} onAsk={setAsked} />
        {desk?.(disputes.filter(({ settlement }) => !settlement))}
        {children}
        <Log events={events} onAsk={({ sequence }) => setAsked(sequence)} />
      </div>
      {asked && (
        <WhyDialog
          game={game}
          sequence={asked}
          explain={(sequence) =>
            api(token).audit.explainEvent({
              source: { case: "gameId", value: gameId },
              sequence,
              perspective,
            })
          }
          disputeAs={seat === undefined ? undefined : token}
          onClose={() => setAsked(undefined)}
        />
      )}
      {refusal && (
        <Dialog title={refusal.label || say("Why not?", "なぜできない？")} onClose={dismiss}>
          <p>{refusalOf(refusal.problem)}</p>
          {refusal.problem.rule && <RuleText kind={kind} rule={refusal.problem.rule} />}
          <DisputeForm
            gameId={gameId}
            token={token}
            subject={{ case: "refused", value: refusal.refused }}
          />
        </Dialog>
      )}
    </main>
  );
}
