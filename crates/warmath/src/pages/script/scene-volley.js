// Two blocks that fire at each other across open ground.

import { Blocks, drawLandscape } from "./backdrop.js";
import { clamp } from "./basics.js";

/** @import { Arrangement } from "./stage.js" */

const VOLLEY_HORIZON = 44;

/** @implements {Arrangement} */
export class Volley {
  /** @param {BattleRecord} record */
  constructor(record) {
    this.blocks = new Blocks(record);
  }

  /** @type {Arrangement["fit"]} */
  fit(width, height) {
    return this.blocks.fit(width, clamp(width * 0.2, 40, 180), VOLLEY_HORIZON, height - 18) + 18;
  }

  /** @type {Arrangement["place"]} */
  place(lineup) {
    this.blocks.fill(lineup);
  }

  /** @type {Arrangement["drawGround"]} */
  drawGround({ brush }, width, height) {
    drawLandscape(brush, width, height, VOLLEY_HORIZON + 14);
  }
}
