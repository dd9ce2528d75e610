import { type CheckResult, checkRecord } from "../../checker/index.js";
import { Findings, ServerVerdict } from "../audit/Verdicts.js";
import { api, receipts } from "../core/api.js";
import { type Loading, useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { myGames } from "../core/myGames.js";
import { Pending } from "../parts/Failure.js";
import { claimText, gameIdOf } from "./claims.js";

/** Two verdicts on one file, each held to the receipts that this browser kept of the game. */
export function RecordChecks({ record }: { record: Uint8Array }) {
  const evidence = () => evidenceFor(gameIdOf(record));
  const server = useLoad(
    async () => (await api().audit.verifyRecord({ record, ...evidence() })).verdict,
    [record],
  );
  const own = useLoad(() => checkRecord(record, evidence()), [record]);
  return (
    <div class="columns">
      <section class="panel" aria-label={say("The server's verdict", "サーバーの判定")}>
        <h2>
          {say("The server's verdict", "サーバーの判定")}{" "}
          <small>{say("It decides every move again", "すべての手を判定し直します")}</small>
        </h2>
        {server.value ? <ServerVerdict verdict={server.value} /> : <Pending error={server.error} />}
      </section>
      <CheckerVerdict check={own} />
    </div>
  );
}

export function CheckerVerdict({ check }: { check: Loading<CheckResult> }) {
  return (
    <section class="panel" aria-label={say("This browser's verdict", "このブラウザの判定")}>
      <h2>
        {say("This browser's verdict", "このブラウザの判定")}{" "}
        <small>{say("It shares no code with the server", "サーバーとは別の実装です")}</small>
      </h2>
      {check.value ? (
        <Findings
          outcome={check.value.outcome}
          continuesTo={check.value.continuesTo}
          findings={check.value.claims.map((claim) => ({ ...claim, text: claimText(claim) }))}
        />
      ) : (
        <Pending error={check.error} />
      )}
    </section>
  );
}

function evidenceFor(gameId: string) {
  const all = receipts.get(gameId) ?? [];
  const seats = Object.keys(myGames()[gameId]?.tokens ?? {}).map(Number);
  return {
    // Each was checked against its request as it came, so it is of this browser's own player.
    kept: (seats.length > 0 ? seats : [undefined]).map((seat, index) => ({
      seat,
      receipts: all.filter((receipt) => Math.max(0, seats.indexOf(receipt.seat ?? -1)) === index),
    })),
    // The keys that signed them are the ones that this browser has reason to trust.
    keys: [...new Set(all.map(({ publicKey }) => publicKey))],
  };
}
