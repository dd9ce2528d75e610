import { Kind } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { Catalog } from "../../../index.js";
import { say } from "../../core/language.js";
import type { Look } from "../look.js";
import { amenders } from "./amenders.js";
import { Board } from "./Board.js";
import { browse } from "./browsing.js";
import { CardFace } from "./CardFace.js";
import { Pictures } from "./Pictures.js";
import { toPrint } from "./printing.js";
import { hasWindow } from "./scene.js";
import { cardsOf, familyOf, keywordRules } from "./vocabulary.js";

/** The dearest animal of each of three diets. */
function Cover({ catalog }: { catalog?: Catalog }) {
  const byCost = [...cardsOf(catalog).values()]
    .filter(({ definition }) => definition?.kind === Kind.ANIMAL)
    .sort((a, b) => (b.definition?.cost ?? 0) - (a.definition?.cost ?? 0));
  return ["plant", "meat", "fish"].map((style) => (
    <CardFace
      key={style}
      card={byCost.find((card) => familyOf(card).style === style)}
      size="piece"
    />
  ));
}

export const animals: Look = {
  name: "animals",
  Board,
  Cover,
  Reference: Pictures,
  toPrint,
  amenders,
  glossary: (catalog) => Object.values(keywordRules(catalog)),
  prompt: ({ view, viewerSeat }) =>
    view?.game.case === "animals" && hasWindow(view.game.value, viewerSeat)
      ? say("You may respond", "割り込みできます")
      : undefined,
  browse,
};
