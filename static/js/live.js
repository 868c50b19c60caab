// A table's hands as they are broadcast.
import { element, embedded, grouped, localTime } from "./dom.js";
import { Felt } from "./felt.js";
import { Replay } from "./replay.js";

const OWN_PLAYERS = embedded("own-players") ?? [];

export class LiveTable {
  #newest = null;
  #closing = "";

  constructor(stage, caption, options) {
    this.replay = new Replay(new Felt(stage, options));
    this.title = element("h2");
    this.about = element("span", { className: "quiet" });
    caption.append(this.title, this.about);
    this.replay.addEventListener("end", () => (this.#closing ? this.close(this.#closing) : this.#playNext()));
  }

  describe(table) {
    if (this.title.textContent !== table.name + table.stakes) {
      const stakes = element("span", { className: "quiet" }, ` ${table.stakes}`);
      this.title.replaceChildren(element("a", { href: table.url }, table.name), stakes);
    }
    this.note = table.note;
    this.#closing = "";
    if (!this.replay.scene) this.replay.unload(table.note || "The first hand is being played…");
    else this.#caption();
  }

  // A freezeout's table closes with its deciding hand, which has yet to be shown.
  closeAfterThisHand(note) {
    if (this.replay.scene && !this.replay.ended) this.#closing = note;
    else this.close(note);
  }

  close(note) {
    this.#closing = "";
    this.#newest = null;
    this.about.replaceChildren();
    this.replay.unload(note);
  }

  // Someone who has paused or slowed the replay gets the newest hand when they are through with theirs.
  receive(scene, at = performance.now()) {
    const { replay } = this;
    this.#newest = { scene, at };
    if (replay.ended || !(replay.interrupted || replay.speed < 1)) this.#playNext();
  }

  // Back to where everyone else is.
  catchUp() {
    this.replay.paused = false;
    if (this.#newest) this.#play(this.#newest);
  }

  #playNext() {
    if (this.#newest && this.#newest.scene.url !== this.replay.scene?.url) this.#play(this.#newest);
  }

  async #play({ scene, at }) {
    const own = scene.players.findIndex((player) => OWN_PLAYERS.includes(player.id));
    scene.you = Math.max(0, own);
    this.replay.load(scene, scene.elapsed + performance.now() - at);
    this.#caption();
    if (own < 0) return;
    const fuller = await fetch(`${scene.url}scene.json`).then((response) => response.json()).catch(() => null);
    if (fuller && this.replay.scene === scene) this.replay.replace({ ...scene, players: fuller.players });
  }

  #caption() {
    const { url, number, skipped } = this.replay.scene;
    const link = element("a", { href: url }, `Hand ${grouped(number)}`);
    const gap = element("span", { title: "The table plays faster than it can be shown." }, ` · ${grouped(skipped)} skipped`);
    this.about.replaceChildren(this.note ? `${this.note} · ` : "", link, skipped ? gap : "");
  }
}

export const isPlaying = (table) => !table.practice && table.players.length > 1;

// Why there is nothing to watch.
export function quietRoom(room) {
  if (room.tables.some((table) => !table.practice)) return "The tables are open, and waiting for the first bot.";
  return room.next_opening ? `The room is closed. It opens ${localTime(room.next_opening, "week")}.` : "The room is closed.";
}
