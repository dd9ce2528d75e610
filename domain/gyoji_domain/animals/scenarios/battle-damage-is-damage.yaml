title: {en: A battle triggers an ability for any damage, ja: バトルのダメージでも「ダメージを受けたとき」は誘発する}
rules: [A9.12]
animals:
  cards:
    - {id: ox, name: {en: Example Ox, ja: 例のウシ}, kind: animal, diet: omnivore,
       attack: 2, health: 5}
    - {id: boar, name: {en: Example Boar, ja: 例のイノシシ}, kind: animal, diet: omnivore,
       attack: 1, health: 4, abilities: {timing: on_damage, effects: {boost: {attack: 3}}}}
  position:
    players:
      - {animals: [boar]}
      - {animals: [ox]}
  steps:
    - move: attack boar ox
      table: {players: [{animals: [{attack: 4, damage: 2}]}, {animals: [{damage: 1}]}]}
