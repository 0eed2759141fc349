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
