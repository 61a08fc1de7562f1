# The contest called `example`, with its caption. It is left out if it breaks the rules, as it may once a card is edited.
size: "{{ [186 if bidding else 89, tall + foot if fits else 1] }}"
let:
  bidding: "{{ example == 'bidding' }}"
  contest: "{{ values.examples[example] }}"
  winner: "{{ contest.players | first if bidding else contest.winner }}"
  tall: "{{ 61 if bidding else 42 }}"
  foot: "{{ 13 if bidding else 7 }}"
  toy: "{{ cards.get(contest.request, {}) }}"
  recipe: "{{ toy.get('recipe', []) | names }}"
  sweets: "{{ tagged['stand-in'] | map(attribute='id') | list }}"
  players: "{{ contest.players.values() }}"
  shown: "{{ (players | map(attribute='uses') | list + players | map(attribute='spare') | list) | sum(start=[]) }}"
  unknown: "{{ ([contest.request] + shown) | reject('in', cards.values() | selectattr('count') | map(attribute='id') | list) | list }}"
  bids: "{{ players | map(attribute='uses') | map('length') | list }}"
  discards: "{{ max(bids[1] + 1, recipe | length) }}"
  # The check of `references` reports a recipe that is no list of materials.
  sound: "{{ recipe and not recipe | reject('in', tagged.material | map(attribute='id') | list) }}"
  # `cost` is the fewest of `held` that pay the recipe, or 0 if they cannot.
  fault: >-
    {%- macro cost(held) -%}
      {%- set n = namespace(bases=0, subs=0, sweets=0, threes=0, sweet_threes=0, gaps=[]) -%}
      {%- for kind in (recipe + held) | unique -%}
        {%- set over = held.count(kind) - recipe.count(kind) -%}
        {%- if over < 0 and 'sub' in cards[kind].tags %}{% set n.subs = n.subs - over -%}
        {%- elif over < 0 %}{% set n.bases = n.bases - over -%}
        {%- elif kind in sweets %}{% set n.sweets = n.sweets + over %}{% set n.sweet_threes = n.sweet_threes + over // 3 -%}
        {%- else %}{% set n.threes = n.threes + over // 3 %}{% endif -%}
        {#- A sub that a sweet replaces is free to make up three alike. -#}
        {%- if over >= 0 and 'sub' in cards[kind].tags and 3 - over % 3 <= recipe.count(kind) -%}
          {%- set n.gaps = n.gaps + [3 - over % 3] -%}
        {%- endif -%}
      {%- endfor -%}
      {%- for gap in (n.gaps | sort)[:max(0, n.bases - n.threes)] -%}
        {%- set n.subs = n.subs + gap %}{% set n.threes = n.threes + 1 -%}
      {%- endfor -%}
      {%- set sweets_left = n.sweets - 3 * max(0, n.bases - n.threes) -%}
      {%- set by_threes = n.bases + max(0, n.subs - sweets_left) -%}
      {%- set able = n.bases <= n.threes + n.sweet_threes and by_threes <= max(n.threes, n.bases) -%}
      {{- recipe | length + 2 * by_threes if able else 0 -}}
    {%- endmacro -%}
    {%- if unknown -%}
      there is no card '{{ unknown[0] }}'|
    {%- elif sound -%}
      {%- for kind in shown | unique if shown.count(kind) > cards[kind].count -%}
        the pack has too few of '{{ kind }}'|
      {%- endfor -%}
      {%- for elf, player in contest.players.items() -%}
        {%- set bench = player.uses + player.spare -%}
        {%- if not bidding -%}
          {%- if cost(player.uses or bench) | int != player.uses | length -%}
            {{ elf }}'s `uses` are not the cards that pay for '{{ contest.request }}'|
          {%- endif -%}
        {%- elif bench | select('in', recipe + sweets) != player.uses -%}
          {{ elf }}'s `uses` are not the cards that count for '{{ contest.request }}'|
        {%- elif loop.index == 3 -%}
          {%- if player.spare != player.spare[:1] * 3 or cost(player.uses) | int or cost(bench) | int != recipe | length + 2 or recipe[0] in bench -%}
            {{ elf }} does not pay for '{{ recipe[0] }}' with three alike|
          {%- endif -%}
        {%- elif cost(player.uses[:discards] if loop.first else player.uses) | int != recipe | length -%}
          {{ elf }}'s cards do not pay for '{{ contest.request }}'|
        {%- endif -%}
      {%- endfor -%}
      {%- if bidding and not bids[0] > bids[1] >= bids[2:] | max -%}
        the players are not in the order of their bids|
      {%- elif not bidding and not (contest.players[winner].uses and bids | select | length > 1) -%}
        the winner and one other must be able to pay|
      {%- endif -%}
    {%- endif -%}
  checked: "{{ warn('`examples.' ~ example ~ '` in values.yaml no longer fits, so it is left out: ' ~ fault.split('|')[0]) if fault }}"
  fits: "{{ sound and not fault }}"
elements:
  - {type: part, template: contest-picture, if: fits}
  - type: text
    if: fits and not bidding
    box: [0, "{{ tall + 1 }}", "{{ width }}", "{{ foot - 1 }}"]
    text:
      ja: "{{ values.elves[winner].name }}が勝《か》ち、わくの中《なか》の素材《そざい》で{{ toy.name }}を作《つく》ります"
      en: "{{ values.elves[winner].name }} pays the framed cards for the {{ toy.name | lower }}"
    markup: true
    size: 9
    min_size: 7.5
    color: "{{ theme.line }}"
    align: center
  - type: text
    if: fits and bidding
    let:
      who: "{% for elf in contest.players %}{{ values.elves[elf].name }},{% endfor %}"
      first: "{{ (who | names)[0] }}"
      second: "{{ (who | names)[1] }}"
      third: "{{ (who | names)[2] }}"
      three: "{{ cards[players[2].spare[0]].name }}"
      base: "{{ cards[recipe[0]].name }}"
      by_one: "{{ discards == bids[1] + 1 }}"
    box: [0, "{{ tall + 1 }}", "{{ width }}", "{{ foot - 1 }}"]
    text:
      ja: "**例《れい》**　わくの中《なか》を数《かぞ》えます。{{ first }}は{{ bids[0] }}枚《まい》、{{ second }}は{{ bids[1] }}枚《まい》です。{{ third }}は、{{ three }}3枚《まい》を{{ base }}のかわりにするので、{{ bids[2] }}枚《まい》です。\n\
        {{ first }}が、{{ second ~ 'より1枚《まい》多《おお》い' if by_one }}{{ discards }}枚《まい》をすてて、{{ toy.name }}を作《つく》ります。"
      en: "**Example.** The framed cards count. {{ first }} bids {{ bids[0] }} and {{ second }} bids {{ bids[1] }}.
        {{ third }} uses three {{ three | lower }} cards as {{ base | lower }}, and so bids only {{ bids[2] }}.
        {{ first }} discards {{ discards }} cards{{ ', one more than ' ~ second ~ ' bid,' if by_one }} and makes the {{ toy.name | lower }}."
    markup: true
    size: 9
    min_size: 7.5
    color: "{{ theme.line }}"
    align: center
