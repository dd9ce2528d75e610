import { anyPack } from "@bufbuild/protobuf/wkt";
import type { Game } from "../../../index.js";
import { schemaOf, wordsOf } from "../../core/payloads.js";
import { MessageField, readMessage } from "../../parts/MessageFields.js";
import type { Amender, Look } from "../look.js";
import { Board } from "./Board.js";
import { cardsOf, PlainCard } from "./PlainCard.js";

/** The look of every game that has none of its own. It is made from the game's descriptors. */
export const plain: Look = {
  name: "plain",
  Board,
  amenders,
  Cover: () => [0, 1, 2].map((index) => <span key={index} class="plain-card back" />),
  browse: (catalog) =>
    [...cardsOf(catalog)].map(([id, card]) => ({
      id,
      name: card.name,
      names: [card.name],
      words: `${id} ${card.text}`,
      traits: [],
      face: <PlainCard id={id} card={card} />,
    })),
};

/** One form for each field of the game's `Amendment`, if it has one. */
function amenders({ kind }: Game): Amender[] {
  const schema = schemaOf(kind, "Amendment");
  if (!schema) return [];
  return schema.fields.map((field) => ({
    name: wordsOf(field.name),
    fields: <MessageField field={field} prefix="change" />,
    read(form) {
      const change = readMessage(schema, form, "change");
      // A change with nothing to fill in, or with zeros alone, is still that change.
      if (field.fieldKind === "message") change.set(field, change.get(field));
      return { game: { case: "other", value: anyPack(schema, change.message) } };
    },
  }));
}
