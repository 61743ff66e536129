// Runs the clock of one replay, and keeps its stage and panels in step with it.

import { clamp, find } from "./basics.js";
import { Brush } from "./brush.js";
import { showPiece } from "./inspector.js";
import { Log } from "./log.js";
import { showInWords, showKey, showScores } from "./panels.js";
import { Playhead } from "./playhead.js";
import { Slots } from "./scene-board.js";
import { ClubScene } from "./scene-club.js";
import { Lines } from "./scene-lines.js";
import { MapScene } from "./scene-map.js";
import { Melee } from "./scene-melee.js";
import { Volley } from "./scene-volley.js";
import { WorldScene } from "./scene-world.js";
import { Stage } from "./stage.js";

const ARRANGEMENTS = { lines: Lines, clash: Lines, volley: Volley, melee: Melee, board: Slots };
/** In pixels: what the page has above and below the stage. */
const AROUND_STAGE = 310;
const FRAMES_A_SECOND = { armies: 1.8, club: 1.8, world: 7 };
/** In milliseconds. Words that change faster than this cannot be read, and laying them out is slow. */
const PANEL_PAUSE = 90;
const ICONS = { play: "M8 5l12 7-12 7z", pause: "M7 5h4v14H7zM13 5h4v14h-4z" };

export class Player {
  /**
   * @param {HTMLElement} root
   * @param {BattleRecord} record
   */
  constructor(root, record) {
    this.root = root;
    this.canvas = find(root, ".stage canvas", HTMLCanvasElement);
    this.brush = new Brush(this.canvas);
    this.playhead = new Playhead(record);
    this.scene = this.makeScene(record);
    this.log = new Log(find(root, ".log", HTMLElement), record);
    this.pace = record.pace ?? FRAMES_A_SECOND[record.game];
    this.speed = 1;
    this.isPlaying = false;
    /** How far the present frame has played, from 0 to 1. */
    this.progress = 1;
    /** @type {number | undefined} */
    this.selected = undefined;
    this.request = this.drawnAt = this.toldAt = this.width = 0;
    this.isTold = false;
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
  }

  /** @type {(record: BattleRecord) => Scene} */
  makeScene(record) {
    if (this.playhead.isOnMap) return new MapScene(this.brush, this.playhead.board, () => this.wake());
    if (record.game === "armies") return new Stage(this.brush, record, new ARRANGEMENTS[record.scene](record));
    if (record.game === "club") return new ClubScene(this.brush, this.playhead.board);
    return new WorldScene(this.brush, this.playhead.board, () => this.wake());
  }

  /** Lays the stage out again, for a new width or theme. */
  refit() {
    this.width = this.canvas.clientWidth;
    if (this.width === 0) return;
    this.brush.reset(this.width, this.scene.resize(this.width, clamp(innerHeight - AROUND_STAGE, 460, 760)));
    showKey(this.root, this.playhead, this.brush);
    this.enter(this.playhead.index, false);
    this.draw();
    this.tell();
  }

  /** @type {(index: number, isNext: boolean) => void} */
  enter(index, isNext) {
    this.playhead.seek(index);
    this.scene.enter(this.playhead.board, this.playhead.frame, isNext);
    this.isTold = false;
  }

  /** Goes to a frame. Only a step forward is animated.
   * @param {number} index */
  show(index) {
    const isNext = index === this.playhead.index + 1 && index <= this.playhead.last;
    this.enter(index, isNext);
    this.progress = isNext ? 0 : 1;
    this.tell();
    this.wake();
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && this.playhead.index === this.playhead.last) this.show(0);
    this.isPlaying = isPlaying;
    const button = find(this.root, '[data-action="play"]', HTMLElement);
    button.ariaPressed = String(isPlaying);
    find(button, "path", SVGPathElement).setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
    this.tell();
    this.wake();
  }

  /** @param {number | undefined} id */
  select(id) {
    this.selected = id;
    this.tell();
    this.wake();
  }

  /** Nothing runs while nothing moves. */
  wake() {
    if (this.request) return;
    this.drawnAt = performance.now();
    this.request = requestAnimationFrame((now) => this.tick(now));
  }

  /** @param {number} now */
  tick(now) {
    const { playhead } = this;
    const seconds = Math.min(0.1, Math.max(0, now - this.drawnAt) / 1000);
    this.drawnAt = now;
    this.progress += seconds * this.pace * (this.isPlaying ? this.speed : 1);
    const passed = this.isPlaying ? Math.min(Math.floor(this.progress), playhead.last - playhead.index) : 0;
    if (passed > 0) this.enter(playhead.index + passed, passed === 1);
    this.progress = Math.min(1, this.progress - passed);
    if (this.isPlaying && playhead.index === playhead.last) this.setPlaying(false);
    this.draw();
    if (!this.isTold && now - this.toldAt > PANEL_PAUSE) this.tell();
    this.request = this.isPlaying || this.progress < 1 ? requestAnimationFrame((next) => this.tick(next)) : 0;
  }

  draw() {
    if (this.width > 0) this.scene.draw(this.calm.matches ? 1 : this.progress, this.selected);
  }

  tell() {
    const { root, playhead } = this;
    showScores(root, playhead);
    const inspector = find(root, ".inspector", HTMLElement);
    inspector.ariaLive = this.isPlaying ? "off" : "polite";
    showPiece(inspector, playhead, playhead.board.pieces[this.selected ?? -1], this.brush);
    showInWords(root, playhead, this.isPlaying);
    this.log.follow(playhead.index);
    root.querySelector('[data-action="follow"]')?.setAttribute("aria-pressed", String(this.scene.camera?.isFollowing));
    [this.isTold, this.toldAt] = [true, performance.now()];
  }
}
