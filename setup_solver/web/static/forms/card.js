// A nation's scenario card: its forces by kind of counter, and its limits.
import { button, element } from "../dom.js";
import { commaList, redrawable, splitList, text, whole } from "./controls.js";
import { entries, field, marked } from "./fields.js";
import { typeOf } from "./schema.js";

const COLUMNS = { at_start: "At Start", allowable: "Allowable", delayed: "Later" };
const LIMIT_KEYS = ["text", "units", "places", "measure", "min", "max"];
const fold = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** How many of a unit an entry of a list gives, as typed. A unit is written `before` and `after` its count. */
function countIn(entry, { label, before, after }) {
  if (entry === label) return "1";
  const count = entry.startsWith(before) && entry.endsWith(after) && entry.slice(before.length, entry.length - after.length);
  return count && !count.includes(" ") ? count : null;
}

/** The part of a list of units that is one kind of counter. */
function countSlot(list, unit) {
  const counts = () => splitList(list.get()).map((entry) => countIn(entry, unit)).filter(Boolean);
  const set = (count) => {
    const rest = splitList(list.get()).filter((entry) => !countIn(entry, unit));
    const entry = count && `${unit.before}${String(count).replace(/[\s,;"]/g, "?")}${unit.after}`;
    list.set([...rest, entry].filter(Boolean).join(", ") || undefined);
  };
  const get = () => (counts().length > 1 ? counts().reduce((sum, each) => sum + Number(each), 0) : counts()[0]);
  return { get, set, inherited: () => undefined };
}

/** The rest of the list: named ships, and whatever has no row. */
function restSlot(list, units) {
  const hasRow = (entry) => units.some((unit) => countIn(entry, unit));
  const get = () => splitList(list.get()).filter((entry) => !hasRow(entry)).join(", ");
  const set = (rest) => list.set([...splitList(list.get()).filter(hasRow), rest].filter(Boolean).join(", ") || undefined);
  return { get, set, inherited: () => undefined };
}

/** A control for a list of units that has only a few kinds. */
export const countsOf = (units) => (_, list) => {
  const row = (unit) => field({ title: unit.label, type: "integer" }, { ...countSlot(list, unit), path: [...list.path, unit.label] });
  return element("div", { className: "group" }, ...units.map(row));
};

function grid(card, lists) {
  const cell = (unit, [key, list]) =>
    element("td", {}, Object.assign(whole({}, countSlot(list, unit)), { ariaLabel: `${unit.label}, ${COLUMNS[key]}` }));
  const row = (unit) =>
    element("tr", {}, element("th", {}, unit.label, unit.before && " (factors)"), ...lists.map((each) => cell(unit, each)));
  const head = element("tr", {}, element("td"), ...lists.map(([key]) => element("th", {}, COLUMNS[key])));
  return element("table", { className: "card" }, element("thead", {}, head), element("tbody", {}, ...card.units.map(row)));
}

function forcesForm(schema, own, card, changed) {
  // A card replaces the nation's forces, so the first entry brings along all that is already known.
  const forces = () => own.get() ?? card.known;
  const part = (key) => ({
    path: own.at(key).path,
    get: () => forces()[key],
    inherited: () => undefined,
    set: (value) => (own.set(JSON.parse(JSON.stringify({ ...forces(), [key]: value }))), changed()),
  });
  const isDated = typeOf(forces().delayed) === "object";
  const lists = Object.keys(COLUMNS).filter((key) => key !== "delayed" || !isDated).map((key) => [key, part(key)]);
  const rest = ([key, list]) => {
    const control = (each) => commaList({ ...each, open: true }, restSlot(list, card.units));
    return field({ title: `${COLUMNS[key]}: ships and others`, offered: card.ships, control }, list);
  };
  const dated = (turn) => {
    const set = (units) => part("delayed").set({ ...forces().delayed, [turn]: units });
    const list = { path: own.at("delayed", turn).path, get: () => forces().delayed[turn], inherited: () => undefined, set };
    return field({ title: `Arriving in turn ${turn}`, offered: [], control: text }, list);
  };
  return [
    grid(card, lists), ...lists.map(rest), ...(isDated ? Object.keys(forces().delayed).map(dated) : []),
    field(schema.at("unlisted"), part("unlisted")),
    field(schema.at("complete"), { ...part("complete"), inherited: () => true }),
  ];
}

function limitsForm(schema, rules, nation) {
  const fresh = () => {
    const taken = (rules.get() ?? []).map((rule) => rule.id);
    let number = 1;
    while (taken.includes(`${fold(nation)}-${number}`)) number++;
    return { id: `${fold(nation)}-${number}`, nations: [nation] };
  };
  const belongs = (rule) => [rule.nations ?? []].flat().some((each) => fold(String(each)) === fold(nation));
  return entries(schema, rules, { belongs, fresh, adding: "Add a limit", featured: LIMIT_KEYS, omitted: ["id"] });
}

export const forcesKey = (table, nation) =>
  Object.keys(table.forces ?? {}).find((key) => fold(key) === fold(nation)) ?? nation;

/** `card` is what the server knows of the nation. */
export function cardForm(schema, root, nation, card) {
  const own = root.at("forces", forcesKey(root.get(), nation));
  const forces = redrawable("group", (redraw) => {
    const reset = button("Clear my entries", () => (own.set(undefined), redraw()), { hidden: !own.get() });
    return [...forcesForm(schema.at("forces").at(nation), own, card, () => (reset.hidden = false)), reset];
  });
  return [
    element("p", { className: "quiet" }, card.note), marked(forces, own),
    element("h3", {}, "Limits on the card"), limitsForm(schema.at("rule"), root.at("rule"), nation),
  ];
}
