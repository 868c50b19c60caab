// The bot's end of the line protocol, for JavaScript. It runs inside the sandbox.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { Console } = require("node:console");
const { createRequire } = require("node:module");
const { Writable } = require("node:stream");
const { pathToFileURL } = require("node:url");
const listener = require("./listener.js");

const HUGE = 1e9; // more than any stack
const NEWLINE = 10;
const entry = path.resolve(process.argv.pop());

// Node's own streams are asynchronous, and its event loop never turns while we wait for the dealer.
function replaceOutput() {
  const write = (chunk, _, done) => {
    for (let sent = 0; sent < chunk.length; ) sent += fs.writeSync(1, chunk, sent);
    done();
  };
  const output = new Writable({ write });
  output.write = (text) => (write(Buffer.from(text), null, () => {}), true);
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: output });
  globalThis.console = new Console({ stdout: output, ignoreErrors: false, colorMode: false });
}

let buffer = Buffer.alloc(65536);
function readRequest() {
  let size = 0;
  do {
    if (size === buffer.length) buffer = Buffer.concat([buffer], 2 * size);
    const count = fs.readSync(0, buffer, size, buffer.length - size, null);
    if (!count) process.exit(0);
    size += count;
  } while (buffer[size - 1] !== NEWLINE);
  return JSON.parse(buffer.toString("utf8", 0, size));
}

// Marsaglia's xorshift128, because Math.random takes no seed.
function seedRandom(hex) {
  let [x, y, z, w] = hex.match(/.{8}/g).map((word) => parseInt(word, 16) | 0);
  Math.random = () => {
    const t = x ^ (x << 11);
    [x, y, z] = [y, z, w];
    w ^= (w >>> 19) ^ t ^ (t >>> 8);
    return (w >>> 0) / 2 ** 32;
  };
}

function toState(fields) {
  return {
    index_to_action: fields[0],
    index_of_small_blind: fields[1],
    players: fields[2],
    player_cards: fields[3],
    held_money: fields[4],
    bet_money: fields[5],
    community_cards: fields[6],
    pots: fields[7].map((pot) => ({ value: pot[0], players: pot[1] })),
    small_blind: fields[8],
    big_blind: fields[9],
    to_call: fields[10],
    min_raise: fields[11],
    max_raise: fields[12],
    hand_number: fields[13],
    limit: fields[14],
    ante: fields[15],
  };
}

// Prints the stack without the kit's own frames, and makes the answer that names its cause.
function report(error) {
  const folder = process.cwd() + path.sep;
  const lines = String(error?.stack ?? error).replaceAll("file://", "").split("\n");
  console.error(lines.filter((line) => !/^\s+at /.test(line) || line.includes(folder)).join("\n"));
  const place = lines.find((line) => line.includes(folder))?.split(folder)[1].match(/^(.*?):(\d+)/);
  const cause = String(error).split("\n")[0].replaceAll(folder, "").slice(0, 300);
  return `error ${cause}${place ? ` (${place[1]}, line ${place[2]})` : ""}`;
}

function spell(answer) {
  if (typeof answer === "bigint") answer = Number(answer);
  if (typeof answer === "number" && !Number.isNaN(answer)) return Math.floor(Math.max(-HUGE, Math.min(HUGE, answer)));
  const shown = require("node:util").inspect(answer).replace(/\s+/g, " ").slice(0, 60);
  return `illegal answered ${shown}, which is not a number`;
}

// Node tells where a module's syntax is wrong only if nothing catches the error.
function dieOfSyntaxError(error) {
  if (!(error instanceof SyntaxError)) throw error;
  return new Promise(() => Promise.reject(error));
}

// A script in sloppy mode, so that `bet` may be top-level or exported; failing that, an ES module.
async function load() {
  const source = fs.readFileSync(entry, "utf8").replace(/^\uFEFF/, "");
  let script;
  try {
    script = new vm.Script(source, { filename: entry });
  } catch (error) {
    if (!/^\s*(import|export)\b/m.test(source)) throw error;
    const exported = await import(pathToFileURL(entry)).catch(dieOfSyntaxError);
    return exported.bet ?? exported.default?.bet ?? exported.default;
  }
  const module = { exports: {} };
  const names = { module, exports: module.exports, require: createRequire(entry) };
  Object.assign(globalThis, names, { __filename: entry, __dirname: path.dirname(entry) });
  script.runInThisContext();
  const topLevel = vm.runInThisContext("typeof bet === 'function' ? bet : undefined");
  return module.exports.bet ?? topLevel ?? module.exports;
}

async function main() {
  replaceOutput();
  for (const name of Object.keys(process.env)) delete process.env[name];
  const [, token, hello] = readRequest();
  const send = (ticket, answer) => fs.writeSync(1, `${token} ${ticket} ${answer}\n`);
  seedRandom(hello.seed);
  listener.install(hello.name);
  let bet;
  try {
    const found = await load();
    bet = typeof found === "function" ? found : listener.betMethod();
    if (!bet && !listener.movesByEvents()) {
      throw new TypeError(`${path.basename(entry)} has neither a function bet(state), which a module must export, nor a handler for table:youOwe`);
    }
  } catch (error) {
    return send(0, report(error));
  }
  const listening = listener.listens();
  send(0, listening ? "listening" : "ready");

  for (;;) {
    const [ticket, events, fields] = readRequest();
    let answer;
    try {
      const state = fields && toState(fields);
      answer = listening ? listener.take(events, state, bet) : bet(state);
      answer = spell(answer instanceof Promise ? await answer : answer);
    } catch (error) {
      answer = report(error);
    }
    send(ticket, answer);
  }
}

main();
