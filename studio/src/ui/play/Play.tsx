// The player's view: two sides to tap at, and how their battles go.

import type { Parts } from "#engine";
import { change } from "../../state/document.ts";
import { Icon } from "../parts/Icon.tsx";
import { Prose } from "../parts/Prose.tsx";
import { Settings } from "../parts/Settings.tsx";
import { ForceCard } from "./ForceCard.tsx";
import { Outlook } from "./Outlook.tsx";

export const Play = ({ parts }: { parts: Parts }) => (
  <div class="play">
    <div class="sides">
      {parts.forces.map((force, at) => (
        <ForceCard key={force.title} force={force} at={at} parts={parts} />
      ))}
      <div class="whole-row">
        <details class="card">
          <summary>Rules of this battle</summary>
          {parts.about.map((paragraph) => (
            <p key={paragraph} class="note">
              <Prose text={paragraph} />
            </p>
          ))}
          <Settings settings={parts.settings} />
        </details>
        {parts.game === "armies" && (
          <button type="button" onClick={() => change({ do: "swap_sides" })}>
            <Icon name="swap" />
            Swap sides
          </button>
        )}
      </div>
    </div>
    <Outlook />
  </div>
);
