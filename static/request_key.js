// Each write carries a token, which lasts until the server is heard from. So a write that is sent again
// after a lost reply is known for the same one, and a page that catches up can ask what became of it.
import { freshToken } from "./logic/forms.js";

const ANSWERS = [200, 409, 422]; // done, stale and refused

let token = freshToken();
let unanswered = null;

export const isAnswer = (xhr) => ANSWERS.includes(xhr.status);

// Returns the request that a reply settles. That is the lost write, if the reply says that it was saved.
export function answeredBy(xhr, request) {
  const tellsOfLostWrite = request.verb !== "post" && unanswered && xhr.getResponseHeader("Wrastle-Saved");
  return tellsOfLostWrite ? unanswered : request;
}

export function noteReply(xhr, request) {
  if (request.verb !== "post") return;
  unanswered = isAnswer(xhr) ? null : request;
  if (!unanswered) token = freshToken();
}

document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => {
  if (verb === "post" && !formData.has("once")) formData.set("once", token);
  if (verb === "get" && unanswered) formData.set("unanswered", unanswered.formData.get("once"));
});
