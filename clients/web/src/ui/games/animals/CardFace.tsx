import { type Card, Kind } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { CatalogCard } from "../../../gen/gyoji/api/animals/v1/catalog_pb.js";
import type { Piece } from "../../../gen/gyoji/api/animals/v1/piece_pb.js";
import type { HandCard } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import { read, say } from "../../core/language.js";
import { Icon, type IconName } from "../../parts/Icon.js";
import { Picture } from "../../parts/Picture.js";
import {
  bearerName,
  boostOf,
  familyOf,
  keywordName,
  prevented,
  preventionName,
} from "./vocabulary.js";

interface Props {
  card: CatalogCard | undefined;
  /** A piece on the table shows its keywords, a card in hand its text, and a full one everything. */
  size: "piece" | "held" | "full";
  /** The card as it stands in play. */
  piece?: Piece;
  /** The card as it is in a hand, with what it costs now. */
  held?: HandCard;
  /** What tells it from its copies. */
  letter?: string;
  /** The counters on it, in words. */
  counters?: string[];
}

export function CardFace({ card, size, piece, held, letter = "", counters = [] }: Props) {
  if (!card?.definition) return null;
  const { definition: printed } = card;
  const family = familyOf(card);
  const states = statesOf(piece);
  const styles = [size, family.style, ...states.map(({ style }) => style)];
  if (printed.kind === Kind.ENERGY) styles.push("plain");
  const name = size === "full" ? read(card.name) : hyphenated(read(card.name));
  return (
    <span class={`card ${styles.join(" ")}`}>
      <span class="name">{`${name} ${letter}`.trim()}</span>
      <Picture name={card.picture || family.picture}>
        <Icon name={family.icon} label={family.name} />
        <span class="states">
          {states.map(({ style, icon, name }) => (
            <span key={style}>
              <Icon name={icon} />
              <span>{name}</span>
            </span>
          ))}
          {counters.map((label) => (
            <span key={label} class="counter">
              <bdi>{label}</bdi>
            </span>
          ))}
        </span>
      </Picture>
      {printed.kind !== Kind.ENERGY && (
        <span class="cost">
          <Change now={held?.cost ?? printed.cost} printed={printed.cost} />
          {held && held.costWithExtras === held.cost && (
            <small class="extra">{say("+cost", "＋代償")}</small>
          )}
        </span>
      )}
      {size === "full" ? (
        <>
          {printed.scientificName && <i class="type">{printed.scientificName}</i>}
          <span class="text">{read(card.text)}</span>
          {printed.fact && <span class="fact">{read(printed.fact)}</span>}
        </>
      ) : (
        <span class="text">
          <b>{(piece ?? printed).keywords.map(keywordName).join(" · ")}</b>
          {size === "held" && printed.kind === Kind.EQUIPMENT && (
            <b class="bearer">{bearerName(printed.wornBy)}</b>
          )}
          {size === "held" && (
            <span class="abilities">
              {card.abilityTexts.map(read).join("\n") || <small>{read(printed.fact)}</small>}
            </span>
          )}
        </span>
      )}
      <Stats printed={printed} piece={piece} />
    </span>
  );
}

/** Browsers hyphenate no capitalised word, and would leave the last letter of a long one alone. */
function hyphenated(name: string): string {
  return name.replace(/([a-z]{4,}[aeiouy])([b-df-hj-np-tv-xz][a-z]{5,})/gi, "$1\u00ad$2");
}

function Stats({ printed, piece }: { printed: Card; piece?: Piece }) {
  if (printed.kind !== Kind.ANIMAL && printed.kind !== Kind.EQUIPMENT) return null;
  const sign = printed.kind === Kind.EQUIPMENT && "+";
  const inPlay = sign && piece ? worn(printed, piece) : piece;
  const health = inPlay?.health ?? printed.health;
  return (
    <span class="stats">
      <span>
        <Icon name="sword" label={say("Attack", "攻撃力")} />
        {sign}
        <Change now={inPlay?.attack ?? printed.attack} printed={printed.attack} />
      </span>
      <span class={inPlay?.damage ? "hurt" : ""}>
        <Icon name="heart" label={say("Health", "体力")} />
        {sign}
        {inPlay?.damage ? (
          <>
            {health - inPlay.damage}
            <small>/{health}</small>
          </>
        ) : (
          <Change now={health} printed={printed.health} />
        )}
      </span>
    </span>
  );
}

/** What equipment now gives. */
function worn(printed: Card, piece: Piece) {
  const { attack, health } = boostOf(piece);
  return {
    attack: Math.max(0, printed.attack + attack),
    health: Math.max(0, printed.health + health),
    damage: 0,
  };
}

/** A number, with an arrow if it is not the printed one. */
function Change({ now, printed }: { now: number; printed: number }) {
  return (
    <>
      {now}
      {now !== printed && <small>{now > printed ? "▲" : "▼"}</small>}
    </>
  );
}

function statesOf(piece: Piece | undefined) {
  const prevents = piece ? prevented([...piece.modifiers, ...piece.auras]) : 0;
  const states: [boolean | undefined, string, IconName, string][] = [
    [piece?.exhausted, "exhausted", "sleep", say("Exhausted", "消耗")],
    [piece?.submerged, "submerged", "waves", say("Submerged", "潜水中")],
    [piece?.bound, "bound", "knot", say("Bound", "拘束")],
    [piece?.restrained, "restrained", "pause", say("Cannot attack", "攻撃不可")],
    [piece?.silenced, "silenced", "dash", say("No abilities", "生態なし")],
    [piece?.poisoned, "poisoned", "drop", say("Poisoned", "毒状態")],
    [prevents > 0, "protected", "shield", preventionName(prevents)],
    [piece?.justArrived && !piece.exhausted, "arrived", "spark", say("New", "登場")],
  ];
  return states.filter(([holds]) => holds).map(([, style, icon, name]) => ({ style, icon, name }));
}
