// The folder of saves in the browser's storage, and this tab's place in it.

const PREFIX = "twoeat/";
/** What src/browser.rs takes for a fault. */
const [MISSING, FULL, DAMAGED, FORBIDDEN] = [-1, -2, -3, -4];
const MOST_TABS = 9;
/** How long the page that a reload replaces may take to let go of its number. */
const RELOAD_MILLISECONDS = 500;

/** Storage that is forbidden reads as empty. The player is told when there is something to write. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {string} name */
export function read(name) {
  const text = storage()?.getItem(PREFIX + name) ?? null;
  try {
    return text === null ? MISSING : Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return DAMAGED;
  }
}

/** @param {string} name @param {Uint8Array} bytes */
export function write(name, bytes) {
  try {
    localStorage.setItem(PREFIX + name, btoa(String.fromCharCode(...bytes)));
    return 0;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : FORBIDDEN;
  }
}

/** @param {string} name */
export function remove(name) {
  if (read(name) === MISSING) return MISSING;
  localStorage.removeItem(PREFIX + name);
  return 0;
}

export function list() {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length)).sort();
}

/** Takes a lock for as long as the page lives. @param {string} name @param {LockOptions} options */
function hold(name, options) {
  return new Promise((/** @type {(isHeld: boolean) => void} */ resolve) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, options, keep).catch(() => resolve(false));
  });
}

/**
 * A number that no other open tab of `game` has: the one from before a reload, or else the lowest. It is 0 if there is
 * none to be had.
 * @param {string} game
 */
export async function claimTab(game) {
  if (!navigator.locks || !storage()) return 0;
  const key = PREFIX + game;
  const last = Number(sessionStorage.getItem(key));
  if (last && (await hold(`${key}/${last}`, { signal: AbortSignal.timeout(RELOAD_MILLISECONDS) }))) return last;
  for (let tab = 1; tab <= MOST_TABS; tab++) {
    if (await hold(`${key}/${tab}`, { ifAvailable: true })) {
      try {
        sessionStorage.setItem(key, String(tab));
      } catch {
        // With full storage, a reload simply gets the lowest number.
      }
      return tab;
    }
  }
  return 0;
}
