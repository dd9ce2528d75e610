# yaml-language-server: $schema=../pack.schema.json
id: wetlands
name: {en: Wetlands, ja: 湿地}
cards:
  - id: shoebill
    name: {en: Shoebill, ja: ハシビロコウ}
    kind: animal
    diet: piscivore
    cost: 3
    attack: 2
    health: 4
    abilities:
      - {name: {en: Standing Still, ja: 待ち伏せ}, timing: on_battle, effects: {damage: 1, target: foe}}

  - {id: bullfrog, name: {en: American Bullfrog, ja: ウシガエル}, kind: animal, diet: carnivore,
     group: amphibian, cost: 3, attack: 2, health: 2, keywords: swim, picture: frog,
     scientific_name: Lithobates catesbeianus,
     fact: {en: "Its tadpoles can take years to turn into frogs.", ja: "オタマジャクシのまま何年も過ごすことがある。"},
     abilities: {name: {en: Spawning, ja: 産卵}, timing: on_enter, conditions: water,
                 effects: {summon: {token: bullfrog-tadpole, count: 2}}}}

  - {id: bullfrog-tadpole, name: {en: Bullfrog Tadpole, ja: ウシガエルの幼生}, kind: animal,
     token: true, diet: herbivore, group: amphibian, health: 1, picture: tadpole}

  - id: flash-flood
    name: {en: Flash Flood, ja: 鉄砲水}
    kind: event
    picture: wave
    cost: 2
    abilities:
      timing: on_use
      effects:
        - damage: {per: {of: your_animals, where: {keyword: swim}}, limit: 3}
          target: enemy_animal
        - draw: 1
          conditions: {count: your_hand, at_most: 2}
