// Gyoji calls this whenever the table changes. It holds no rule: the moves come from the server.
export default function draw(element, table) {
  const { view, seat, seats, moves } = table;
  const moveButtons = (some) => some.map((move) => make("button", "primary", move.label, move.send));
  const actions = make("div", "actions", moveButtons(moves.filter((move) => !move.command.play)));

  function held(id) {
    const plays = moves.filter((move) => move.command.play?.card === id);
    if (plays.length === 0) return card(id);
    // An eight has a move for each suit that it can name.
    const offerSuits = () => actions.replaceChildren(...moveButtons(plays));
    return card(id, plays.length === 1 ? plays[0].send : offerSuits);
  }

  function back() {
    return Object.assign(make("img", "card", []), { src: table.url("back.svg"), alt: "" });
  }

  const others = view.players.flatMap((player, n) => {
    if (n === seat) return [];
    const cards = player.hand.length ? player.hand.map(held) : Array.from({ length: player.cards }, back);
    return make("figure", "rival", [make("div", "fan", cards), make("figcaption", "", seats[n].name)]);
  });
  const middle = [
    make("figure", "", [back(), make("figcaption", "", `${view.stock} left`)]),
    make("figure", "", [card(view.top), make("figcaption", "", `Follow ${view.suit}`)]),
  ];
  element.replaceChildren(
    make("div", "rivals", others),
    make("div", "piles", view.top ? middle : []),
    make("div", "fan mine", view.players[seat]?.hand.map(held) ?? []),
    actions,
  );
}

function card(id, onclick) {
  return make(onclick ? "button" : "span", /[♥♦]/.test(id) ? "card red" : "card", id, onclick);
}

// `append` keeps text as text, so a player's name can never become markup.
function make(tag, className, children, onclick) {
  const made = Object.assign(document.createElement(tag), { className, onclick });
  made.append(...[children].flat());
  return made;
}
