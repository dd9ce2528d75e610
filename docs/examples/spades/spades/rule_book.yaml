sections:
  - en: Small Spades
    rules:
      P1: Deal six cards each from a pack of nines to aces, and draw lots for the lead. Partners sit opposite.
      P2: All at once, each player passes a card face down to their partner.
      P3: From the leader on, each player bids how many tricks they will take.
      P4: Follow suit if you can. The highest spade takes the trick, or else the highest card of the suit led. Its player leads the next.
      P5: A pair that takes the sum of its bids scores 10 for each trick bid, and 1 for each beyond. Otherwise it loses 10 for each trick bid.
      P6: After three deals, the pair with the higher score wins.
reasons:
  LAST_DEAL: The last deal is over.
