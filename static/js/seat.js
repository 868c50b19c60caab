// A person's seat. The server judges every move; this page only offers the legal ones.
import { grouped, onKeys } from "./dom.js";
import { Felt } from "./felt.js";
import { Replay } from "./replay.js";
import { connect } from "./socket.js";

const HURRY_SECONDS = 10;

const root = document.querySelector("[data-seat]");
const find = (selector) => root.querySelector(selector);
const replay = new Replay(new Felt(find("[data-stage]"), { spoken: true, seated: true }));
const [moves, slider, amount, status, timer] = ["fieldset", "[type=range]", "[type=number]", "[data-status]", "[data-timer]"].map(find);
const title = document.title;
const button = (move) => find(`[data-move=${move}]`);
let turn = null;
let admitted = false;
let over = false;
replay.speed = 1.5;

function say(text) {
  if (!over) status.textContent = text;
}

function closeTurn(text) {
  turn = null;
  moves.disabled = timer.hidden = true;
  find("[data-odds]").textContent = "";
  document.title = title;
  say(text);
}

const secondsLeft = () => Math.max(0, (turn.ends - performance.now()) / 1000);

function showClock() {
  if (!turn) return;
  find("progress").value = secondsLeft();
  find("[data-clock]").textContent = `${Math.ceil(secondsLeft())} s`;
  timer.classList.toggle("hurry", secondsLeft() < HURRY_SECONDS);
}

// A turn that this tab leaves open is ended by the clock, or else by a move from another tab.
function noteTurnEnded(byClock) {
  const warning = `Time ran out, so you ${turn.to_call ? "folded" : "checked"}. Three timeouts in a row stand you up.`;
  find("[data-timeouts]").textContent = byClock ? warning : "";
}

// The slider holds the chips to add, which is what the server takes. People think in what they raise to.
function showSize() {
  const total = turn.bet + Number(slider.value);
  const verb = turn.to_call || turn.bet ? "Raise to" : "Bet";
  button("raise").firstChild.textContent = slider.ariaValueText = turn.min_raise ? `${verb} ${grouped(total)}` : "Raise";
  return turn.min_raise ? total : "";
}

function setSize(chips) {
  slider.value = Math.min(chips, turn.max_raise);
  amount.value = showSize();
}

function openTurn(offer) {
  turn = { ...offer, ends: performance.now() + 1000 * offer.seconds };
  find("progress").max = Math.max(find("progress").max, offer.seconds);
  Object.assign(slider, { min: offer.min_raise, max: offer.max_raise });
  Object.assign(amount, { min: offer.bet + offer.min_raise, max: offer.bet + offer.max_raise });
  button("call").firstChild.textContent = offer.to_call ? `Call ${grouped(offer.to_call)}` : "Check";
  button("fold").disabled = !offer.to_call;
  for (const control of [button("raise"), ...find("[data-sizes]").querySelectorAll("button, input")]) control.disabled = !offer.min_raise;
  setSize(offer.min_raise);
  showClock();
  offerIfCaughtUp();
}

// Nobody should be asked to move on a picture that is behind the hand.
function offerIfCaughtUp() {
  if (!turn || (replay.scene && replay.index < replay.scene.frames.length - 1)) return;
  moves.disabled = timer.hidden = false;
  find("[data-odds]").textContent = `Pot ${grouped(turn.pot)}`;
  document.title = `Your turn · ${title}`;
  say("Your turn.");
}

const send = connect(`/ws/play/${root.dataset.seat}/`, {
  open() {
    admitted = false;
    send("Auth");
  },
  AuthSuccess: () => (admitted = true),
  close: () => closeTurn("Reconnecting…"),
  MoveHistory(scene) {
    closeTurn("Waiting…");
    scene ? replay.load(scene, scene.duration) : replay.unload("The next hand is about to start.");
  },
  Move(scene) {
    if (turn) noteTurnEnded(secondsLeft() < 1);
    closeTurn("Waiting…");
    replay.scene?.number === scene.number ? replay.replace(scene) : replay.load(scene);
  },
  YourTurn: openTurn,
  GameEnd(ending) {
    closeTurn("Waiting…");
    // Not before the last hand has been shown.
    replay.ended ? leave(ending) : replay.addEventListener("end", () => leave(ending));
  },
  // A match can end while the network is away.
  Error: (text) => (admitted ? say(text) : finish(text)),
});

function leave({ stack, moved_to: table }) {
  if (table) return location.assign(`/tables/${table}/seat/`);
  finish(stack ? `You have left the table with ${grouped(stack)} chips.` : "You are out of chips.");
}

function finish(text) {
  say(text);
  over = moves.hidden = true;
  document.querySelector("[data-again]").hidden = false;
}

function play(move) {
  if (!turn || button(move).matches(":disabled")) return;
  send("Move", { raise_amt: { fold: -1, call: turn.to_call, raise: Number(slider.value) }[move], turn: turn.turn });
  noteTurnEnded(false);
  closeTurn("Waiting…");
}

const keys = {};
for (const move of ["fold", "call", "raise"]) {
  keys[move[0]] = (event) => event.repeat || play(move);
  button(move).addEventListener("click", () => play(move));
}
root.querySelectorAll("[data-pot]").forEach((size, index) => {
  keys[index + 1] = () => size.click();
  size.addEventListener("click", () => setSize(turn.to_call + Math.round(size.dataset.pot * (turn.pot + turn.to_call))));
});
onKeys(keys);
slider.addEventListener("input", () => setSize(Number(slider.value)));
amount.addEventListener("input", () => {
  slider.value = Math.round(amount.value - turn.bet); // which keeps it legal, while the typing stays as it is
  showSize();
});
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  play("raise");
});
replay.addEventListener("change", offerIfCaughtUp);
setInterval(showClock, 200);
