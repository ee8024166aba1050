// The players' page: the live fight, with the player's own character first.
import { announceLatest, follow } from "./live.js";

const fight = document.getElementById("fight");
const me = document.getElementById("me");
const REMEMBERED = "wrastle-character";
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
  me.replaceChildren(new Option("Show my character first…", ""), ...names.map((name) => new Option(name, name)));
  me.value = names.includes(character) ? character : "";
}

// A television cannot be scrolled, so a big fight gets smaller type.
function fitTelevision() {
  const classes = document.documentElement.classList;
  if (!classes.contains("tv")) return;
  classes.remove("crowded");
  classes.toggle("crowded", all(".grapples, .sides").some((each) => each.getBoundingClientRect().bottom > innerHeight));
}

function show() {
  fight.innerHTML = html;
  fitTelevision();
  const names = all(".party .name");
  offerCharacters(names.map((name) => name.textContent));
  const row = names.find((name) => name.textContent === character)?.closest(".row");
  if (!row) return;
  const card = Object.assign(document.createElement("section"), { className: "card mine party" });
  const tangles = all(".tangle").filter((each) => all(".victim b, li span", each).some((name) => name.textContent === character));
  card.appendChild(document.createElement("ul")).append(row.cloneNode(true));
  card.append(...tangles);
  fight.querySelector(".grapples:not(:has(.tangle))")?.remove();
  fight.querySelector(".cards").prepend(card);
}

me.addEventListener("change", () => {
  character = me.value;
  storage((stored) => stored.setItem(REMEMBERED, character));
  show();
  scrollTo(0, 0);
});

document.documentElement.classList.toggle("tv", new URLSearchParams(location.search).has("tv"));
show();
follow(`${location.pathname}live/`, (update) => {
  const before = logText();
  html = update;
  show();
  if (logText() !== before) fight.querySelector(".entry")?.classList.add("fresh");
  announceLatest();
});
