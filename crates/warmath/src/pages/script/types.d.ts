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

/** What one ability of one unit adds to a stat. Unless it `is_told`, the piece's stats do not hold it. */
interface Bonus {
  stat: string;
  change: number;
  source: number;
  ability: string;
  is_told: boolean;
}

/** What events do not tell of a piece. */
interface Dossier {
  weapons: [name: string, effect: string][];
  bonuses: Bonus[];
  uses: [ability: string, left: number][];
}

interface Grant {
  event: "granted";
  source: number;
  unit: number;
  granted: string;
  value: number;
  turns?: number;
  ability: string;
}

interface Throw {
  event: "rolled";
  unit: number;
  dice: string;
  rolls: number[];
  purpose?: string;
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
  | { event: "round" }
  | { event: "phase"; name: string }
  | Throw
  | { event: "engaged"; first: number; second: number }
  | { event: "damaged"; source: number; victim: number; amount: number; health: number; ability?: string }
  | { event: "missed"; source: number; victim: number; ability?: string }
  | { event: "healed"; source: number; unit: number; amount: number; health: number; ability?: string }
  | { event: "died"; unit: number; cause?: string }
  | { event: "revived"; source: number; unit: number; health: number }
  | { event: "left" | "advanced" | "challenged" | "posted"; unit: number }
  | { event: "summoned"; source: number; unit: number; behind: number }
  | { event: "changed"; source: number; unit: number; stat: string; value: number; ability: string }
  | { event: "adjusted"; source: number; unit: number; what: string; ability: string }
  | { event: "aimed"; holder: number; ability: string }
  | Grant
  | { event: "expired"; unit: number; granted: string; value: number }
  | { event: "arranged"; side: Side; order: number[] }
  | { event: "swapped"; unit: number; relief: number }
  | { event: "grid"; width: number; height: number }
  | ({ event: "terrain" } & Terrain)
  | { event: "dropped"; name: string; at: Cell }
  | { event: "took"; unit: number; item: number }
  | { event: "clash"; heads: [number, number]; at: Cell };

interface Frame {
  round: number;
  /** How many rounds have passed at its end. */
  time: number;
  events: BattleEvent[];
  remarks: [text: string, side: Side | null, isUpkeep: boolean][];
  dossiers?: [number, Dossier][];
  track: number;
}

interface BattleRecord {
  game: "armies" | "world" | "club";
  scene: "lines" | "clash" | "volley" | "melee" | "board";
  slots?: number | null;
  has_dossiers: boolean;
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
  /** Like its stats, these are replaced and never changed. */
  changes: Bonus[];
  grants: Grant[];
  dossier: Dossier;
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
  phase: string;
  /** Those of this phase so far. */
  throws: Throw[];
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
  /** Fits itself to a width, and to a height as well as it can. Returns its height. */
  resize(width: number, height: number): number;
  /** Takes in a new frame. `isNext` says that it follows the one before, so that pieces may glide. */
  enter(board: Board, frame: Frame, isNext: boolean): void;
  /** `progress` runs from 0 to 1 through the frame. */
  draw(progress: number, selected: number | undefined): void;
  pick(x: number, y: number): number | undefined;
  camera?: import("./camera.js").Camera;
}

/** A share in thousandths, perhaps with its own words; or null where there is no figure. */
type HeatCell = number | [number, string] | null;

interface HeatData {
  rows: string[];
  columns: string[];
  ranking: number[] | null;
  /** Row by row. */
  cells: HeatCell[];
}
