// The rules lab: figures typed by hand, and copying an answer.

const COPIED_MS = 2000;

// Disabled fields are not sent, which keeps the address short.
function showFigures() {
  for (const figures of document.querySelectorAll("[data-by-hand]")) {
    figures.hidden = figures.disabled = figures.form.elements[figures.dataset.byHand].value !== "hand";
  }
}

async function copy(button) {
  const markdown = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(markdown.value);
  } catch {
    // A plain address on the local network has no clipboard, so the text is shown, ready to copy.
    markdown.hidden = false;
    markdown.select();
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), COPIED_MS);
}

document.addEventListener("change", showFigures);
document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
addEventListener("pageshow", showFigures);
showFigures();
