// The likely losses, and the spread.

import { useState } from "preact/hooks";
import { printable } from "#pages/script/basics.js";
import { parts } from "../../state/document.ts";
import { isCurrent, seen } from "../../state/odds.ts";
import { Prose } from "../parts/Prose.tsx";

export function Outlook() {
  const glance = seen.value?.glance;
  const [pointed, point] = useState({ glance, words: "" });
  if (!glance) return null;
  const toneOf = (title: string) => (title === parts.value?.forces[0].title ? "first" : "second");
  return (
    <div class="outlook" data-is-current={isCurrent.value}>
      <section class="card" aria-label="Likely losses">
        <div class="card-head">
          <h2>Likely losses</h2>
          <span class="note">on average</span>
        </div>
        {glance.warnings.map((warning) => (
          <p key={warning} class="notice note">
            <Prose text={warning} />
          </p>
        ))}
        <div class="both-losses">
          {glance.losses.map(({ title, summary, health_left, units }) => (
            <div key={title} class={`losses ${toneOf(title)}`}>
              <h3>{title}</h3>
              <p>
                {summary}
                <br />
                <span class="note">{health_left}</span>
              </p>
              {units.map(({ name, share, text }) => (
                <div key={name} class="loss" style={{ "--share": `${share * 100}%` }}>
                  <span>{printable(name)}</span>
                  <span class="number">{text}</span>
                </div>
              ))}
            </div>
          ))}
        </div>
      </section>
      <section class="card spreads" aria-label="The spread">
        <div class="card-head">
          <h2>The spread</h2>
          <strong>{pointed.glance === glance && pointed.words}</strong>
        </div>
        <div
          onPointerOver={({ target }) =>
            point({ glance, words: target instanceof SVGPolygonElement ? target.textContent : "" })
          }
          dangerouslySetInnerHTML={{ __html: glance.spreads }}
        />
      </section>
    </div>
  );
}
