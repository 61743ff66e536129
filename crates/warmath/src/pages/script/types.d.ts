// The shapes that the scripts share. Events are those of the replay format; only what is drawn is listed.

type Side = "a" | "b";
type Cell = [number, number];

interface Stat {
  name: string;
  value: number;
  dice?: string;
}

/** Without a cost, it cannot be entered. */
interface Terrain {
  letter: string;
  name: string;
  cost?: number;
  cells: Cell[];
}

type BattleEvent =
  | {
      event: "joined";
      unit: number;
      side?: Side;
      name: string;
      health: number;
      full_health: number;
      stats: Stat[];
      at?: Cell;
    }
  | { event: "round" | "phase" }
  | { event: "rolled"; unit: number; rolls: number[] }
  | { event: "engaged"; first: number; second: number }
  | { event: "damaged"; source: number; victim: number; amount: number; health: number; ability?: string }
  | { event: "missed"; source: number; victim: number; ability?: string }
  | { event: "healed"; source: number; unit: number; amount: number; health: number; ability?: string }
  | { event: "died"; unit: number; cause?: string }
  | { event: "revived"; source: number; unit: number; health: number }
  | { event: "left" | "advanced" | "challenged" | "posted"; unit: number }
  | { event: "summoned"; source: number; unit: number; behind: number }
  | { event: "changed"; unit: number; stat: string; value: number }
  | { event: "adjusted"; source: number; ability: string }
  | { event: "aimed"; holder: number; ability: string }
  | { event: "granted" | "expired"; unit: number; granted: string; value: number }
  | { event: "arranged"; side: Side; order: number[] }
  | { event: "swapped"; unit: number; relief: number }
  | { event: "grid"; width: number; height: number }
  | ({ event: "terrain" } & Terrain)
  | { event: "dropped"; name: string; at: Cell }
  | { event: "took"; unit: number; item: number }
  | { event: "clash"; heads: [number, number]; at: Cell };

interface Frame {
  round: number;
  events: BattleEvent[];
  remarks: [string, Side | null][];
  track: number;
}

interface BattleRecord {
  game: "armies" | "world" | "club";
  /** Only a battle on a map has it: its frames a second. */
  pace?: number;
  frames: Frame[];
  tracks: Uint8Array;
}

interface Piece {
  id: number;
  side?: Side;
  /** Counted from 1 within its side. */
  number: number;
  name: string;
  health: number;
  fullHealth: number;
  stats: Stat[];
  /** Its stats when it joined, which choose its figure. */
  firstStats: Stat[];
  isAlive: boolean;
  isOnPost: boolean;
  x: number;
  y: number;
  /** Its cell before the frame. */
  fromX: number;
  fromY: number;
  /** How many are in its horde of today; 0 outside one. */
  horde: number;
}

interface Board {
  pieces: Piece[];
  joined: Record<Side, number>;
  lines: Record<Side, number[]>;
  pair: Partial<Record<Side, number>>;
  size: Cell;
  terrains: Terrain[];
  /** On a map: the cells that each piece has stepped on in this frame. */
  trails: Map<number, Cell[]>;
  items: { name: string; at: Cell; isTaken: boolean }[];
}

/** Paths in a box of 64 by 64, each with its paint, back to front. */
type Figure = [path: string, paint: string][];

/** Where a piece stands: the middle of its feet, and its height. */
interface Spot {
  x: number;
  y: number;
  size: number;
}

interface Scene {
  /** Fits itself to a width, and returns its height. */
  resize(width: number): number;
  /** Takes in a new frame. `isNext` says that it follows the one before, so that pieces may glide. */
  enter(board: Board, frame: Frame, isNext: boolean): void;
  /** `progress` runs from 0 to 1 through the frame. */
  draw(progress: number, selected: number | undefined): void;
  pick(x: number, y: number): number | undefined;
  zoom?(factor: number): void;
}
