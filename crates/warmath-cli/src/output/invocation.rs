//! The command line, as a page shows it to those who want the same result.

use std::ffi::OsString;

use warmath::Pages;

/// Flags that say where a result goes, and not what it is.
const WITH_FILE: [&str; 2] = ["--html", "--save"];
const ALONE: [&str; 5] = ["--watch", "--json", "--csv", "--quiet", "-q"];
/// With one of these, a command changes its own input, or reads one that it does not name.
const UNREPEATABLE: [&str; 3] = ["--write", "-", "/dev/stdin"];

pub struct Invocation(Vec<String>);

impl Invocation {
    /// The program's name comes first.
    pub fn new(args: &[OsString]) -> Self {
        let (mut kept, mut words) = (Vec::new(), args.iter().skip(1).map(|word| word.to_string_lossy()));
        while let Some(word) = words.next() {
            match word.split_once('=') {
                None if WITH_FILE.contains(&&*word) => drop(words.next()),
                None if ALONE.contains(&&*word) => {}
                Some((flag, _)) if WITH_FILE.contains(&flag) => {}
                _ => kept.push(word.into_owned()),
            }
        }
        Self(kept)
    }

    /// Pages that show it, quoted for a shell, and with the seed if it was not typed.
    /// They show none that would give another result.
    pub fn pages(&self, seed: Option<u64>) -> Pages {
        // Among dice, `-` is a minus.
        let is_dice = self.0.first().is_some_and(|command| command == "dice");
        if !is_dice && self.0.iter().any(|word| UNREPEATABLE.contains(&word.as_str())) {
            return Pages::new();
        }
        let mut words = self.0.clone();
        if let Some(seed) =
            seed.filter(|_| !words.iter().any(|word| word.split('=').next() == Some("--seed")))
        {
            let at = words.iter().position(|word| word == "--").unwrap_or(words.len());
            words.splice(at..at, ["--seed".to_owned(), seed.to_string()]);
        }
        Pages::new().command(format!(
            "warmath {}",
            shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
        ))
    }
}
