//! Tells whether a cell's format shows its number as a percentage.

/// A format such as `[<1]0%;0`: up to three sections, each for some of the numbers.
pub(super) struct NumberFormat(Vec<Section>);

#[derive(Default)]
struct Section {
    /// The signs of a comparison, and the number to compare with.
    condition: Option<(String, f64)>,
    is_percent: bool,
}

impl NumberFormat {
    /// A sign that is quoted or escaped is only for show.
    pub fn parse(code: &str) -> Self {
        let (mut sections, mut section, mut letters) = (Vec::new(), Section::default(), code.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '%' => section.is_percent = true,
                ';' => sections.push(std::mem::take(&mut section)),
                '[' => {
                    let inside: String = letters.by_ref().take_while(|&letter| letter != ']').collect();
                    section.condition = section.condition.or_else(|| condition(&inside));
                }
                '"' => _ = letters.find(|&letter| letter == '"'),
                '\\' | '_' | '*' => _ = letters.next(),
                _ => {}
            }
        }
        sections.push(section);
        // A fourth section is for text.
        sections.truncate(3);
        Self(sections)
    }

    pub fn shows_percent(&self, number: f64) -> bool {
        let applies = |(at, section): &(usize, &Section)| match &section.condition {
            Some((signs, bound)) if number < *bound => signs.contains('<'),
            Some((signs, bound)) if number > *bound => signs.contains('>'),
            Some((signs, _)) => signs.contains('='),
            None if at + 1 == self.0.len() => true,
            None if *at == 0 => number >= 0.0,
            None => number < 0.0,
        };
        self.0.iter().enumerate().find(applies).is_some_and(|(_, section)| section.is_percent)
    }
}

/// `None` for a colour or a locale, which stand in brackets too.
fn condition(text: &str) -> Option<(String, f64)> {
    let bound = text.trim_start_matches(['<', '=', '>']);
    let signs = text.strip_suffix(bound).filter(|signs| !signs.is_empty())?;
    Some((signs.to_owned(), bound.trim().parse().ok()?))
}
