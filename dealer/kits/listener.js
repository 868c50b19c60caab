// The event style for JavaScript bots: the globals that they use, and the delivery of events.
"use strict";

const EVENTS = `table:newHand table:ante table:smallBlind table:bigBlind hand:dealCards table:playerOwes table:youOwe
  hand:fold hand:check hand:call hand:raise hand:show hand:win table:endHand`.split(/\s+/);
const handlers = new Map();
const bots = [];
let me, move, owed, failure;

const play = (chips) => void (move ??= { chips }); // the first move of a turn counts
const table = {
  round: 1,
  board: [],
  pot: 0,
  players: [],
  small_blind: 0,
  big_blind: 0,
  state: null,
  fold: () => play(-1),
  check: () => play(0),
  call: () => play(owed),
  raise: (amount) => play(owed + amount),
};

function on(event, handler, bot = bots.at(-1)) {
  if (!EVENTS.includes(event)) throw new TypeError(`there is no event ${event}; the events are ${EVENTS.join(", ")}`);
  if (typeof handler !== "function") throw new TypeError(`the handler for ${event} is not a function`);
  handlers.set(event, [...(handlers.get(event) ?? []), { handler, bot }]);
}

function PokerPlayer(...settings) {
  Object.assign(this, { player: me, chips_left: 0, my_hand: [] });
  bots.push(this);
  this.initialize?.(...settings);
}
PokerPlayer.prototype.on = function (event, handler) {
  on(event, handler, this);
};

function extend(Base, members) {
  class Derived extends Base {}
  Object.defineProperties(Derived.prototype, Object.getOwnPropertyDescriptors(members));
  return Derived;
}

// Only the site seats bots and moves chips, so the lobby accepts everything and does nothing.
const ignore = () => {};
const Lobby = { register_player: ignore, give_chips: ignore, table: () => [{ join: ignore }] };

function toCard(name) {
  if (name === "??") return { facedown: true };
  const [rank, suit] = name.toUpperCase();
  return { rank: rank === "T" ? 10 : Number(rank) || rank, suit, facedown: false };
}

function fire(event, ...values) {
  for (const { handler, bot } of handlers.get(event) ?? []) {
    try {
      handler.call(bot ?? bots.at(-1), table, ...values);
    } catch (error) {
      failure ??= { error };
    }
  }
}

function deliver([event, player, argument, pot, stack]) {
  table.pot = pot;
  if (player === me) for (const bot of bots) bot.chips_left = stack;
  if (!Array.isArray(argument)) return argument === null ? fire(event, player) : fire(event, player, argument);
  if (event === "table:newHand") {
    [table.players, table.small_blind, table.big_blind] = argument;
    table.round = 1;
    table.board = [];
  }
  if (event.startsWith("table:")) return fire(event);
  const cards = argument.map(toCard);
  if (player === null) {
    table.round += 1;
    table.board = table.board.concat(cards);
  } else if (player === me && event === "hand:dealCards") {
    for (const bot of bots) bot.my_hand = cards.slice();
  }
  fire(event, player, cards);
}

// Delivers every event, even past a handler that throws, and then finds the answer to `state`.
exports.take = (events, state, bet) => {
  table.state = failure = null;
  events.forEach(deliver);
  if (state) {
    [table.state, owed, move] = [state, state.to_call, null];
    fire("table:youOwe", owed);
  }
  if (failure) throw failure.error;
  if (!state) return 0;
  return move ? move.chips : bet?.(state);
};

exports.install = (name) => {
  me = name;
  Object.assign(globalThis, { on, PokerPlayer, extend, Lobby, any: (list, test) => list.some(test) });
};
exports.listens = () => handlers.size > 0 || bots.length > 0;
exports.movesByEvents = () => handlers.has("table:youOwe");
exports.betMethod = () => {
  const bot = bots.find((each) => each.bet);
  return bot?.bet.bind(bot);
};
