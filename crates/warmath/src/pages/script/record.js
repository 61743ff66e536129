// Reads the record that replay/record.rs wrote.

import { find } from "./basics.js";
import { unpack } from "./packing.js";

/** Of the nine steps to a neighbouring cell, the one that goes nowhere stands for a longer move. */
const LEAP = 4;

/**
 * @param {HTMLElement} root
 * @returns {Promise<BattleRecord>}
 */
export async function readRecord(root) {
  const record = await unpack(find(root, ".frames", HTMLScriptElement)).json();
  const tracks = await unpack(find(root, ".tracks", HTMLScriptElement)).arrayBuffer();
  return { ...record, tracks: new Uint8Array(tracks) };
}

/**
 * Forms one frame's hordes, and makes its moves.
 * @param {Uint8Array} tracks
 * @param {number} start
 * @param {Piece[]} pieces
 * @param {Board["trails"]} [trails] Takes each step.
 */
export function followTrack(tracks, start, pieces, trails) {
  let at = start;
  const read = () => {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = tracks[at++];
      number |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return number;
    }
  };
  for (let hordes = read(); hordes > 0; hordes--) {
    const heads = read();
    for (let member = 0, id = 0; member < heads; member++) {
      id += read();
      pieces[id].horde = heads;
    }
  }
  for (let moves = read(), id = 0; moves > 0; moves--) {
    const code = read();
    const way = code % 9;
    id += (code - way) / 9;
    const piece = pieces[id];
    piece.x = way === LEAP ? read() : piece.x + (way % 3) - 1;
    piece.y = way === LEAP ? read() : piece.y + Math.floor(way / 3) - 1;
    if (trails && !trails.get(id)?.push([piece.x, piece.y])) trails.set(id, [[piece.x, piece.y]]);
  }
}
