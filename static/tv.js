// A television cannot be scrolled. The fight flows down columns, in the largest type that lets it all fit.
// If even the smallest will not, it is shown a screenful at a time.

const PAGE_MS = 10000;
// Type in hundredths of the screen's width, and columns.
const LAYOUTS = [
  [1.9, 3],
  [1.7, 3],
  [1.5, 3],
  [1.5, 4],
  [1.3, 4],
  [1.15, 4],
  [1.15, 5],
];
const NARROWEST_COLUMN = 240;
const SMALLEST_TYPE = 14;
const MOST_ENTRIES = 6;

const all = (selector) => [...document.querySelectorAll(selector)];
let page = 0;
let pages = 1;

// Returns a layout's type in pixels and its columns, as far as a screen of this width allows.
export function fitToWidth([type, columns], width) {
  const mostColumns = Math.max(1, Math.floor(width / NARROWEST_COLUMN));
  return { fontSize: Math.max(SMALLEST_TYPE, (type * width) / 100), columns: Math.min(columns, mostColumns) };
}

function layOut(cards, layout) {
  const { fontSize, columns } = fitToWidth(layout, innerWidth);
  document.documentElement.style.fontSize = `${fontSize}px`;
  cards.style.columnCount = columns;
  const height = innerHeight - cards.getBoundingClientRect().top - gapOf(cards);
  cards.style.height = `${height}px`;
  // A side stays in one piece, unless it is too long for half a column.
  for (const side of all(".side")) {
    const rows = [...side.querySelectorAll(".row")];
    side.classList.toggle("whole", rows.reduce((sum, row) => sum + row.offsetHeight, 0) < height / 2);
  }
}

const gapOf = (cards) => parseFloat(getComputedStyle(cards).columnGap);
const stride = (cards) => cards.getBoundingClientRect().width + gapOf(cards);
const pageOf = (element, cards) =>
  Math.floor((element.getBoundingClientRect().left - cards.getBoundingClientRect().left + 1) / stride(cards));

// The log takes whatever room is left, but its newest entry is always wanted.
function pagesNeeded(cards) {
  const wanted = [...all(".tangle, .row"), ...all(".entry").slice(0, 1)];
  return 1 + Math.max(0, ...wanted.map((element) => pageOf(element, cards)));
}

const isCutShort = (cards) => cards.scrollHeight > cards.clientHeight + 1;

function turnTo(number) {
  const cards = document.querySelector(".cards");
  page = number % pages;
  for (const card of cards.children) {
    card.style.position = "relative";
    card.style.left = `${-page * stride(cards)}px`;
  }
  document.getElementById("pages").textContent = pages > 1 ? `${page + 1} of ${pages}` : "";
}

export function fitTelevision() {
  const cards = document.querySelector(".cards");
  for (const card of cards.children) card.style.left = "";
  for (const [place, entry] of all(".entry").entries()) entry.hidden = place >= MOST_ENTRIES;
  for (const layout of LAYOUTS) {
    layOut(cards, layout);
    pages = pagesNeeded(cards);
    if (pages === 1 && !isCutShort(cards)) break;
  }
  for (const entry of all(".entry").filter((entry) => pageOf(entry, cards) >= pages)) entry.hidden = true;
  turnTo(page);
}

export function startTelevision() {
  document.documentElement.classList.add("tv");
  addEventListener("resize", fitTelevision);
  setInterval(() => turnTo(page + 1), PAGE_MS);
}
