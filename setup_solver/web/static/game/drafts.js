// Work that the server has not confirmed is held in the browser's storage, so that it outlives a reload.

const PREFIX = "unkept ";
const OWN = `${PREFIX}${Date.now()}-${Math.random()}`;

function stored(task) {
  try {
    task(localStorage);
    return true;
  } catch {
    // The browser's storage is full, or switched off.
    return false;
  }
}

/** Hold the request that would keep some work. Returns whether the browser could. */
export const hold = (kind, route, request) =>
  stored((storage) => storage.setItem(`${OWN} ${kind}`, JSON.stringify({ route, request })));

export const release = (kind) => stored((storage) => storage.removeItem(`${OWN} ${kind}`));

/** What earlier visits left unkept, the oldest first. */
export function leftOver() {
  const drafts = [];
  stored((storage) => {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX)).sort()) {
      drafts.push({ ...JSON.parse(storage.getItem(key)), forget: () => storage.removeItem(key) });
    }
  });
  return drafts;
}
