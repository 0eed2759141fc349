// Messages under the header, which stay until the player or the cause is done with them.
import { $, button, element } from "./dom.js";

const shown = new Map();

export function withdraw(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

/** `actions` maps a button's label to what it does. A notice replaces an earlier one with its key. */
export function notify(text, { key = text, actions = {}, grave = false } = {}) {
  const choices = Object.entries({ ...actions, Close: () => {} });
  const buttons = choices.map(([label, act]) => button(label, () => (withdraw(key), act())));
  withdraw(key);
  shown.set(key, element("p", { className: grave ? "grave" : "" }, element("span", {}, text), ...buttons));
  $("notices").append(shown.get(key));
}

/** Pass on what the server has found wrong with its files. */
export function heed(answer) {
  for (const text of answer.notices ?? []) notify(text, { grave: true });
  return answer;
}
