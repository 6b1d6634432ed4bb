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

// As `quoted` in shell.py, but it always quotes.
function quoted(text) {
  return `'${text.replace(/[\x00-\x1f\x7f-\x9f]/g, " ").replace(/['\\]/g, "'\\$&'")}'`;
}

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

function teachingCommand(sample, { field, own, value }) {
  const text = value.value.trim();
  const name = field.value || own.value.replace(/[^\p{L}\p{N}_]/gu, "");
  const lesson = name.startsWith("--") ? `${name} ${quoted(text)}` : quoted(`${name}=${text}`);
  return `${sample.dataset.teach} ${lesson}`;
}

function addPicker(sample) {
  const picker = clone("picker");
  const controls = Object.fromEntries(all("[name]", picker).map((one) => [one.name, one]));
  let isCut = false;
  picker.oninput = picker.onchange = () => {
    const isValue = !controls.field.value.startsWith("--");
    picker.querySelector(".own").hidden = controls.field.value !== "";
    picker.querySelector(".cut").hidden = !(isCut && isValue);
    picker.querySelector("code").textContent = teachingCommand(sample, controls);
  };
  addCopyButton(picker.querySelector("code"));
  return (line, text) => {
    isCut = text.endsWith("…") && text.length > LINE_CHARS;
    controls.value.value = isCut ? text.slice(0, -1).toWellFormed() : text;
    const role = SUGGESTED[line.className] ?? line.className.replace("is-", "");
    if (all("option", picker).some(({ value }) => value === role)) controls.field.value = role;
    line.append(picker);
    picker.oninput();
  };
}

// Each line becomes a button, and the picker opens below the one that is pressed.
function makePickable(sample) {
  const pick = addPicker(sample);
  for (const line of all("li:not(.gap)", sample)) {
    const button = Object.assign(document.createElement("button"), { className: "line" });
    button.textContent = line.textContent;
    button.onclick = () => {
      const open = line.querySelector(".picker");
      open ? open.remove() : pick(line, button.textContent);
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
  const text = filter.value.trim().toLowerCase().replace(/^https?:\/\/([^/]*).*/, "$1");
  for (const card of cards) {
    const names = all("h2, .spider", card.firstElementChild).map((name) => name.textContent);
    const named = names.some((name) => name.toLowerCase().includes(text));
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

all("header code").forEach(addCopyButton);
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
