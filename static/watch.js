// The players' page: the live fight, with the player's own character first.
// It and its imports keep to what Safari 15 and Chromium 85 have, since televisions are seldom updated.
import { announceLatest, follow } from "./live.js";
import { markTurn, showSeat, startSeat, tellOwnRolls } from "./phone.js";
import { stayAwake } from "./stay_awake.js";
import { fitTelevision, startTelevision } from "./tv.js";

const fight = document.getElementById("fight");
const me = document.getElementById("me");
const REMEMBERED = "wrastle-character";
const isTelevision = new URLSearchParams(location.search).has("tv");
const hasSeat = document.getElementById("seat") !== null;
const all = (selector, within = fight) => [...within.querySelectorAll(selector)];
const logText = () => fight.querySelector(".log")?.textContent.replace(/\s+/g, "");
let html = fight.innerHTML;

// Some browsers refuse storage in private windows. The choice then lasts until the page is closed.
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
let character = storage((stored) => stored.getItem(REMEMBERED)) ?? "";

function offerCharacters(names) {
  const offered = [...me.options].slice(1).map((option) => option.value);
  me.hidden = !names.length;
  if (me.length && offered.join("\n") === names.join("\n")) return;
  me.length = 0;
  me.append(new Option("Show my character first…", ""), ...names.map((name) => new Option(name, name)));
  me.value = names.includes(character) ? character : "";
}

// For someone who is only watching. A seat has its whole sheet there.
function putCharacterFirst() {
  const isSeated = document.querySelector("#seat .sheet") !== null;
  const names = isSeated ? [] : all(".party .name");
  offerCharacters(names.map((name) => name.textContent));
  const row = names.find((name) => name.textContent === character)?.closest(".row");
  if (!row) return;
  const card = Object.assign(document.createElement("section"), { className: "card mine party" });
  const isInIt = (tangle) => all(".victim b, li span", tangle).some((name) => name.textContent.trim() === character);
  card.appendChild(document.createElement("ul")).append(row.cloneNode(true));
  card.append(...all(".tangle").filter(isInIt));
  if (!fight.querySelector(".grapples .tangle")) fight.querySelector(".grapples")?.remove();
  fight.querySelector(".cards").prepend(card);
}

function show() {
  // An entry's number would count the secret ones, so an open volley is known again by its words.
  const opened = all(".volley[open]").map((volley) => volley.textContent);
  fight.innerHTML = html;
  for (const volley of all(".volley")) volley.open = opened.includes(volley.textContent);
  if (isTelevision) return fitTelevision();
  putCharacterFirst();
  markTurn();
}

function update(fresh) {
  const before = logText();
  const [newestBefore, nextBefore] = all(".entry").map((entry) => entry.textContent);
  html = fresh;
  show();
  const mayAct = fight.querySelector("[data-may-act]") !== null;
  if (!isTelevision && mayAct !== hasSeat) location.reload();
  if (logText() !== before) fight.querySelector(".entry")?.classList.add("fresh");
  const newest = fight.querySelector(".entry");
  // After an undo the newest entry is an old one.
  if (newest && ![newestBefore, nextBefore].includes(newest.textContent)) tellOwnRolls(newest);
  announceLatest();
}

function updateSeat(fresh) {
  showSeat(fresh);
  if (!me.hidden && document.querySelector("#seat .sheet")) show();
}

me.addEventListener("change", () => {
  character = me.value;
  storage((stored) => stored.setItem(REMEMBERED, character));
  show();
  scrollTo(0, 0);
});

if (isTelevision) {
  startTelevision();
  stayAwake();
}
show();
const reconnect = follow(`${location.pathname}live/${isTelevision ? "?tv" : ""}`, update, updateSeat);
if (hasSeat) startSeat(reconnect);
document.getElementById("too-old").remove();
