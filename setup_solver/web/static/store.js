// The work (a text sheet, and any scenario file that was loaded), its history, and the server's view of it.
import { $, hideError, showError } from "./dom.js";
import { ask } from "./server.js";

const LONGEST_HISTORY = 200;
const TYPING_PAUSE = 3000;

export const state = { work: null, kept: null, nation: "", view: null, board: null };
const listeners = { board: [], view: [] };
const past = [];
const future = [];
let queue = Promise.resolve();
let keeping = Promise.resolve();
let lastTyped = 0;

/** "board": the scenario changed. "view": anything did. */
export const on = (event, listener) => listeners[event].push(listener);

/** Changes run one at a time, each on the result of the last. Resolves to whether this one worked. */
export function inTurn(task) {
  queue = queue.then(task).then(() => true, (error) => (showError(error), false));
  return queue;
}

async function show(work, change = {}, typed = false) {
  const view = await ask("view", { nation: state.nation, ...work, ...change });
  const shown = { ...work, sheet: view.sheet };
  const isNewBoard = !state.board || (view.board !== null && view.board !== state.board.key);
  if (isNewBoard) state.board = await ask("board", view.board === null ? { sheet: "" } : shown);
  Object.assign(state, { work: shown, view, nation: view.nation });
  hideError();
  if (isNewBoard) listeners.board.forEach((listener) => listener(state.board));
  listeners.view.forEach((listener) => listener(view, typed));
  $("kept").textContent = "keeping…";
  keeping = keeping.then(() => keep(state.work));
}

export async function keep(work) {
  try {
    await ask("keep", { ...work, nation: state.nation });
    state.kept = work;
    if (work === state.work) $("kept").textContent = "kept on this computer";
  } catch (error) {
    $("kept").textContent = "not kept";
    showError(error);
  }
}

function showHistory() {
  $("undo").disabled = !past.length;
  $("redo").disabled = !future.length;
}

/** Replace parts of the work, and have the server apply a change to it, as one step of history. */
export function commit({ work = {}, change = {}, typed = false }) {
  return inTurn(async () => {
    const before = state.work;
    await show({ ...before, ...work }, change, typed);
    if (!before || JSON.stringify(before) === JSON.stringify(state.work)) return;
    if (!typed || Date.now() - lastTyped > TYPING_PAUSE) past.push(before);
    lastTyped = typed ? Date.now() : 0;
    past.splice(0, past.length - LONGEST_HISTORY);
    future.length = 0;
    showHistory();
  });
}

function travel(from, to) {
  return inTurn(async () => {
    if (!from.length) return;
    const before = state.work;
    await show(from.at(-1));
    from.pop();
    to.push(before);
    lastTyped = 0;
    showHistory();
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
