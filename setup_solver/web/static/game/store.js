// Changes to the game, and the server's view of the result.
import { afterPause, hideError, showError } from "../dom.js";
import { ask, NoAnswer } from "../server.js";
import { catchUp, record } from "./keeper.js";
import { emit, on, position, setContent, state } from "./state.js";

const TYPING_PAUSE = 3000;
let queue = Promise.resolve();
let lastTyped = { label: null, time: 0 };

/** Tasks run one at a time, each on the result of the last. Resolves to whether this one worked. */
export function inTurn(task, onRefusal = showError) {
  queue = queue.then(task).then(() => true, (error) => (onRefusal(error), false));
  return queue;
}

function change(content, label, joins) {
  record(content, label, joins);
  setContent(content);
}

const askView = (request) => ask("view", { ...position(), threats: state.threats, picked: state.picked, ...request });

async function show(view) {
  const isNewBoard = !state.board || (view.board !== null && view.board !== state.board.key);
  if (isNewBoard) state.board = await ask(view.board ? "board" : "board/plain", { game: view.game });
  Object.assign(state, { view, nation: view.nation });
  if (isNewBoard) emit("board");
  emit("view");
}

/** A server that does not answer is reported by the keeper. Here it only dims the verdict. */
function viewFailed(error) {
  emit("view", { ...state.view, verdict: { state: "faulty", headline: "NO VERDICT", summary: error.message } });
  if (!(error instanceof NoAnswer)) showError(error);
}

export const refresh = () => inTurn(async () => show(await askView()), state.view ? viewFailed : showError);

/** Put new content in place of the old, as one step of history. */
export function replace(content, label) {
  lastTyped = { label: null, time: 0 };
  change(content, label, false);
  return refresh();
}

// While a form is being filled in, the map is out of sight and can wait.
const refreshSoon = afterPause(() => state.tab === "bench" && refresh());

/** As `replace`, for each key pressed. A small change soon after a like one joins it in the history. */
export function type(content, label, isSmall = true) {
  const joins = isSmall && label === lastTyped.label && Date.now() - lastTyped.time < TYPING_PAUSE;
  lastTyped = { label, time: Date.now() };
  change(content, label, joins);
  refreshSoon();
}

/** Ask the server for a changed game. If the player types meanwhile, it is asked again. */
export async function askChange(askOnce) {
  await catchUp();
  for (;;) {
    const before = state.content;
    const answer = await askOnce();
    if (state.content === before) return answer;
  }
}

/** Have the server apply a change, as one step of history. `request` may be a function that gives it. */
export function commit(label, request, onRefusal) {
  const task = async () => {
    const view = await askChange(() => askView(request instanceof Function ? request() : request));
    lastTyped = { label: null, time: 0 };
    if (JSON.stringify(view.game) !== JSON.stringify(state.content)) change(view.game, label, false);
    hideError();
    await show(view);
  };
  return inTurn(task, onRefusal);
}

export function showSide(side) {
  if (side === state.side) return;
  state.side = side;
  setContent(state.content);
}

on("replaced", () => {
  lastTyped = { label: null, time: 0 };
  refresh();
});
on("tab", refresh);
