// What is half typed, folded open or scrolled outlasts an update of the page. What is typed does so only
// while the panel is still about the same thing: its subject, which the server writes as "when/who".
import { answeredBy } from "./request_key.js";
import { all, one, panel, say } from "./table_parts.js";

const TEXT_BOXES = "input[id]:not([type]), .die, .declarations select";
const CHOICES = "[name=action]:checked, [name^=meaning]:checked";

// Noted just before an answer replaces it.
let held = null;

const subject = () => one("[name=subject]", panel)?.value ?? "";
const moment = (subject) => subject.split("/")[0];

// For the server's next look at the panel. The field goes when the panel is replaced.
export function setHidden(name, value) {
  const form = one("#action");
  let field = one(`[name=${name}]`, form);
  if (!field) {
    field = document.createElement("input");
    field.type = "hidden";
    field.name = name;
    form.prepend(field);
  }
  field.value = value;
}

function takeInHand(xhr, { verb, elt, path }) {
  const wrote = verb === "post" && xhr.status === 200;
  const usedUp = wrote && elt.closest("#action");
  held = {
    form: one("#action"),
    subject: subject(),
    isOwnPick: path.startsWith("panel/"),
    typed: usedUp ? [] : all(TEXT_BOXES, panel),
    chosen: usedUp ? [] : all(CHOICES, panel),
    opened: all("#table details[id][open]").filter((fold) => !wrote || fold.matches(".volley")),
    scrolled: all("[data-scrolls]").map(({ id, scrollTop }) => ({ id, scrollTop })),
  };
}

const twinOf = (choice) => one(`[name="${choice.name}"][value="${choice.value}"]`, panel);

// A pick changes who the panel is about, and the DM knows it.
function isStillTheSame({ subject: was, isOwnPick, chosen }) {
  if (isOwnPick) return moment(was) === moment(subject());
  const action = chosen.find((choice) => choice.name === "action");
  return was === subject() && (!action || twinOf(action));
}

function giveBack({ typed, chosen, isOwnPick }) {
  for (const { id, value } of typed) {
    const box = document.getElementById(id);
    if (box && box.value !== value) box.value = value;
  }
  if (isOwnPick) return;
  for (const choice of chosen) {
    const twin = twinOf(choice);
    if (!twin || twin.checked) continue;
    twin.checked = true;
    twin.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function giveUp({ typed }) {
  const dice = typed.filter((box) => box.matches(".die") && box.value);
  if (!dice.length) return;
  const die = one("#die");
  if (die) die.value = "";
  say(`The fight has moved on, so “${dice.map((box) => box.value).join(" ")}” was not used.`);
}

export function handBack() {
  if (!held) return;
  const was = held;
  held = null;
  for (const { id } of was.opened) document.getElementById(id)?.setAttribute("open", "");
  for (const { id, scrollTop } of was.scrolled) document.getElementById(id)?.scrollTo(0, scrollTop);
  if (was.form.isConnected) return;
  if (isStillTheSame(was)) giveBack(was);
  else giveUp(was);
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === XMLHttpRequest.DONE) takeInHand(xhr, answeredBy(xhr, requestConfig));
  });
});

// Every write carries the panel, so that the action being set up outlasts a correction or a refusal.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const isInUse = one("[name=picked]") || all(".die", panel).some((box) => box.value);
  if (detail.verb === "post" && isInUse) {
    detail.formData.set("panel", new URLSearchParams(new FormData(one("#action"))));
  }
});
