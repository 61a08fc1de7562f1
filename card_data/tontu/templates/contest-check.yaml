# Warns if the `contest` called `example` breaks the rules, as it may once a recipe or a count is edited.
let:
  recipe: "{{ cards[contest.request].recipe | default([]) | names }}"
  sweets: "{{ tagged['stand-in'] | map(attribute='id') | list }}"
  players: "{{ contest.players.values() }}"
  shown: "{{ (players | map(attribute='uses') | list + players | map(attribute='spare') | list) | sum(start=[]) }}"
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
    {%- if recipe and not recipe | reject('in', tagged.material | map(attribute='id') | list) -%}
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
      {%- set bids = players | map(attribute='uses') | map('length') -%}
      {%- if bidding and not bids[0] > bids[1] >= bids[2:] | max -%}
        the players are not in the order of their bids|
      {%- elif not bidding and not (contest.players[winner].uses and bids | select | length > 1) -%}
        the winner and one other must be able to pay|
      {%- endif -%}
    {%- endif -%}
  checked: "{{ warn('`examples.' ~ example ~ '` in values.yaml no longer fits: ' ~ fault.split('|')[0]) if fault }}"
elements: []
