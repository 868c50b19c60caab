// A person's seat. The server judges every move; this page only offers the legal ones.
import { grouped, onKeys } from "./dom.js";
import { Felt } from "./felt.js";
import { Replay } from "./replay.js";
import { connect } from "./socket.js";

const root = document.querySelector("[data-seat]");
const find = (selector) => root.querySelector(selector);
const replay = new Replay(new Felt(find("[data-stage]"), { spoken: true }));
const [moves, slider, status] = ["fieldset", "[type=range]", "[data-status]"].map(find);
const button = (move) => find(`[data-move=${move}]`);
let turn = null;
let over = false;
replay.speed = 1.5;

function say(text) {
  if (!over) status.textContent = text;
}

function closeTurn(text) {
  turn = null;
  moves.disabled = true;
  say(text);
}

function showSize() {
  const verb = turn.to_call || turn.bet ? "Raise to" : "Bet";
  button("raise").firstChild.textContent = turn.min_raise ? `${verb} ${grouped(turn.bet + Number(slider.value))}` : "Raise";
}

function openTurn(offer) {
  turn = { ...offer, ends: performance.now() + 1000 * offer.seconds };
  find("progress").max = Math.max(find("progress").max, offer.seconds);
  Object.assign(slider, { min: offer.min_raise, max: offer.max_raise, value: offer.min_raise });
  button("call").firstChild.textContent = offer.to_call ? `Call ${grouped(offer.to_call)}` : "Check";
  button("fold").disabled = !offer.to_call;
  for (const control of [button("raise"), ...find("[data-sizes]").children]) control.disabled = !offer.min_raise;
  showSize();
  offerIfCaughtUp();
}

// Nobody should be asked to move on a picture that is behind the hand.
function offerIfCaughtUp() {
  if (!turn || (replay.scene && replay.index < replay.scene.frames.length - 1)) return;
  moves.disabled = false;
  say("Your turn.");
}

const send = connect(`/ws/play/${root.dataset.seat}/`, {
  open: () => send("Auth"),
  close: () => closeTurn("Reconnecting…"),
  MoveHistory(scene) {
    closeTurn("Waiting…");
    scene ? replay.load(scene, scene.duration) : replay.unload("The next hand is about to start.");
  },
  Move(scene) {
    closeTurn("Waiting…");
    replay.scene?.number === scene.number ? replay.replace(scene) : replay.load(scene);
  },
  YourTurn: openTurn,
  GameEnd(ending) {
    closeTurn("Waiting…");
    // Not before the last hand has been shown.
    replay.ended ? leave(ending) : replay.addEventListener("end", () => leave(ending));
  },
  Error: say,
});

function leave({ stack, moved_to: table }) {
  if (table) return location.assign(`/tables/${table}/seat/`);
  say(`You have left the table with ${grouped(stack)} chips.`);
  over = moves.hidden = true;
  document.querySelector("[data-again]").hidden = false;
}

function play(move) {
  if (!turn || button(move).matches(":disabled")) return;
  send("Move", { raise_amt: { fold: -1, call: turn.to_call, raise: Number(slider.value) }[move], turn: turn.turn });
  closeTurn("Waiting…");
}

const keys = {};
for (const move of ["fold", "call", "raise"]) {
  keys[move[0]] = (event) => event.repeat || play(move);
  button(move).addEventListener("click", () => play(move));
}
root.querySelectorAll("[data-pot]").forEach((size, index) => {
  keys[index + 1] = () => size.click();
  size.addEventListener("click", () => {
    slider.value = Math.min(turn.max_raise, turn.to_call + Math.round(size.dataset.pot * (turn.pot + turn.to_call)));
    showSize();
  });
});
onKeys(keys);
slider.addEventListener("input", showSize);
replay.addEventListener("change", offerIfCaughtUp);
setInterval(() => {
  const seconds = turn ? Math.max(0, (turn.ends - performance.now()) / 1000) : 0;
  find("progress").value = seconds;
  find("[data-clock]").textContent = turn ? `${Math.ceil(seconds)} s` : "";
}, 200);
