// The page's main views, of which one is in sight.
import { $ } from "./dom.js";
import { emit, state } from "./game/state.js";

const buttons = [...document.querySelectorAll("[data-tab]")];

export function showTab(name) {
  state.tab = name;
  for (const each of buttons) {
    each.ariaPressed = each.dataset.tab === name;
    $(each.dataset.tab).hidden = each.dataset.tab !== name;
  }
  emit("tab");
}

for (const each of buttons) each.onclick = () => showTab(each.dataset.tab);
