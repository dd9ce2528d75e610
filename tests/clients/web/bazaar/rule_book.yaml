sections:
  - en: <i>Trade</i>
    rules:
      B1: {en: "<img src=x onerror=alert(1)>Sell a ware, and choose who is paid."}
options:
  clock: {rule: B1, en: The hour of opening.}
  weather: {rule: B1, en: The weather.}
reasons:
  SOLD_OUT: {en: Nothing is left to sell.}
