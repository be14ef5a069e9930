//! Retrograde analysis: from the finished games backwards, in the order of distance.

use boardgame::{Game, Side, Value};
use std::collections::VecDeque;
use twoeat_core::table::canonical;
use twoeat_core::{Position, Rules};

/// Every way to place two to four pieces, in rising order.
pub(crate) fn piece_sets() -> Vec<u16> {
    (0..=u16::MAX).filter(|set| (2..=4).contains(&set.count_ones())).collect()
}

/// Every position with two to four pieces a side and White to move.
pub fn positions(rules: Rules) -> impl Iterator<Item = Position> {
    let sets = piece_sets();
    let count = sets.len();
    (0..count * count).filter_map(move |pair| Position::new(sets[pair / count], sets[pair % count], Side::White, rules))
}

/// The mover's and the enemy's pieces.
fn sides(position: &Position) -> (u16, u16) {
    (position.pieces(position.to_move()), position.pieces(position.to_move().other()))
}

/// The value of every position of one rule set.
pub struct Solution {
    rules: Rules,
    /// The least mirror image of each position, in rising order.
    distinct: Vec<(u16, u16)>,
    values: Vec<Value>,
}

impl Solution {
    /// Solves `rules`.
    pub fn new(rules: Rules) -> Self {
        let distinct: Vec<_> = positions(rules)
            .map(|it| sides(&it))
            .filter(|&(own, enemy)| canonical(own, enemy) == (own, enemy))
            .collect();
        // One more node stands for every position in which the side to move is short of pieces.
        let beaten = distinct.len();
        let mut solution = Self { rules, distinct, values: vec![Value::Draw; beaten + 1] };
        let mut predecessors = vec![Vec::new(); beaten + 1];
        let mut escapes = vec![0u8; beaten + 1];
        for (node, &(own, enemy)) in solution.distinct.iter().enumerate() {
            let position = Position::new(own, enemy, Side::White, rules).expect("it came from a position");
            for step in position.moves() {
                predecessors[solution.node(&position.play(step))].push(node as u32);
                escapes[node] += 1;
            }
        }
        let mut settled: VecDeque<_> = (0..=beaten).filter(|&node| escapes[node] == 0).collect();
        settled.iter().for_each(|&node| solution.values[node] = Value::Loss(0));
        while let Some(node) = settled.pop_front() {
            let value = solution.values[node].for_last_mover();
            for earlier in predecessors[node].iter().map(|&earlier| earlier as usize) {
                escapes[earlier] -= 1;
                // The first win that turns up is the quickest, and the last loss is the slowest.
                if solution.values[earlier] == Value::Draw && (matches!(value, Value::Win(_)) || escapes[earlier] == 0)
                {
                    solution.values[earlier] = value;
                    settled.push_back(earlier);
                }
            }
        }
        solution
    }

    fn node(&self, position: &Position) -> usize {
        let (own, enemy) = sides(position);
        self.distinct.binary_search(&canonical(own, enemy)).unwrap_or(self.distinct.len())
    }

    /// The rule set that was solved.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The value of a position in which the side that has just moved has at least two pieces.
    pub fn value(&self, position: &Position) -> Value {
        self.values[self.node(position)]
    }

    /// The mover's pieces, the enemy's and the value, for one of each set of mirror images, in rising order.
    pub fn distinct(&self) -> impl Iterator<Item = (u16, u16, Value)> {
        self.distinct.iter().zip(&self.values).map(|(&(own, enemy), &value)| (own, enemy, value))
    }
}
