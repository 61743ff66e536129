// What every scene of the armies game does. Each kind adds where its units stand, and what lies under them.

import { drawUnseen } from "./backdrop.js";
import { Lineup } from "./lineup.js";
import { drawTray, trayHeight } from "./tray.js";

/** @import { Brush } from "./brush.js" */

/**
 * @typedef {object} Arrangement
 * @property {(width: number, height: number) => number} fit Returns the height that it takes.
 * @property {(lineup: Lineup, frame: Frame) => void} place
 * @property {(lineup: Lineup, width: number, height: number, progress: number) => void} drawGround
 */

/** @implements {Scene} */
export class Stage {
  /**
   * @param {Brush} brush
   * @param {BattleRecord} record
   * @param {Arrangement} arrangement
   */
  constructor(brush, record, arrangement) {
    this.lineup = new Lineup(brush);
    this.arrangement = arrangement;
    this.tray = trayHeight(record);
    this.frame = record.frames[0];
    this.width = this.height = 0;
  }

  /** @type {Scene["resize"]} */
  resize(width, height) {
    [this.width, this.height] = [width, this.arrangement.fit(width, height - this.tray)];
    return this.height + this.tray;
  }

  /** @type {Scene["enter"]} */
  enter(board, frame, isNext) {
    this.frame = frame;
    this.lineup.begin(board, frame, isNext);
    this.arrangement.place(this.lineup, frame);
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const { lineup, width, height } = this;
    lineup.brush.box("ground", 0, 0, width, height + this.tray);
    this.arrangement.drawGround(lineup, width, height, progress);
    lineup.draw(progress, selected);
    drawUnseen(lineup, width, height);
    if (this.tray) drawTray(lineup.brush, lineup.board, this.frame, width, height);
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    return this.lineup.pick(x, y);
  }
}
