// The Scenario tab: the list of pages, one page's form, and the figures that follow from it.
import { $, afterPause, button, element, guarded, table } from "../dom.js";
import { starts } from "../game/games.js";
import { on, position, state } from "../game/state.js";
import { inTurn } from "../game/store.js";
import { ask } from "../server.js";
import { showTab } from "../tabs.js";
import { whenChosen } from "../transfer.js";
import { boxFile, openBox, saveBox } from "./box-file.js";
import { hasFaultsUnder, showFaults } from "./faults.js";
import { sections } from "./pages.js";
import { saveScenario, scenarioFile } from "./scenario-file.js";
import { resolved, slot } from "./schema.js";

const form = $("form");
let schemas = null;
let pages = [];
let page = null;
// Each drawing and each set of figures takes a number, so that a late answer can tell that it is outdated.
const latest = { form: 0, figures: 0 };

export async function loadSchemas() {
  if (schemas) return schemas;
  const { scenario, box, cards } = await ask("schema");
  schemas = { scenario: resolved(scenario), box: resolved(box) };
  const listed = Object.entries(sections(cards));
  pages = listed.flatMap(([heading, own]) => own.map((each) => Object.assign(each, { heading })));
  for (const each of pages) each.button = button(each.title, () => showPage(each));
  const list = ([heading, own]) =>
    element("div", { role: "group", ariaLabel: heading }, element("h2", {}, heading), ...own.map((each) => each.button));
  $("pages").replaceChildren(...listed.map(list));
  return schemas;
}

const partsOf = (each) => (each.isBox ? [schemas.box, boxFile] : [schemas.scenario, scenarioFile]);

function figuresTable(each) {
  return Object.assign(table(each), { className: each.style });
}

async function showFigures() {
  const number = ++latest.figures;
  const request = { ...position(), topic: page.topic ?? "", nation: page.nation ?? null };
  const { faults, tables } = await ask("scenario/figures", request).catch((error) => ({ faults: [{ path: [], reason: error.message }] }));
  if (number !== latest.figures) return;
  const faultsOf = (each) => faults.filter((fault) => Boolean(fault.in_box) === Boolean(each.isBox));
  for (const each of pages) {
    const [schema, file] = partsOf(each);
    each.button.classList.toggle("faulty", hasFaultsUnder(faultsOf(each), each.paths(schema, file.table)));
  }
  const homeless = showFaults(form, faultsOf(page));
  const elsewhere = faults.filter((fault) => homeless.includes(fault) || !faultsOf(page).includes(fault));
  $("other-faults").replaceChildren(...elsewhere.map((fault) => element("p", { className: "fault" }, fault.message ?? fault.reason)));
  // The last sound figures stay, dimmed, while a field is being mended.
  $("figures").classList.toggle("stale", !tables);
  if (tables) $("figures").replaceChildren(...tables.map(figuresTable));
}

const showFiguresSoon = afterPause(showFigures);

async function draw(wanted) {
  const number = ++latest.form;
  await loadSchemas();
  wanted ??= pages[0];
  if (scenarioFile.isStale()) await scenarioFile.load();
  if (wanted.isBox) await boxFile.load();
  const [schema, file] = partsOf(wanted);
  const content = await wanted.form(schema, slot(file));
  if (number !== latest.form) return;
  if (wanted !== page) {
    $("figures").replaceChildren();
    form.parentElement.scrollTop = 0;
  }
  page = wanted;
  for (const each of pages) each.button.ariaPressed = each === page;
  form.replaceChildren(element("h2", {}, `${page.heading}: ${page.title}`), ...content.filter(Boolean));
  // A form that shows an older scenario must not write to the present one.
  if (scenarioFile.isStale()) return draw(page);
  form.inert = false;
  showFigures();
}

function showPage(wanted = page) {
  form.inert = true;
  return guarded(draw)(wanted);
}

const startOn = (heading) => async () => {
  await loadSchemas();
  page = pages.find((each) => each.heading === heading);
  showTab("forms");
};

starts.set("end state", { label: "the end of a Gathering Storm game", scenario: "classic-1939", begin: startOn("End of Gathering Storm") });
starts.set("cards", { label: "the scenario cards of A World at War", scenario: "classic-1939", begin: startOn("Scenario cards") });

on("tab", (tab) => tab === "forms" && showPage());
on("content", () => state.tab === "forms" && (scenarioFile.isStale() ? showPage() : showFiguresSoon()));
on("box", () => state.tab === "forms" && showFiguresSoon());
$("save-scenario").onclick = () => inTurn(saveScenario);
$("save-box").onclick = guarded(saveBox);
$("open-box").onclick = () => $("box-file").click();
whenChosen($("box-file"), (file) => openBox(file).then(() => showPage()));
