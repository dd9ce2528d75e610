import type { Game, GameKind } from "../../index.js";
import { api } from "../core/api.js";
import { say } from "../core/language.js";
import { broadcastTerms, matchName, safeguardsName } from "../core/names.js";
import { lookOf } from "../games/index.js";
import { Tags } from "../parts/Tags.js";
import { clockTerms } from "../table/SeatClock.js";
import { ChangedOptions } from "./RuleOptions.js";

/** The cards that a game pinned, and those that every game of its kind has. */
export async function loadCards({ gameId, kind }: Game) {
  const [pinned, usual] = await Promise.all(
    [{ gameId }, { kind }].map((request) => api().catalog.listCards(request)),
  );
  return { pinned: pinned?.catalog, usual: usual?.catalog };
}

export interface TermsProps {
  game: Game;
  kind: GameKind;
  cards: Awaited<ReturnType<typeof loadCards>>;
}

/** All that its creator has settled about a game, for someone who is about to join it. */
export function Terms({ game, kind, cards }: TermsProps) {
  const control = game.clock?.control;
  const { browse } = lookOf(kind.id);
  const usual = new Set(browse(cards.usual).map(({ id }) => id));
  const custom = browse(cards.pinned).filter(({ id }) => !usual.has(id));
  const tags = [
    control && `${say("Clock", "持ち時間")} ${clockTerms(control)}`,
    game.policy?.forfeitNoShows && say("A no-show loses", "着席しなければ不戦敗"),
    safeguardsName(game.policy),
    game.policy?.allowHints && say("Hints allowed", "ヒントあり"),
    game.policy?.openRecord && say("Spectators get the record", "観戦者にも記録を公開"),
  ];
  const warnings = [
    broadcastTerms(game.policy),
    game.seeded &&
      say(
        "Its creator chose the seed, and so can know every shuffle.",
        "作成者がシードを指定したため、すべてのシャッフルを知ることができます。",
      ),
    game.fromPosition &&
      say(
        "It starts from a position that its creator set, who knows every card in it.",
        "作成者が指定した局面から始まります。作成者はすべてのカードを知っています。",
      ),
  ].filter(Boolean);
  return (
    <>
      <p class="buttons">
        <b>{matchName(game.seats)}</b>
        <Tags of={tags} />
      </p>
      {warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      <ChangedOptions
        kind={kind}
        options={game.options}
        heading={say("Its creator changed the rules:", "作成者がルールを変更しています：")}
      />
      {custom.length > 0 && (
        <details class="notice">
          <summary>
            {say(
              `Its creator added custom cards (${custom.length}), which any deck may use.`,
              `作成者が独自のカードを${custom.length}種追加しています。どのデッキにも入れられます。`,
            )}
          </summary>
          <ul class="gallery large">
            {custom.map(({ id, face }) => (
              <li key={id}>{face}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
