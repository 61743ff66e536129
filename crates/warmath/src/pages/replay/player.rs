//! The markup of a player, which `script/mount.js` brings to life.

use maud::{Markup, html};

use super::record::pack;
use crate::model::Side;
use crate::pages::parts::{side_title, tone};
use crate::record::{Film, Replay};
use crate::scenario::GameKind;
use crate::text::capitalised;

/// Each one's action, its name with its key, and the path of its icon.
const BUTTONS: [(&str, &str, &str); 6] = [
    ("start", "Go to the start (Home)", "M5 5h3v14H5zM19 5v14L9 12z"),
    ("back", "Step back (Left)", "M15 5l2 2-5 5 5 5-2 2-7-7z"),
    ("play", "Play or pause (Space)", "M8 5l12 7-12 7z"),
    ("forward", "Step forward (Right)", "M9 5L7 7l5 5-5 5 2 2 7-7z"),
    ("end", "Go to the end (End)", "M16 5h3v14h-3zM5 5v14l10-7z"),
    (
        "death",
        "Go to the next death (D)",
        "M12 4c-5 0-8 3-8 7 0 3 2 4 3 5v4h10v-4c1-1 3-2 3-5 0-4-3-7-8-7zM9 9.5a2 2 0 110 4 2 2 0 010-4zm6 0a2 2 0 110 4 2 2 0 010-4z",
    ),
];

pub(in crate::pages) fn player(replay: &Replay, film: &Film) -> Markup {
    let (game, packed) = (film.result.game, pack(replay, film));
    let has_camera = game == GameKind::World || film.is_on_map();
    let score = |side: Side| {
        html! {
            div class={ "score " (tone(Some(side))) } data-peak=(film.peak_health(side)) {
                strong { (side_title(game, side)) } span.standing {} div.meter { div {} }
            }
        }
    };
    html! {
        section.player.card data-unit=(capitalised(game.time_unit())) aria-label="Replay" tabindex="0" {
            div.theatre {
                div.scores { (score(Side::A)) div.clock {} (score(Side::B)) }
                div.stage {
                    canvas role="img" aria-label="The field of battle" {}
                    @if has_camera {
                        div.zoom {
                            button type="button" data-action="nearer" aria-label="Zoom in" title="Zoom in (Z)" { "+" }
                            button type="button" data-action="farther" aria-label="Zoom out" title="Zoom out (Shift Z)" { "−" }
                        }
                    }
                    p.banner hidden { (film.result) }
                }
                div.cast {}
            }
            aside aria-label="Details" {
                div.inspector aria-live="polite" {}
                div.tools {
                    button type="button" data-action="upkeep" aria-pressed="false" title="Tell bonuses, rolls and moves too (U)" { "Upkeep" }
                    @if has_camera {
                        button type="button" data-action="follow" aria-pressed="false" title="Keep the chosen piece in view (F)" { "Follow" }
                    }
                }
                div.log role="group" aria-label="Commentary. Up and Down go from line to line." tabindex="0" {}
                p.spoken role="status" {}
            }
            div.transport {
                input.timeline type="range" min="0" max=(film.frames.len() - 1) value="0" aria-label="Timeline";
                div.controls {
                    @for (action, name, icon) in BUTTONS {
                        button type="button" data-action=(action) aria-label=(name) title=(name) {
                            svg viewBox="0 0 24 24" aria-hidden="true" { path d=(icon) {} }
                        }
                    }
                    select.speed aria-label="Speed" title="Speed (+ and -)" {}
                    span.keys {
                        kbd { "Space" } " play " kbd { "←" } kbd { "→" } " step " kbd { "D" } " next death "
                        kbd { "N" } " next piece " kbd { "Shift" } " the one before"
                    }
                }
            }
            noscript { p.notice { "The replay needs JavaScript. The rest of this page does not." } }
            script.frames type="text/plain" { (packed.frames) }
            script.tracks type="text/plain" { (packed.tracks) }
        }
    }
}
