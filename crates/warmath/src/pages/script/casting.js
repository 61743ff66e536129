// Chooses a figure for any unit: by its name, else by what it can do, else by lot.

import { ARMS, FIGURES, HEADS, ITEMS, person } from "./artwork.js";

/** @type {[RegExp, Figure][]} */
const BY_NAME = [
  [/warlord|king\b|queen|\blord|general|chief|captain/, FIGURES.warlord],
  [/banner|herald|bard/, FIGURES.herald],
  [/warrior|soldier|fighter/, FIGURES.warrior],
  [/knight|paladin/, FIGURES.knight],
  [/defender|guard|bulwark|shield|tank|wall/, FIGURES.defender],
  [/vampire/, FIGURES.vampire],
  [/lancer|spear|pike|charger/, FIGURES.lancer],
  [/heal|mender|priest|cleric|medic|monk/, FIGURES.healer],
  [/wizard|\bmage|witch|sorcer|mancer|warlock|shaman|caller/, FIGURES.wizard],
  [/archer|ranger|hunter|bow|scout/, FIGURES.archer],
  [/rogue|assassin|thief|ninja|bandit/, FIGURES.rogue],
  [/berserk|barbarian|viking|dwarf/, FIGURES.berserker],
  [/skelet|ghoul|zombie/, FIGURES.ghoul],
  [/duel|fencer|sword/, FIGURES.duellist],
  [/reaper|lich|ghost|wraith/, FIGURES.undead],
  [/\belf|elves|elven/, FIGURES.elf],
  [/\borcs?\b|goblin|kobold/, FIGURES.orc],
  [/dragon|drake|lizard|demon/, FIGURES.dragon],
  [/troll|ogre|giant|golem/, FIGURES.troll],
  [/slime|ooze|blob|droplet/, FIGURES.slime],
  [/wolf|hound|\bdog|\bbear\b|\brat\b|boar|packmate|\bcub\b/, FIGURES.beast],
  [/viper|snake|serpent|worm/, FIGURES.serpent],
  [/bramble|tree|plant|thorn/, FIGURES.plant],
];

/** @type {[string, Figure][]} */
const ARM_BY_STAT = [
  ["heal_power", ARMS.cross],
  ["powers", ARMS.staff],
  ["range", ARMS.bow],
  ["splash", ARMS.lance],
  ["aura", ARMS.banner],
  ["taunt", ARMS.tower],
  ["execute", ARMS.scythe],
  ["cleave", ARMS.axe],
  ["poison", ARMS.dagger],
  ["stun", ARMS.mace],
  ["defense", ARMS.tower],
];

const SPARE_HEADS = [HEADS.cap, HEADS.kettle, HEADS.hood, HEADS.spike, HEADS.horns, HEADS.mask, HEADS.helm];
const SPARE_ARMS = [ARMS.mace, ARMS.sword, ARMS.axe, ARMS.dagger, ARMS.lance];

/** @type {Map<string, Figure>} */
const chosenFigures = new Map();

/** @typedef {Pick<Piece, "name" | "side" | "firstStats">} Cast */

/** @type {(piece: Cast) => Figure} */
const chooseFigure = ({ name, side, firstStats }) => {
  const named = BY_NAME.find(([pattern]) => pattern.test(name.toLowerCase()));
  if (named || !side) return named?.[1] ?? FIGURES.troll;
  const lot = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const armed = ARM_BY_STAT.find(([wanted]) => firstStats.some((stat) => stat.name === wanted && stat.value > 0));
  const arm = firstStats.some((stat) => stat.name === "reach" && stat.value > 2) ? ARMS.bow : armed?.[1];
  return person(SPARE_HEADS[lot % SPARE_HEADS.length], arm ?? SPARE_ARMS[lot % SPARE_ARMS.length]);
};

/** @param {Cast} piece */
export function figureOf(piece) {
  const figure = chosenFigures.get(piece.name) ?? chooseFigure(piece);
  chosenFigures.set(piece.name, figure);
  return figure;
}

/** @param {string} name */
export function figureOfItem(name) {
  return Object.entries(ITEMS).find(([known]) => known === name.toLowerCase())?.[1] ?? ITEMS.chest;
}
