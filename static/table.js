// The DM's table: picking in the roster, keys, focus, and keeping up with other windows.
import { announceLatest, follow } from "./live.js";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const panel = one("#panel");
const roster = one("#roster");
const dialog = one("#dialog");

// Picking

function preview() {
  htmx.trigger(document.body, "preview");
}

function select(boxes) {
  for (const box of all("[name=by]", roster)) box.checked = boxes.includes(box);
}

function selectedSide() {
  return one("[name=by]:checked", roster)?.closest(".side");
}

// "Allow anyway" and a choice of action were meant for the last selection, not for this one.
function picked({ keepAction = false } = {}) {
  one("[name=anyway]", panel)?.remove();
  if (!keepAction) for (const action of all("[name=action]", panel)) action.checked = false;
  preview();
}

roster.addEventListener("click", (event) => {
  const side = event.target.closest(".side");
  const row = event.target.closest("[data-pick]")?.closest(".row");
  if (event.target.closest("[data-select-all]")) {
    const ready = all("[data-ready] [name=by]", side);
    select(ready.length ? ready : all(".row:not(.down) [name=by]", side));
    picked({ keepAction: true });
  } else if (row && selectedSide() && selectedSide() !== side) {
    one("[name=target]", row).checked = true;
    picked({ keepAction: true });
  } else if (row) {
    select([one("[name=by]", row)]);
    picked();
  } else if (event.target.name === "by") {
    // Ticking someone of another side starts afresh. Shift lets allies from two sides act together.
    const fresh = event.target.checked && !event.shiftKey && all("[name=by]:checked", roster).some((box) => !side.contains(box));
    if (fresh) select([event.target]);
    return picked({ keepAction: !fresh });
  } else return;
  panel.focus({ preventScroll: true });
});

roster.addEventListener("change", (event) => event.target.name === "target" && picked({ keepAction: true }));

panel.addEventListener("change", (event) => {
  if (event.target.matches("[data-preview]")) preview();
  if (event.target.name?.startsWith("meaning")) one("#die").focus();
  dressDieBox();
});

panel.addEventListener("input", dressDieBox);

panel.addEventListener("click", (event) => {
  const step = event.target.closest("[data-step]")?.dataset.step;
  if (!step) return;
  const modifier = one("#modifier");
  modifier.value = (parseInt(modifier.value) || 0) + Number(step) || "";
  panel.focus({ preventScroll: true });
  preview();
});

function dressDieBox() {
  const die = one("#die");
  if (!die) return;
  const dice = one("[name=action]:checked")?.dataset.dice ?? die.placeholder;
  die.placeholder = dice;
  die.hidden = die.disabled = !dice;
  one("#go span").textContent = !dice ? "Do it" : die.value ? "Enter" : "Roll";
}

// Keys

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (typing) {
    if (event.key === "Escape") panel.focus({ preventScroll: true });
    if (event.key === " " && event.target.closest(".initiative")) {
      event.preventDefault();
      one("input", event.target.parentElement.nextElementSibling)?.focus();
    }
    return;
  }
  if (/^[0-9=t]$/.test(event.key)) return one(".die", panel)?.focus();
  const enter = event.key === "Enter" && !event.target.matches("button, a, summary");
  const control = enter ? one("#go") : all("[data-key]").find((each) => each.dataset.key === event.key.toLowerCase());
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches("[name=name]")) return control.focus();
  control.click();
  if (control.name === "action") panel.focus({ preventScroll: true });
});

// The second half of a double click would land on the next step's button.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("[data-once]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// Keeping up

let news = null;
let writing = false;

function catchUp() {
  const shown = one("#revision");
  if (!news || writing) return;
  const behind = news.revision > Number(shown.value);
  const current = news.revision === Number(shown.value);
  if (behind || (current && String(news.onScreen) !== shown.dataset.onScreen)) htmx.trigger(document.body, "refresh");
  news = null;
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.requestConfig.verb !== "post") return;
  if (writing) return event.preventDefault();
  writing = true;
  htmx.trigger("#asker", "htmx:abort");
});

document.addEventListener("answered", ({ detail: { xhr, wrote } }) => {
  if (wrote) writing = false;
  if (wrote && xhr.status === 200) afterWrite(xhr.responseURL);
  if (one("#action") !== dressedForm) dressPanel();
  catchUp();
});

function afterWrite(url) {
  announceLatest();
  if (dialog.open) return;
  const joined = url.endsWith("/join/");
  if (joined) one("#add").reset();
  // Before the fight, one arrival is usually followed by another.
  (joined && one(".initiative") ? one("#add input") : panel).focus({ preventScroll: true });
}

let dressedForm;

function dressPanel() {
  dressedForm = one("#action");
  if ("target" in dressedForm.dataset) {
    for (const radio of all("[name=target]", roster)) radio.checked = radio.value === dressedForm.dataset.target;
  }
  dressDieBox();
  if (dialog.open || document.activeElement.closest("#add")) return;
  const wrong = one("[aria-invalid=true]", panel);
  (wrong ?? one("[data-wants-dice] .die"))?.focus();
  wrong?.select();
}

follow(`${one("#table").dataset.url}live/`, (data) => {
  news = JSON.parse(data);
  one("#watching").textContent = news.watching ? ` · ${news.watching} watching` : "";
  catchUp();
});
dressPanel();
