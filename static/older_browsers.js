// This supplies what the DM's pages use, and Safari 15 or Chromium 85 lacks. Newer browsers keep their own.

// Safari has it from 16. A click checks the fields and sends the submit event, which `submit()` would not.
HTMLFormElement.prototype.requestSubmit ??= function () {
  const button = this.appendChild(document.createElement("button"));
  button.hidden = true;
  button.click();
  button.remove();
};

// Chromium has it from 86.
Element.prototype.replaceChildren ??= function (...children) {
  this.textContent = "";
  this.append(...children);
};

// Safari has dialogs from 15.4.
function imitate(dialog) {
  let opener;
  const focusInside = () => (dialog.querySelector("[autofocus]") ?? dialog).focus();
  const isShutOut = ({ target }) => dialog.open && !dialog.contains(target);

  dialog.classList.add("imitated");
  dialog.setAttribute("role", "dialog");
  dialog.tabIndex = -1;
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });

  dialog.showModal = () => {
    opener = document.activeElement;
    dialog.setAttribute("open", "");
    focusInside();
  };

  dialog.close = () => {
    if (!dialog.open) return;
    dialog.removeAttribute("open");
    opener.focus({ preventScroll: true });
    setTimeout(() => dialog.dispatchEvent(new Event("close")));
  };

  function swallowClickOutside(event) {
    if (!isShutOut(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  document.addEventListener("click", swallowClickOutside, true);
  document.addEventListener("focusin", (event) => isShutOut(event) && focusInside());
  addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
}

for (const dialog of document.querySelectorAll("dialog")) {
  if (!dialog.showModal) imitate(dialog);
}
