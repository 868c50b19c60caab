// The drawn table. It shows one frame of a scene; histories/frames.py makes those.
import { element, grouped } from "./dom.js";

const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };
const BACK = "back";
const [ROOMY_NAME, LONGEST_NAME] = [11, 15]; // characters that fit a plate, at full size and in small type
const MOST_POTS = 3;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function drawCard(name) {
  if (name === BACK) return element("span", { className: "card back" });
  const [rank, [symbol, suit]] = [name[0].replace("T", "10"), SUITS[name[1]]];
  const properties = { className: `card ${name[1]}`, role: "img", ariaLabel: `${rank} of ${suit}` };
  return element("span", properties, element("b", {}, rank), element("i", {}, `${symbol}\uFE0E`));
}

// Cards that are there already stay, so that only new ones turn over.
function setCards(holder, names, best = []) {
  while (holder.children.length > names.length) holder.lastChild.remove();
  names.forEach((name, index) => {
    let card = holder.children[index];
    if (card?.dataset.card !== name) {
      const fresh = drawCard(name);
      fresh.dataset.card = name;
      card ? card.replaceWith(fresh) : holder.append(fresh);
      card = fresh;
    }
    card.classList.toggle("lit", best.includes(name));
    card.classList.toggle("dim", best.length > 0 && !best.includes(name));
  });
}

// On a rounded rectangle more than an ellipse, clockwise from the bottom.
function placeAt(node, turn) {
  const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.78;
  const x = squared(-Math.sin(2 * Math.PI * turn));
  node.style.setProperty("--x", x.toFixed(3));
  node.style.setProperty("--y", squared(Math.cos(2 * Math.PI * turn)).toFixed(3));
  node.style.setProperty("--beside", Math.abs(x) > 0.99 ? 1 : 0); // level with the board
  node.style.setProperty("--side", x > 0.1 ? -1 : 1);
}

function slide(chips, other, direction) {
  if (stillness.matches) return;
  const [from, to] = [other, chips].map((node) => node.getBoundingClientRect());
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  const keyframes = [{ transform: `translate(${x}px, ${y}px)`, opacity: 0 }, { opacity: 1, offset: 0.5 }, { transform: "none", opacity: 1 }];
  chips.animate(keyframes, { duration: 380, easing: "ease-in-out", direction });
}

// A long name loses its middle, because one owner's Players differ only at the end.
function drawName(full) {
  const name = full.replace(/^house:/, "⌂ ").replace(/^(.*) \(in person\)$/, "☺\uFE0E $1");
  const half = (LONGEST_NAME - 1) / 2;
  const text = name.length > LONGEST_NAME ? `${name.slice(0, half)}…${name.slice(-half)}` : name;
  return element("span", { className: `seat-name${name.length > ROOMY_NAME ? " long" : ""}` }, text);
}

function potLabels([main, ...sides]) {
  if (main === undefined) return [];
  const total = sides.reduce((sum, chips) => sum + chips, 0);
  const rest = sides.length < MOST_POTS ? sides.map((chips) => `Side ${grouped(chips)}`) : [`${sides.length} side pots: ${grouped(total)}`];
  return [`Pot ${grouped(main)}`, ...rest];
}

class Seat {
  constructor(player, turn, name) {
    this.player = player;
    this.cards = element("div", { className: "hole-cards" });
    this.stack = element("span", { className: "seat-stack" });
    this.action = element("span", { className: "last-action" });
    const plate = element("a", { className: "plate", href: player.url, title: player.name }, drawName(name), this.stack);
    this.node = element("div", { className: "seat" }, this.cards, plate, this.action);
    this.bet = element("div", { className: "bet gone", ariaHidden: "true" });
    for (const node of [this.node, this.bet]) placeAt(node, turn);
  }

  show(frame, index, pots) {
    const folded = frame.folded.includes(index);
    const won = frame.kind === "win" && frame.bets[index] > 0;
    const faceUp = this.player.known || (frame.shown && !folded);
    const cards = faceUp ? this.player.cards : folded ? [] : [BACK, BACK];
    setCards(this.cards, frame.dealt === false ? [] : cards, frame.best);
    const equity = frame.equities?.[index];
    this.stack.textContent = grouped(frame.stacks[index]);
    this.action.textContent = equity === undefined ? frame.labels[index] : `${Math.round(100 * equity)}%`;
    this.action.dataset.kind = equity === undefined ? frame.labels[index] : "call";
    const states = { folded, winner: won, acting: frame.player === index, own: this.player.known };
    for (const [state, holds] of Object.entries(states)) this.node.classList.toggle(state, holds);

    const [before, chips] = [this.chips ?? frame.bets[index], (this.chips = frame.bets[index])];
    if (chips) this.bet.textContent = grouped(chips);
    this.bet.classList.toggle("gone", !chips);
    if (chips > before) slide(this.bet, won ? pots : this.node, "normal");
    if (before && frame.kind === "collect") slide(this.bet, pots, "reverse");
  }
}

export class Felt {
  // `spoken` has a screen reader say each action, which suits one table but not a room of them.
  // `seated` is for a viewer who plays the seat at the bottom.
  constructor(parent, { spoken = false, seated = false } = {}) {
    this.seated = seated;
    this.pots = element("div", { className: "pots" });
    this.board = element("div", { className: "board-cards" });
    this.note = element("div", { className: "stage-note" });
    this.button = element("div", { className: "dealer-button", title: "The button", hidden: true }, "D");
    this.ring = element("div");
    const middle = element("div", { className: "middle" }, this.pots, this.board);
    const felt = element("div", { className: "felt" });
    this.stage = element("div", { className: "stage few" }, felt, middle, this.note, this.ring, this.button);
    this.commentary = element("p", { className: "commentary", ariaLive: spoken ? "polite" : "off" });
    parent.append(element("div", { className: "poker-table" }, this.stage, this.commentary));
    this.seats = [];
  }

  clear(note) {
    this.note.textContent = note;
    this.button.hidden = true;
    this.seats = [];
    for (const part of [this.pots, this.board, this.ring, this.commentary]) part.replaceChildren();
  }

  setScene(scene) {
    const { players } = scene;
    const bottom = scene.you ?? Math.max(0, players.findIndex((player) => player.known));
    const turn = (index) => (index - bottom) / players.length;
    const lineup = [bottom, ...players.map((player) => player.id)].join();
    if (lineup !== this.lineup || !this.seats.length) {
      this.lineup = lineup;
      this.seats = players.map((player, index) => new Seat(player, turn(index), this.seated && index === bottom ? "You" : player.name));
      this.ring.replaceChildren(...this.seats.flatMap((seat) => [seat.node, seat.bet]));
    }
    this.seats.forEach((seat, index) => (seat.player = players[index]));
    this.stage.classList.toggle("few", players.length < 3);
    this.stage.classList.toggle("crowded", players.length > 8);
    this.note.textContent = "";
    this.button.hidden = false;
    placeAt(this.button, turn(scene.button));
  }

  show(frame) {
    this.seats.forEach((seat, index) => seat.show(frame, index, this.pots));
    setCards(this.board, frame.board, frame.best);
    this.pots.replaceChildren(...potLabels(frame.pots).map((label) => element("span", {}, label)));
    this.commentary.classList.toggle("result", frame.kind === "win");
    if (frame.text) this.commentary.textContent = frame.text;
  }
}
