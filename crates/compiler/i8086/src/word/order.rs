//! What tests of the same two values say about each other.

use super::{Alu, Builder, Op, Operand, Test};
use crate::condition::Condition::{self, *};

/// How many selects, one within another, are looked into.
const MOST_NESTING: usize = 3;

/// A set of the five ways in which one number can stand to another: equal, or else below or above it and, when both
/// are read with a sign, less or greater.
#[derive(Clone, Copy, PartialEq)]
pub struct Orders(u8);

impl Orders {
    pub const ALL: Orders = Orders(0b11111);
    pub const EQUAL: Orders = Orders(0b00001);
    const BELOW: Orders = Orders(0b00110);
    const LESS: Orders = Orders(0b01010);

    /// Those in which a comparison holds, if that is all that decides it.
    fn of(condition: Condition) -> Option<Orders> {
        Some(match condition {
            Equal => Orders::EQUAL,
            Below => Orders::BELOW,
            BelowOrEqual => Orders::BELOW.or(Orders::EQUAL),
            Less => Orders::LESS,
            LessOrEqual => Orders::LESS.or(Orders::EQUAL),
            NotEqual | AboveOrEqual | Above | GreaterOrEqual | Greater => Orders::of(condition.negated())?.others(),
            Overflow | NoOverflow | Negative | NotNegative => return None,
        })
    }

    /// Those of `pair` in which a test holds, if it compares that pair, either way round.
    pub fn passing(test: Test, arguments: &[Operand], pair: [Operand; 2]) -> Option<Orders> {
        let (Alu::Sub, &[a, b]) = (test.alu, arguments) else { return None };
        let condition = match test.condition {
            Negative if b.is_zero() => Less,
            NotNegative if b.is_zero() => GreaterOrEqual,
            other => other,
        };
        match pair {
            _ if pair == [a, b] => Orders::of(condition),
            _ if pair == [b, a] => Orders::of(condition.swapped()?),
            _ => None,
        }
    }

    pub fn others(self) -> Orders {
        Orders(Orders::ALL.0 & !self.0)
    }

    pub fn or(self, other: Orders) -> Orders {
        Orders(self.0 | other.0)
    }

    pub fn and(self, other: Orders) -> Orders {
        Orders(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The comparison that holds in just these.
    fn condition(self) -> Option<Condition> {
        <Condition as strum::VariantArray>::VARIANTS.iter().copied().find(|&it| Orders::of(it) == Some(self))
    }
}

impl Builder {
    /// Makes one comparison of a test of a choice that follows only the order of two values, as the result of `cmp` does.
    pub(super) fn compare_order(&mut self, condition: Condition, choice: Operand, against: Operand) -> Option<Operand> {
        let [flag, _, _] = self.made_by(choice, Op::Select)?;
        let pair = self.source(flag)?.arguments.as_slice().try_into().ok()?;
        let (test, size) = (Test::compare(condition), self.size(choice));
        let passes = |number| super::evaluate(test, size, &[number], &[against]);
        let orders = self.orders_where(choice, pair, &passes, MOST_NESTING)?;
        Some(match orders {
            _ if orders.is_empty() || orders == Orders::ALL => Operand::Byte((orders == Orders::ALL).into()),
            _ => self.compare(orders.condition()?, pair[0], pair[1]),
        })
    }

    /// The orders of `pair` in which the operand is a number that `passes`. `None` if they do not decide that.
    fn orders_where(
        &self,
        operand: Operand,
        pair: [Operand; 2],
        passes: &dyn Fn(Operand) -> Option<bool>,
        depth: usize,
    ) -> Option<Orders> {
        let all_if = |number| passes(number).map(|holds| if holds { Orders::ALL } else { Orders::ALL.others() });
        let Some(source) = self.source(operand) else { return all_if(operand) };
        let (chosen, if_true, if_false) = match (source.op, &source.arguments[..]) {
            (Op::Test(test), arguments) => {
                (Orders::passing(test, arguments, pair)?, all_if(super::TRUE)?, all_if(super::FALSE)?)
            }
            (Op::Select, &[flag, a, b]) => {
                let depth = depth.checked_sub(1)?;
                let [a, b] = [a, b].map(|side| self.orders_where(side, pair, passes, depth));
                (self.orders_where(flag, pair, &|it| Some(it.number()? != 0), depth)?, a?, b?)
            }
            _ => return None,
        };
        Some(chosen.and(if_true).or(chosen.others().and(if_false)))
    }
}
