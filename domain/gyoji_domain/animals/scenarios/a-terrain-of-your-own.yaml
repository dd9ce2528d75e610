title: {en: A field can have a terrain of its designer's own, ja: フィールドには作者独自の地形も使える}
rules: [A3.9]
animals:
  cards:
    - {id: grotto, name: {en: Example Grotto, ja: 例の岩屋}, kind: field, terrain: {en: cave, ja: 洞窟}}
    - {id: bat, name: {en: Example Bat, ja: 例のコウモリ}, kind: animal, diet: omnivore,
       attack: 1, health: 1, abilities: {timing: continuous, conditions: cave, effects: {boost: {attack: 2}}}}
  position:
    players:
      - {hand: [grotto], animals: [bat]}
      - {}
  steps:
    - move: play grotto
      table: {players: [{animals: [{attack: 3}]}, {}]}
