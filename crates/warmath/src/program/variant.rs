//! The executor is one source, built three times. The two lean variants have no code for what sampling never
//! meets, which about halves their work.

use std::ops::{Deref, DerefMut};

use super::Program;
use super::ability_set::{AbilitySet, Bit};
use super::compile::Code;
use super::executor::{FewUnits, ManyUnits, Units};

pub(crate) trait Variant: Sized + 'static {
    /// Whether nobody watches, chance is seeded, and the abilities in play fit one machine word.
    const IS_LEAN: bool;

    type Units: Units;

    /// How it holds a battle's state. A lean variant owns it for a whole batch: behind a pointer, the compiler would
    /// have to read its fields anew after every write to a unit. The full one borrows it, often for a single step.
    type Holding<'a, T: 'a>: DerefMut<Target = T>;

    /// It is compiled when it is first asked for.
    fn code(program: &Program) -> &Code<Self>;

    /// The same set, in a form that tells the compiler which half of it is empty.
    #[inline(always)]
    fn narrow(set: AbilitySet) -> AbilitySet {
        if Self::IS_LEAN { (set as u64).into() } else { set }
    }

    #[inline(always)]
    fn only(bit: Bit) -> AbilitySet {
        if Self::IS_LEAN { (1_u64 << bit).into() } else { 1 << bit }
    }

    /// The first member of a set that is not empty.
    #[inline(always)]
    fn first(set: AbilitySet) -> Bit {
        (if Self::IS_LEAN { (set as u64).trailing_zeros() } else { set.trailing_zeros() }) as Bit
    }

    /// In firing order.
    #[inline(always)]
    fn members(set: AbilitySet) -> impl Iterator<Item = Bit> {
        let mut rest = Self::narrow(set);
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| Self::first(rest));
            rest = Self::narrow(rest & rest.wrapping_sub(1));
            first
        })
    }
}

/// For sampling battles of a few dozen units.
pub(crate) struct Small;

/// For sampling larger ones.
pub(crate) struct Large;

/// For everything else: watchers, exact odds, and battles with very many abilities.
pub(crate) struct Full;

impl Variant for Small {
    const IS_LEAN: bool = true;
    type Units = FewUnits;
    type Holding<'a, T: 'a> = Owned<T>;

    fn code(program: &Program) -> &Code<Self> {
        program.small.get_or_init(|| Code::of(program))
    }
}

impl Variant for Large {
    const IS_LEAN: bool = true;
    type Units = ManyUnits;
    type Holding<'a, T: 'a> = Owned<T>;

    fn code(program: &Program) -> &Code<Self> {
        program.large.get_or_init(|| Code::of(program))
    }
}

impl Variant for Full {
    const IS_LEAN: bool = false;
    type Units = ManyUnits;
    type Holding<'a, T: 'a> = &'a mut T;

    fn code(program: &Program) -> &Code<Self> {
        program.full.get_or_init(|| Code::of(program))
    }
}

/// A value that is reached like a borrowed one.
#[derive(Default)]
pub(crate) struct Owned<T>(T);

impl<T> Deref for Owned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Owned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
