// The ring, with the attackers' queue on one side and each class's post and bench on the other.

import { clamp, written } from "./basics.js";
import { Lineup } from "./lineup.js";

/** @import { Brush } from "./brush.js" */

const MOST_CLASS_ROWS = 6;
/** In pixels. */
const CLUB_ROW = 72;

/** @implements {Scene} */
export class ClubScene {
  /**
   * @param {Brush} brush
   * @param {Board} board
   */
  constructor(brush, board) {
    this.brush = brush;
    this.lineup = new Lineup(brush);
    /** The defenders' ids, by class. @type {Map<string, number[]>} */
    this.classes = new Map();
    for (const id of board.lines.b) {
      const { name } = board.pieces[id];
      const members = this.classes.get(name) ?? [];
      members.push(id);
      this.classes.set(name, members);
    }
    this.rows = clamp(this.classes.size, 3, MOST_CLASS_ROWS);
    this.width = this.height = this.top = this.wing = 0;
    this.ring = { x: 0, y: 0, size: 0 };
    /** @type {[words: string, x: number, y: number, align: CanvasTextAlign][]} */
    this.captions = [];
  }

  /** On a narrow page the wings go below the ring.
   * @param {number} width */
  resize(width) {
    const isWide = width >= 720;
    this.width = width;
    this.wing = isWide ? (width - 330) / 2 - 12 : width / 2 - 16;
    this.top = isWide ? 56 : 256;
    this.height = this.top + this.rows * CLUB_ROW + 34;
    this.ring = { x: width / 2, y: isWide ? this.height / 2 + 24 : 146, size: isWide ? 104 : 84 };
    return this.height;
  }

  /** @type {Scene["enter"]} */
  enter(board, frame, isNext) {
    const { lineup, ring } = this;
    lineup.begin(board, frame, isNext);
    this.captions = [];
    for (const [id, way] of [
      [board.pair.a, -0.64],
      [board.pair.b, 0.64],
    ]) {
      if (id !== undefined) lineup.place(id, { ...ring, x: ring.x + (way ?? 0) * ring.size });
    }
    const isWaiting = (/** @type {number} */ id) => board.pieces[id].isAlive && !lineup.spots.has(id);
    this.placeQueue(board.lines.a.filter(isWaiting));
    this.placeBenches(board, isWaiting);
    const fallen = (/** @type {Side} */ side) => board.lines[side].filter((id) => !board.pieces[id].isAlive).length;
    const expired = `Expired: ${written(fallen("a"))} of the attackers, ${written(fallen("b"))} of the defenders`;
    this.captions.push([expired, this.width / 2, this.height - 12, "center"]);
  }

  /** @param {number[]} queue */
  placeQueue(queue) {
    const columns = Math.floor(this.wing / 46);
    for (const [rank, id] of queue.slice(0, columns * this.rows).entries()) {
      const [x, y] = [this.wing - 12 - (rank % columns) * 46, this.top + 46 + Math.floor(rank / columns) * CLUB_ROW];
      this.lineup.place(id, { x, y, size: 38 });
    }
    this.captions.push([`Queue: ${written(queue.length)}`, this.wing + 8, this.top - 8, "right"]);
  }

  /** @type {(board: Board, isWaiting: (id: number) => boolean) => void} */
  placeBenches({ pieces, pair }, isWaiting) {
    const [left, seats] = [this.width - this.wing - 8, Math.floor((this.wing - 46) / 34)];
    const fighting = [...this.classes.keys()].indexOf(pieces[pair.b ?? -1]?.name);
    const first = Math.max(0, fighting - this.rows + 1);
    for (const [row, [name, members]] of [...this.classes].slice(first, first + this.rows).entries()) {
      const y = this.top + 46 + row * CLUB_ROW;
      const waiting = members.filter(isWaiting);
      const post = waiting.find((id) => pieces[id].isOnPost);
      if (post !== undefined) this.lineup.place(post, { x: left + 18, y, size: 38 });
      // The wounded are the ones worth seeing, so they sit first.
      const bench = waiting.filter((id) => id !== post).sort((one, other) => pieces[one].health - pieces[other].health);
      for (const [seat, id] of bench.slice(0, seats).entries())
        this.lineup.place(id, { x: left + 62 + seat * 34, y, size: 28 });
      const alive = members.filter((id) => pieces[id].isAlive).length;
      this.captions.push([`${name}: ${written(alive)} of ${written(members.length)}`, left + 46, y - 33, "left"]);
    }
    this.captions.push(["Posts and benches", left, this.top - 8, "left"]);
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const { brush, ring } = this;
    brush.box("ground", 0, 0, this.width, this.height);
    const [middle, across, down] = [ring.y + 2, ring.size * 1.42, ring.size * 0.5 + 32];
    brush.oval("sand", ring.x, middle, across, down);
    brush.faded(0.55, () => {
      brush.oval("muted", ring.x, middle - 10, across, down, 1.5);
      for (let stake = 0.5; stake < 12; stake++) {
        const angle = (stake * Math.PI) / 6;
        brush.box("muted", ring.x + Math.cos(angle) * across - 2, middle + Math.sin(angle) * down - 14, 4, 15);
      }
    });
    for (const [words, x, y, align] of this.captions) {
      brush.text(words, x, y, { align, room: align === "center" ? this.width - 20 : this.wing - 46 });
    }
    this.lineup.draw(progress, selected);
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    return this.lineup.pick(x, y);
  }
}
