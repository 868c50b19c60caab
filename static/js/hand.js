// A stored hand, beside its transcript.
import { embedded } from "./dom.js";
import { Felt } from "./felt.js";
import { Replay, attachControls } from "./replay.js";

const root = document.querySelector("[data-replayer]");
const replay = new Replay(new Felt(root.querySelector("[data-stage]"), { spoken: true }));
const lines = document.querySelectorAll("[data-frame]");
attachControls(root, replay);

for (const line of lines) line.addEventListener("click", () => replay.seek(Number(line.dataset.frame)));
replay.addEventListener("change", () => {
  for (const line of lines) line.ariaCurrent = Number(line.dataset.frame) === replay.index ? "step" : null;
});
replay.addEventListener("end", () => {
  replay.seek(replay.index);
  replay.ended = true; // so that Play starts it again
});
replay.load(embedded("scene"));
