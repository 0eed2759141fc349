// What the page holds, and the events by which its parts learn of a change.

export const state = {
  // The saved game as the server last reported it: its id, name and revision, and where undo and redo lead.
  saved: null,
  // The game as it stands on this page, down to the last letter typed. It is replaced, never changed.
  content: null,
  // What is in sight.
  tab: "bench",
  nation: "",
  side: "",
  threats: false,
  picked: null,
  // The server's view of the content, and its drawing of the scenario's map.
  view: null,
  board: null,
};

const listeners = { saved: [], content: [], replaced: [], board: [], view: [], tab: [], box: [], pick: [], click: [] };

/**
 * "saved": the server's record changed. "content": the content or the side in sight did.
 * "replaced": it came from the server, as by undo. "board", "view", "tab": that part of the state is new.
 * "box": the server has kept a change to the box file.
 * "pick": a place on the map is the one of interest. "click": the player clicked it, with nothing to put down.
 */
export const on = (event, listener) => listeners[event].push(listener);
export const emit = (event, detail = state[event]) => listeners[event].forEach((listener) => listener(detail));

export const sheetOf = (side) => state.content.sheets.find((each) => each.side === side)?.text;

export function setContent(content) {
  state.content = content;
  if (sheetOf(state.side) === undefined) state.side = content.sheets[0].side;
  emit("content");
}

/** What every request about the game starts with. */
export const position = () => ({ game: state.content, nation: state.nation, side: state.side });
