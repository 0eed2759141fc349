// Correcting the map: a click on a hex opens that hex's part of the box file.
import { $, element, guarded } from "../dom.js";
import { boxFile } from "../forms/box-file.js";
import { loadSchemas } from "../forms/editor.js";
import { showFaults } from "../forms/faults.js";
import { field, group } from "../forms/fields.js";
import { slot } from "../forms/schema.js";
import { on } from "../game/state.js";
import { refresh } from "../game/store.js";
import { ask } from "../server.js";
import { letGo } from "./hand.js";

const [dialog, form] = [$("hex-dialog"), $("hex-form")];

async function showFaultsOfBox() {
  const elsewhere = showFaults(form, await boxFile.load());
  form.append(...elsewhere.map((fault) => element("p", { className: "fault", role: "alert" }, fault.message)));
}

async function correct(place) {
  const [{ hex, inherited }, { box }] = await Promise.all([ask("box/hex", { place }), loadSchemas(), boxFile.load()]);
  const map = slot({ get table() { return boxFile.table; }, inherited, set: (...change) => boxFile.set(...change) }, ["map"]);
  const sides = (key, label) => Object.keys(inherited.map[key]).map((side) => {
    const other = side.split("/").find((each) => each !== hex);
    return field({ ...box.at("map").at(key).at(side), title: `${label} ${other}` }, map.at(key, side));
  });
  $("hex-title").textContent = `Correct hex ${hex}`;
  form.replaceChildren(
    group(box.at("map").at("hexes").at(hex), map.at("hexes", hex)),
    element("h3", {}, "Hexsides"),
    element("div", { className: "sides" }, element("div", {}, ...sides("hexsides", "Toward")), element("div", {}, ...sides("forts", "Fort facing"))),
  );
  dialog.showModal();
  await showFaultsOfBox();
}

$("correct").onclick = () => {
  letGo();
  $("correct").ariaPressed = $("map").classList.toggle("correcting");
};
on("click", (place) => $("map").classList.contains("correcting") && guarded(correct)(place));
on("box", () => {
  if (dialog.open) guarded(showFaultsOfBox)();
  if (!$("bench").hidden) refresh();
});
