sections:
  - en: Tally
    rules:
      T1: {en: "The total starts at 0. On your turn, add 1, 2 or 3 to it."}
      T2: {en: Whoever brings it to 40 or more wins.}
reasons:
  GOAL_REACHED: {en: The total has reached 40.}
