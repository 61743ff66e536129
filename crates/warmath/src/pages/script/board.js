// The state of a battle, rebuilt from its events. It knows no rules.

/** @returns {Board} */
export function emptyBoard() {
  return {
    pieces: [],
    joined: { a: 0, b: 0 },
    lines: { a: [], b: [] },
    pair: {},
    size: [1, 1],
    terrains: [],
    trails: new Map(),
    items: [],
  };
}

/** @type {(board: Board) => Board} */
export const copyBoard = (board) => ({
  pieces: board.pieces.map((piece) => ({ ...piece })),
  joined: { ...board.joined },
  lines: { a: [...board.lines.a], b: [...board.lines.b] },
  pair: { ...board.pair },
  size: board.size,
  terrains: board.terrains,
  trails: new Map(),
  items: board.items.map((item) => ({ ...item })),
});

/** Copies of the board share lists of stats, so a list is replaced and never changed.
 * @type {(piece: Piece, name: string, value: number) => void} */
const setStat = (piece, name, value) => {
  if (name === "health") piece.health = value;
  else if (name === "full_health") piece.fullHealth = value;
  else if (piece.stats.some((stat) => stat.name === name))
    piece.stats = piece.stats.map((stat) => (stat.name === name ? { ...stat, value } : stat));
  else piece.stats = [...piece.stats, { name, value }];
};

/** Returns the line that it was in.
 * @type {(board: Board, id: number) => number[]} */
const takeFromLine = (board, id) => {
  const line = board.lines[board.pieces[id].side ?? "a"];
  const at = line.at(-1) === id ? line.length - 1 : line.indexOf(id);
  if (at >= 0) line.splice(at, 1);
  return line;
};

/** @type {(board: Board, event: BattleEvent & { event: "joined" }) => void} */
const join = (board, { unit: id, side, name, health, full_health: fullHealth, stats, at }) => {
  const [x, y] = at ?? [0, 0];
  const number = side ? ++board.joined[side] : 0;
  if (side && !at) board.lines[side].push(id);
  board.pieces.push({
    id,
    side,
    number,
    name,
    health,
    fullHealth,
    stats,
    firstStats: stats,
    isAlive: true,
    isOnPost: false,
    x,
    y,
    fromX: x,
    fromY: y,
    horde: 0,
  });
};

/**
 * @param {Board} board
 * @param {BattleEvent} event
 */
export function applyEvent(board, event) {
  const { pieces } = board;
  switch (event.event) {
    case "joined":
      join(board, event);
      break;
    case "round":
      if (board.lines.a.length + board.lines.b.length === 0) for (const piece of pieces) piece.horde = 0;
      break;
    case "engaged":
      board.pair = { a: event.first, b: event.second };
      break;
    case "damaged":
      pieces[event.victim].health = event.health;
      break;
    case "healed":
      pieces[event.unit].health = event.health;
      break;
    case "died":
      Object.assign(pieces[event.unit], { isAlive: false, health: 0 });
      break;
    case "revived":
      Object.assign(pieces[event.unit], { isAlive: true, health: event.health });
      break;
    case "changed":
      setStat(pieces[event.unit], event.stat, event.value);
      break;
    case "granted":
    case "expired":
      setStat(pieces[event.unit], event.granted, event.value);
      break;
    case "left":
      takeFromLine(board, event.unit);
      break;
    case "advanced":
      takeFromLine(board, event.unit).unshift(event.unit);
      break;
    case "summoned": {
      const line = takeFromLine(board, event.unit);
      line.splice(line.indexOf(event.behind) + 1, 0, event.unit);
      break;
    }
    case "arranged":
      board.lines[event.side] = [...event.order];
      break;
    case "posted":
      pieces[event.unit].isOnPost = true;
      break;
    case "swapped":
      pieces[event.unit].isOnPost = false;
      pieces[event.relief].isOnPost = true;
      board.pair.b = event.relief;
      break;
    case "grid":
      board.size = [event.width, event.height];
      break;
    case "terrain":
      board.terrains.push(event);
      break;
    case "dropped":
      board.items.push({ name: event.name, at: event.at, isTaken: false });
      break;
    case "took":
      board.items[event.item].isTaken = true;
      break;
  }
}
