// Figures that stand on spots, glide between them and trade blows. The armies and the club share it.

import { between, phase, toneOf, written } from "./basics.js";
import { emptyBoard } from "./board.js";
import { figureOf } from "./casting.js";
import { effectsOf } from "./effects.js";

/** @import { Brush } from "./brush.js" */
/** @import { Effect } from "./effects.js" */

/** A figure smaller than this has no name under it. */
const NAMED_SIZE = 44;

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
  }

  /** @type {(board: Board, frame: Frame, isNext: boolean) => void} */
  begin(board, frame, isNext) {
    const spots = new Map();
    this.before = isNext ? this.spots : spots;
    Object.assign(this, { board, spots, effects: effectsOf(frame) });
  }

  /** @type {(id: number, spot: Spot) => void} */
  place(id, spot) {
    this.spots.set(id, { ...spot, health: this.board.pieces[id].health });
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const glide = phase(progress, 0, 0.7);
    for (const [id, spot] of this.before) {
      if (!this.spots.has(id)) this.brush.faded(1 - glide, () => this.drawFigure(id, spot, 1));
    }
    const standing = [...this.spots].map(([id, to]) => {
      const from = this.before.get(id) ?? to;
      const [x, y, size] = [
        between(from.x, to.x, glide),
        between(from.y, to.y, glide),
        between(from.size, to.size, glide),
      ];
      return { id, x, y, size, health: between(from.health, to.health, phase(progress, 0.25, 0.6)) };
    });
    for (const spot of standing) {
      if (spot.id === selected) this.brush.oval("accent", spot.x, spot.y - 2, spot.size * 0.44, spot.size * 0.12, 2.5);
      this.brush.faded(this.before.has(spot.id) ? 1 : glide, () => {
        this.drawFigure(spot.id, spot, progress);
        this.drawPlate(this.board.pieces[spot.id], spot, spot.health);
      });
    }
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
    brush.context.translate(x + forward * size * (0.3 * lunge - 0.08 * recoil + 0.35 * fall), y - size * 0.16 * fall);
    if (fall === 0) brush.faded(0.12, () => brush.oval("ink", 0, -1, size * 0.3, size * 0.06));
    brush.context.rotate(forward * (0.2 * lunge - 1.5 * fall));
    brush.faded(1 - 0.5 * fall, () => brush.figure(figureOf(piece), toneOf(piece.side), { x: 0, y: 0, size }));
    brush.context.restore();
  }

  /** @type {(piece: Piece, spot: Spot, health: number) => void} */
  drawPlate(piece, { x, y, size }, health) {
    const isNamed = size >= NAMED_SIZE;
    this.brush.bar(toneOf(piece.side), x, y + 6, size * 0.68, isNamed ? 5 : 3, health / piece.fullHealth);
    if (!isNamed) return;
    this.brush.text(piece.name, x, y + 25, { colour: "ink", size: size > 70 ? 13 : 11, room: size * 1.02 });
    const numbers = `${written(Math.round(health))} / ${written(piece.fullHealth)}`;
    if (size > 70) this.brush.text(numbers, x, y + 39, { room: size });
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
        brush.text(word.text, x, height, {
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
      Math.abs(x - spot.x) < spot.size / 2 && y > spot.y - spot.size && y < spot.y + 14;
    return [...this.spots].find(([, spot]) => isUnder(spot))?.[0];
  }
}
