// The menu bar, with the keys that WAI-ARIA gives one, and the buttons under the board.

/** @import { Item, View } from "./protocol.d.ts" */
import { make, part } from "./dom.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { PageUp: "PgUp", PageDown: "PgDn", Delete: "Del", Insert: "Ins" };

/** @param {HTMLElement} button @param {Item} item */
function showState(button, { isEnabled, isTicked }) {
  button.ariaDisabled = String(!isEnabled);
  if (button.role && isTicked !== null) button.ariaChecked = String(isTicked);
}

export class Menus {
  #bar = part("menus");
  #choose;
  #leave;
  /** @type {{ title: HTMLElement, popup: HTMLElement, items: HTMLElement[] }[]} */
  #menus = [];
  /** The index of the open menu, or -1. */
  #open = -1;

  /** @param {(id: number) => void} choose @param {() => void} leave Gives the focus back to the board. */
  constructor(choose, leave) {
    this.#choose = choose;
    this.#leave = leave;
    this.#bar.addEventListener("keydown", (event) => this.#key(event));
    this.#bar.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !this.#bar.contains(relatedTarget)) this.#drop(-1);
    });
    // The press that closes a menu must not also make a move.
    const close = (/** @type {PointerEvent} */ event) => {
      if (this.#open < 0 || (event.target instanceof Node && this.#bar.contains(event.target))) return;
      event.stopPropagation();
      this.#drop(-1);
      leave();
    };
    document.addEventListener("pointerdown", close, { capture: true });
  }

  focus() {
    this.#focusTitle(0);
  }

  /** Makes the next `show` build the menus afresh. */
  forget() {
    [this.#menus, this.#open] = [[], -1];
  }

  /** @param {View} view */
  show({ menus, tools }) {
    if (this.#menus.length === 0) {
      this.#menus = menus.map(([title, groups], index) => this.#build(title, groups, index));
      this.#bar.replaceChildren(...this.#menus.map((menu) => make("div", { role: "none" }, menu.title, menu.popup)));
    }
    menus.forEach(([, groups], index) => {
      groups.flat().forEach((item, place) => showState(this.#menus[index].items[place], item));
    });

    const bar = part("tools");
    tools.forEach((item, index) => {
      const button = bar.querySelectorAll("button")[index] ?? bar.appendChild(make("button"));
      button.textContent = item.label;
      // A click has no use for the focus, and the board has.
      button.onclick = ({ detail }) => (detail > 0 && this.#leave(), this.#choose(item.id));
      showState(button, item);
    });
  }

  /** @param {string} text @param {Item[][]} groups @param {number} index */
  #build(text, groups, index) {
    const title = make("button", { role: "menuitem", ariaHasPopup: "menu", ariaExpanded: "false" }, text);
    title.tabIndex = index === 0 ? 0 : -1;
    title.onclick = ({ detail }) => {
      const wasOpen = this.#open === index;
      this.#drop(wasOpen ? -1 : index);
      if (wasOpen) this.#leave();
      else if (detail === 0) this.#menus[index].items[0].focus();
    };
    title.onpointerenter = ({ pointerType }) => pointerType === "mouse" && this.#open >= 0 && this.#drop(index);
    const items = groups.map((group) => group.map((item) => this.#item(item)));
    const popup = make("div", { role: "menu", ariaLabel: text, hidden: true });
    popup.append(...items.map((group) => make("div", { role: "group" }, ...group)));
    return { title, popup, items: items.flat() };
  }

  /** @param {Item} item */
  #item({ id, label, key, isChoice, isTicked }) {
    const role = isTicked === null ? "menuitem" : isChoice ? "menuitemradio" : "menuitemcheckbox";
    const button = make("button", { role, tabIndex: -1, ariaKeyShortcuts: key }, label);
    if (key) button.append(make("kbd", { ariaHidden: "true" }, KEY_NAMES[key] ?? key));
    button.onpointermove = () => button.focus({ preventScroll: true });
    button.onclick = () => {
      if (button.ariaDisabled === "true") return;
      this.#drop(-1);
      this.#leave();
      this.#choose(id);
    };
    return button;
  }

  /** Opens one menu, and closes the others. @param {number} index */
  #drop(index) {
    this.#open = index;
    this.#menus.forEach(({ title, popup }, other) => {
      [title.ariaExpanded, popup.hidden] = [String(other === index), other !== index];
    });
    if (index < 0) return;
    this.#focusTitle(index);
    const { title, popup } = this.#menus[index];
    const { left, bottom } = title.getBoundingClientRect();
    popup.style.left = `${Math.max(0, Math.min(left, innerWidth - popup.offsetWidth))}px`;
    Object.assign(popup.style, { top: `${bottom}px`, maxHeight: `${innerHeight - bottom}px` });
  }

  /** @param {number} index */
  #focusTitle(index) {
    this.#menus.forEach(({ title }, other) => (title.tabIndex = other === index ? 0 : -1));
    this.#menus[index].title.focus();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const index = this.#menus.findIndex(({ title }) => title.tabIndex === 0);
    const { items } = this.#menus[index];
    const place = items.findIndex((item) => item === document.activeElement);
    const visit = (/** @type {HTMLElement | undefined} */ item) => item && (this.#drop(index), item.focus());
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const next = (index + (key === "ArrowLeft" ? this.#menus.length - 1 : 1)) % this.#menus.length;
      if (this.#open < 0) this.#focusTitle(next);
      else this.#drop(next);
    } else if (key === "ArrowDown" || key === "Home") {
      visit(items[key === "Home" ? 0 : (place + 1) % items.length]);
    } else if (key === "ArrowUp" || key === "End") {
      visit(items.at(key === "End" || place < 0 ? -1 : place - 1));
    } else if (key === "Escape") {
      if (this.#open < 0) this.#leave();
      else this.#focusTitle(index);
      this.#drop(-1);
    } else if (/^[a-z]$/i.test(key)) {
      const following = [...items.slice(place + 1), ...items];
      visit(following.find((item) => item.textContent?.toLowerCase().startsWith(key.toLowerCase())));
    } else {
      return;
    }
    event.preventDefault();
  }
}
