// The pages of the forms. Each has the `paths` of its keys, and makes its `form` from the schema and the file's root.
import { element } from "../dom.js";
import { position } from "../game/state.js";
import { ask } from "../server.js";
import { cardForm, countsOf, forcesKey } from "./card.js";
import { field, group } from "./fields.js";

const END_STATE = "gathering_storm";
const POWERS = ["Germany", "Italy", "Britain", "France", "Russia"];
const WAR_KEYS = ["last_turn", "at_war", "aggressions", "war_over", "aggression_index", "preemptive", "pact_level", "pact_concessions", "purges"];
const POWER_KEYS = ["mobilizations", "shipyards", "armor", "infantry", "air", "research", "replacements", "launched", "under_construction", "tile_points", "support"];
const powerKeys = POWERS.map((power) => power.toLowerCase());

const note = (words) => element("p", { className: "quiet" }, words);

/** A page for the table at a path. */
function tablePage(title, path, layout, extras = {}) {
  const form = (schema, root) => {
    const own = path.reduce((each, key) => each.at(key), schema);
    return [extras.note && note(extras.note), group({ ...own, ...extras.hints }, root.at(...path), layout)];
  };
  return { title, paths: () => [path], form, ...extras };
}

function warPage() {
  const omitted = [...powerKeys, "minors"];
  const about = "Copy these from the board as Gathering Storm ended. Leave blank what you do not know.";
  const page = tablePage("The war", [END_STATE], { featured: WAR_KEYS, omitted }, { topic: "war", note: about });
  const paths = (schema) => schema.at(END_STATE).keys.filter((key) => !omitted.includes(key)).map((key) => [END_STATE, key]);
  return { ...page, paths };
}

const powerPage = (nation) =>
  tablePage(nation, [END_STATE, nation.toLowerCase()], { featured: POWER_KEYS }, { topic: "power", nation });

const cardPage = (nation) => ({
  title: nation,
  topic: "card",
  nation,
  paths: (_, table) => [
    ["forces", forcesKey(table, nation)],
    ...(table.rule ?? []).flatMap((rule, index) => ([rule.nations].flat().includes(nation) ? [["rule", index]] : [])),
  ],
  form: async (schema, root) => cardForm(schema, root, nation, await ask("scenario/card", { ...position(), nation })),
});

function restPage() {
  const omitted = [END_STATE, "format", "extends", "box", "forces", "facts"];
  const page = tablePage("Name, control, rules", [], { featured: ["name", "description", "control", "rule"], omitted });
  return { ...page, paths: (schema) => schema.keys.filter((key) => !omitted.includes(key)).map((key) => [key]) };
}

async function printedForm(schema, root) {
  const { units } = await ask("scenario/card", { ...position(), nation: "Italy" });
  const controls = { italian_infantry: countsOf(units.filter((unit) => unit.label.endsWith("infantry"))) };
  const printed = (key) => field({ ...schema.at("printed").at(key), control: controls[key] }, root.at("printed", key));
  return [
    note("The rule texts lack these figures, and they never change. Enter them once, and every game uses them."),
    ...schema.at("printed").keys.map(printed),
    field(schema.at("values"), root.at("values")),
  ];
}

const printedPage = { title: "Printed figures", topic: "war", isBox: true, paths: () => [["printed"], ["values"]], form: printedForm };

const mapNote = "To correct a hex, press Correct above the map and click the hex. Every game uses these corrections.";

/** The pages under each heading. `nations` are those that have a scenario card. */
export const sections = (nations) => ({
  "End of Gathering Storm": [
    warPage(),
    ...POWERS.map(powerPage),
    tablePage("Minor countries", [END_STATE, "minors"], {}, { topic: "minors", hints: { adding: "Add a country" } }),
  ],
  "Scenario cards": nations.map(cardPage),
  "Your box": [printedPage, tablePage("Map corrections", ["map"], {}, { isBox: true, note: mapNote })],
  Other: [tablePage("Facts at the start", ["facts"], {}), restPage()],
});
