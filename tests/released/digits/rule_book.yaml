sections:
  - en: Digits
    ja: 数字
    rules:
      T1: {origin: ruling, en: Deal two digits each., ja: 数字を2枚ずつ配る。}
      T2: {origin: ruling, en: Score a card and then choose whether to draw., ja: 1枚を得点にし、引くかどうかを選ぶ。}
      T3: {origin: ruling, en: An empty hand ends the game. The higher score wins., ja: 手札が尽きたら高得点の側が勝つ。}
reasons:
  NOT_NOW: {en: Send a legal action., ja: 合法手を送ってください。}
  HAND_EMPTY: {en: A hand ran out., ja: 手札が尽きました。}
