// A freezeout's final table, hand after hand, with every card. Its end reveals the results.
import { Felt } from "./felt.js";
import { Replay, attachControls } from "./replay.js";

const root = document.querySelector("[data-final]");
const replay = new Replay(new Felt(root.querySelector("[data-stage]"), { spoken: true }));
let next = Number(root.dataset.first);

async function playNext() {
  if (next > Number(root.dataset.last)) return root.querySelector("form").submit();
  const scene = await (await fetch(`${root.dataset.hands}${next++}/scene.json`)).json();
  root.querySelector("[data-stakes]").textContent = scene.stakes;
  replay.load(scene);
}

attachControls(root, replay);
replay.addEventListener("end", playNext);
root.querySelector("[data-skip]").addEventListener("click", playNext);
playNext();
