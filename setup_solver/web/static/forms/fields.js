// Makes a form from a schema: a labelled field for each key, and groups for tables and lists.
import { button, element } from "../dom.js";
import { adder, commaList, flag, named, redrawable, remover, text, whole, word, words } from "./controls.js";
import { typeOf } from "./schema.js";

// A table with more keys than this shows those that are filled in, and offers the rest in a list.
const MOST_KEYS_LAID_OUT = 12;
const FORMS = { integer: "a number", boolean: "yes or no", string: "text", array: "a list", object: "in detail" };
// What a schema cannot say about a key.
const HINTS = {
  aggressions: { noneCounts: true },
  at_war: { noneCounts: true },
  launched: { control: commaList, noneCounts: true, open: true },
  ship: { open: true },
  delayed: { repeats: true, forms: { array: "by turn mobilized" } },
  forces: { repeats: true },
  "in minors": { forms: { object: "one side has flags", array: "two sides have flags" } },
  research: { adding: "Add a project" },
};
let fields = 0;

/** A table's keys. `featured` are always laid out, and `omitted` never are. */
export function group(schema, slot, { featured, omitted = [] } = {}) {
  const keys = schema.keys.filter((key) => !omitted.includes(key));
  const laidOut = new Set(featured ?? (keys.length > MOST_KEYS_LAID_OUT ? schema.required : keys));
  const given = Object.keys({ ...slot.inherited(), ...(typeOf(slot.get()) === "object" && slot.get()) });
  const added = new Set(given.filter((key) => !omitted.includes(key) && !laidOut.has(key)));
  return redrawable("group", (redraw) => {
    const row = (key) => {
      const own = schema.at(key) || { title: key, keys: [], offered: [] };
      const remove = () => {
        slot.at(key).set(undefined);
        added.delete(key);
        redraw(":scope > .adder");
      };
      const isRemovable = added.has(key) && slot.at(key).inherited() === undefined;
      const node = field({ ...own, title: schema.keys.includes(key) ? own.title : key }, slot.at(key), isRemovable && remove);
      node.classList.toggle("required", Boolean(schema.required?.includes(key)) && !own.anyOf && own.type !== "array");
      return node;
    };
    const add = (key) => {
      added.add(key);
      redraw();
      document.querySelector(`[data-path="${CSS.escape(JSON.stringify(slot.at(key).path))}"] :is(input, select)`)?.focus();
    };
    const others = schema.otherKeys();
    const rest = others ? named(others.offered) : new Map(keys.map((key) => [key, schema.at(key).title]));
    for (const key of [...laidOut, ...added]) rest.delete(key);
    const label = schema.adding ?? (others?.title ? `Add: ${others.title.toLowerCase()}` : "More");
    return [...[...laidOut, ...added].map(row), (others || rest.size) && adder(label, rest, add)];
  });
}

/** A list of tables or numbers. `belongs` picks the entries to show, and `fresh` makes a new one. */
export function entries(schema, slot, { belongs = () => true, fresh, adding = "Add one", ...layout } = {}) {
  const item = schema.item();
  const listed = () => [slot.get() ?? []].flat();
  return redrawable("entries", (redraw) => {
    const change = (list, focus) => {
      slot.set(list.length ? list : undefined);
      redraw(focus);
    };
    const entry = (each, index) => {
      const remove = remover("this entry", () => change(listed().toSpliced(index, 1)));
      const content = item.type === "object" ? group(item, slot.at(index), layout) : control(item, slot.at(index));
      return belongs(each) && marked(element("div", { className: "entry" }, content, remove), slot.at(index));
    };
    const add = () => change([...listed(), fresh?.() ?? (item.type === "object" ? {} : 0)], ".entry .field:first-child input");
    return [...listed().map(entry), listed().length < schema.maxItems && button(adding, add)];
  });
}

/** One of several forms that a value may take. A word or a list of words is simply a list. */
function either(schema, slot) {
  const options = schema.options().map((each) => ({ repeats: schema.repeats, ...each }));
  const list = options.find((each) => each.type === "array" && each.item().type === "string");
  if (options.length === 2 && list && options.some((each) => each.type === "string")) {
    return words(list, { ...slot, set: (listed) => slot.set(listed?.length === 1 ? listed[0] : listed) });
  }
  let chosen = options.find((each) => each.type === typeOf(slot.get() ?? slot.inherited())) ?? options[0];
  // What was entered in each form, in case the player goes back to it.
  const earlier = new Map();
  return redrawable("either", (redraw) => {
    const names = options.map((each) => schema.forms?.[each.type] ?? FORMS[each.type]);
    const select = element("select", { className: "form", ariaLabel: "Give it as" }, ...names.map((name) => new Option(name)));
    select.selectedIndex = options.indexOf(chosen);
    select.onchange = () => {
      const value = slot.get();
      earlier.set(chosen, value);
      chosen = options[select.selectedIndex];
      const fits = chosen.type === "array" && value !== undefined && chosen.item().type === typeOf(value);
      slot.set(earlier.get(chosen) ?? (fits ? [value] : undefined));
      redraw(":scope > .form");
    };
    return [control(chosen, slot), select];
  });
}

function control(schema, slot) {
  if (schema.control) return schema.control(schema, slot);
  if (schema.anyOf) return either(schema, slot);
  if (schema.type === "object") return group(schema, slot);
  if (schema.type === "array") return schema.item().type === "string" ? words(schema, slot) : entries(schema, slot);
  return ({ integer: whole, boolean: flag, string: word }[schema.type] ?? text)(schema, slot);
}

/** Have a node show the faults of a slot. */
export function marked(node, slot) {
  node.dataset.path = JSON.stringify(slot.path);
  return node;
}

export function field(given, slot, remove = null) {
  const schema = { ...given, ...HINTS[slot.path.at(-1)], ...HINTS[`in ${slot.path.at(-2)}`] };
  const [content, id] = [control(schema, slot), `field-${fields++}`];
  const label = element("label", { htmlFor: id }, schema.title);
  const about = schema.description && element("small", { className: "quiet" }, schema.description.replaceAll("`", ""));
  const input = content.matches("input, select") ? content : content.querySelector(":scope > :is(input, select):not(.adder, .form)");
  if (input) input.id = id;
  const node = element("div", { className: "field", title: about?.textContent ?? "" }, label, content, remove && remover(schema.title, remove), about);
  if (!input) Object.assign(node, { role: "group", ariaLabel: schema.title });
  return marked(node, slot);
}
