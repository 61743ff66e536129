//! A weapon made from its figures.

use std::fmt;
use std::ops::Deref;

/// A weapon that the rules need not list. It displays as army text, and dereferences to that text, so that
/// `equip` takes it wherever it takes a name.
///
/// ```
/// use warmath::roster::{Rules, Weapon};
///
/// let mut vampire = Rules::built_in().unit("Vampire")?;
/// vampire.equip(&Weapon::new(20, 5, 2, -60, -1))?;
/// assert_eq!(vampire.health(), 60);
/// assert_eq!(vampire.stats()[0].value.to_string(), "9");
/// assert_eq!(vampire.to_string(), "Vampire + Weapon(20, 5, 2, -60, -1)");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Weapon(String);

impl Weapon {
    /// Each figure is added to its holder's, if the holder has that stat. `equip` refuses one past its limit.
    pub fn new(health: i64, attack: i64, defense: i64, vampirism: i64, heal_power: i64) -> Self {
        Self(format!("Weapon({health}, {attack}, {defense}, {vampirism}, {heal_power})"))
    }
}

impl Deref for Weapon {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
