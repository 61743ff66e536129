//! What every page has around its body.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value as Json;

use super::assets;
use crate::lab::Warning;
use crate::stamp::{FORMAT, VERSION};
use crate::text::{capitalised, printable};

/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
/// Longer rules are left out.
const RULES_BYTES: usize = 200_000;

#[derive(Default)]
pub(super) struct Page<'a> {
    /// Such as `Odds`.
    pub kind: &'a str,
    /// What it is about.
    pub subject: String,
    /// It heads the page.
    pub conclusion: String,
    pub is_partial: bool,
    /// With nothing known, the body is left out.
    pub is_blank: bool,
    pub warnings: &'a [Warning],
    pub command: &'a str,
    /// None if chance has no say.
    pub seed: Option<u64>,
    pub scenario: Option<Json>,
    pub has_player: bool,
}

impl Page<'_> {
    pub fn around(&self, body: Markup) -> String {
        let (subject, conclusion) = (printable(&self.subject), printable(&self.conclusion));
        let (headline, rest) =
            conclusion.split_at(conclusion.find(". ").map_or(conclusion.len(), |at| at + 1));
        let about = self.scenario.as_ref().and_then(|scenario| scenario["about"].as_str());
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="generator" content={ "Warmath " (VERSION) ", format " (FORMAT) };
                    link rel="icon" href="data:,";
                    title { (self.kind) ": " (subject) }
                    style { (PreEscaped(assets::STYLE)) @if self.has_player { (PreEscaped(assets::PLAYER_STYLE)) } }
                }
                body {
                    header {
                        div.masthead {
                            span.brand { "Warmath" } span.kind { (self.kind) }
                            button #theme type="button" hidden { "Light / dark" }
                        }
                        h1 { (headline) }
                        @if !rest.is_empty() { p.lede { (rest) } }
                        p.subject { @if let Some(about) = about { (printable(about.trim().trim_end_matches('.'))) ": " } (subject) }
                        @if self.is_partial {
                            p.notice { "Partial: the work was stopped early, and this is what was known by then." }
                        }
                        @for warning in self.warnings {
                            p.notice { strong { "Warning: " } (warning.message) ". " (capitalised(&warning.help)) "." }
                        }
                    }
                    main { @if !self.is_blank { (body) } }
                    (self.footer())
                    script type="module" { (PreEscaped(assets::page_script())) }
                    @if self.has_player { script type="module" { (PreEscaped(assets::player_script())) } }
                }
            }
        };
        document.into_string()
    }

    fn footer(&self) -> Markup {
        let rules = self.scenario.as_ref().and_then(|scenario| toml::to_string(scenario).ok());
        html! {
            footer {
                h2 { @if self.is_partial { "What was asked" } @else { "To get this again" } }
                @if !self.command.is_empty() { pre.command { (printable(self.command)) } }
                p.note {
                    @if let Some(seed) = self.seed { "Seed " (seed) ". " } @else { "No seed is needed. " }
                    "Page made by Warmath " (VERSION) "."
                }
                @if let Some(rules) = rules.filter(|rules| rules.len() <= RULES_BYTES) {
                    details { summary { "The whole scenario, with its rules" } pre { (rules) } }
                }
            }
        }
    }
}
