// The state of a battle, rebuilt from its events. It knows no rules.

/** What events name as the ability when auras change a number. */
export const AURAS = "auras";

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
    phase: "",
    throws: [],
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
  phase: board.phase,
  throws: [...board.throws],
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

/** Adds to what one ability of one unit has done to a stat so far.
 * @type {(piece: Piece, event: BattleEvent & { event: "changed" }) => void} */
const noteChange = (piece, { source, stat, value, ability }) => {
  if (stat === "health" || ability === AURAS) return;
  const before =
    stat === "full_health" ? piece.fullHealth : (piece.stats.find(({ name }) => name === stat)?.value ?? 0);
  const earlier = piece.changes.find((one) => one.stat === stat && one.source === source && one.ability === ability);
  const change = value - before + (earlier?.change ?? 0);
  piece.changes = [...piece.changes.filter((one) => one !== earlier), { stat, change, source, ability, is_told: true }];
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
    changes: [],
    grants: [],
    dossier: { weapons: [], bonuses: [], uses: [] },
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
    case "phase":
      board.phase = event.name;
      board.throws = [];
      break;
    case "rolled":
      board.throws.push(event);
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
      noteChange(pieces[event.unit], event);
      setStat(pieces[event.unit], event.stat, event.value);
      break;
    case "granted":
    case "expired": {
      const piece = pieces[event.unit];
      const others = piece.grants.filter(({ granted }) => granted !== event.granted);
      piece.grants = event.event === "granted" ? [...others, event] : others;
      setStat(piece, event.granted, event.value);
      break;
    }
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
