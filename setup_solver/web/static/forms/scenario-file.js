// The game's scenario file, as the forms fill it in. Each change is a change to the game, and is kept with it.
import { position, state } from "../game/state.js";
import { type } from "../game/store.js";
import { ask } from "../server.js";
import { download, fileStem, fromBase64 } from "../transfer.js";
import { withValue } from "./schema.js";

// The content from which the table was read, or into which it was last written.
let matching = null;
let file = null;

export const scenarioFile = {
  table: {},
  inherited: {},
  isStale: () => matching !== state.content,

  async load() {
    const [content, title] = [state.content, state.saved.name];
    const answer = await ask("scenario", { game: content, stem: fileStem(title), title });
    [matching, file, this.table, this.inherited] = [content, answer.file, answer.table, answer.inherited];
  },

  /** A shipped scenario cannot change, so with the first entry the game goes over to a copy of its own. */
  set(path, value) {
    const { scenario, files, settings, tables } = state.content;
    this.table = withValue(this.table, path, value) ?? {};
    matching = {
      ...state.content,
      scenario: file.name,
      files: { [file.name]: file.data, ...files },
      settings: { ...settings, [file.name]: settings[scenario] ?? [] },
      tables: { ...tables, [file.name]: this.table },
    };
    type(matching, `Entered ${path.filter((key) => typeof key === "string").slice(-3).join(" ").replaceAll("_", " ")}`);
  },
};

export async function saveScenario() {
  const { name, data } = (await ask("scenario/save", position())).file;
  download(name, fromBase64(data));
}
