// Building the page. Text always goes in as text; only the server's own drawings go in as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** One counter as a picture of its own, from a face that the server drew. */
export function counterPicture(face) {
  const picture = svgElement("svg", { class: "setup-map", viewBox: "-1 -1 42 42", "aria-hidden": true });
  picture.innerHTML = `<g class="counter">${face}</g>`;
  return picture;
}

export const items = (lines) => lines.map((line) => element("li", {}, line));

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** A table from `{ title, heads, rows }`, whose first column names each row. */
export function table({ title, heads = [], rows }) {
  const cell = (value, index) => element(index ? "td" : "th", {}, String(value ?? ""));
  const head = heads.length && element("thead", {}, element("tr", {}, ...heads.map((each) => cell(each, 0))));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell))));
  return element("table", {}, title && element("caption", {}, title), head, body);
}

export const timeOf = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A function that runs the task once the calls to it have paused. */
export function afterPause(task, pause = 250) {
  let waiting = null;
  return () => {
    clearTimeout(waiting);
    waiting = setTimeout(task, pause);
  };
}

export const isTyping = (event) => event.target.matches("input, textarea, select");

export function showError(error) {
  $("error-lines").replaceChildren(...items(error.lines ?? [`Something went wrong: ${error.message}`]));
  // Anything outside an open dialog is hidden behind it.
  (document.querySelector("dialog[open]") ?? document.body).append($("error"));
  $("error").hidden = false;
}

export function hideError() {
  $("error").hidden = true;
}

/** A handler whose failure is shown to the player. */
export const guarded = (task) => async (...given) => {
  try {
    return await task(...given);
  } catch (error) {
    return showError(error);
  }
};
