//! Works out expressions.

use super::fire::Moment;
use super::select::Standing;
use super::{Id, NOBODY, Play};
use crate::engine::{Chance, Observer};
use crate::limits;
use crate::rules::{ATTACK, Arithmetic, Expr, Field, STYLE, Style};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    /// Most operands are leaves, which are answered without a call.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, expr: &Expr, moment: &mut Moment) -> i64 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Value => moment.value,
            Expr::Amount => moment.amount,
            _ => self.evaluate_branch(expr, moment),
        }
    }

    fn evaluate_branch(&mut self, expr: &Expr, moment: &mut Moment) -> i64 {
        match expr {
            Expr::Arithmetic(operator, operands) => {
                operator.apply(self.evaluate(&operands[0], moment), self.evaluate(&operands[1], moment))
            }
            Expr::Field(target, field) => self.field(self.single(*target, moment), *field),
            Expr::Choice(parts) => {
                let taken = if self.evaluate(&parts[0], moment) != 0 { &parts[1] } else { &parts[2] };
                self.evaluate(taken, moment)
            }
            Expr::Roll(dice) => {
                let side = self.unit(moment.holder).side;
                self.state.work += dice.throws();
                self.luck().roll(side, dice)
            }
            Expr::Count(target, filter) => {
                let start = self.gather(*target, filter.as_deref(), Standing::Living, moment);
                self.state.chosen.drain(start..).len() as i64
            }
            Expr::Division(is_remainder, division) => {
                let (operands, place) = &**division;
                let (left, right) =
                    (self.evaluate(&operands[0], moment), self.evaluate(&operands[1], moment));
                if right == 0 {
                    let message = format!("division by zero in round {}", self.state.status.rounds);
                    self.state
                        .status
                        .fail(place.error(message, "keep the divisor above 0, as in `x / max(1, y)`"));
                    return 0;
                }
                if *is_remainder { Arithmetic::Remainder } else { Arithmetic::Divide }.apply(left, right)
            }
            Expr::Number(_) | Expr::Value | Expr::Amount => self.evaluate(expr, moment),
        }
    }

    /// Evaluates with `target` meaning `candidate`.
    #[inline(always)]
    pub(super) fn evaluate_for(&mut self, candidate: Id, expr: &Expr, moment: &mut Moment) -> i64 {
        let outer = std::mem::replace(&mut moment.candidate, candidate);
        let result = self.evaluate(expr, moment);
        moment.candidate = outer;
        result
    }

    /// No condition always holds.
    #[inline(always)]
    pub(super) fn holds(&mut self, condition: Option<&Expr>, moment: &mut Moment) -> bool {
        condition.is_none_or(|condition| self.evaluate(condition, moment) != 0)
    }

    #[inline(always)]
    pub(super) fn holds_of(&mut self, candidate: Id, condition: Option<&Expr>, moment: &mut Moment) -> bool {
        condition.is_none_or(|condition| self.evaluate_for(candidate, condition, moment) != 0)
    }

    #[inline(always)]
    fn field(&mut self, id: Id, field: Field) -> i64 {
        if id == NOBODY {
            return 0;
        }
        match field {
            Field::Health => self.unit(id).health.into(),
            Field::Wounds => self.wounds(id),
            Field::Place => self.place(id),
            Field::Alive => self.is_alive(id).into(),
            Field::Attack => self.typical_attack(id),
            Field::Roll => self.roll_attack(id),
            Field::Is(kind) => {
                self.game.rules.units[self.profile(id).recruit.unit_type].kinds.contains(&kind).into()
            }
            Field::Stat(column) => self.stat(id, column),
        }
    }

    /// Of dice: midway between the least and the greatest roll, and above 0 if any roll is.
    fn typical_attack(&mut self, id: Id) -> i64 {
        let bonus = self.stat(id, ATTACK);
        match (self.number(id, STYLE), &self.profile(id).dice) {
            (Style::NEVER, _) => 0,
            (Style::DICE, Some(dice)) => {
                let (low, high) = dice.usual_range();
                let [least, most] = [low, high].map(|end| end.saturating_add(bonus).clamp(0, limits::ROLL));
                ((least + most + 1) / 2).max(dice.is_open_ended().into())
            }
            _ => bonus,
        }
    }
}
