//! Names the public items for weapons and for equipping armies, with their types.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;

use warmath::Error;
use warmath::roster::{Army, Rules, Unit, Weapon};

fn as_text<T: Debug + Display + Clone + Eq + Hash + Send + Sync + Deref<Target = str>>(value: &T) -> &str {
    value
}

#[test]
fn weapons_are_made_and_handed_out() -> Result<(), Error> {
    let weapon: Weapon = Weapon::new(20i64, 5i64, 2i64, -60i64, -1i64);
    assert_eq!(as_text(&weapon), "Weapon(20, 5, 2, -60, -1)");
    let rules = Rules::built_in();
    let (mut unit, mut army) = (rules.unit("Knight")?, rules.army("Knight")?);
    let _: &mut Unit = unit.equip(&String::from("Sword"))?.equip(&weapon)?;
    let _: &mut Army = army.equip(0u64, "Sword")?.equip(0u64, &weapon)?;
    assert_eq!(army.to_string(), unit.to_string());
    Ok(())
}
