// Starts the game, and joins the module to the parts of the page.

/** @import { Send, Words } from "./protocol.d.ts" */
import { Board } from "./board.js";
import { showDialogs } from "./dialogs.js";
import { make, part } from "./dom.js";
import { Menus } from "./menus.js";
import { loadModule } from "./module.js";
import { claimTab } from "./storage.js";
import { Tasks, prepareSound } from "./tasks.js";

const GAMES = ["twoeat", "flip", "gomoku"];
const address = new URLSearchParams(location.search);
const game = GAMES.find((name) => name === address.get("play")) ?? GAMES[0];

let crashed = "The game could not start. It needs a recent browser, and the server for its first visit.";
let hasCrashed = false;
let wouldLoseGame = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} name */
const iconOf = (name) => import.meta.resolve(`./${name}.png`);

/** @param {string | null} text */
function warn(text) {
  if (part("warning").textContent !== (text ?? "")) part("warning").textContent = text;
}

const loading = Promise.all([loadModule(), claimTab(game)]);
prepareSound();
const [module, tab] = await loading.catch((error) => {
  warn(crashed);
  throw error;
});

/** @type {Send} */
function send(input, bytes) {
  if (hasCrashed) return;
  clearTimeout(timer);
  let output;
  try {
    output = module.handle(input, bytes);
  } catch (error) {
    hasCrashed = true;
    warn(crashed);
    throw error;
  }
  const { words, picture, view, wakeAfter } = output;
  if (picture) board.show(picture, module.pixels(picture));
  if (words) translate(words);
  if (view) {
    menus.show(view);
    showDialogs(view.dialogs, send);
    warn(view.warning);
    wouldLoseGame = view.wouldLoseGame;
  }
  output.tasks.forEach((task) => tasks.run(task));
  if (wakeAfter !== null) timer = setTimeout(() => send("wake"), Math.ceil(wakeAfter));
  document.body.dataset.state = wakeAfter === null ? "idle" : "busy";
  return output;
}

/** @param {string} id @param {string} label @param {() => void} act */
function nameButton(id, label, act) {
  Object.assign(part(id), { ariaLabel: label, title: label, onclick: act });
}

/** @param {Words} words */
function translate(words) {
  document.documentElement.lang = words.language;
  document.title = part("title").textContent = words.title;
  part("menus").ariaLabel = words.menus;
  part("note").textContent = `${words.sameCode} ${words.credit}`;
  nameButton("about", words.about[1], () => send({ command: words.about[0] }));
  nameButton("floppy", words.floppy[1], () => send({ command: words.floppy[0] }));
  nameButton("zoom", words.fullScreen, () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  const links = words.games.map(([name, title]) => {
    const language = address.has("lang") ? `&lang=${words.language}` : "";
    const link = make("a", { href: `?play=${name}${language}`, title, ariaCurrent: name === game ? "page" : null });
    link.append(make("img", { src: iconOf(name), alt: title }));
    return link;
  });
  part("games").ariaLabel = words.gamesLabel;
  part("games").replaceChildren(...links);
  [crashed, tasks.copied] = [words.crashed, words.copied];
  board.translate(words);
  menus.forget();
}

/** Keys with Ctrl or Alt are the browser's, and a dialog, a menu or a button keeps its own. @param {KeyboardEvent} event */
function key(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isOnControl = target instanceof Element && target.closest("button, a") && (key === " " || key === "Enter");
  const isBrowsers = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  if (event.defaultPrevented || isBrowsers || isOnControl || document.querySelector("dialog")) return;
  if (key.startsWith("Arrow")) board.focus();
  if (key === "F10") menus.focus();
  if (key === "F10" || send({ key })?.isKeyUsed) event.preventDefault();
}

const board = new Board(send);
const tasks = new Tasks(send, game);
const menus = new Menus(
  (command) => send({ command }),
  () => board.focus(),
);
const seed = Number(address.get("seed") ?? Math.random() * 0x10000) & 0xffff;

part("icon").setAttribute("href", iconOf(game));
part("zoom").hidden = !document.fullscreenEnabled;
board.fit();
board.focus({ focusVisible: false });
send({ start: { game, language: address.get("lang"), preferred: navigator.languages, seed, tab } });
tasks.followLink();
document.addEventListener("keydown", key);
addEventListener("beforeunload", (event) => wouldLoseGame && event.preventDefault());
// Without the worker the page still plays, only not offline.
navigator.serviceWorker?.register("worker.js").catch(() => {});
