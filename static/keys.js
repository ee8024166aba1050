// The keyboard. A control with data-key is pressed by that key, and anything like a die goes to the die box.
import { all, dialog, focusPanel, one, panel } from "./regions.js";

const WORD_MS = 700;
let lastKey = { key: "", at: 0, action: null };
let dieWentNowhere = false;

function say(text) {
  const said = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  one("#notice").replaceChildren(said);
  setTimeout(() => said.remove(), 4000);
}

function inAField(event) {
  if (event.key === "Escape") focusPanel();
  if (event.key === " " && event.target.closest(".initiative")) {
    event.preventDefault();
    one("input", event.target.parentElement.nextElementSibling)?.focus();
  }
}

// "ac 4" and "miss" begin with keys that pick an action. Their second letter takes that back.
function startsACall(key) {
  const word = performance.now() - lastKey.at < WORD_MS ? lastKey.key + key : "";
  if (!["ac", "mi"].includes(word)) return /^[0-9=th]$/.test(key) ? "" : null;
  lastKey.action?.click();
  return lastKey.key;
}

function toDieBox(typedAlready) {
  const die = one(".die:not([hidden])", panel);
  dieWentNowhere = !die;
  if (!die) return say("Nothing is waiting for a die. Pick an action, or pass the turn with N.");
  die.focus();
  die.value += typedAlready;
}

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.altKey) return;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea")) return inAField(event);

  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    key = event.shiftKey ? "r" : "u";
  }
  const typedAlready = startsACall(key);
  lastKey = { key, at: performance.now(), action: one("[name=action]:checked") };
  if (typedAlready !== null) return toDieBox(typedAlready);

  const enter = key === "enter" && !event.target.matches("button, a, summary");
  const control = enter ? one("#go") : all("[data-key]").find((each) => each.dataset.key === key);
  if (!control || event.repeat) return;
  event.preventDefault();
  // That Enter was meant for a die, not for whatever the button now does.
  const strayEnter = enter && dieWentNowhere;
  dieWentNowhere = false;
  if (strayEnter) return;
  if (control.matches("input[name=name]")) return control.focus();
  control.click();
  if (control.name === "action") focusPanel();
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
