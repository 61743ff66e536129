// The player's view: two sides to tap at, and how their battles go.

import type { Parts } from "#engine";
import { Settings } from "../parts/Settings.tsx";
import { ForceCard } from "./ForceCard.tsx";
import { Outlook } from "./Outlook.tsx";

export const Play = ({ parts }: { parts: Parts }) => (
  <div class="play">
    <div class="sides">
      {parts.forces.map((force, at) => (
        <ForceCard key={force.title} force={force} at={at} parts={parts} />
      ))}
      <details class="card whole-row">
        <summary>Rules of this battle</summary>
        <Settings settings={parts.settings} />
      </details>
    </div>
    <Outlook />
  </div>
);
