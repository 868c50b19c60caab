// Plays a scene's frames on a Felt.
import { onKeys } from "./dom.js";

export class Replay extends EventTarget {
  scene = null;
  index = 0;
  speed = 1;
  paused = false;
  ended = true;
  interrupted = false; // by the viewer, during this scene
  #timer;

  constructor(felt) {
    super();
    this.felt = felt;
  }

  load(scene, elapsed = 0) {
    this.scene = scene;
    this.interrupted = this.paused;
    this.felt.setScene(scene);
    const index = scene.frames.findLastIndex((frame) => frame.at <= Math.max(0, elapsed));
    this.go(index, elapsed - scene.frames[index].at);
  }

  unload(note) {
    clearTimeout(this.#timer);
    [this.scene, this.ended] = [null, true];
    this.felt.clear(note);
    this.dispatchEvent(new Event("change"));
  }

  // Takes a fuller copy of the scene that is playing: with more cards, or more frames.
  replace(scene) {
    const wasAtEnd = this.ended;
    this.scene = scene;
    this.felt.setScene(scene);
    wasAtEnd && this.index < scene.frames.length - 1 ? this.go(this.index + 1) : this.felt.show(scene.frames[this.index]);
  }

  go(index, alreadyShown = 0) {
    if (!this.scene) return;
    const { frames, duration } = this.scene;
    this.index = Math.max(0, Math.min(index, frames.length - 1));
    this.ended = false;
    this.felt.show(frames[this.index]);
    clearTimeout(this.#timer);
    const stay = (frames[this.index + 1]?.at ?? duration) - frames[this.index].at - alreadyShown;
    if (!this.paused) this.#timer = setTimeout(() => this.#advance(), stay / this.speed);
    this.dispatchEvent(new Event("change"));
  }

  #advance() {
    if (this.index < this.scene.frames.length - 1) return this.go(this.index + 1);
    this.ended = true;
    this.dispatchEvent(new Event("end"));
  }

  seek(index) {
    this.paused = this.interrupted = true;
    this.go(index);
  }

  toggle() {
    this.paused = !this.paused;
    this.interrupted = true;
    this.go(!this.paused && this.ended ? 0 : this.index);
  }
}

// Connects the buttons of parts/replayer.html, and the keyboard.
export function attachControls(root, replay) {
  const [scrubber, speeds, toggle] = ["[type=range]", "select", "[data-do=toggle]"].map((part) => root.querySelector(part));
  const actions = {
    back: () => replay.seek(replay.index - 1),
    forward: () => replay.seek(replay.index + 1),
    toggle: () => replay.toggle(),
  };
  const changeSpeed = (by) => {
    speeds.selectedIndex = Math.max(0, Math.min(speeds.selectedIndex + by, speeds.length - 1));
    replay.speed = Number(speeds.value);
    if (!replay.ended) replay.go(replay.index); // so that the frame on show does not wait out the old speed
  };
  for (const button of root.querySelectorAll("[data-do]")) button.addEventListener("click", actions[button.dataset.do]);
  scrubber.addEventListener("input", () => replay.seek(Number(scrubber.value)));
  speeds.addEventListener("change", () => changeSpeed(0));
  const [faster, slower] = [() => changeSpeed(1), () => changeSpeed(-1)];
  onKeys({ arrowleft: actions.back, arrowright: actions.forward, " ": actions.toggle, "+": faster, "=": faster, "-": slower });
  replay.addEventListener("change", () => {
    scrubber.max = (replay.scene?.frames.length ?? 1) - 1;
    scrubber.value = replay.index;
    scrubber.ariaValueText = replay.scene?.frames[replay.index].text || null;
    for (const control of root.querySelectorAll(".controls > *")) control.disabled = !replay.scene;
    toggle.textContent = replay.paused ? "Play" : "Pause";
  });
}
