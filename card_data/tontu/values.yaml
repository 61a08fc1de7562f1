classes:
  base: {ja: ベース素材《そざい》, en: Base}
  sub: {ja: サブ素材《そざい》, en: Sub}
  stand-in: {ja: サブのかわり, en: Stand-in}

destinations:
  forest: {name: {ja: 森《もり》, en: Forest}, child: child-3}
  town: {name: {ja: 町《まち》, en: Town}, child: child-1}
  harbour: {name: {ja: 港《みなと》, en: Harbour}, child: child-2}

one: {ja: ｜1枚《いちまい》, en: One}
rest: {ja: 残《のこ》り, en: Rest}
