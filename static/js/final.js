// A freezeout's final table, hand after hand, with every card. Its end reveals the results.
import { Felt } from "./felt.js";
import { Replay, attachControls } from "./replay.js";

const root = document.querySelector("[data-final]");
const replay = new Replay(new Felt(root.querySelector("[data-stage]"), { spoken: true }));
const knockouts = JSON.parse(root.dataset.knockouts);
const RETRY_MS = 2000;
let current, shown; // the numbers of the hands asked for and on the felt

async function play(number) {
  if (number > Number(root.dataset.last)) return root.querySelector("form").submit();
  current = number;
  const scene = await fetch(`${root.dataset.hands}${number}/scene.json`).then((answer) => answer.json()).catch(() => null);
  if (number !== current) return; // the organiser has skipped it meanwhile
  // The site may be restarting, and the audience is waiting.
  if (!scene) return setTimeout(() => number === current && play(number), RETRY_MS);
  root.querySelector("[data-stakes]").textContent = scene.stakes;
  shown = number;
  replay.load(scene);
}

attachControls(root, replay);
replay.addEventListener("end", () => shown === current && play(current + 1));
root.querySelector("[data-skip]").addEventListener("click", () => play(current + 1));
root.querySelector("[data-knockout]").addEventListener("click", () => {
  const next = knockouts.find((number) => number > current);
  if (next) play(next);
});
play(Number(root.dataset.first));
