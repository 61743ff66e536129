// One piece's numbers as they are now, and where they come from.

import { statsNow, statText, usesLeft } from "./badges.js";
import { element, printable, signed, toneOf, worded, written } from "./basics.js";
import { figureOf } from "./casting.js";
import { terrainAt } from "./terrain.js";

/** @import { Brush } from "./brush.js" */
/** @import { Playhead } from "./playhead.js" */

/** A name, a figure, and lines that explain it.
 * @typedef {[name: string, figure: string, ...reasons: string[]]} Row */

/** @type {(piece: Piece, game: BattleRecord["game"]) => string} */
export const labelOf = ({ id, name, side, number }, game) => {
  const role = side === "a" ? "attacker" : "defender";
  return `${printable(name)} ${{ armies: `${side}${number}`, club: `(${role} ${number})`, world: id }[game]}`;
};

/** @type {(piece: Piece, playhead: Playhead) => Row[]} */
const numbersOf = (piece, { board, record }) => {
  /** @type {(cause: { source: number, ability: string }) => string} */
  const origin = ({ source, ability }) =>
    source === piece.id ? worded(ability) : `${labelOf(board.pieces[source], record.game)}'s ${worded(ability)}`;
  const reasons = (/** @type {string} */ name) => [
    ...[...piece.changes, ...piece.dossier.bonuses]
      .filter(({ stat, change }) => stat === name && change !== 0)
      .map((bonus) => `${signed(bonus.change)} ${bonus.ability === name ? "so far" : `from ${origin(bonus)}`}`),
    ...piece.grants.filter(({ granted }) => granted === name).map((grant) => `from ${origin(grant)}`),
  ];
  const health = piece.isAlive ? `${written(piece.health)} / ${written(piece.fullHealth)}` : "fallen";
  /** @type {Row[]} */
  const rows = piece.side ? [["health", health, ...reasons("full_health")]] : [];
  for (const stat of statsNow(piece)) {
    const [{ name, value, dice }, left] = [stat, usesLeft(piece, stat.name)];
    const figure = left === 0 ? "spent" : statText(stat);
    const uses = left ? [`${written(left)} ${left === 1 ? "use" : "uses"} left`] : [];
    const isShown =
      dice || value || name === "attack" || piece.firstStats.some((first) => first.name === name && first.value);
    if (isShown) rows.push([worded(name), figure, ...uses, ...reasons(name)]);
  }
  for (const [name, effect] of piece.dossier.weapons) rows.push(["holds", name, effect]);
  return rows;
};

/** @type {(inspector: HTMLElement, playhead: Playhead, piece: Piece | undefined, brush: Brush) => void} */
export const showPiece = (inspector, playhead, piece, brush) => {
  const { record, board, hasGrid } = playhead;
  if (!piece) return inspector.replaceChildren(element("p", "note", "Click a piece, or press N, to see its numbers."));
  const rows = numbersOf(piece, playhead);
  if (hasGrid) rows.push(["cell", `${piece.x}, ${piece.y}`]);
  const terrain = terrainAt(board, piece);
  if (terrain) rows.push(["in", terrain.name]);
  if (piece.isAlive && piece.horde > 1) rows.push(["in a horde of", written(piece.horde)]);
  const entries = rows.flatMap(([name, figure, ...reasons]) => [
    element("dt", "", name),
    element("dd", "", printable(figure)),
    ...reasons.map((reason) => element("dd", "reason", printable(reason))),
  ]);
  const isPartial = record.game === "armies" && !record.has_dossiers;
  const lack = isPartial ? [element("p", "note", "This record lacks weapons, uses and standing bonuses.")] : [];
  inspector.replaceChildren(
    brush.portrait(figureOf(piece), toneOf(piece.side), 48),
    element("div", "", element("strong", "", labelOf(piece, record.game)), element("dl", "", ...entries), ...lack),
  );
};
