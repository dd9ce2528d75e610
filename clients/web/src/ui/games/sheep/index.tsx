import { read, say } from "../../core/language.js";
import type { Look } from "../look.js";
import { amenders } from "./amenders.js";
import { Board } from "./Board.js";
import { cardsOf, EventCard, toneName } from "./EventCard.js";
import { SheepCard } from "./SheepCard.js";

export const sheep: Look = {
  name: "sheep",
  Board,
  amenders,
  Cover: () => [1, 30, 1000].map((rank) => <SheepCard key={rank} rank={rank} />),
  toPrint: (catalog) => [
    ...(catalog?.game.case === "sheep" ? catalog.game.value.sheep : []).map(({ rank, count }) => ({
      name: `[${rank}]`,
      copies: count,
      face: <SheepCard rank={rank} />,
    })),
    ...[...cardsOf(catalog).values()].map((card) => ({
      name: read(card.name),
      copies: card.copies,
      face: <EventCard card={card} />,
    })),
  ],
  browse: (catalog) =>
    [...cardsOf(catalog).values()].map((card) => ({
      id: card.id,
      name: read(card.name),
      names: [card.name?.en ?? "", card.name?.ja ?? ""],
      words: [card.id, card.text?.en, card.text?.ja].join(" "),
      traits: [
        {
          name: "family",
          title: say("Kind", "種類"),
          value: card.tone,
          label: toneName(card.tone),
        },
      ],
      face: (
        <EventCard
          card={card}
          footnote={say(`${card.copies} in the deck`, `山札に${card.copies}枚`)}
        />
      ),
    })),
};
