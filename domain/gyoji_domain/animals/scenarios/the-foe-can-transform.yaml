title: {en: An ability hits its foe though that has transformed, ja: バトル相手が変身しても生態はその動物に働く}
rules: [A4.6r]
animals:
  cards:
    - {id: ox, name: {en: Example Ox, ja: 例のウシ}, kind: animal, diet: omnivore,
       attack: 2, health: 5}
    - {id: grub, name: {en: Example Grub, ja: 例の幼虫}, kind: animal, diet: omnivore,
       health: 1, abilities: {timing: on_battle, effects: {transform: ox}}}
    - {id: urchin, name: {en: Example Urchin, ja: 例のウニ}, kind: animal, diet: omnivore,
       health: 3, abilities: {timing: on_battle, effects: {damage: 2, target: foe}}}
  position:
    players:
      - {animals: [grub]}
      - {animals: [urchin]}
  steps:
    - move: attack grub urchin
      table: {players: [{animals: [{card: ox, damage: 2}]}, {}]}
