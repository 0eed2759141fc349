// The list of saved games, and which of them this tab shows.
import { $, button, element, guarded, timeOf } from "../dom.js";
import { heed, notify, withdraw } from "../notices.js";
import { ask } from "../server.js";
import { showTab } from "../tabs.js";
import { leftOver } from "./drafts.js";
import { adopt, allKept, catchUp, flush, offerVersionPutAside, record } from "./keeper.js";
import { on, state } from "./state.js";

// Where a new game starts from, besides a shipped scenario as it is.
export const starts = new Map();
let lastLook = "";

const read = async (id) => heed(await ask(`games/${id}`)).saved;

function open(saved) {
  Object.assign(state, { nation: saved.nation, side: saved.side });
  window.history.replaceState(null, "", `#${saved.id}`);
  withdraw("aside");
  withdraw("news");
  adopt(saved);
  if (saved.revision) flush();
  else record(saved.content, "New game");
}

/** Send what earlier visits left unkept. Resolves to the answers. */
export async function recoverDrafts() {
  const answers = [];
  for (const { route, request, forget } of leftOver()) {
    try {
      answers.push(heed(await ask(route, request)));
      forget();
    } catch (error) {
      const text = `Changes from an earlier visit are still not kept. ${error.message}`;
      notify(text, { grave: true, actions: { "Discard them": forget } });
    }
  }
  return answers;
}

/** Open the game that the address names, or else the one that was last open. */
export async function openFirst(latest, recovered) {
  const named = /^#[0-9a-f]{12}$/.test(location.hash) && (await read(location.hash.slice(1)));
  open(named || latest);
  if (!state.saved.revision) {
    const text = "This is a sample game. Your own can start from the end of Gathering Storm, or from your scenario cards.";
    notify(text, { key: "news", actions: { "Start a game": guarded(showGames) } });
  }
  for (const { saved, aside } of recovered.filter((each) => each.aside)) {
    if (saved.id === state.saved.id) offerVersionPutAside(aside);
    else notify(`“${saved.name}” was changed elsewhere. Your unkept change to it is in its history.`);
  }
}

async function switchTo(findGame) {
  await allKept();
  const saved = await findGame();
  if (!saved) return showGames();
  open(saved);
  $("games-dialog").close();
}

const create = async (name, content) => (await ask("games/new", { name, content })).saved;

async function rename(game, name) {
  await ask(`games/${game.id}/rename`, { name });
  if (game.id === state.saved.id) showName(Object.assign(state.saved, { name }));
}

async function remove(game) {
  if (!confirm(`Delete “${game.name}”?`)) return;
  const { file } = await ask(`games/${game.id}/delete`);
  notify(`“${game.name}” is deleted. Its file is now ${file}.`);
  await showGames();
}

function gameRow(game) {
  const isOpen = game.id === state.saved.id;
  const name = element("input", { value: game.name, ariaLabel: "Name", maxLength: 80 });
  name.onchange = guarded(() => rename(game, name.value));
  const action = (label, task, disabled = false) =>
    button(label, guarded(task), { disabled, ariaLabel: `${label} ${game.name}` });
  const copy = async () => create(`${name.value} (copy)`, (await read(game.id)).content);
  const about = element("small", { className: "quiet" }, `${game.scenario}, ${timeOf(game.changed)}`);
  return element(
    "li", { className: isOpen ? "current" : "" }, element("span", {}, name, about),
    action("Open", () => switchTo(() => read(game.id)), isOpen),
    action("Copy", () => switchTo(copy)),
    action("Delete", () => remove(game), isOpen),
  );
}

async function showGames() {
  await flush();
  $("games").replaceChildren(...heed(await ask("games")).games.map(gameRow));
  if (!$("games-dialog").open) $("games-dialog").showModal();
}

export function offerStarts(scenarios) {
  const own = [...starts].map(([value, start]) => new Option(start.label, value));
  $("new-start").replaceChildren(...own, ...scenarios.map((name) => new Option(`${name}, as shipped`, name)));
}

async function startNewGame() {
  const [name, start] = [$("new-name").value, starts.get($("new-start").value)];
  const scenario = start?.scenario ?? $("new-start").value;
  await switchTo(async () => (await ask("games/new", { name, scenario })).saved);
  $("new-name").value = "";
  if (start) start.begin();
  else showTab("bench");
}

function showName(saved) {
  $("game-name").textContent = saved.name;
  document.title = `${saved.name} – Setup workbench`;
}

/** Have the server remember what is in sight. Nothing is lost if it cannot. */
function look() {
  const { saved, nation, side } = state;
  const now = JSON.stringify([saved.id, nation, side]);
  if (!saved.revision || now === lastLook) return;
  lastLook = now;
  ask(`games/${saved.id}/look`, { nation, side }).catch(() => (lastLook = ""));
}

on("saved", showName);
on("view", look);
on("content", look);
$("show-games").onclick = guarded(showGames);
$("new-game").onsubmit = (event) => {
  event.preventDefault();
  guarded(startNewGame)();
};
addEventListener("focus", () => state.saved && catchUp().catch(() => {}));
