// A command for every kind of page.

import { fileURLToPath } from "node:url";

export const words = (line) => [...line.split(" "), "--seed", "1"];
export const HOSTILE = "</script><b>x";

const OLD_REPLAY = "../crates/warmath-cli/tests/format-1/replays/armies.replay";

export const BATTLES = {
  armies: words("run skirmish"),
  raisings: ["fight", "Knight, Warlord, Wizard, Lancer, Healer", "9 Knight"],
  summons: words("run summoner"),
  abilities: words("run mechanics"),
  straight: ["fight", "40 Knight, 30 Vampire", "60 Lancer", "--mode", "straight"],
  volleys: words("run std/twilight-imperium"),
  board: words("run std/battlegrounds"),
  clash: words("run std/pets"),
  melee: words("run std/d20"),
  "stored by 1.0.0": ["replay", fileURLToPath(new URL(OLD_REPLAY, import.meta.url))],
  bridge: words("run bridge"),
  "summons on a map": words("run summoner --mode field"),
  "coarse map": words("run siege --every 5"),
  world: words("world"),
  "coarse world": words("world --every 10"),
  crowd: words("world --orcs 600 --elves 600 --size 200x120"),
  club: words("run fight-club"),
};

export const REPORTS = {
  odds: words("odds dice-duel --runs 2000"),
  "exact odds": words("odds dice-duel --exact"),
  timeline: words("odds summoner --runs 200 --timeline timeline.csv"),
  dice: ["dice", "4d6kh3"],
  "wide dice": ["dice", "20d100!"],
  "two dice": ["dice", "2d6", "d12"],
  sweep: words("sweep dice-duel --vary units.Guard.health=10..20 --runs 500"),
  "sweep of names": words("sweep dice-duel --vary units.Guard.attack=d6,d12,2d6 --runs 500"),
  "heat map": words("sweep dice-duel --vary units.Guard.health=10..14 --vary units.Rogue.health=9..40 --runs 50"),
  weights: words("weights skirmish --runs 300"),
  matrix: words("matrix auto-battler --runs 100"),
  best: words("best skirmish --budget 45 --max-units 3 --runs 50"),
  meta: words("meta auto-battler --budget 12 --max-units 2 --runs 50"),
  balance: words("balance dice-duel --tune units.Guard.health=10..20 --exact"),
  volley: words("odds std/warhammer --exact"),
  "aimed sweep": words("sweep dice-duel --vary units.Guard.health=10..20 --measure rounds --exact"),
  tiers: words("tiers auto-battler --budget 12 --max-units 3 --runs 50"),
  price: words("price auto-battler --budget 8 --max-units 2 --pool Ogre,Viper,Ghoul --runs 500"),
  why: words("why skirmish --runs 200"),
  diff: words("diff dice-duel skirmish --runs 200"),
  test: words("test dice-duel --set expect=[{score=[0.4,0.6]}]"),
};
