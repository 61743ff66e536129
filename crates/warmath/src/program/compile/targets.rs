//! An effect's `target`, `where`, `pick` and `count`.

use std::marker::PhantomData;

use super::effects::ActionUse;
use super::per_unit::PlainStat;
use super::predicates::PredicateUse;
use super::{Compiler, Entry, Link, Operand, Ranking};
use crate::program::Variant;
use crate::program::executor::{EventContext, Role, Standing};
use crate::program::{Executor, Id};
use crate::rules::{Base, Expr, Pick, Selector, Step, Target};

/// A target that means one unit.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub role: Role,
    step: Step,
    /// The steps to take along a line; or `ON_MAP`.
    distance: usize,
    target: Target,
}

impl Single {
    const ON_MAP: usize = usize::MAX;

    /// `target` is single.
    pub fn of(target: Target, is_on_map: bool) -> Self {
        let role = match target.base {
            Base::Source => Role::Source,
            Base::Victim => Role::Victim,
            Base::Candidate => Role::Candidate,
            _ => Role::Holder,
        };
        let distance = if is_on_map && target.distance > 0 { Self::ON_MAP } else { target.distance.into() };
        Self { role, step: target.step.unwrap_or(Step::Ahead), distance, target }
    }

    #[inline(always)]
    pub fn find<V: Variant>(self, executor: &Executor<V>, context: &EventContext) -> Id {
        let id = context[self.role];
        match self.distance {
            0 => id,
            1 => executor.neighbour(id, self.step),
            _ => self.find_far(executor, context),
        }
    }

    #[cold]
    #[inline(never)]
    fn find_far<V: Variant>(self, executor: &Executor<V>, context: &EventContext) -> Id {
        executor.single(self.target, context)
    }
}

/// Whom an action can be applied to. These are types, so that the test is compiled in.
pub(super) trait Eligibility {
    const STANDING: Standing;
    /// Whether an ability `with_fallen` applies it to the fallen of a group.
    const MAY_TAKE_FALLEN: bool = false;
}

pub(super) struct Living;
pub(super) struct Fallen;
/// The living; but a unit that is named on its own may have fallen.
pub(super) struct Named;
/// Like `Named`, for `add` and `set`.
pub(super) struct Changed;

impl Eligibility for Living {
    const STANDING: Standing = Standing::Living;
}

impl Eligibility for Fallen {
    const STANDING: Standing = Standing::Fallen;
}

impl Eligibility for Named {
    const STANDING: Standing = Standing::Either;
}

impl Eligibility for Changed {
    const STANDING: Standing = Standing::Either;
    const MAY_TAKE_FALLEN: bool = true;
}

/// Applies an action to the targets of an effect.
pub(super) struct Targets<'a, V, E> {
    entry: Entry,
    selector: &'a Selector,
    compiler: &'a Compiler<'a, V>,
    eligibility: PhantomData<E>,
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn targets<'a, E>(&'a self, entry: Entry, selector: &'a Selector) -> Targets<'a, V, E> {
        Targets { entry, selector, compiler: self, eligibility: PhantomData }
    }
}

impl<V: Variant, E: Eligibility> ActionUse<V> for Targets<'_, V, E> {
    type Output = Link<V>;

    fn with(self, act: impl Fn(&mut Executor<V>, &mut EventContext, Id) + Send + Sync + 'static) -> Link<V> {
        let Self { entry, selector, compiler, .. } = self;
        if selector.target == Target::HOLDER && selector.is_plain() {
            return entry.then(
                #[inline(always)]
                move |executor, context| {
                    // It would not have fired from out of reach.
                    let holder = context[Role::Holder];
                    if E::STANDING.admits(executor.unit(holder)) {
                        context[Role::Candidate] = holder;
                        act(executor, context, holder);
                    }
                },
            );
        }
        if selector.target.is_single() && selector.is_plain() {
            let single = Single::of(selector.target, compiler.is_on_map);
            return entry.then(
                #[inline(always)]
                move |executor, context| {
                    let target = single.find(executor, context);
                    if executor.is_eligible(target, E::STANDING) {
                        context[Role::Candidate] = target;
                        act(executor, context, target);
                    }
                },
            );
        }
        let standing = match E::STANDING {
            standing if selector.target.is_single() => standing,
            _ if E::MAY_TAKE_FALLEN => compiler.counted,
            Standing::Either => Standing::Living,
            standing => standing,
        };
        let selection = compiler.selection(selector, standing);
        let link: Link<V> = Box::new(move |executor, context| {
            let start = selection.choose(executor, context);
            for at in start..executor.state.chosen.len() {
                let target = executor.state.chosen[at].1;
                // What was done to the targets before it may have felled this one.
                if executor.is_eligible(target, standing) {
                    context[Role::Candidate] = target;
                    act(executor, context, target);
                }
            }
            executor.state.chosen.truncate(start);
        });
        entry.then_boxed(link)
    }
}

/// A compiled `Selector`.
pub(in crate::program) struct Selection<V: Variant> {
    /// Pushes onto `chosen` those of the target that pass the filter.
    gather: Link<V>,
    /// With how many to take.
    pick: Option<(Ranking<V>, Operand<V>)>,
}

struct Gather(Target, Standing);

impl<V: Variant> PredicateUse<V> for Gather {
    type Output = Link<V>;

    fn with(
        self,
        holds: impl Fn(&mut Executor<V>, &mut EventContext) -> bool + Send + Sync + 'static,
    ) -> Link<V> {
        let Self(target, standing) = self;
        Box::new(move |executor, context| {
            executor.for_members(
                target,
                standing,
                context,
                #[inline(always)]
                |executor, context, id| {
                    context[Role::Candidate] = id;
                    if holds(executor, context) {
                        executor.state.chosen.push((0, id));
                    }
                },
            );
        })
    }
}

/// Where one living enemy is wanted, only those with the lowest first key need be gathered.
fn gather_lowest_enemies<V: Variant>(key: PlainStat) -> Link<V> {
    Box::new(move |executor, context| {
        let enemies = executor.reachable_enemies(context[Role::Holder]);
        // Apart from the state, it cannot be taken for a part of what is read.
        let mut chosen = std::mem::take(&mut executor.state.chosen);
        let start = chosen.len();
        let mut lowest = i64::MAX;
        for id in executor.living_among(enemies) {
            let key = key.of(executor, id);
            if key < lowest {
                lowest = key;
                chosen.truncate(start);
            }
            if key == lowest {
                chosen.push((key, id));
            }
        }
        executor.state.chosen = chosen;
    })
}

impl<V: Variant> Compiler<'_, V> {
    pub(super) fn selection(&self, selector: &Selector, standing: Standing) -> Selection<V> {
        if let Selector { target, filter: None, pick: Some((pick, Expr::Number(1))) } = selector
            && (*target, standing) == (Target::of(Base::Enemies), Standing::Living)
            && let Some(key) = pick.keys.first().and_then(|key| self.plain_stat(key))
        {
            let others = Pick { keys: pick.keys[1..].to_vec(), ties: pick.ties };
            let pick = Some((self.ranking(&others, false), Operand::Constant(1)));
            return Selection { gather: gather_lowest_enemies(key), pick };
        }
        self.selection_within(selector, standing, |gather| gather)
    }

    /// For `aim` on a map, which can choose only among those that the strike can reach.
    pub(super) fn selection_in_reach(&self, selector: &Selector) -> Selection<V> {
        self.selection_within(selector, Standing::Living, |gather| {
            Box::new(move |executor, context| {
                let start = executor.state.chosen.len();
                gather(executor, context);
                executor.keep_chosen_in_reach(context[Role::Source], start);
            })
        })
    }

    fn selection_within(
        &self,
        selector: &Selector,
        standing: Standing,
        narrow: impl FnOnce(Link<V>) -> Link<V>,
    ) -> Selection<V> {
        Selection {
            gather: narrow(self.predicate(
                selector.filter.as_ref().unwrap_or(&Expr::Number(1)),
                Gather(selector.target, standing),
            )),
            pick: selector
                .pick
                .as_ref()
                .map(|(pick, count)| (self.ranking(pick, false), self.operand(count))),
        }
    }
}

impl<V: Variant> Selection<V> {
    /// Pushes the selected units onto `chosen`, and returns where they begin there.
    #[inline(never)]
    pub fn choose(&self, executor: &mut Executor<V>, context: &mut EventContext) -> usize {
        let start = executor.state.chosen.len();
        let outer = context[Role::Candidate];
        (self.gather)(executor, context);
        if let Some((ranking, count)) = &self.pick {
            keep_best(ranking, count, start, executor, context);
        }
        context[Role::Candidate] = outer;
        start
    }
}

/// Keeps the `count` best of `chosen[start..]`, best first.
#[inline(always)]
fn keep_best<V: Variant>(
    ranking: &Ranking<V>,
    count: &Operand<V>,
    start: usize,
    executor: &mut Executor<V>,
    context: &mut EventContext,
) {
    let end = executor.state.chosen.len();
    let count = (count.get(executor, context).max(0) as u64).min((end - start) as u64) as usize;
    ranking.sort(start..end, count, executor, context);
    executor.state.chosen.truncate(start + count);
}
