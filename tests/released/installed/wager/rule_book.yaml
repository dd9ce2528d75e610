sections:
  - en: Wager
    rules:
      W1: {en: Partners sit opposite. Everyone guesses a number from -50 to 50 in any order.}
      W2: {en: A number is then rolled. The team of the nearest guess scores 1. The earlier guess wins a tie.}
      W3: {en: The first team to score 3 wins.}
reasons:
  GOAL_REACHED: {en: A team has scored 3.}
