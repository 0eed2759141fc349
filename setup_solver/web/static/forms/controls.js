// The controls for plain values. Each takes a schema and a slot, and writes to the slot as the player types.
import { button, element } from "../dom.js";

// More choices than this are easier to type than to scroll through.
const LONGEST_MENU = 60;
let lists = 0;

const shown = (value) => (value === true ? "yes" : value === false ? "no" : String(value ?? ""));

function suggesting(input, words) {
  if (!words.length) return input;
  const list = element("datalist", { id: `words-${lists++}` }, ...words.map((word) => new Option(word)));
  input.setAttribute("list", list.id);
  return element("span", {}, input, list);
}

export function text(schema, slot) {
  const input = element("input", { value: shown(slot.get()), placeholder: shown(slot.inherited()), autocomplete: "off" });
  input.oninput = () => slot.set(input.value.trim() || undefined);
  return suggesting(input, schema.offered);
}

/** Whatever is typed is kept, so that nothing vanishes. `slip` says why it will not do. */
export function whole(schema, slot) {
  const input = element("input", { value: shown(slot.get()), placeholder: shown(slot.inherited()), className: "whole" });
  Object.assign(input, { inputMode: schema.minimum < 0 ? "text" : "numeric", autocomplete: "off" });
  const isWhole = () => /^([-+]?\d{1,9})?$/.test(input.value.trim());
  input.slip = () => !isWhole() && "This must be a whole number, in digits.";
  input.oninput = () => slot.set(input.value.trim() ? (isWhole() ? Number(input.value) : input.value) : undefined);
  return input;
}

function menu(values, slot) {
  const all = [undefined, ...new Set([...values, slot.get()].filter((each) => each !== undefined))];
  const blank = shown(slot.inherited()) && `(${shown(slot.inherited())})`;
  const select = element("select", {}, ...all.map((value) => new Option(value === undefined ? blank : shown(value))));
  select.selectedIndex = all.indexOf(slot.get());
  select.onchange = () => slot.set(all[select.selectedIndex]);
  return select;
}

export const flag = (_, slot) => menu([true, false], slot);

export const word = (schema, slot) =>
  schema.offered.length && schema.offered.length <= LONGEST_MENU && !schema.open ? menu(schema.offered, slot) : text(schema, slot);

/** A control that hands over one more word: picked from a list, or typed. `words` maps each to its label. */
export function adder(label, words, add, isOpen = false) {
  if (!words.size || words.size > LONGEST_MENU) return typedAdder(label, [...words.keys()], add);
  const [options, other] = [[...words].map(([value, name]) => new Option(name, value)), isOpen && new Option("another…", "")];
  const select = element("select", { className: "adder", ariaLabel: label }, new Option(`${label}…`, ""), ...options, other);
  select.onchange = () => {
    if (select.value) return add(select.value);
    const input = typedAdder(label, [], add);
    select.replaceWith(input);
    input.focus();
  };
  return select;
}

function typedAdder(label, words, add) {
  const input = element("input", { className: "adder", ariaLabel: label, placeholder: `${label}…`, autocomplete: "off" });
  const take = () => {
    const typed = input.value.trim();
    input.value = "";
    if (typed) add(typed);
  };
  input.onchange = take;
  // A pick from the list is no typing, and needs no Enter.
  input.oninput = (event) => (event.inputType ?? "insertReplacementText") === "insertReplacementText" && take();
  return suggesting(input, words);
}

export const named = (words) => new Map(words.map((each) => [each, each]));

export const remover = (what, remove) => button("×", remove, { className: "remover", ariaLabel: `Remove ${what}` });

/** A node that `draw` fills. It is given a function that draws it again, and then focuses on a selector. */
export function redrawable(className, draw) {
  const node = element("div", { className });
  const redraw = (focus) => {
    node.replaceChildren(...draw(redraw).filter(Boolean));
    if (focus) [...node.querySelectorAll(focus)].at(-1)?.focus();
  };
  redraw();
  return node;
}

/** A list of words. A lone word in the file is a list of one. */
export function words(schema, slot) {
  const item = schema.item();
  const listed = () => [slot.get() ?? slot.inherited() ?? []].flat();
  return redrawable("words", (redraw) => {
    const change = (list) => {
      slot.set(list.length || slot.inherited() ? list : undefined);
      redraw(".adder");
    };
    const chip = (each, index) =>
      element("span", { className: "word" }, shown(each), remover(each, () => change(listed().toSpliced(index, 1))));
    const left = item.offered.filter((each) => schema.repeats || !listed().includes(each));
    const isFull = listed().length >= schema.maxItems || (item.offered.length && !left.length && !item.open);
    const more = !isFull && adder("Add", named(left), (each) => change([...listed(), each]), item.open);
    // For some lists, "none" says more than a blank does.
    const mayBeNone = schema.noneCounts && !listed().length;
    const none = mayBeNone && element("input", { type: "checkbox", checked: slot.get() !== undefined });
    if (none) none.onchange = () => slot.set(none.checked ? [] : undefined);
    return [...listed().map(chip), more, none && element("label", {}, none, " none")];
  });
}

export const splitList = (value) => [value ?? []].flat().flatMap((each) => String(each).match(/("[^"]*"|[^,;])+/g) ?? [])
  .map((each) => each.trim()).filter(Boolean);

/** A list of words that the file holds as one text, with commas. */
export function commaList(schema, slot) {
  const read = (value) => (value === undefined ? undefined : splitList(value));
  const list = { get: () => read(slot.get()), inherited: () => read(slot.inherited()), set: (each) => slot.set(each?.join(", ")) };
  return words({ ...schema, item: () => schema }, list);
}
