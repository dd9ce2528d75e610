title: {en: An eight goes on any card and names the suit}
rules: [E3, E4]
eights:
  position:
    players: [{hand: [8♥, 2♦]}, {hand: [K♠, 5♣]}]
    discards: [3♠]
    suit: ♠
  steps:
    - {move: play 2♦, refused: NOT_LEGAL}
    - {move: play 8♥ ♣, table: {top: 8♥, suit: ♣}}
    - {move: play K♠, refused: NOT_LEGAL}
    - {move: play 5♣, events: [{played: {seat: 1, card: 5♣}}]}
