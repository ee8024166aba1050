// The DM's inbox. It comes with the table's stream and touches nothing else, so an arrival costs no typing.
import "./copy.js";
import { all, one } from "./table_parts.js";

const inbox = one("#inbox");
// The stream may be a moment behind the DM, whose next key must not answer the same thing again.
const answered = new Set();
let html = "";

function dropAnswered() {
  for (const row of all("[data-ticket]", inbox)) {
    if (answered.has(row.dataset.ticket)) row.remove();
  }
  const keyed = all("[data-key=y]", inbox);
  keyed[0]?.classList.add("has-key");
  const acceptAll = one("#accept-all");
  if (acceptAll) {
    const tickets = acceptAll.value.split(" ").filter((ticket) => ticket && !answered.has(ticket));
    acceptAll.value = tickets.join(" ");
    if (!tickets.length) acceptAll.remove();
  }
  inbox.hidden = !one("li", inbox);
}

// A phone's initiative shows in the DM's box for it, without being typed there.
function showInitiative() {
  for (const box of all(".die[name^=side_]")) {
    box.dataset.die ??= box.placeholder;
    const face = one(`[data-box=${box.name}]`, inbox)?.dataset.face;
    box.placeholder = face ? `${face} ✓` : box.dataset.die;
  }
}

function show(fresh) {
  if (fresh === html) return;
  html = fresh;
  const focused = inbox.contains(document.activeElement) ? document.activeElement.id : null;
  const before = all(".said", inbox).map((said) => said.textContent);
  inbox.innerHTML = html;
  htmx.process(inbox);
  dropAnswered();
  showInitiative();
  if (focused !== null) (document.getElementById(focused) ?? one("#panel")).focus({ preventScroll: true });
  const arrived = all(".said", inbox).filter((said) => !before.includes(said.textContent));
  one("#inbox-news").textContent = arrived.map((said) => said.textContent).join(". ");
  htmx.trigger(document.body, "seats");
}

document.addEventListener("streamed", ({ detail }) => show(JSON.parse(detail).inbox.trim()));

// Before the table's own listener, which presses any keys that were held back.
addEventListener(
  "answered",
  ({ detail: { xhr, request, wrote } }) => {
    const sent = wrote && xhr.status === 200 && request.path.startsWith("inbox/") && request.formData.get("ticket");
    if (sent) {
      answered.add(sent);
      if (request.path.startsWith("inbox/accept/")) {
        for (const ticket of sent.split(" ")) answered.add(ticket);
      }
      dropAnswered();
    }
    showInitiative();
  },
  true,
);
