// One table at a time: the one with most users' Players or, on the projector, each in turn.
import { element } from "./dom.js";
import { LiveTable, isPlaying, quietRoom } from "./live.js";
import { connect } from "./socket.js";

const SECONDS_A_TABLE = 40;

const root = document.querySelector("[data-featured]");
const live = new LiveTable(root, root.appendChild(element("div", { className: "caption" })));
const latest = new Map();
let tables = [];
let current = null;
let since = 0;

function feature(table) {
  [current, since] = [table, performance.now()];
  live.close("");
  live.describe(table);
  const known = latest.get(table.id);
  if (known) live.receive(known.scene, known.at);
}

connect("/ws/watch/", {
  Tables(room) {
    const users = (table) => table.players.filter((player) => player.user).length;
    tables = room.tables.filter(isPlaying).sort((one, other) => users(other) - users(one));
    const same = tables.find((table) => table.id === current?.id);
    if (same) live.describe((current = same));
    else if (tables.length) feature(tables[0]);
    else {
      current = null;
      live.title.textContent = "The game room";
      live.close(quietRoom(room));
    }
  },
  Hand(scene) {
    latest.set(scene.table, { scene, at: performance.now() });
    if (scene.table === current?.id) live.receive(scene);
  },
});

// Between hands, so that no hand is cut short.
function rotate() {
  const due = performance.now() - since > 1000 * SECONDS_A_TABLE;
  const betweenHands = live.replay.ended || live.replay.index === 0;
  if (due && betweenHands && tables.length > 1) feature(tables[(tables.indexOf(current) + 1) % tables.length]);
}
if ("rotate" in root.dataset) setInterval(rotate, 200);
