// The drawings. Each fills a box of 64 by 64, faces right and stands on the line y = 61.

/** `tone` is the side's colour. */
export const PAINTS = {
  outline: "#23252d",
  skin: "#f2c9a0",
  pale: "#e6e1ee",
  green: "#8fb556",
  moss: "#93a08f",
  scale: "#c9604d",
  steel: "#cfd6df",
  iron: "#7f8896",
  wood: "#96673c",
  gold: "#f2c94c",
  white: "#fbf8f0",
  night: "#42395a",
  blood: "#b3203c",
  glow: "#9be8d8",
  hair: "#f0dc8c",
  fur: "#8d8377",
  gem: "#b48cf2",
};

/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {Figure} */
const EYES = [[disc(30, 24, 0.7) + disc(36, 24, 0.7), "outline"]];

/** @type {(skin: string) => Figure} */
const face = (skin) => [[disc(30, 23, 10.5), skin], ...EYES];

/** @type {Figure} */
const TUNIC = [
  ["M22 50h7v11h-8zM31 50h7l3 11H31z", "night"],
  ["M22 33q8-3 16 0l4 20H18z", "tone"],
  ["M19.5 45h21l.7 3.5H18.8z", "wood"],
];

/** @type {Figure} */
const ROBE = [
  ["M23 32q7-3 14 0l7 29H16z", "tone"],
  ["M28.5 33h3l1.5 28h-6z", "white"],
];

/** @type {(paint: string) => Figure} */
const cape = (paint) => [["M24 31Q10 38 7 59l8-3 6 3 14-27z", paint]];

/** @type {(skin: string) => Figure} */
const hand = (skin) => [[disc(46, 42, 3.2), skin]];

/** @satisfies {Record<string, Figure>} */
export const HEADS = {
  cap: [...face("skin"), ["M19 20q1-11 11-11t11 11z", "iron"], ["M18 18h24v3H18z", "tone"]],
  helm: [
    ["M30 11Q26 0 13 5q7 2 8 11z", "tone"],
    ["M19 33V20q0-10 11-10t11 10v13z", "steel"],
    ["M27 20h14v2.5h-5V29h-2v-6.5h-7z", "outline"],
  ],
  kettle: [...face("skin"), ["M21 17q1-9 9-9t9 9l7 4H14z", "steel"]],
  spike: [...face("skin"), ["M19 28V19q2-7 8-9l3-8 3 8q7 2 8 10H25v8z", "steel"]],
  hood: [["M17 34q-3-15 3-21l-5-6q27-4 28 17l-3 10z", "tone"], [disc(32, 24, 7.5), "skin"], ...EYES],
  cowl: [["M17 35q-3-25 13-26t13 26z", "white"], [disc(32, 24, 7.5), "skin"], ...EYES],
  mask: [...face("skin"), ["M19 21q2-11 11-11t11 11H19l-7 5 1-8zM20 27h20q-3 7-10 7t-10-7z", "night"]],
  crown: [
    ...face("skin"),
    ["M21 27q10 4 19 0-1 11-9 12t-10-12z", "wood"],
    ["M20 18L18 5l7 6 5-8 5 8 7-6-2 13z", "gold"],
  ],
  horns: [
    ["M21 18Q10 15 13 3q3 8 10 9zM39 18q9-3 7-15-3 8-9 9z", "white"],
    ...face("skin"),
    ["M19 20q1-10 11-10t11 10z", "iron"],
  ],
  hat: [
    ...face("skin"),
    ["M22 27q9 3 18 0-1 12-8 18-8-6-10-18z", "white"],
    ["M13 20l8-4 5-11-7-3q15-3 20 14l6 4z", "tone"],
  ],
  fangs: [
    ["M22 35l-8-13 12 5z", "blood"],
    ...face("pale"),
    ["M19 24q-2-14 11-14 10 0 11 10l-5-3-3 4-5-4z", "night"],
    ["M29.5 28.5h3L31 33zM34.5 28.5h3L36 33z", "white"],
  ],
  skull: [
    ["M17 35q-3-25 13-26t13 26z", "night"],
    ["M24 23q0-8 8-8t8 8l-3 4v5H27v-5z", "white"],
    [disc(29, 23, 1.6) + disc(36, 23, 1.6), "outline"],
  ],
  elf: [
    ["M19 20l-3 19h12z", "hair"],
    ...face("skin"),
    ["M19 23q-1-13 11-13 10 0 11 11-7 0-10-5-4 6-12 7z", "hair"],
    ["M23 22L10 16l11 12z", "skin"],
  ],
  orc: [
    ["M21 20l-10-4 9 11z", "green"],
    ["M24 14l2-9 4 4 4-5 2 10z", "night"],
    ["M19 21q1-9 11-9t11 9l2 8q-3 6-13 6t-11-8z", "green"],
    ...EYES,
    ["M27 32l1-6 3 6zM36 32l3-6 1 6z", "white"],
  ],
  dragon: [
    ["M23 16L11 7l16 5zM29 13L22 2l12 10z", "gold"],
    ["M19 23q0-11 11-11 7 0 9 7l8 3v8l-17 4q-11-1-11-11z", "scale"],
    [`${disc(33, 21, 1)}M36 27.5h11`, "outline"],
  ],
};

/** @satisfies {Record<string, Figure>} */
export const ARMS = {
  sword: [
    ["M44 37l4-22 4-5 2 6-5 22z", "steel"],
    ["M41 35l12 2.5-.5 3-12-2.5z", "gold"],
  ],
  dagger: [["M47 38l13-9-9 13z", "steel"]],
  axe: [
    ["M43 54l6-40 3 .5-6 40z", "wood"],
    ["M50 18l9-5q7 10-2 20l-8-8z", "steel"],
  ],
  mace: [
    ["M44 48l5-26 3 .5-5 26z", "wood"],
    ["M51 10l3 4 5 1-2 4 2 4-5 1-4 4-2-5-5-2 3-4-1-4z", "iron"],
  ],
  lance: [
    ["M41 61l9-48 2.5.5L44 61z", "wood"],
    ["M48 14l5-13 1.5 14z", "steel"],
    ["M52 16l11 4-4 2 3 5-12-2z", "tone"],
  ],
  banner: [
    ["M45 61V3h2.5v58z", "wood"],
    ["M47.5 5H63l-4 8 4 8H47.5z", "tone"],
  ],
  bow: [
    ["M46 22v38", "white"],
    ["M45 21q21 20 0 40 13-20 0-40z", "wood"],
    ["M57 38l6 3-6 3zM40 41h17", "steel"],
  ],
  staff: [
    ["M46 61l2-42h3l-2 42z", "wood"],
    [disc(50, 15, 5), "gem"],
  ],
  cross: [
    ["M46 61l1-40h3l-1 40z", "wood"],
    ["M46 8h5v5h5v5h-5v5h-5v-5h-5v-5h5z", "glow"],
  ],
  scythe: [
    ["M44 61l3-54h3l-3 54z", "wood"],
    ["M48 6q14 0 15 18-5-11-15-11z", "steel"],
  ],
  flame: [["M52 39q-9-4-3-13 1 3 3 3-1-6 4-10 0 6 4 10t-8 10z", "gold"]],
  tower: [
    ["M37 29h19v22l-9.5 10L37 51z", "steel"],
    ["M44 33h5v7h4v5h-4v10h-5V45h-4v-5h4z", "tone"],
  ],
};

/** @type {Figure} */
const BUCKLER = [
  ["M12 35h16v10q0 8-8 11-8-3-8-11z", "white"],
  ["M12 46l8-7 8 7-2 5-6-5-6 5z", "tone"],
];

/** @type {(head: Figure, arm: Figure, body?: Figure, skin?: string) => Figure} */
export const person = (head, arm, body = TUNIC, skin = "skin") => [...body, ...head, ...arm, ...hand(skin)];

/** @satisfies {Record<string, Figure>} */
export const FIGURES = {
  warrior: person(HEADS.cap, ARMS.sword),
  knight: [...person(HEADS.helm, ARMS.sword, TUNIC, "steel"), ...BUCKLER],
  defender: [...TUNIC, ...HEADS.kettle, ...ARMS.tower],
  vampire: person(HEADS.fangs, [], [...cape("night"), ...TUNIC], "pale"),
  lancer: person(HEADS.spike, ARMS.lance),
  healer: person(HEADS.cowl, ARMS.cross, ROBE),
  warlord: person(HEADS.crown, ARMS.banner, [...cape("gold"), ...TUNIC]),
  herald: person(HEADS.cap, ARMS.banner),
  wizard: person(HEADS.hat, ARMS.staff, ROBE),
  archer: person(HEADS.hood, ARMS.bow),
  rogue: person(HEADS.mask, ARMS.dagger),
  berserker: person(HEADS.horns, ARMS.axe),
  undead: person(HEADS.skull, ARMS.scythe, ROBE, "white"),
  ghoul: person(HEADS.skull, [], TUNIC, "white"),
  duellist: person(HEADS.mask, ARMS.sword, [...cape("tone"), ...TUNIC]),
  elf: person(HEADS.elf, ARMS.bow),
  orc: person(HEADS.orc, ARMS.axe, TUNIC, "green"),
  dragon: person(HEADS.dragon, ARMS.flame, [["M21 46Q10 52 4 42q0 16 18 12z", "scale"], ...TUNIC], "scale"),
  troll: [
    ["M16 48h11v13H13zM31 48h11l3 13H31z", "moss"],
    ["M9 46Q5 16 28 14q20 0 18 34z", "moss"],
    ["M11 44h35l-2 10-8-2-7 4-8-4-8 2z", "tone"],
    ["M47 48l3-30q5-9 11 1L51 49z", "wood"],
    [disc(49, 42, 4.5) + disc(34, 19, 10), "moss"],
    [disc(33, 16, 0.8) + disc(40, 16, 0.8), "outline"],
    ["M29 26l1-6 3 6zM38 26l3-6 1 5z", "white"],
  ],
  slime: [
    ["M10 61q-4-14 9-23 9-6 12-14 4 8 13 14 13 9 9 23z", "tone"],
    [disc(33, 46, 4) + disc(44, 46, 4), "white"],
    [disc(34, 46, 1) + disc(45, 46, 1), "outline"],
  ],
  beast: [
    ["M13 42Q3 40 3 28q7 6 14 7zM12 61V41q2-7 12-7h18l2 27h-6l-3-11H22l-4 11z", "fur"],
    ["M36 32l10 9-4 5-10-10z", "tone"],
    ["M36 31l3-15 6 7 5 1 4 5 8 3-2 7-14 2z", "fur"],
    [disc(49, 30, 0.8), "outline"],
  ],
  serpent: [
    ["M6 58q0-9 15-8 16 1 12-11-6-21 11-22 12 0 14 10-6 5-15 2 13 32-19 32z", "tone"],
    [disc(49, 23, 1), "outline"],
  ],
  plant: [
    ["M24 61l3-20h9l4 20z", "wood"],
    ["M14 42l-7-8 7-4-3-11 10 1 5-11 7 7 9-5 2 10 11 2-5 8 6 8-10 3-14 4z", "green"],
    ["M24 49h15v5H24z", "tone"],
    [disc(31, 30, 1) + disc(39, 30, 1), "outline"],
  ],
};

/** @satisfies {Record<string, Figure>} */
export const ITEMS = {
  weapon: [
    ["M22 38L48 9l9-2-2 9-28 27z", "steel"],
    ["M9 51l11-11 5 5-11 11z", "wood"],
    ["M14 35l4-4 16 16-4 4z", "gold"],
  ],
  amulet: [
    ["M14 8h5l13 22L45 8h5L35 36h-6z", "gold"],
    ["M32 28l14 15-14 16-14-16z", "gem"],
  ],
  healer: [
    ["M26 10h12v14q13 5 13 18 0 17-19 17T13 42q0-13 13-18z", "glow"],
    ["M24 6h16v7H24z", "wood"],
    ["M29 32h6v7h7v6h-7v7h-6v-7h-7v-6h7z", "white"],
  ],
  chest: [
    ["M10 56V30q0-14 22-14t22 14v26z", "wood"],
    ["M10 33h17v-3h10v3h17v4H37v7H27v-7H10z", "gold"],
  ],
};
