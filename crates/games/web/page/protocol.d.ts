// What the script and the module tell each other. The other half is src/protocol.rs.

/** Places and sizes are in the picture's own pixels. */
export type Input =
  /** `language` is one that the address asks for, and `tab` this tab's number, or 0 if it could not have one. */
  | { start: { game: string; language: string | null; preferred: readonly string[]; seed: number; tab: number } }
  | { resize: [width: number, height: number] }
  | { press: [x: number, y: number] }
  | { release: [x: number, y: number] }
  | "cancel"
  | { key: string }
  | { command: number }
  | { answer: Answer }
  /** These four come with bytes: of the file with this name, a pasted text, a link, or a table. */
  | { file: string }
  | "text"
  | "link"
  | { table: [name: string, httpStatus: number] }
  | "cannotPaste"
  | { cannotCopy: string }
  | "wake";

export type Send = (input: Input, bytes?: Uint8Array) => Output | undefined;

export type ButtonId = "ok" | "cancel" | "delete" | "file";

/** The state of the uppermost dialog when one of its buttons was pressed. */
export interface Answer {
  button: ButtonId;
  texts: string[];
  ticked: number[];
  selected: number | null;
}

/** A part is null if it has not changed. */
export interface Output {
  words: Words | null;
  view: View | null;
  picture: Picture | null;
  tasks: Task[];
  /** The milliseconds after which the module wants a "wake". */
  wakeAfter: number | null;
  isKeyUsed: boolean;
}

export type Task =
  | { announce: string }
  | { play: [pitch: number, fraction: number][] }
  | { download: [name: string, bytes: number[]] }
  | { copy: string }
  | { copyLink: string }
  | "paste"
  | "chooseFile"
  | { fetchTable: string };

/** The texts of the page around the board. */
export interface Words {
  language: string;
  title: string;
  games: [name: string, title: string][];
  menus: string;
  board: string;
  gamesLabel: string;
  fullScreen: string;
  about: [command: number, label: string];
  floppy: [command: number, label: string];
  sameCode: string;
  credit: string;
  copied: string;
  tapAgain: string;
  crashed: string;
}

export interface View {
  menus: [title: string, groups: Item[][]][];
  tools: Item[];
  /** With the uppermost last. */
  dialogs: Form[];
  /** Why the game is not being kept. */
  warning: string | null;
  wouldLoseGame: boolean;
}

export interface Item {
  id: number;
  label: string;
  key: string | null;
  isChoice: boolean;
  isTicked: boolean | null;
  isEnabled: boolean;
}

/** A dialog. It never changes while it has the same `serial`. Enter presses the first button. */
export interface Form {
  serial: number;
  title: string;
  /** The sign of a box that tells or asks. */
  sign: string | null;
  fields: Field[];
  buttons: [id: ButtonId, label: string][];
}

export type Field =
  | { text: string }
  | { quote: string }
  | { link: [text: string, address: string] }
  | { steps: string[] }
  | { topics: [heading: string, text: string][] }
  | { table: string[][] }
  | { name: [label: string, value: string, limit: number] }
  | { group: [label: string, items: Item[]] }
  | { list: [lines: [note: string, name: string][], selected: number | null] };

export interface Picture {
  /** Where its RGBA pixels are in the module's memory, until the next input. */
  address: number;
  size: [width: number, height: number];
  lines: { x: number; y: number; text: string; colour: [number, number, number] }[];
  /** The place of all the cells together. */
  field: [left: number, top: number, width: number, height: number];
  /** Row by row. */
  cells: [name: string, content: string][][];
  /** The index of the cell that has the keyboard's cursor. */
  cursor: number | null;
  /** Whether any empty cell would take a stone, so that a finger that misses makes a wrong move. */
  takesAim: boolean;
}
