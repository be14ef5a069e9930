// What the module asks of the browser: sound, speech, files, the clipboard and the tables.

/** @import { Send, Task } from "./protocol.d.ts" */
import { make, part } from "./dom.js";

/** More than the module reads of any file, so that it can tell when one is too long. */
const MOST_FILE_BYTES = 512 * 1024;
const WHOLE_NOTE_SECONDS = 2;
const LINK = "#game=";
const MOST_ANNOUNCEMENTS = 8;

/** @type {AudioContext | undefined} */
let speaker;

/** The page stands still while the browser looks for the device, so this comes before the first move. */
export function prepareSound() {
  return (speaker ??= new AudioContext());
}

/** A square wave, as from a PC's speaker. @param {[number, number][]} notes */
function play(notes) {
  if (!navigator.userActivation?.hasBeenActive) return;
  const audio = prepareSound();
  // One that was made before the player's first touch begins silent.
  if (audio.state !== "running") audio.resume();
  const [voice, volume] = [new OscillatorNode(audio, { type: "square" }), new GainNode(audio, { gain: 0 })];
  let time = audio.currentTime;
  for (const [pitch, fraction] of notes) {
    voice.frequency.setValueAtTime(440 * 2 ** ((pitch - 34) / 12), time);
    volume.gain.setValueAtTime(pitch ? 0.04 : 0, time);
    time += WHOLE_NOTE_SECONDS / fraction;
  }
  voice.connect(volume).connect(audio.destination);
  voice.start();
  voice.stop(time);
}

/** @param {string} text */
function announce(text) {
  const log = part("announcements");
  log.append(make("p", {}, text));
  if (log.childElementCount > MOST_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/** @param {string} name @param {number[]} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(bytes)], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Tasks {
  #send;
  #game;
  /** What to say when something has been copied. */
  copied = "";

  /** Also takes in what comes unasked: a paste, a dropped file, or a link. @param {Send} send @param {string} game */
  constructor(send, game) {
    this.#send = send;
    this.#game = game;
    document.addEventListener("paste", ({ clipboardData }) => {
      if (!document.querySelector("dialog")) this.#sendText("text", clipboardData?.getData("text") ?? "");
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => (event.preventDefault(), this.#open(event.dataTransfer?.files[0])));
    addEventListener("hashchange", () => this.followLink());
    const chooser = /** @type {HTMLInputElement} */ (part("chooser"));
    chooser.onchange = () => this.#open(chooser.files?.[0]).then(() => (chooser.value = ""));
  }

  /** The game leaves the address once it is in, so that a reload goes on from later moves. */
  followLink() {
    if (!location.hash.startsWith(LINK)) return;
    const text = new URLSearchParams(location.hash.slice(1)).get("game") ?? "";
    history.replaceState(null, "", location.pathname + location.search);
    this.#sendText("link", text);
  }

  /** @param {Task} task */
  run(task) {
    if (task === "chooseFile") part("chooser").click();
    else if (task === "paste") this.#paste();
    else if ("announce" in task) announce(task.announce);
    else if ("play" in task) play(task.play);
    else if ("download" in task) download(...task.download);
    else if ("copy" in task) this.#copy(task.copy);
    else if ("copyLink" in task) this.#copyLink(task.copyLink);
    else this.#fetchTable(task.fetchTable);
  }

  /** @param {"text" | "link"} kind @param {string} text */
  #sendText(kind, text) {
    this.#send(kind, new TextEncoder().encode(text.slice(0, MOST_FILE_BYTES)));
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (!file) return;
    // What cannot be read, such as a folder, is reported as having no game.
    const bytes = await file.slice(0, MOST_FILE_BYTES).arrayBuffer().catch(() => new ArrayBuffer(0));
    this.#send({ file: file.name.toWellFormed() }, new Uint8Array(bytes));
  }

  async #paste() {
    try {
      this.#sendText("text", await navigator.clipboard.readText());
    } catch {
      this.#send("cannotPaste");
    }
  }

  /** @param {string} game */
  #copyLink(game) {
    this.#copy(new URL(`?play=${this.#game}#${new URLSearchParams({ game })}`, location.href).href);
  }

  /** @param {string} text */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      const advice = part("advice");
      advice.textContent = this.copied;
      setTimeout(() => advice.textContent === this.copied && (advice.textContent = ""), 2000);
    } catch {
      this.#send({ cannotCopy: text });
    }
  }

  /** @param {string} name */
  async #fetchTable(name) {
    try {
      const response = await fetch(name, { signal: AbortSignal.timeout(30_000) });
      this.#send({ table: [name, response.status] }, new Uint8Array(await response.arrayBuffer()));
      // On a first visit it may have come before the worker that keeps it.
      const worker = navigator.serviceWorker;
      if (worker && !worker.controller) worker.addEventListener("controllerchange", () => fetch(name), { once: true });
    } catch {
      this.#send({ table: [name, 0] });
    }
  }
}
