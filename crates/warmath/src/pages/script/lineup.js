// Figures that stand on spots, glide between them and trade blows. The armies and the club share it.

import { drawNumbers, drawStatuses } from "./badges.js";
import { between, phase, toneOf } from "./basics.js";
import { emptyBoard } from "./board.js";
import { figureOf } from "./casting.js";
import { blowsOf, effectsOf } from "./effects.js";

/** @import { Brush } from "./brush.js" */
/** @import { Blow, Effect } from "./effects.js" */

/** A figure smaller than these has no name under it, and then no numbers. */
const NAMED_SIZE = 44;
const NUMBERED_SIZE = 28;
/** The room that a figure's plate takes below its feet. */
export const plateHeight = (/** @type {number} */ size) => (size >= NAMED_SIZE ? 46 : size >= NUMBERED_SIZE ? 26 : 14);
/** One that goes farther than so many times its size would cross others, so it fades out and in. */
const LONGEST_GLIDE = 1.7;
const ARC_POINTS = 16;

export class Lineup {
  /** @param {Brush} brush */
  constructor(brush) {
    this.brush = brush;
    this.board = emptyBoard();
    /** @type {Map<number, Spot & { health: number }>} */
    this.spots = new Map();
    this.before = this.spots;
    /** @type {Map<number, Effect>} */
    this.effects = new Map();
    /** @type {Blow[]} */
    this.blows = [];
  }

  /** @type {(board: Board, frame: Frame, isNext: boolean) => void} */
  begin(board, frame, isNext) {
    const spots = new Map();
    this.before = isNext ? this.spots : spots;
    Object.assign(this, { board, spots, effects: effectsOf(frame, board), blows: blowsOf(frame, board) });
  }

  /** @type {(id: number, spot: Spot) => void} */
  place(id, spot) {
    this.spots.set(id, { ...spot, health: this.board.pieces[id].health });
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const [left, glide, come] = [phase(progress, 0, 0.2), phase(progress, 0.1, 0.6), phase(progress, 0.2, 0.6)];
    const glidesFrom = (/** @type {number} */ id) => {
      const [from, to] = [this.before.get(id), this.spots.get(id)];
      const isNear =
        from && to && Math.hypot(to.x - from.x, to.y - from.y) <= LONGEST_GLIDE * Math.min(from.size, to.size);
      return isNear ? from : undefined;
    };
    for (const [id, spot] of this.before) {
      if (!glidesFrom(id) && left < 1) this.brush.faded(1 - left, () => this.drawFigure(id, spot, 1));
    }
    const standing = [...this.spots].map(([id, to]) => {
      const from = glidesFrom(id) ?? to;
      const [x, y, size] = [
        between(from.x, to.x, glide),
        between(from.y, to.y, glide),
        between(from.size, to.size, glide),
      ];
      return { id, x, y, size, health: between(from.health, to.health, phase(progress, 0.25, 0.6)) };
    });
    for (const spot of standing) {
      if (spot.id === selected) this.brush.oval("accent", spot.x, spot.y - 2, spot.size * 0.44, spot.size * 0.12, 2.5);
      this.brush.faded(glidesFrom(spot.id) ? 1 : come, () => {
        this.drawFigure(spot.id, spot, progress);
        this.drawPlate(this.board.pieces[spot.id], spot, spot.health);
      });
    }
    for (const blow of this.blows) this.drawBlow(blow, progress);
    for (const spot of standing) this.drawEffect(spot.id, spot, progress);
  }

  /** @type {(id: number, spot: Spot, progress: number) => void} */
  drawFigure(id, { x, y, size }, progress) {
    const { brush } = this;
    const [piece, effect] = [this.board.pieces[id], this.effects.get(id)];
    const forward = piece.side === "a" ? 1 : -1;
    const lunge = effect?.target === undefined ? 0 : phase(progress, 0, 0.25) - phase(progress, 0.3, 0.8);
    const recoil = effect?.mark === "hurt" ? phase(progress, 0.2, 0.3) - phase(progress, 0.3, 0.7) : 0;
    const change = phase(progress, 0, 0.6);
    const fall = piece.isAlive ? (effect?.mark === "raised" ? 1 - change : 0) : effect?.mark === "fell" ? change : 1;
    brush.context.save();
    brush.context.translate(x + forward * size * (0.16 * lunge - 0.06 * recoil + 0.4 * fall), y - size * 0.16 * fall);
    if (fall === 0) brush.faded(0.12, () => brush.oval("ink", 0, -1, size * 0.3, size * 0.06));
    brush.context.rotate(forward * (0.2 * lunge - 1.5 * fall));
    brush.faded(1 - 0.5 * fall, () => brush.figure(figureOf(piece), toneOf(piece.side), { x: 0, y: 0, size }));
    brush.context.restore();
  }

  /** @type {(piece: Piece, spot: Spot, health: number) => void} */
  drawPlate(piece, { x, y, size }, health) {
    const { brush } = this;
    const isNamed = size >= NAMED_SIZE;
    brush.bar(toneOf(piece.side), x, y + 5, size * 0.68, isNamed ? 4 : 3, health / piece.fullHealth);
    drawStatuses(brush, piece, { x, y, size });
    if (size >= NUMBERED_SIZE) drawNumbers(brush, piece, { x, y: y + 12, size }, health);
    if (!isNamed) return;
    const isLarge = size > 70;
    brush.text(piece.name, x, y + (isLarge ? 43 : 39), { colour: "ink", size: isLarge ? 13 : 11, room: size * 1.02 });
  }

  /** An arrow flies from striker to victim, and stays until the next frame. That of an ability is dashed.
   * @type {(blow: Blow, progress: number) => void} */
  drawBlow({ source, victim, isMiss, isStrike }, progress) {
    const [from, to, flown] = [this.spots.get(source), this.spots.get(victim), phase(progress, 0, 0.3)];
    if (!from || !to || flown === 0) return;
    const { brush } = this;
    const { side } = this.board.pieces[source];
    // The sides' arrows keep apart where they answer each other.
    const height = side === "a" ? 0.68 : 0.36;
    const [startY, endY] = [from.y - from.size * height, to.y - to.size * height];
    const length = Math.hypot(to.x - from.x, endY - startY);
    const lift = Math.min(
      Math.max(0, Math.abs(to.x - from.x) - 1.4 * from.size) * 0.22,
      Math.min(startY, endY) - 8,
      70,
    );
    const [first, last] = [from, to].map(({ size }) => Math.min(0.3, (size * 0.28) / length));
    const points = Array.from({ length: ARC_POINTS + 1 }, (_, step) => {
      const along = between(first, 1 - last, (flown * step) / ARC_POINTS);
      return [between(from.x, to.x, along), between(startY, endY, along) - Math.sin(along * Math.PI) * lift];
    });
    brush.faded(isMiss ? 0.55 : 1, () => {
      if (isStrike) brush.oval(toneOf(side), from.x, from.y - 2, from.size * 0.38, from.size * 0.09, 2);
      brush.faded(0.7, () => brush.arrow("card", points, 4.5, !isStrike));
      brush.arrow(toneOf(side), points, 2.5, !isStrike);
    });
  }

  /** @type {(id: number, spot: Spot, progress: number) => void} */
  drawEffect(id, { x, y, size }, progress) {
    const { brush } = this;
    const effect = this.effects.get(id);
    if (!effect) return;
    const [shown, middle] = [phase(progress, 0.2, 0.4), y - size * 0.45];
    const colour = effect.mark === "raised" ? "accent" : "good";
    const helper = effect.helper === id ? undefined : this.spots.get(effect.helper ?? -1);
    brush.faded(shown * (1 - 0.5 * phase(progress, 0.5, 1)), () => {
      const front = x + (this.board.pieces[id].side === "a" ? 1 : -1) * size * 0.3;
      if (effect.mark === "hurt") brush.burst("harm", front, middle, size * 0.24 * shown);
      if (effect.mark === "healed" || effect.mark === "raised")
        brush.oval(colour, x, y - 2, size * 0.42 * shown, size * 0.1, 2.5);
      if (effect.mark === "raised") brush.burst(colour, x, middle, size * 0.62 * shown);
      for (let mote = 1; helper && mote < 8; mote++) {
        const along = (mote / 8) * phase(progress, 0, 0.5);
        const height = between(helper.y - helper.size * 0.7, middle, along) - Math.sin(along * Math.PI) * 26;
        brush.oval(colour, between(helper.x, x, along), height, 2.5, 2.5);
      }
    });
    brush.faded(shown, () => {
      const letters = size > 70 ? 17 : 12;
      for (const [row, word] of effect.words.entries()) {
        const height = y - size * (0.86 + 0.12 * phase(progress, 0.2, 1)) - row * letters;
        brush.text(word.text, x, Math.max(letters * (effect.words.length - row), height), {
          colour: word.colour,
          size: letters,
          isLoud: true,
          room: Math.max(64, size * 1.1),
        });
      }
    });
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    const isUnder = (/** @type {Spot} */ spot) =>
      Math.abs(x - spot.x) < spot.size / 2 && y > spot.y - spot.size && y < spot.y + plateHeight(spot.size);
    return [...this.spots].find(([, spot]) => isUnder(spot))?.[0];
  }
}
