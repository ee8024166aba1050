import { announceLatest, follow } from "./live.js";

follow(`${location.pathname}live/`, (html) => {
  document.getElementById("fight").innerHTML = html;
  announceLatest();
});
