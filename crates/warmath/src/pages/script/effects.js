// Reads a frame's events as things to see: who lunges, who is hurt, and the words that float above them.

import { worded, written } from "./basics.js";
import { AURAS } from "./board.js";

/** @import { Colour } from "./brush.js" */

/**
 * @typedef {object} Effect
 * @property {{ text: string, colour: Colour }[]} words
 * @property {number} [target] Whom it strikes at.
 * @property {number} [loss] All the damage that it takes.
 * @property {number} [helper] Who heals, raises or summons it.
 * @property {"hurt" | "healed" | "raised" | "fell"} [mark]
 */

const MOST_WORDS = 3;

/** @typedef {{ source: number, victim: number, isMiss: boolean, isStrike: boolean }} Blow */

/** What a phase does takes the place of a strike.
 * @type {(event: { ability?: string }, board: { phase: string }) => boolean} */
const isStrike = ({ ability }, board) => !ability || ability === board.phase;

/** Who does harm to whom, or tries to.
 * @type {(frame: Frame, board: { phase: string }) => Blow[]} */
export const blowsOf = (frame, board) =>
  frame.events.flatMap((event) => {
    if ((event.event !== "damaged" && event.event !== "missed") || event.source === event.victim) return [];
    const isMiss = event.event === "missed";
    return [{ source: event.source, victim: event.victim, isMiss, isStrike: isMiss || isStrike(event, board) }];
  });

/**
 * @param {Frame} frame
 * @param {Board} board
 */
export function effectsOf(frame, board) {
  /** @type {Map<number, Effect>} */
  const effects = new Map();
  /** @type {(id: number, more: Partial<Effect>, text?: string, colour?: Colour) => void} */
  const add = (id, more, text, colour = "accent") => {
    const effect = Object.assign(effects.get(id) ?? { words: [] }, more);
    if (text && effect.words.length < MOST_WORDS) effect.words.push({ text, colour });
    effects.set(id, effect);
  };
  for (const event of frame.events) {
    switch (event.event) {
      case "damaged": {
        const cause = isStrike(event, board) ? "" : ` ${worded(event.ability ?? "")}`;
        if (!cause) add(event.source, { target: event.victim });
        const loss = (effects.get(event.victim)?.loss ?? 0) + event.amount;
        add(event.victim, { mark: "hurt", loss }, `−${written(event.amount)}${cause}`, "harm");
        break;
      }
      case "missed":
        add(event.source, { target: event.victim });
        add(event.victim, {}, isStrike(event, board) ? "miss" : event.ability, "muted");
        break;
      case "healed":
        add(event.unit, { mark: "healed", helper: event.source }, `+${written(event.amount)}`, "good");
        break;
      case "died":
        add(event.unit, { mark: "fell" });
        break;
      case "revived":
        add(event.unit, { mark: "raised", helper: event.source }, "rises");
        break;
      case "summoned":
        add(event.unit, { mark: "raised", helper: event.source }, "appears");
        break;
      case "changed":
        if (event.ability === AURAS || (isStrike(event, board) && event.source === event.unit)) break;
        add(event.unit, {}, `${worded(event.stat)} ${written(event.value)}`);
        break;
      case "granted":
        add(event.unit, {}, event.granted);
        break;
      case "adjusted":
        // Standing bonuses are in the badges.
        if (event.what === "damage" || (event.what === "attack" && event.source === event.unit))
          add(event.source, {}, event.ability);
        break;
      case "aimed":
        add(event.holder, {}, event.ability);
        break;
      case "advanced":
        add(event.unit, {}, "to the front");
        break;
      case "arranged":
        add(event.order[0], {}, "new order");
        break;
      case "swapped":
        add(event.unit, {}, "swaps out");
        add(event.relief, {}, "swaps in");
        break;
    }
  }
  return effects;
}
