// Changing a game's facts. A value that is refused stays in its field, with the reason, until it is mended.
import { $, button, element } from "../dom.js";
import { on, state } from "./state.js";
import { commit, inTurn, refresh, replace } from "./store.js";

// By the fact's name: { value, reason }.
const refused = new Map();

function control(fact) {
  const value = refused.get(fact.name)?.value ?? fact.value ?? "";
  if (fact.choices) return Object.assign(element("select", {}, ...fact.choices.map((each) => new Option(each))), { value });
  if (fact.min === undefined) return element("input", { type: "checkbox", checked: fact.value });
  // Text, so that the server judges whatever is typed: a turn may go by its name.
  return element("input", { value, placeholder: "unknown", title: `${fact.min} to ${fact.max}` });
}

async function setFact(fact, value) {
  refused.delete(fact.name);
  const refuse = (error) => refused.set(fact.name, { value, reason: error.message.replace(/^--set \S+ \S+/, "This") });
  await commit(`Changed the fact ${fact.name}`, { facts: { [fact.name]: value } }, refuse);
  showFacts();
}

function factRow(fact) {
  const reason = refused.get(fact.name)?.reason;
  const input = Object.assign(control(fact), { id: `fact-${fact.name}`, ariaInvalid: Boolean(reason) });
  input.onchange = () => setFact(fact, input.type === "checkbox" ? String(input.checked) : input.value.trim() || null);
  const reset = (fact.changed || reason) && button("Reset", () => setFact(fact, null));
  const label = element("label", { htmlFor: input.id, title: fact.name }, fact.about);
  const fault = reason && element("p", { className: "fault", role: "alert" }, reason);
  return element("div", { className: fact.changed ? "fact changed" : "fact" }, label, reset, input, fault);
}

const settings = () => state.content.settings[state.content.scenario] ?? [];

/** A setting that is no fact's, such as one granted to an opponent's sheet. */
function settingRow(setting) {
  const remove = () => {
    const { content } = state;
    const rest = { ...content.settings, [content.scenario]: settings().filter((each) => each !== setting) };
    replace({ ...content, settings: rest }, `Removed the setting ${setting}`).then(showFacts);
  };
  return element("div", { className: "fact changed" }, element("label", {}, setting), button("Reset", remove));
}

function showFacts() {
  const { id, value } = document.activeElement;
  const { facts, about } = state.board;
  const others = settings().filter((each) => !facts.some((fact) => fact.settings.includes(each)));
  $("scenario-about").textContent = about;
  $("facts").replaceChildren(...others.map(settingRow), ...facts.map(factRow));
  // Another fact may have been half typed while this one was being judged.
  const again = id.startsWith("fact-") && $(id);
  if (again) again.focus();
  if (again?.type === "text" && value !== again.value) again.value = value;
}

function done() {
  const stillRefused = $("facts").querySelector('[aria-invalid="true"]');
  if (stillRefused) stillRefused.focus();
  else $("facts-dialog").close();
}

on("content", () => ($("show-facts").textContent = settings().length ? `Facts (${settings().length} changed)` : "Facts"));
$("show-facts").onclick = async () => {
  refused.clear();
  await refresh();
  showFacts();
  $("facts-dialog").showModal();
};
$("facts-done").onclick = () => inTurn(() => {}).then(() => setTimeout(done));
