title: {en: A target that is any animal or player can be your own, ja: 動物かプレイヤーを選ぶ効果は自分の側も選べる}
rules: [A9.11]
animals:
  cards:
    - {id: ox, name: {en: Example Ox, ja: 例のウシ}, kind: animal, diet: omnivore,
       attack: 2, health: 5}
    - {id: spark, name: {en: Example Spark, ja: 例の火花}, kind: event,
       abilities: {timing: on_use, effects: {damage: 2, target: any_target}}}
  position:
    players:
      - {hand: [spark], animals: [ox]}
      - {}
  steps:
    - move: play spark ox
      table: {players: [{animals: [{damage: 2}]}, {life: 20}]}
