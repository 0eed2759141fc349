// Reading the JSON Schema from which the forms are made.

/** The schema with each `$ref` followed. A schema may hold itself, so the parts are read only when asked for. */
export function resolved(node, definitions = node.$defs) {
  const { $ref, ...own } = node;
  if ($ref) return resolved({ ...definitions[$ref.split("/").pop()], ...own }, definitions);
  const inner = (part) => part && resolved(part, definitions);
  return {
    ...own,
    keys: Object.keys(own.properties ?? {}),
    // The choices to offer, whether or not others are allowed.
    offered: own.enum ?? own.examples ?? [],
    at: (key) => inner(own.properties?.[key] ?? own.additionalProperties),
    item: () => inner(own.items),
    otherKeys: () => inner(own.propertyNames),
    options: () => own.anyOf?.map(inner).flatMap((each) => (each.anyOf ? each.options() : each)),
  };
}

export const typeOf = (value) =>
  Array.isArray(value) ? "array" : typeof value === "number" ? "integer" : typeof value;

export const valueAt = (table, path) => path.reduce((value, key) => value?.[key], table);

/** A copy of the table with one value changed, or taken out. A table that this empties goes too. */
export function withValue(table, [key, ...rest], value) {
  if (key === undefined) return value;
  const inner = withValue(table?.[key], rest, value);
  if (typeof key === "number") return Object.assign([...(table ?? [])], { [key]: inner ?? {} });
  const copy = { ...(typeOf(table) === "object" ? table : {}), [key]: inner };
  if (inner === undefined) delete copy[key];
  return Object.keys(copy).length ? copy : undefined;
}

/**
 * One place in a file that is being filled in. `file` has `table`, `inherited` (what a blank stands for)
 * and `set(path, value)`.
 */
export function slot(file, path = []) {
  return {
    path,
    get: () => valueAt(file.table, path),
    inherited: () => valueAt(file.inherited, path),
    set: (value) => file.set(path, value),
    at: (...keys) => slot(file, [...path, ...keys]),
  };
}
