import { useMemo, useRef, useState } from "preact/hooks";
import type { DeckDraft, GameKind } from "../../index.js";
import { gameKind } from "../core/api.js";
import { useAction, useLoad, useTitle } from "../core/hooks.js";
import { say } from "../core/language.js";
import { go } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { useCardSearch } from "../library/useCardSearch.js";
import { linkedOptions } from "../lobby/linkedOptions.js";
import { ChangedOptions } from "../lobby/RuleOptions.js";
import { playBots } from "../lobby/seating.js";
import { Failure, Faults, Pending } from "../parts/Failure.js";
import { Objections } from "../parts/Form.js";
import { Field } from "../parts/fields.js";
import { PictureCredit } from "../parts/Picture.js";
import { sending } from "../seats/writing.js";
import { Balance } from "./Balance.js";
import { choiceOf, chooseDeck } from "./choices.js";
import { DeckRows, Gallery } from "./counted.js";
import { ListEditor } from "./ListEditor.js";
import { PackPicker, Replaced } from "./PackPicker.js";
import { hashesOf, useCatalog } from "./packs.js";
import { Sharing } from "./Sharing.js";
import { Steps } from "./Steps.js";
import {
  changeDeck,
  countsOf,
  LONGEST_NAME,
  nameOf,
  neededPacks,
  requested,
  type SavedDeck,
  savedDeck,
  sizeOf,
  updateDeck,
} from "./savedDecks.js";
import { checkDeck, useVerdict } from "./useVerdict.js";

export function Builder({ deck }: { deck: SavedDeck }) {
  const { value: kind, error } = useLoad(() => gameKind(deck.kind), [deck.kind]);
  useTitle(nameOf(deck));
  return kind ? <Workbench deck={deck} kind={kind} /> : <Pending error={error} />;
}

/** All the cards beside the deck. A phone shows one of the two at a time. */
function Workbench({ deck, kind }: { deck: SavedDeck; kind: GameKind }) {
  const { id, now } = deck;
  const { list, cards = [], packs } = now;
  const terms = { kind: kind.id, options: linkedOptions(kind), packs };
  const { value: listed, error: unlisted } = useCatalog(kind.id, packs);
  const browsed = useMemo(
    () =>
      lookOf(kind.id)
        .browse(listed?.catalog)
        .filter(({ inNoDeck }) => !inNoDeck),
    [listed],
  );
  const { filters, shown } = useCardSearch(browsed);
  const { value: verdict, error: unchecked } = useVerdict(terms, requested(now), deck);
  const [side, setSide] = useState(list === undefined && cards.length === 0 ? "cards" : "deck");
  const [objections, setObjections] = useState(0);
  const { run, clear, busy, error } = useAction();
  // The last answer stays on show between taps, so that nothing moves under a finger.
  const draft = useRef<DeckDraft | undefined>(undefined);
  draft.current = verdict?.draft ?? draft.current;
  const [size, fullSize] = [sizeOf(cards), draft.current?.fullSize];
  const isShort = fullSize !== undefined && size < fullSize;
  const kept = new Map(countsOf(draft.current?.filled ?? []));
  const isCrowded = draft.current?.cards.some(({ id, count }) => count > (kept.get(id) ?? 0));
  const canFill = isShort || isCrowded;
  const latest = () => savedDeck(id)?.now ?? now;

  function add(card: string, more: number) {
    const { cards, packs } = latest();
    if (!cards) return;
    const counts = new Map(cards);
    counts.set(card, (counts.get(card) ?? 0) + more);
    clear();
    changeDeck(id, { cards: [...counts].filter(([, count]) => count > 0), packs }, "tap");
  }

  async function fill(): Promise<void> {
    const asked = latest();
    const { cards: known = [], filled = [] } =
      (await checkDeck(terms, requested(asked))).draft ?? {};
    const { cards = [], packs } = latest();
    if (JSON.stringify(requested(asked)) !== JSON.stringify(requested(latest()))) return fill();
    // A card that the server does not know stays, since its pack may be added again.
    const whole = new Map([
      ...cards,
      ...known.map(({ id }) => [id, 0] as const),
      ...countsOf(filled),
    ]);
    changeDeck(id, { cards: [...whole].filter(([, count]) => count > 0), packs });
    show("deck");
  }

  async function play() {
    const needed = hashesOf(neededPacks({ cards, packs: verdict?.packs ?? packs }));
    chooseDeck(kind.id, "own", choiceOf(deck));
    go(await playBots(kind, { deck: requested(now), packs: needed, options: terms.options }));
  }

  function show(other: string) {
    setSide(other);
    scrollTo(0, 0);
  }

  const counting = { counts: new Map(cards), onAdd: now.cards && add };
  return (
    // A game that is being started gets the deck that is on show.
    <main class="page builder" data-side={side} inert={Boolean(sending.value)}>
      <section class="making panel stack" aria-label={say("My deck", "自分のデッキ")}>
        <Field label={say("The deck's name", "デッキの名前")}>
          <DeckName deck={deck} />
        </Field>
        <ChangedOptions
          kind={kind}
          options={terms.options}
          heading={say("For a game with these rules:", "次のルールの対戦用です：")}
        />
        <Balance cards={cards} browsed={browsed} needs={draft.current?.needs} />
        <div class="contents stack">
          <Objections.Provider value={setObjections}>
            {list !== undefined && (
              <ListEditor
                list={list}
                terms={terms}
                notes={verdict?.notes}
                onChange={(list, how) => changeDeck(id, { list, packs: latest().packs }, how)}
              />
            )}
            {list !== undefined && <Faults faults={verdict?.faults} />}
            <Sharing deck={deck} browsed={browsed} />
            <DeckRows key={side} browsed={browsed} {...counting} />
            <PackPicker
              kind={kind.id}
              get={() => latest().packs}
              set={(packs) => changeDeck(id, { ...latest(), packs })}
            />
            <Replaced packs={listed?.replaced} />
          </Objections.Provider>
        </div>
      </section>
      <section class="choosing stack" aria-label={say("Cards", "カード")}>
        {filters}
        {listed ? <Gallery browsed={shown} {...counting} /> : <Pending error={unlisted} />}
        <PictureCredit />
      </section>
      <footer class="workbar">
        <Failure error={error ?? unchecked} />
        {list === undefined && !isShort && <Faults faults={verdict?.faults} />}
        {list === undefined && <Faults faults={verdict?.notes} notes />}
        <output aria-label={say("Cards in the deck", "デッキの枚数")}>
          <b>{size}</b>
          {fullSize && ` / ${fullSize}`}
        </output>
        <Steps deck={deck} />
        <button
          type="button"
          class="turning"
          onClick={() => show(side === "deck" ? "cards" : "deck")}
        >
          {side === "deck" ? say("Add cards", "カードを選ぶ") : say("See my deck", "デッキを見る")}
        </button>
        {fullSize && (
          <button
            type="button"
            class={canFill ? "primary wide" : "wide"}
            disabled={busy || objections > 0 || !canFill}
            onClick={() => run(fill)}
          >
            {isCrowded
              ? say("Swap and balance", "おまかせで入れかえる")
              : say(`Fill up to ${fullSize}`, `おまかせで${fullSize}枚にする`)}
          </button>
        )}
        <button
          type="button"
          class={canFill ? "wide" : "primary wide"}
          disabled={busy || objections > 0 || verdict?.faults.length !== 0}
          onClick={() => run(play)}
        >
          {say("Play a bot", "ボットと対戦")}
        </button>
      </footer>
    </main>
  );
}

/** A name that is rubbed out is not kept, so the deck always has one. */
function DeckName({ deck }: { deck: SavedDeck }) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      name="name"
      maxLength={LONGEST_NAME}
      value={typed ?? nameOf(deck)}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        if (value.trim()) updateDeck(deck.id, () => ({ name: value.trim() }));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
