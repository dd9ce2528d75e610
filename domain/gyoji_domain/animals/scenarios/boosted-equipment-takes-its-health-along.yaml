title: {en: Boosted equipment takes all its health with it, ja: 強化された装備品を失うと増えた体力も失う}
rules: [A9.14]
animals:
  cards:
    - {id: vest, name: {en: Example Vest, ja: 例のベスト}, kind: equipment, health: 2}
    - {id: patch, name: {en: Example Patch, ja: 例のつぎ当て}, kind: event,
       abilities: {timing: on_use, effects: {boost: {health: 3}, target: {of: your_equipment, where: {bearer: player}}}}}
  position:
    players:
      - {hand: [patch], equipment: [vest], life: 22}
      - {}
  steps:
    - move: play patch vest
      table: {players: [{life: 25}, {}]}
    - move: drop vest
      table: {players: [{life: 20}, {}]}
