# A row of real cards for the rulebook, which passes their ids: figure('row', ids=['cake', 'crow']).
# 説明書に本物のカードを並べます。figure('row', ids=['cake', 'crow']) のように id を渡します。
size: ["{{ ids | length * 29 - 2 }}", 38.6]
elements:
  - {type: card, repeat: ids, step: [29, 0], box: [0, 0.4, 27, 37.8], id: "{{ item }}"}
