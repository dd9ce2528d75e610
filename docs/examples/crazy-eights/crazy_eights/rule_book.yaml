sections:
  - en: Crazy Eights
    rules:
      E1: {en: The first player with no cards left wins. Each card in a hand costs its holder a point.}
      E2: {en: "Deal five cards each from a shuffled pack of 52, and turn up one to start the discards."}
      E3: {en: "On your turn, play a card of the top card's rank, or of the suit that is to be followed."}
      E4: {en: "An eight can be played on anything, and its player names the suit to follow."}
      E5: {en: "If you cannot play, draw a card. If you still cannot, or there is none to draw, pass."}
      E6: {en: "When the stock is empty, shuffle all the discards but the top one to make a new stock."}
      E7: {en: "A player who concedes or runs out of time is skipped, and their hand stays out of play."}
      E8: {en: "After 500 turns, the players with the fewest cards win."}
options:
  players: {rule: E2, en: "How many play, from 2 to 6. The default is 2."}
reasons:
  HAND_EMPTY: {en: A player has no cards left.}
  TOO_LONG: {en: The game has reached its last move.}
