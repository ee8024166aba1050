// What all of the DM's pages share: the dialog, notices, and parts of a form that come and go.

const dialog = document.getElementById("dialog");
const notice = document.getElementById("notice");
const NOTICE_MS = 6000;

const PROBLEMS = {
  0: "Wrastle did not answer. Check that it is running, then try again. What you typed is still here.",
  403: "You are signed out. Run “python manage.py signin” and open the link that it prints.",
  404: "That is no longer there. It may have been deleted.",
};

// data-when="action=pin grapple" shows an element only while one of those radios is chosen.
function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-when]")) {
    const [name, values] = element.dataset.when.split("=");
    const chosen = element.closest("form").querySelector(`[name="${name}"]:checked`);
    element.hidden = !values.split(" ").includes(chosen?.value);
    for (const control of element.matches("fieldset") ? [element] : element.querySelectorAll("select")) {
      control.disabled = element.hidden;
    }
  }
}

function report(event) {
  const problem = document.createElement("p");
  problem.className = dialog.open ? "alert failure" : "problem";
  problem.role = "alert";
  problem.textContent = PROBLEMS[event.detail.xhr.status] ?? "Something went wrong, and that was not saved.";
  dialog.querySelector(".failure")?.remove();
  if (dialog.open) dialog.firstElementChild.after(problem);
  else notice.replaceChildren(problem);
}

function syncDialog(refilled) {
  if (!dialog.firstElementChild) return dialog.close();
  if (!dialog.open) dialog.showModal();
  if (!refilled) return;
  const first = dialog.querySelector("input[aria-invalid=true]") ?? dialog.querySelector("[autofocus]");
  first?.focus();
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, report);
}
// htmx reports back to the element that asked, which the answer has often replaced. So we watch the
// request itself, and tell the document once the page has been updated.
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const wrote = detail.requestConfig.verb === "post";
  detail.xhr.addEventListener("loadend", () => {
    syncDialog(detail.target === dialog);
    showWhatApplies();
    const said = notice.firstElementChild;
    if (said) setTimeout(() => said.remove(), NOTICE_MS);
    document.dispatchEvent(new CustomEvent("answered", { detail: { xhr: detail.xhr, wrote } }));
  });
});
document.addEventListener("change", showWhatApplies);
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
dialog.addEventListener("click", (event) => event.target.closest("[data-close]") && dialog.close());
showWhatApplies();
