# Stops the build if the example called `key` breaks the rules, as it may once cards or values are edited.
# It uses the cards `shown`, of which it may take a `share` of the `rule`'s.
# Each of its `sums` is [left, sign, right, result].
# `claims` pairs each other thing that must be true with what to say if it is not.
let:
  packs: "{{ rule.packs * share }}"
  listed: "{{ rule.uses | map(attribute='cards') | sum(start=[]) | map(attribute='id') | list }}"
  fault: >-
    {%- for item in shown | unique -%}
      {%- set id = item if item is string else 'n' ~ item -%}
      {%- set face = values.examples.signs.get(item) if item is string else item -%}
      {%- if id not in listed -%}
        its rule lists no card '{{ id }}'|
      {%- elif face is not none and cards[id].get('value', cards[id].get('sign')) != face -%}
        '{{ id }}' does not show {{ face }}|
      {%- elif shown.count(item) > cards[id].count * (1 if 'bracket' in cards[id].tags else packs) -%}
        the pack has too few of '{{ id }}'|
      {%- endif -%}
    {%- endfor -%}
    {%- for left, sign, right, result in sums -%}
      {%- set worked = {'+': left + right, '−': left - right, '×': left * right, '÷': left // right if right else -1} -%}
      {%- if result < 0 or worked.get(sign) != result -%}
        {{ left }} {{ sign }} {{ right }} cannot give {{ result }}|
      {%- endif -%}
    {%- endfor -%}
    {%- for holds, otherwise in claims if not holds %}{{ otherwise }}|{% endfor -%}
  checked: >-
    {{ stop('`examples.' ~ key ~ '` in values.yaml no longer fits: ' ~ fault.split('|')[0],
            'change that example to one that these cards can play') if fault }}
elements: []
