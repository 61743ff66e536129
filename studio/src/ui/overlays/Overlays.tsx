// The dialogs.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Offer } from "#engine";
import { printable } from "#pages/script/basics.js";
import { borrow } from "../../engine/pool.ts";
import { accept, closeOverlay, type Overlay, overlay } from "../../state/screen.ts";
import { Download } from "../parts/Download.tsx";
import { IconButton } from "../parts/Icon.tsx";
import { Page } from "../parts/Page.tsx";
import { Prose } from "../parts/Prose.tsx";
import { Gallery } from "./Gallery.tsx";
import { Share } from "./Share.tsx";

function Dialog({ title, kind, children }: { title: string; kind: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, opener] = [dialog.current, document.activeElement];
    shown?.showModal();
    return () => {
      shown?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`of-${kind}`}
      aria-label={title}
      onCancel={closeOverlay}
      // A player would take Escape for itself.
      onKeyDown={(event) => event.key === "Escape" && closeOverlay()}
      onMouseDown={(event) => event.target === dialog.current && closeOverlay()}
    >
      <div class="dialog-body">
        <div class="card-head">
          <h2>{printable(title)}</h2>
          <IconButton name="close" label="Close" onClick={closeOverlay} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

const Offers = ({ name, offers }: { name: string; offers: Offer[] }) => (
  <>
    {offers.map((offer) => (
      <div key={offer.label} class="offer">
        <button type="button" class="primary" onClick={() => accept(name, { ...offer, notes: [] })}>
          {offer.label}
        </button>
        {offer.notes.map((note) => (
          <p key={note} class="note">
            <Prose text={note} />
          </p>
        ))}
      </div>
    ))}
  </>
);

function Battle({ title, page, offers, played }: Extract<Overlay, { is: "battle" }>) {
  const record = (text: string, seed: number) =>
    borrow(1, new AbortController().signal, ([engine]) => engine.call("record", text, seed));
  return (
    <>
      <Page html={page} playsAtOnce />
      <div class="row">
        <Offers name={title} offers={offers} />
        <Download ending="-battle.html" content={() => page}>
          This page
        </Download>
        {played && (
          <Download ending=".replay" content={() => record(played.text, played.seed)}>
            Replay file
          </Download>
        )}
      </div>
    </>
  );
}

const Waiting = () => (
  <div class="row">
    <progress aria-label="Progress" />
    <button type="button" onClick={closeOverlay}>
      Stop
    </button>
  </div>
);

function contentOf(shown: Overlay): [string, ComponentChildren] {
  switch (shown.is) {
    case "gallery":
      return ["Games", <Gallery key="gallery" />];
    case "share":
      return ["Share", <Share key="share" />];
    case "waiting":
      return [shown.title, <Waiting key="waiting" />];
    case "offers":
      return [`Open “${shown.name}”`, <Offers key="offers" {...shown} />];
    case "battle":
      return [shown.title, <Battle key="battle" {...shown} />];
  }
}

export function Overlays() {
  if (!overlay.value) return null;
  const [title, content] = contentOf(overlay.value);
  return (
    <Dialog title={title} kind={overlay.value.is}>
      {content}
    </Dialog>
  );
}
