// One table, with controls.
import { LiveTable, quietRoom } from "./live.js";
import { attachControls } from "./replay.js";
import { connect } from "./socket.js";

const root = document.querySelector("[data-table]");
const id = Number(root.dataset.table);
const live = new LiveTable(root.querySelector("[data-stage]"), root.querySelector("[data-caption]"), { spoken: true });
const catchUp = root.querySelector("[data-catch-up]");
live.title.remove(); // the page has its own
attachControls(root, live.replay);
catchUp.addEventListener("click", () => live.catchUp());
live.replay.addEventListener("change", () => (catchUp.hidden = !live.replay.interrupted || !live.replay.scene));

connect(`/ws/tables/${id}/`, {
  Tables(room) {
    const table = room.tables.find((each) => each.id === id);
    if (!table) live.closeAfterThisHand(room.tables.length ? "This table is closed." : quietRoom(room));
    else if (table.players.length < 2) live.close(table.note);
    else live.describe(table);
  },
  Hand: (scene) => live.receive(scene),
});
