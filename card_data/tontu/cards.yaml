# Ours: every count, recipe and name here, except sugar and chocolate and the totals of 8 materials and 21 presents.

- {id: wood, count: 10, tags: [material, base], name: {ja: 木《き》, en: Wood}}
- {id: cloth, count: 10, tags: [material, base], name: {ja: ぬの, en: Cloth}}
- {id: tin, count: 10, tags: [material, base], name: {ja: ブリキ, en: Tin}}
- {id: paint, count: 13, tags: [material, sub], name: {ja: えのぐ, en: Paint}}
- {id: string, count: 13, tags: [material, sub], name: {ja: ひも, en: String}}
- {id: wheel, count: 13, tags: [material, sub], name: {ja: しゃりん, en: Wheel}}
- {id: sugar, count: 5, tags: [material, stand-in], name: {ja: さとう, en: Sugar}}
- {id: chocolate, count: 4, tags: [material, stand-in], name: {ja: チョコ, en: Chocolate}}

- {id: direction, tags: [direction], two_sided: true, front: direction, back: direction}

# A kind's two cards go to different destinations. Each destination has 14.
- &blocks
  tags: [present]
  two_sided: true
  front: present
  back: request
  id: blocks-forest
  kind: blocks
  name: {ja: つみき, en: Blocks}
  recipe: [wood, paint]
  destination: forest
- {<<: *blocks, id: blocks-town, destination: town}

- &kendama
  <<: *blocks
  id: kendama-town
  kind: kendama
  name: {ja: けんだま, en: Kendama}
  recipe: [wood, string]
  destination: town
- {<<: *kendama, id: kendama-harbour, destination: harbour}

- &skateboard
  <<: *blocks
  id: skateboard-harbour
  kind: skateboard
  name: {ja: スケートボード, en: Skateboard}
  recipe: [wood, wheel]
  destination: harbour
- {<<: *skateboard, id: skateboard-forest, destination: forest}

- &guitar
  <<: *blocks
  id: guitar-forest
  kind: guitar
  name: {ja: ギター, en: Guitar}
  recipe: [wood, paint, string]
  destination: forest
- {<<: *guitar, id: guitar-town, destination: town}

- &train
  <<: *blocks
  id: train-town
  kind: train
  name: {ja: きしゃ, en: Train}
  recipe: [wood, paint, wheel]
  destination: town
- {<<: *train, id: train-harbour, destination: harbour}

- &wagon
  <<: *blocks
  id: wagon-harbour
  kind: wagon
  name: {ja: ワゴン, en: Wagon}
  recipe: [wood, string, wheel]
  destination: harbour
- {<<: *wagon, id: wagon-forest, destination: forest}

- &duck
  <<: *blocks
  id: duck-forest
  kind: duck
  name: {ja: おさんぽアヒル, en: Pull-along duck}
  recipe: [wood, paint, string, wheel]
  destination: forest
- {<<: *duck, id: duck-town, destination: town}

- &ball
  <<: *blocks
  id: ball-town
  kind: ball
  name: {ja: ボール, en: Ball}
  recipe: [cloth, paint]
  destination: town
- {<<: *ball, id: ball-harbour, destination: harbour}

- &teddy
  <<: *blocks
  id: teddy-harbour
  kind: teddy
  name: {ja: くまのぬいぐるみ, en: Teddy bear}
  recipe: [cloth, string]
  destination: harbour
- {<<: *teddy, id: teddy-forest, destination: forest}

- &pram
  <<: *blocks
  id: pram-forest
  kind: pram
  name: {ja: ベビーカー, en: Pram}
  recipe: [cloth, wheel]
  destination: forest
- {<<: *pram, id: pram-town, destination: town}

- &kite
  <<: *blocks
  id: kite-town
  kind: kite
  name: {ja: たこ, en: Kite}
  recipe: [cloth, paint, string]
  destination: town
- {<<: *kite, id: kite-harbour, destination: harbour}

- &suitcase
  <<: *blocks
  id: suitcase-harbour
  kind: suitcase
  name: {ja: キャリーバッグ, en: Suitcase}
  recipe: [cloth, paint, wheel]
  destination: harbour
- {<<: *suitcase, id: suitcase-forest, destination: forest}

- &skates
  <<: *blocks
  id: skates-forest
  kind: skates
  name: {ja: ローラースケート, en: Roller skates}
  recipe: [cloth, string, wheel]
  destination: forest
- {<<: *skates, id: skates-town, destination: town}

- &dog
  <<: *blocks
  id: dog-town
  kind: dog
  name: {ja: おさんぽいぬ, en: Pull-along dog}
  recipe: [cloth, paint, string, wheel]
  destination: town
- {<<: *dog, id: dog-harbour, destination: harbour}

- &robot
  <<: *blocks
  id: robot-harbour
  kind: robot
  name: {ja: ロボット, en: Robot}
  recipe: [tin, paint]
  destination: harbour
- {<<: *robot, id: robot-forest, destination: forest}

- &triangle
  <<: *blocks
  id: triangle-forest
  kind: triangle
  name: {ja: トライアングル, en: Triangle}
  recipe: [tin, string]
  destination: forest
- {<<: *triangle, id: triangle-town, destination: town}

- &scooter
  <<: *blocks
  id: scooter-town
  kind: scooter
  name: {ja: キックボード, en: Scooter}
  recipe: [tin, wheel]
  destination: town
- {<<: *scooter, id: scooter-harbour, destination: harbour}

- &drum
  <<: *blocks
  id: drum-harbour
  kind: drum
  name: {ja: たいこ, en: Drum}
  recipe: [tin, paint, string]
  destination: harbour
- {<<: *drum, id: drum-forest, destination: forest}

- &racecar
  <<: *blocks
  id: racecar-forest
  kind: racecar
  name: {ja: レーシングカー, en: Racing car}
  recipe: [tin, paint, wheel]
  destination: forest
- {<<: *racecar, id: racecar-town, destination: town}

- &crane
  <<: *blocks
  id: crane-town
  kind: crane
  name: {ja: クレーンしゃ, en: Crane}
  recipe: [tin, string, wheel]
  destination: town
- {<<: *crane, id: crane-harbour, destination: harbour}

- &fire-engine
  <<: *blocks
  id: fire-engine-harbour
  kind: fire-engine
  name: {ja: しょうぼうしゃ, en: Fire engine}
  recipe: [tin, paint, string, wheel]
  destination: harbour
- {<<: *fire-engine, id: fire-engine-forest, destination: forest}
