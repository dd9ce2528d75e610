title: {en: A destroyed animal has the counters that it last had, ja: 破壊された動物のカウンターは直前の個数を使う}
rules: [A9.15]
animals:
  cards:
    - {id: ox, name: {en: Example Ox, ja: 例のウシ}, kind: animal, diet: omnivore,
       attack: 2, health: 5}
    - {id: hen, name: {en: Example Hen, ja: 例のニワトリ}, kind: animal, diet: omnivore,
       health: 1, abilities: [
         {timing: optional, effects: {add_counters: {name: {en: egg, ja: 卵}, count: 3}}},
         {timing: on_destroyed, effects: {heal: {counter: egg}}}]}
  position:
    players:
      - {animals: [hen]}
      - {animals: [ox]}
  steps:
    - move: use hen
      table: {players: [{animals: [{counters: [{name: egg, count: 3}]}]}, {}]}
    - move: attack hen ox
      table: {players: [{life: 23}, {}]}
