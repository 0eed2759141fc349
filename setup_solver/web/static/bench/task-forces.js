// Forming the ships in one place into task forces.
import { $, element } from "../dom.js";
import { state } from "../game/state.js";
import { commit } from "../game/store.js";
import { held, letGo, shipName, sizeOf } from "../map/hand.js";

let fleet = null;

const ownForces = () => state.view.task_forces.filter((each) => each.nation === fleet.nation);
const forcesHere = () => ownForces().filter((each) => each.place === fleet.from && each.ships);

function unusedName() {
  const taken = ownForces().map((each) => each.name);
  for (let number = 1; ; number++) if (!taken.includes(`TF${number}`)) return `TF${number}`;
}

/** A box to tick for a single ship, or a number for like ones. Ships of other task forces are left out. */
function shipRow({ unit, count }) {
  const aboard = (forces) => forces.reduce((sum, each) => sum + (each.ships[unit] ?? 0), 0);
  const own = forcesHere().filter((each) => each.name === $("force-name").value);
  const free = count - aboard(forcesHere()) + aboard(own);
  if (!free) return null;
  const [taken, size] = [own.length ? aboard(own) : free, sizeOf(unit)];
  const input = free > 1
    ? element("input", { type: "number", min: 0, max: free * size, step: size, value: taken * size })
    : element("input", { type: "checkbox", checked: taken > 0 });
  input.ships = () => ({ unit, count: free > 1 ? Number(input.value) / size : Number(input.checked) });
  return element("label", { className: "fact" }, element("span", {}, shipName({ unit }), free === 1 && unit in state.board.factors && String(size)), input);
}

const showShips = () => $("force-ships").replaceChildren(...fleet.units.map(shipRow).filter(Boolean));

async function form() {
  const [name, { nation, from: place }] = [$("force-name").value, fleet];
  const ships = [...$("force-ships").querySelectorAll("input")].map((input) => input.ships());
  if (await commit(`${nation}: changed ${name}`, { task_force: { nation, name, place, ships } })) $("force-dialog").close();
}

$("hand-force").onclick = () => {
  fleet = held;
  letGo();
  const existing = forcesHere().map((each) => new Option(each.name));
  $("force-title").textContent = `Task forces in ${fleet.from}`;
  $("force-name").replaceChildren(...existing, new Option(`${unusedName()} (new)`, unusedName()));
  showShips();
  $("force-dialog").showModal();
};
$("force-name").onchange = showShips;
$("force-cancel").onclick = () => $("force-dialog").close();
$("force-form").onsubmit = (event) => {
  event.preventDefault();
  form();
};
