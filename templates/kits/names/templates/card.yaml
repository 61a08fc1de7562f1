background: "{{ values.paper }}"
elements:
  - {type: part, template: plate, let: {w: "{{ width }}", h: "{{ height }}"}}
