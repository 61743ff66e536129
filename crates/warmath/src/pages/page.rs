//! What every page has around its body.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value as Json;

use super::parts::prose;
use super::{assets, headline};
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
    /// It heads the page. Without one, the subject does.
    pub conclusion: String,
    /// The user's words that it may quote, beside those of the scenario.
    pub names: Vec<&'a str>,
    /// Who fights.
    pub forces: Option<Markup>,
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
        let subject = printable(&self.subject);
        let names = self.scenario.iter().flat_map(headline::names_in).chain(self.names.iter().copied());
        let (headline, rest) = headline::split(&self.conclusion, &Vec::from_iter(names));
        let about = self.scenario.as_ref().and_then(|scenario| scenario["about"].as_str());
        let topic = html! { @if let Some(about) = about { (printable(about.trim().trim_end_matches('.'))) ": " } (subject) };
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
                        @if headline.is_empty() {
                            h1.topic { (topic) }
                        } @else {
                            h1 { (printable(headline)) }
                            @if !rest.is_empty() { p.lede { (prose(rest)) } }
                            p.subject { (topic) }
                        }
                        @if self.is_partial {
                            p.notice { "Partial: the work was stopped early, and this is what was known by then." }
                        }
                        @for warning in self.warnings {
                            p.notice { strong { "Warning: " } (prose(&warning.message)) ". " (prose(&capitalised(&warning.help))) "." }
                        }
                    }
                    main { @if let Some(forces) = &self.forces { (forces) } @if !self.is_blank { (body) } }
                    (self.footer())
                    script type="module" { (PreEscaped(assets::script(self.has_player))) }
                }
            }
        };
        document.into_string()
    }

    fn footer(&self) -> Markup {
        let rules = self.scenario.as_ref().and_then(|scenario| toml::to_string(scenario).ok());
        // Where the work was stopped is no part of any command.
        let has_command = !self.command.is_empty() && !self.is_partial;
        html! {
            footer {
                h2 { @if has_command { "To get this again" } @else { "About this page" } }
                @if has_command { pre.command { (printable(self.command)) } }
                p.note {
                    @if let Some(seed) = self.seed { "Seed " (seed) ". " } @else if !self.is_partial { "No seed is needed. " }
                    "Page made by Warmath " (VERSION) "."
                }
                @if let Some(rules) = rules.filter(|rules| rules.len() <= RULES_BYTES) {
                    details { summary { "The whole scenario, with its rules" } pre.long tabindex="0" { (rules) } }
                }
            }
        }
    }
}
