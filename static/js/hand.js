// A stored hand, beside its transcript.
import { embedded } from "./dom.js";
import { Felt } from "./felt.js";
import { Replay, attachControls } from "./replay.js";

const root = document.querySelector("[data-replayer]");
const replay = new Replay(new Felt(root.querySelector("[data-stage]"), { spoken: true }));
const lines = document.querySelectorAll("[data-frame]");
attachControls(root, replay);

// Not scrollIntoView, which would also scroll the page away from the table.
function followTranscript() {
  const list = document.querySelector(".transcript");
  const line = list.querySelector("[aria-current]")?.parentElement;
  if (!line) return;
  const lowest = line.offsetTop + line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(line.offsetTop, Math.max(list.scrollTop, lowest + list.clientHeight / 4));
}

for (const line of lines) line.addEventListener("click", () => replay.seek(Number(line.dataset.frame)));
replay.addEventListener("change", () => {
  for (const line of lines) line.ariaCurrent = Number(line.dataset.frame) === replay.index ? "step" : null;
  followTranscript();
});
replay.addEventListener("end", () => {
  replay.seek(replay.index);
  replay.ended = true; // so that Play starts it again
});
replay.load(embedded("scene"));
