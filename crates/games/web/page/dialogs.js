// Makes a modal dialog of each form that the module has open.

/** @import { ButtonId, Field, Form, Send } from "./protocol.d.ts" */
import { make } from "./dom.js";

/** @type {Map<number, HTMLDialogElement>} */
const shown = new Map();

/** @param {string[][]} rows */
function table([headings, ...rows]) {
  const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((text) => make("td", {}, text)));
  return make("table", {}, head, ...rows.map(row));
}

/**
 * A list box is made of radio buttons, since a phone would show a `select` as one line.
 * @param {[string, string][]} lines @param {number | null} selected @param {string} title
 */
function list(lines, selected, title) {
  const rows = lines.map(([note, name], index) => {
    const input = make("input", { type: "radio", name: "list", value: String(index), checked: index === selected });
    input.onchange = () => input.form?.querySelectorAll("[type=text]").forEach((it) => Object.assign(it, { value: name }));
    const row = make("label", {}, input, make("span", {}, name), make("small", {}, note));
    row.ondblclick = () => input.form?.requestSubmit();
    return row;
  });
  return make("div", { className: "list", role: "radiogroup", ariaLabel: title }, ...rows);
}

/** @param {Field} field @param {string} title */
function element(field, title) {
  if ("text" in field) return make("p", {}, field.text);
  if ("quote" in field) return make("textarea", { readOnly: true, rows: 5, ariaLabel: title }, field.quote);
  if ("link" in field) return make("p", {}, make("a", { href: field.link[1], target: "_blank" }, field.link[0]));
  if ("steps" in field) return make("ol", {}, ...field.steps.map((step) => make("li", {}, step)));
  if ("table" in field) return table(field.table);
  if ("list" in field) return list(...field.list, title);
  if ("topics" in field) {
    const topics = field.topics.map(([heading, text]) => [heading && make("dt", {}, heading), make("dd", {}, text)]);
    return make("dl", {}, ...topics.flat());
  }
  if ("name" in field) {
    const [label, value, maxLength] = field.name;
    const input = make("input", { type: "text", value, maxLength, autocomplete: "off", spellcheck: false });
    return make("label", { className: "name" }, label, input);
  }
  const [legend, items] = field.group;
  const controls = items.map(({ id, label, isChoice, isTicked }) => {
    const type = isChoice ? "radio" : "checkbox";
    return make("label", {}, make("input", { type, name: legend, value: String(id), checked: isTicked === true }), label);
  });
  return make("fieldset", {}, make("legend", {}, legend), ...controls);
}

/** @param {Form} form @param {Send} send */
function build({ serial, title, sign, fields, buttons }, send) {
  const body = make("div", { className: "fields", id: `fields-${serial}` }, ...fields.map((it) => element(it, title)));
  if (sign) body.dataset.sign = sign;
  /** @param {ButtonId} button */
  const answer = (button) => {
    const inputs = [...body.querySelectorAll("input")];
    const checked = inputs.filter((input) => input.checked);
    const texts = inputs.filter((input) => input.type === "text").map((input) => input.value.toWellFormed());
    const ticked = checked.filter((input) => input.name !== "list").map((input) => Number(input.value));
    const line = checked.find((input) => input.name === "list");
    send({ answer: { button, texts, ticked, selected: line ? Number(line.value) : null } });
  };
  const row = buttons.map(([id, label], index) =>
    index === 0 ? make("button", {}, label) : make("button", { type: "button", onclick: () => answer(id) }, label),
  );
  const form = make("form", {}, body, make("div", { className: "buttons" }, ...row));
  form.onsubmit = (event) => (event.preventDefault(), answer(buttons[0][0]));
  // Delete needs a line of the list, and so does the first button unless there is a name to type.
  const needsLine = buttons.map(([id]) => id === "delete" || (id === "ok" && !body.querySelector(".name")));
  const enable = () => row.forEach((button, at) => (button.disabled = needsLine[at] && !body.querySelector(":checked")));
  if (body.querySelector(".list")) {
    enable();
    form.onchange = enable;
  }
  const dialog = make("dialog", { role: sign && "alertdialog", ariaLabel: title }, make("h2", {}, make("span", {}, title)), form);
  const input = body.querySelector("fieldset :checked") ?? body.querySelector("[type=text], :checked");
  (input ?? row.find((button) => !button.disabled))?.setAttribute("autofocus", "");
  if (!input) dialog.setAttribute("aria-describedby", body.id);
  // Escape closes it without the module's knowing.
  dialog.onclose = () => shown.delete(serial) && (dialog.remove(), answer("cancel"));
  return dialog;
}

/** @param {Form[]} forms @param {Send} send */
export function showDialogs(forms, send) {
  for (const [serial, dialog] of [...shown].reverse()) {
    if (forms.some((form) => form.serial === serial)) continue;
    shown.delete(serial);
    dialog.close();
    dialog.remove();
  }
  for (const form of forms.filter(({ serial }) => !shown.has(serial))) {
    const dialog = document.body.appendChild(build(form, send));
    shown.set(form.serial, dialog);
    dialog.showModal();
  }
}
