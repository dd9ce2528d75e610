import type { Game } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad, useSettled } from "../core/hooks.js";
import { say } from "../core/language.js";
import { DialogButton } from "../parts/Dialog.js";
import { Pending } from "../parts/Failure.js";
import type { Controls } from "./useControls.js";

const OFFERS = (["offerDraw", "askTakeback"] as const).map((name) => ({
  kind: { case: name, value: {} },
}));

interface Props {
  game: Game;
  controls: Controls;
  token?: string;
}

/** The button by which a player offers a draw or asks for a takeback. */
export function MakeOffer(props: Props) {
  if (props.game.seats.length < 2) return null;
  return (
    <DialogButton
      title={say("Make an offer", "提案する")}
      label={say("Offer…", "提案…")}
      contents={(close) => <Offers {...props} close={close} />}
    />
  );
}

function Offers({ game, controls, token, close }: Props & { close(): void }) {
  const { gameId, version: atVersion, seats, viewerSeat = 0 } = game;
  const check = async (command: (typeof OFFERS)[number]) => {
    const { label, problem } = await api(token).games.checkCommand({ gameId, command, atVersion });
    return { label, problem, command };
  };
  const { value: offers, error } = useLoad(() => Promise.all(OFFERS.map(check)), [], [atVersion]);
  // The second half of the tap that opened this must not make an offer.
  const ready = useSettled([Boolean(offers)]) && controls.ready;
  const left = seats[viewerSeat]?.offersLeft;
  const obstacles = new Set(offers?.flatMap(({ problem }) => problem?.message ?? []));
  return (
    <>
      <p>
        {say(
          `An offer needs the consent of every other player, and lapses with the next move. Offers left to you: ${left}.`,
          `提案はほかの全員が同意すると成立し、次の行動で失効します。残りの提案回数：${left}回。`,
        )}{" "}
        {seats.some(({ bot }) => bot) && say("Bots always decline.", "ボットは必ず断ります。")}
      </p>
      {!offers && <Pending error={error} />}
      <div class="buttons">
        {offers?.map(({ label, command, problem }) => (
          <button
            key={label}
            type="button"
            disabled={Boolean(problem) || !ready}
            onClick={() => {
              close();
              controls.send({ label, command, warning: "" });
            }}
          >
            {label}
          </button>
        ))}
      </div>
      {[...obstacles].map((obstacle) => (
        <p key={obstacle} class="muted">
          {obstacle}
        </p>
      ))}
    </>
  );
}
