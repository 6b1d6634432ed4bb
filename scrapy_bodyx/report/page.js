"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const clone = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const words = document.body.dataset;
const cards = all(".site");
const healthy = document.getElementById("healthy");
const filter = document.getElementById("filter");
const startsOpen = healthy?.open;
const LINE_CHARS = Number(words.lineChars);
// Such a line is most often picked because its mark is wrong.
const SUGGESTED = { "is-body": "--drop", "is-excluded": "--keep" };

const CONTEXT_CHARS = 12; // on each side of a picked value, which tell it from its like elsewhere

// As in shell.py, but these always quote.
const widened = (text) => text.replace(/\\(?=%|$)/g, "＼").replaceAll('"', "＂");
const CMD_VARIABLE = /%(?!(?!cd)[0-9a-f]{2}%)[a-z_=][\w()]*[%:]/i;
const QUOTED = {
  sh: (text) => `'${text.replace(/['\\]/g, "'\\$&'")}'`,
  "cmd.exe": (text) => `"${widened(text).replaceAll("%", CMD_VARIABLE.test(text) ? '"^%"' : "%")}"`,
  PowerShell: (text) =>
    /[$`“”„]/.test(text) ? `'${widened(text).replace(/['‘’‚‛]/g, "$&$&")}'` : `"${widened(text)}"`,
};

function addCopyButton(code) {
  const button = Object.assign(document.createElement("button"), { className: "copy" });
  button.textContent = words.copy;
  button.setAttribute("aria-live", "polite");
  button.onblur = () => (button.textContent = words.copy);
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    // Unlike navigator.clipboard, this also works on a page that is served over plain HTTP.
    button.textContent = document.execCommand("copy") ? words.copied : words.press;
  };
  code.after(button);
}

// One line for each of the system's shells, or just one if they are the same.
function commandLines(sample, lesson) {
  const tidy = (text) => text.replace(/[\x00-\x1f\x7f-\x9f]/g, " ").toWellFormed();
  const lines = Object.entries(JSON.parse(sample.dataset.teach)).map(([shell, start]) => {
    const parts = lesson.flatMap(([option, text]) => [option, QUOTED[shell](tidy(text))]);
    return [shell, [start, ...parts.filter(Boolean)].join(" ")];
  });
  return lines.every(([, line]) => line === lines[0][1]) ? [["", lines[0][1]]] : lines;
}

function commandElement([shell, line]) {
  const command = Object.assign(document.createElement("p"), { className: "command" });
  const code = Object.assign(document.createElement("code"), { textContent: line });
  command.dataset.shell = shell;
  command.append(code);
  addCopyButton(code);
  return command;
}

// The text of a sample's line, as far as it is the page's own.
function textOf(line) {
  const text = line?.querySelector(".line")?.textContent ?? "";
  const isCut = text.endsWith("…") && text.length > LINE_CHARS;
  return { text: isCut ? text.slice(0, -1) : text, isCut };
}

// What the page has just before a line. A field's part may be shown again within its whole line.
function textBefore(line) {
  const { text } = textOf(line);
  const isPart = (one) => one && !one.matches(".is-body, .is-other, .is-excluded, .gap");
  let next = line;
  while (isPart(next)) next = next.nextElementSibling;
  const [above, whole] = [line.previousElementSibling, next].map(textOf);
  const at = isPart(line) && next?.matches(".is-body") ? whole.text.indexOf(text) : -1;
  if (at >= 0) return whole.text.slice(0, at);
  const overlaps = text.includes(above.text) || above.text.includes(text);
  return above.isCut || overlaps ? "" : `${above.text} `;
}

// The passage that holds a value, which stands at `at` in its line unless that is -1.
function passageOf(line, value, at) {
  const { text, isCut } = textOf(line);
  if (at < 0) return isCut ? value : text;
  const before = text.slice(0, at) || textBefore(line);
  return (before.slice(-CONTEXT_CHARS) + text.slice(at, at + value.length + CONTEXT_CHARS)).trim();
}

function lessonOf(line, { field, own, value }, at) {
  const name = field.value || own.value.replace(/[^\p{L}\p{N}_]/gu, "");
  const text = value.value.trim();
  if (name.startsWith("--")) return [[name, text]];
  const meant = text ? [["--line", passageOf(line, value.value, at)]] : [];
  return [["", `${name}=${text}`], ...meant];
}

// Where the value stands in its line once it has been trimmed, though the line may hold it twice.
function positionOf(input, text, { at, length }) {
  const kept = input.selectionStart === 0 ? at + length - input.value.length : at;
  return kept >= 0 && text.startsWith(input.value, kept) ? kept : text.indexOf(input.value);
}

function openPicker(sample, line) {
  const picker = clone("picker");
  const controls = Object.fromEntries(all("[name]", picker).map((one) => [one.name, one]));
  const { field, value } = controls;
  const { text, isCut } = textOf(line);
  const role = SUGGESTED[line.className] ?? line.className.replace("is-", "");
  let picked = { at: 0, length: text.length };
  value.value = text;
  field.value = [...field.options].some((option) => option.value === role) ? role : "?";
  picker.oninput = () => {
    picked = { at: positionOf(value, text, picked), length: value.value.length };
    const lines = field.value === "?" ? [] : commandLines(sample, lessonOf(line, controls, picked.at));
    picker.querySelector(".own").hidden = field.value !== "";
    picker.querySelector(".cut").hidden = !isCut || field.value.startsWith("--");
    picker.querySelector(".commands").replaceChildren(...lines.map(commandElement));
  };
  field.onchange = picker.oninput;
  line.append(picker);
  picker.oninput();
}

function closePicker() {
  const picker = document.querySelector(".picker");
  picker?.previousElementSibling.focus({ preventScroll: true });
  picker?.remove();
}

// Each line becomes a button, and the picker opens below the one that is pressed.
function makePickable(sample) {
  for (const line of all("li:not(.gap)", sample)) {
    const button = Object.assign(document.createElement("button"), { className: "line" });
    button.textContent = line.textContent;
    button.onclick = () => {
      const wasOpen = line.querySelector(".picker");
      document.querySelector(".picker")?.remove();
      if (!wasOpen) openPicker(sample, line);
    };
    line.replaceChildren(button);
  }
  sample.querySelector("ol").before(clone("hint"));
}

// Done when a card first opens, so that hundreds of folded ones cost nothing.
function prepare(card) {
  if (!card.open || card.dataset.ready) return;
  card.dataset.ready = "yes";
  all("code", card).forEach(addCopyButton);
  all(".sample[data-teach]", card).forEach(makePickable);
}

function applyFilter() {
  const status = document.querySelector("nav [aria-pressed=true]").dataset.status;
  const text = filter.value.trim().toLowerCase();
  const host = text.replace(/^https?:\/\/([^/]*).*/, "$1");
  const starts = all(".start").map((start) => start.textContent.toLowerCase());
  const wanted = starts.some((url) => url.includes(text)) ? text : host;
  for (const card of cards) {
    const names = all("h2, .spider, .start", card.firstElementChild).map((name) => name.textContent);
    const named = names.some((name) => name.toLowerCase().includes(wanted));
    card.hidden = !named || (status !== "" && card.dataset.status !== status);
  }
  document.getElementById("no-match").hidden = cards.some((card) => !card.hidden);
  if (healthy) {
    healthy.hidden = !healthy.querySelector(".site:not([hidden])");
    healthy.classList.toggle("filtered", Boolean(status || text));
    healthy.open = Boolean(status || text) || startsOpen;
  }
}

function chooseStatus(status) {
  for (const button of all("nav button")) {
    button.setAttribute("aria-pressed", button.dataset.status === status);
  }
  applyFilter();
}

function openLinkedCard() {
  const card = document.getElementById(location.hash.slice(1))?.closest(".site");
  if (!card) return;
  if (card.hidden) {
    filter.value = "";
    chooseStatus("");
  }
  if (healthy?.contains(card)) healthy.open = true;
  card.open = true;
  prepare(card);
  card.lastElementChild.focus({ preventScroll: true });
  card.scrollIntoView();
}

all("#first-step code").forEach(addCopyButton);
addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && closePicker());
for (const card of cards) {
  card.addEventListener("toggle", () => prepare(card));
  prepare(card);
}
if (filter) {
  filter.hidden = false;
  filter.oninput = applyFilter;
  for (const button of all("nav button")) {
    button.disabled = false;
    button.onclick = () => chooseStatus(button.ariaPressed === "true" ? "" : button.dataset.status);
  }
  addEventListener("hashchange", openLinkedCard);
  openLinkedCard();
}
