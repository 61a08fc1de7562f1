// Shorthands for the DOM. Text only ever reaches the page as text nodes.

export const $ = (selector, within = document) => within.querySelector(selector);

/** `kind` is a tag with classes, such as "p.note". Properties with a dash, and `role`, are attributes. */
export function make(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Keeps the child that each key already has, so that focus, scrolling and loaded pictures stay. */
export function keep(parent, items, keyOf, create, update) {
  const wanted = new Set(items.map(keyOf));
  for (const child of [...parent.children]) if (!wanted.has(child.dataset.key)) child.remove();
  const existing = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  items.forEach((item, index) => {
    const child = existing.get(keyOf(item)) ?? create(item);
    child.dataset.key = keyOf(item);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    update(child, item);
  });
}

/** `options` are [value, words] pairs. The first stands in when `value` is not among them. */
export function offer(select, options, value = select.value) {
  keep(select, options, ([key]) => key, ([key]) => make("option", { value: key }), (o, [, words]) => setText(o, words));
  select.value = options.some(([key]) => key === value) ? value : options[0]?.[0];
}

export function chips(parent, options, value, choose) {
  const create = ([key]) => make("button", { onclick: () => choose(key) });
  keep(parent, options, ([key]) => key, create, (chip, [key, words]) => {
    setText(chip, words);
    chip.setAttribute("aria-pressed", key === value);
  });
}
