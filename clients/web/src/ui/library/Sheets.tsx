import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Rule } from "../../index.js";
import { read, say } from "../core/language.js";
import type { PrintedCard } from "../games/look.js";
import { PictureCredit } from "../parts/Picture.js";

const CARDS_A_SHEET = 9;

/** How a card makes room for a long text, in order. print.css says what each step means. */
const SQUEEZES = ["small", "smaller", "no-fact", "smallest"];

/** Cards at their true size, in sheets that fit both A4 and Letter. */
export function Sheets({ cards, glossary }: { cards: PrintedCard[]; glossary: Rule[] }) {
  const laid = cards.flatMap((card) => Array<PrintedCard>(card.copies).fill(card));
  const sheets = Array.from({ length: Math.ceil(laid.length / CARDS_A_SHEET) }, (_, index) =>
    laid.slice(index * CARDS_A_SHEET, (index + 1) * CARDS_A_SHEET),
  );
  const paper = useRef<HTMLDivElement>(null);
  const [cutShort, setCutShort] = useState("");
  useLayoutEffect(() => {
    const slots = [...(paper.current?.querySelectorAll<HTMLElement>(".slot") ?? [])];
    const names = squeeze(slots).map((slot) => laid[slots.indexOf(slot)]?.name);
    setCutShort([...new Set(names)].join(", "));
  }, [cards]);
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => print()}>
          {say("Print", "印刷する")}
        </button>
        <p role="status">
          {say(
            `${laid.length} cards on ${sheets.length} sheets of A4 or Letter. Print at 100%, and each card is 63 × 88 mm.`,
            `カード${laid.length}枚、A4またはレター用紙${sheets.length}枚です。倍率100%で印刷すると、63×88mmになります。`,
          )}
          {glossary.length > 0 &&
            say(
              " One more page explains the keywords.",
              "最後にキーワードの説明が1ページ付きます。",
            )}
        </p>
      </div>
      {cutShort && (
        <p class="notice" role="alert">
          {say(
            `These have more text than a card can hold, and are cut short: ${cutShort}`,
            `次のカードはテキストが収まらず、途中で切れます：${cutShort}`,
          )}
        </p>
      )}
      <div class="sheets" ref={paper}>
        {sheets.map((sheet, number) => (
          <section key={number} class="sheet">
            {sheet.map(({ face }, index) => (
              <div key={index} class="slot">
                {face}
              </div>
            ))}
            <PictureCredit />
          </section>
        ))}
        {glossary.length > 0 && (
          <section class="keywords stack">
            <h2>{say("Keywords", "キーワード")}</h2>
            {glossary.map(({ id, text }) => (
              <p key={id}>{read(text)}</p>
            ))}
          </section>
        )}
      </div>
    </>
  );
}

/** Squeezes each card no more than it must, and gives those that still overflow. */
function squeeze(slots: HTMLElement[]): HTMLElement[] {
  const overflows = ({ firstElementChild: card }: HTMLElement) =>
    card !== null && card.scrollHeight > card.clientHeight;
  for (const slot of slots) slot.dataset.squeeze = "";
  let tight = slots.filter(overflows);
  for (const step of SQUEEZES) {
    for (const slot of tight) slot.dataset.squeeze += ` ${step}`;
    tight = tight.filter(overflows);
  }
  return tight;
}
