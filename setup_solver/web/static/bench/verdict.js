// The verdict, what the sheets ask of the game, the findings and each garrison's progress.
import { $, button, element, guarded } from "../dom.js";
import { on, position } from "../game/state.js";
import { commit } from "../game/store.js";
import { light } from "../map/lights.js";
import { ask } from "../server.js";

// Sections that start folded, and then stay as the player leaves them.
const folded = new Set(["due", "not_checked", "remarks"]);

function lighting(className, findSubject, ...content) {
  const node = element("button", { className }, ...content);
  node.onclick = guarded(async () => (node.ariaPressed === "true" ? light({}) : light(await findSubject(), node)));
  return node;
}

function finding(entry, section) {
  const number = entry.number && element("b", {}, String(entry.number));
  const label = entry.label && element("cite", {}, entry.label);
  return lighting(`finding ${section}`, () => entry, number, label, entry.message);
}

function garrison(entry) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--full", `${entry.share * 100}%`);
  const figures = element("strong", {}, entry.figures, entry.state === "met" && " ✓");
  const ground = () => ask("garrison", { ...position(), rule: entry.rule });
  const node = lighting(`garrison ${entry.state}`, ground, element("span", {}, entry.label), figures, bar);
  node.title = entry.about;
  return node;
}

function section({ name, title, entries, note }) {
  const rows = entries.map((entry) => (name === "garrisons" ? garrison(entry) : finding(entry, name)));
  const heading = element("summary", {}, `${title} (${entries.length})`);
  const aside = note && element("p", { className: "quiet" }, note);
  const details = element("details", { id: name, open: !folded.has(name) }, heading, ...rows, aside);
  details.ontoggle = () => (details.open ? folded.delete(name) : folded.add(name));
  return details;
}

function caution({ text, request: side }) {
  const answers = side && [
    button("Change my game", () => commit(`Granted what the ${side} sheet asks for`, { side, grant: true })),
    button("Delete those lines", () => commit(`Deleted what the ${side} sheet asks for`, { side, strike: true })),
  ];
  return element("div", {}, element("p", {}, text), ...(answers || []));
}

on("view", ({ verdict, cautions, sections }) => {
  $("verdict").className = verdict.state;
  $("headline").textContent = verdict.headline;
  $("summary").textContent = verdict.summary;
  $("judged").textContent = verdict.game ?? "";
  $("cautions").replaceChildren(...cautions.map(caution));
  $("findings").replaceChildren(...sections.map(section));
});
