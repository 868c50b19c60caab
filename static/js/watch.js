// Every table that is playing, or those of one Player or user.
import { element } from "./dom.js";
import { Felt } from "./felt.js";
import { LiveTable, isPlaying, quietRoom } from "./live.js";
import { connect } from "./socket.js";

const root = document.querySelector("[data-room]");
const { player, user } = root.dataset;
const shown = new Map();
const latest = new Map();
const notice = document.querySelector("[data-quiet]");
const emptyTable = new Felt(notice.querySelector("[data-stage]"));

const isFollowed = (table) => (!player && !user) || table.players.some((each) => each.id === Number(player) || each.user === user);

function add(table) {
  const caption = element("div", { className: "caption" });
  const section = element("section", { ariaLabel: table.name }, caption);
  root.append(section);
  shown.set(table.id, { section, live: new LiveTable(section, caption) });
  const known = latest.get(table.id);
  if (known) shown.get(table.id).live.receive(known.scene, known.at);
}

connect("/ws/watch/", {
  Tables(room) {
    const tables = room.tables.filter((table) => isPlaying(table) && isFollowed(table));
    for (const [id, { section, live }] of shown) {
      if (tables.some((table) => table.id === id)) continue;
      live.close("");
      section.remove();
      shown.delete(id);
    }
    for (const table of tables) {
      if (!shown.has(table.id)) add(table);
      shown.get(table.id).live.describe(table);
    }
    const waiting = (player || user) && room.tables.length > 0;
    emptyTable.clear(waiting ? "Not at a table just now. This page follows as soon as that changes." : quietRoom(room));
    notice.hidden = tables.length > 0;
  },
  Hand(scene) {
    latest.set(scene.table, { scene, at: performance.now() });
    shown.get(scene.table)?.live.receive(scene);
  },
});
