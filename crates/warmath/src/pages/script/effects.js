// Reads a frame's events as things to see: who lunges, who is hurt, and the words that float above them.

import { written } from "./basics.js";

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
const MOST_ROLLS = 5;

/** @param {Frame} frame */
export function effectsOf(frame) {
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
        if (!event.ability) add(event.source, { target: event.victim });
        const loss = (effects.get(event.victim)?.loss ?? 0) + event.amount;
        add(event.victim, { mark: "hurt", loss }, `−${written(event.amount)} ${event.ability ?? ""}`.trim(), "harm");
        break;
      }
      case "missed":
        add(event.source, { target: event.victim });
        add(event.victim, {}, event.ability ?? "miss", "muted");
        break;
      case "rolled":
        if (event.rolls.length <= MOST_ROLLS) add(event.unit, {}, `rolls ${event.rolls.join(" ")}`, "muted");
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
        add(event.unit, {}, `${event.stat} ${written(event.value)}`);
        break;
      case "granted":
        add(event.unit, {}, event.granted);
        break;
      case "adjusted":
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
