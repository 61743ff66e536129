// The lab's questions: what each is called, and what it needs to be asked.

import type { Effort, Purse, Question } from "#engine";

export interface Axis {
  key: string;
  values: string;
}

/** What has been filled in. Questions share it, so that a budget is typed once. */
export interface Form {
  axes: Axis[];
  target: string;
  budget: string;
  maxUnits: string;
  pool: string[];
  weapons: boolean;
  pin: string[];
  against: string[];
  timeline: boolean;
  dice: string;
  measure: string;
  effort: keyof typeof EFFORTS;
}

export type Need =
  "axes" | "target" | "budget" | "pool" | "weapons" | "pin" | "against" | "timeline" | "dice" | "measure";

export interface Topic {
  id: string;
  title: string;
  about: string;
  needs: Need[];
  isForArmies?: boolean;
  mostAxes?: number;
  question: (form: Form, pinned: string) => Question;
}

const within = (width: number): Effort => ({ by: "precision", width, is_best_effort: false });

export const EFFORTS = {
  "Rough: ±2 points": within(0.02),
  "Good: ±1 point": within(0.01),
  "Fine: ±0.5 points": within(0.005),
  "Finest: ±0.1 points": within(0.001),
  "Exact, if it can be": { by: "exact" } as Effort,
};

const axesOf = (form: Form) => form.axes.map(({ key, values }) => `${key}=${values}`);

const purseOf = (form: Form, mayArm = false): Purse => ({
  budget: Number(form.budget),
  max_units: form.maxUnits ? Number(form.maxUnits) : null,
  pool: form.pool,
  weapons: mayArm && form.weapons,
});

export const TOPICS: Topic[] = [
  {
    id: "odds",
    title: "Who wins?",
    about: "The full report: odds, losses, where the damage comes from, and battles to watch.",
    needs: ["timeline", "measure"],
    question: ({ timeline }) => ({ ask: "odds", timeline }),
  },
  {
    id: "why",
    title: "Why?",
    about: "Takes each ability and weapon away in turn, to show what it is worth.",
    needs: [],
    question: () => ({ ask: "why" }),
  },
  {
    id: "weights",
    title: "Which stat matters?",
    about: "What one more point of each stat does to the odds.",
    needs: ["measure"],
    question: () => ({ ask: "weights" }),
  },
  {
    id: "sweep",
    title: "What if a number changes?",
    about: "The odds over a range of one number, or two.",
    needs: ["axes", "measure"],
    mostAxes: 2,
    question: (form) => ({ ask: "sweep", vary: axesOf(form).slice(0, 2) }),
  },
  {
    id: "balance",
    title: "Make it fair",
    about: "Finds the values that give the score you want, and can write them in.",
    needs: ["axes", "target", "measure"],
    mostAxes: 8,
    question: (form) => ({
      ask: "balance",
      tune: axesOf(form),
      target: Number(form.target) / (form.measure ? 1 : 100),
    }),
  },
  {
    id: "matrix",
    title: "Who beats whom?",
    about: "Every named army against every other, or else every unit.",
    needs: ["pool"],
    isForArmies: true,
    question: ({ pool }) => ({ ask: "matrix", pool }),
  },
  {
    id: "best",
    title: "The best army",
    about: "The army within a budget that does best against army b.",
    needs: ["budget", "pool", "weapons", "against", "measure"],
    isForArmies: true,
    question: (form) => ({ ask: "best", purse: purseOf(form, true), against: form.against }),
  },
  {
    id: "order",
    title: "The best order",
    about: "Keeps the units of army a, and finds the order in which they do best.",
    needs: ["against", "measure"],
    isForArmies: true,
    question: ({ against }) => ({ ask: "best", purse: null, against }),
  },
  {
    id: "meta",
    title: "The metagame",
    about: "The mix of armies that nothing within the budget beats.",
    needs: ["budget", "pool", "weapons"],
    isForArmies: true,
    question: (form) => ({ ask: "meta", purse: purseOf(form, true) }),
  },
  {
    id: "tiers",
    title: "Tier list",
    about: "What each unit is worth, beside what it costs.",
    needs: ["budget", "pool"],
    isForArmies: true,
    question: (form) => ({ ask: "tiers", purse: purseOf(form) }),
  },
  {
    id: "price",
    title: "Fair prices",
    about: "Finds costs at which every unit is worth fielding and none is a must, and can write them in.",
    needs: ["budget", "pool", "pin"],
    isForArmies: true,
    question: (form) => ({ ask: "price", purse: purseOf(form), pin: form.pin }),
  },
  {
    id: "diff",
    title: "What has changed?",
    about: "Compares the pinned version with this one: the changes, and the odds that they moved.",
    needs: [],
    question: (_, old) => ({ ask: "diff", old }),
  },
  {
    id: "test",
    title: "Does it still hold?",
    about: "Checks the expectations that the text has under `[[expect]]`.",
    needs: [],
    question: () => ({ ask: "test" }),
  },
  {
    id: "dice",
    title: "Dice",
    about: "The chance of every roll. Up to six dice are compared.",
    needs: ["dice"],
    question: ({ dice }) => ({
      ask: "dice",
      dice: dice
        .split(";")
        .map((one) => one.trim())
        .filter(Boolean)
        .slice(0, 6),
    }),
  },
];
