title: {en: An animal with no abilities can still attack, ja: 生態を失った動物も攻撃はできる}
rules: [A9.13]
animals:
  cards:
    - {id: sloth, name: {en: Example Sloth, ja: 例のナマケモノ}, kind: animal, diet: omnivore,
       attack: 4, health: 4, abilities: {timing: continuous, effects: {restrain: self}}}
    - {id: hush, name: {en: Example Hush, ja: 例の静けさ}, kind: event,
       abilities: {timing: on_use, effects: {silence: any_animal}}}
  position:
    players:
      - {hand: [hush], animals: [sloth]}
      - {}
  steps:
    - move: play hush sloth
      table: {players: [{animals: [{silenced: true}]}, {}]}
    - move: attack sloth
      table: {players: [{}, {life: 16}]}
