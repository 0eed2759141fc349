// The verdict, the findings and each garrison's progress.
import { $, element, showError } from "./dom.js";
import { light } from "./lights.js";
import { ask } from "./server.js";
import { on, state } from "./store.js";

// Sections that start folded, and then stay as the player leaves them.
const folded = new Set(["pending", "due", "not_checked"]);

function lighting(className, findSubject, ...content) {
  const button = element("button", { className }, ...content);
  const toggle = async () => (button.ariaPressed === "true" ? light({}) : light(await findSubject(), button));
  button.onclick = () => toggle().catch(showError);
  return button;
}

function finding(entry, section) {
  const number = entry.number && element("b", {}, String(entry.number));
  return lighting(`finding ${section}`, () => entry, number, element("cite", {}, entry.label), entry.message);
}

function garrison(entry) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--full", `${entry.share * 100}%`);
  const figures = element("strong", {}, entry.figures, entry.state === "met" && " ✓");
  const ground = () => ask("garrison", { ...state.work, nation: state.nation, rule: entry.rule });
  const button = lighting(`garrison ${entry.state}`, ground, element("span", {}, entry.label), figures, bar);
  button.title = entry.about;
  return button;
}

function section({ name, title, entries }) {
  const rows = entries.map((entry) => (name === "garrisons" ? garrison(entry) : finding(entry, name)));
  const heading = element("summary", {}, `${title} (${entries.length})`);
  const details = element("details", { id: name, open: !folded.has(name) }, heading, ...rows);
  details.ontoggle = () => (details.open ? folded.delete(name) : folded.add(name));
  return details;
}

on("view", ({ verdict, sections }) => {
  $("verdict").className = verdict.state;
  $("headline").textContent = verdict.headline;
  $("summary").textContent = verdict.summary;
  $("findings").replaceChildren(...sections.map(section));
});
