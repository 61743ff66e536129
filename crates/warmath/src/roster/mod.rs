//! Armies built in code: make units, equip them, fight, and send the survivors on.
//!
//! ```
//! use warmath::Side;
//! use warmath::roster::{Army, Mode, Rules};
//!
//! let rules = Rules::built_in();
//! let mut knight = rules.unit("Knight")?;
//! knight.equip("Sword")?;
//! let mut army = Army::new(&rules);
//! army.add(&knight, 2)?;
//!
//! let first = army.fight(&rules.army("2 Warrior")?, Mode::Column, 1)?;
//! let veterans = first.survivors(Side::A);
//! assert_eq!(veterans.units().map(|unit| unit.health()).collect::<Vec<_>>(), [5, 55]);
//!
//! let second = veterans.fight(&rules.army("2 Knight")?, Mode::Column, 1)?;
//! assert_eq!(second.result().winner, Some(Side::B));
//! # Ok::<(), warmath::Error>(())
//! ```

mod army;
mod fight;
mod rules;
mod unit;
mod weapon;

pub use self::army::Army;
pub use self::fight::Fight;
pub use self::rules::Rules;
pub use self::unit::Unit;
pub use self::weapon::Weapon;
pub use crate::games::armies::Mode;
