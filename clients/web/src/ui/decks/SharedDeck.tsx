import { gameKind } from "../core/api.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { say } from "../core/language.js";
import { href, replace, route } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { Failure, Pending } from "../parts/Failure.js";
import { PictureCredit } from "../parts/Picture.js";
import { Tags } from "../parts/Tags.js";
import { Copies } from "../table/Pile.js";
import { readLink } from "./links.js";
import { useCatalog } from "./packs.js";
import { addDeck, sizeOf } from "./savedDecks.js";

/** Where a deck's link leads. Nothing is kept until the visitor says so, and then as a new deck. */
export function SharedDeck() {
  const { query } = route.value;
  const { value: deck, error } = useLoad(async () => {
    const linked = readLink(query);
    await gameKind(linked.kind);
    return linked;
  }, [String(query)]);
  useTitle(deck?.name ?? "");
  return <main class="page stack">{deck ? <Shown {...deck} /> : <Pending error={error} />}</main>;
}

function Shown({ kind, name, cards, packs }: ReturnType<typeof readLink>) {
  const { value, error } = useCatalog(kind, packs);
  const browsed = lookOf(kind).browse(value?.catalog);
  const keep = () => replace(href(["decks", addDeck(kind, name, { cards, packs })]));
  const size = sizeOf(cards);
  return (
    <>
      <h1>
        {name} <small>{say(size === 1 ? "1 card" : `${size} cards`, `${size}枚`)}</small>
      </h1>
      <div class="buttons">
        <button type="button" class="primary" onClick={keep}>
          {say("Add it to my decks", "自分のデッキに加える")}
        </button>
        <Tags of={packs.map(({ name }) => name)} />
      </div>
      <Failure error={error} />
      <ul class="gallery large">
        {value &&
          cards.map(([id, count]) => (
            <li key={id}>
              <Copies count={count}>{browsed.find((card) => card.id === id)?.face ?? id}</Copies>
            </li>
          ))}
      </ul>
      <PictureCredit />
    </>
  );
}
