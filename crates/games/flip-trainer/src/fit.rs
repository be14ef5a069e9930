//! Least squares by stochastic gradient descent.

use crate::games::Example;
use flip_core::evaluation::{COUNTS, DISC, Features, PHASES, STARTS, TABLES, Weights};

const EPOCHS: u8 = 8;
const PATTERN_RATE: f32 = 0.02;
const FACTOR_RATE: f32 = 2e-6;
/// The sums from the tables are large and the counts small, so their factors learn at different rates.
const TABLE_FACTOR_RATE: f32 = FACTOR_RATE * 10.0;
const COUNT_FACTOR_RATE: f32 = FACTOR_RATE * 200.0;
const FIRST_TABLE_FACTOR: f32 = 24.0;
const MAX_TABLE_FACTOR: f32 = 40.0;

/// The weights before they are rounded.
pub struct Model {
    patterns: Vec<f32>,
    factors: [[f32; TABLES + COUNTS]; PHASES],
}

impl Model {
    /// A model that knows nothing.
    pub fn new() -> Self {
        let factors = std::array::from_fn(|term| if term < TABLES { FIRST_TABLE_FACTOR } else { 0.0 });
        Self { patterns: vec![0.0; STARTS[TABLES].1], factors: [factors; PHASES] }
    }

    pub fn weights(&self) -> Weights {
        let round = |weight: f32| weight.round() as i8;
        Weights {
            patterns: std::array::from_fn(|at| round(self.patterns[at])),
            factors: self.factors.map(|row| row.map(round)),
        }
    }

    /// Fits the model to `examples`, and returns the root of the mean squared error that remains, in discs.
    pub fn fit(&mut self, examples: &[Example]) -> f32 {
        let mut shuffled: Vec<_> = (0u32..).zip(examples).collect();
        shuffled.sort_by_key(|(at, _)| at.wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B));
        let shuffled: Vec<_> =
            shuffled.iter().map(|(_, example)| (Features::of(&example.position), example.lead)).collect();
        let mut squares = 0.0;
        for epoch in 0..EPOCHS {
            let pace = 0.6f32.powi(epoch.into());
            squares =
                shuffled.iter().map(|(features, lead)| f64::from(self.learn(features, *lead, pace).powi(2))).sum();
        }
        (squares / examples.len() as f64).sqrt() as f32
    }

    /// Takes one step towards `lead`, and returns the error before it.
    fn learn(&mut self, features: &Features, lead: f32, pace: f32) -> f32 {
        let entries = |table: usize| {
            let indexes = &features.indexes[STARTS[table].0..STARTS[table + 1].0];
            indexes
                .iter()
                .map(move |index| (STARTS[table].1 + usize::from(index.unsigned_abs()), f32::from(index.signum())))
        };
        let terms: [f32; TABLES + COUNTS] = std::array::from_fn(|term| match term.checked_sub(TABLES) {
            None => entries(term).map(|(at, sign)| sign * self.patterns[at] / 2.0).sum(),
            Some(count) => features.counts[count].into(),
        });
        let factors = &mut self.factors[features.phase];
        let error =
            lead - terms.iter().zip(&*factors).map(|(term, factor)| term * factor).sum::<f32>() / f32::from(DISC);
        for (table, factor) in factors.iter().take(TABLES).enumerate() {
            for (at, sign) in entries(table) {
                let step = pace * PATTERN_RATE * error * sign * factor / FIRST_TABLE_FACTOR;
                self.patterns[at] = (self.patterns[at] + step).clamp(-127.0, 127.0);
            }
        }
        for (at, (factor, term)) in factors.iter_mut().zip(terms).enumerate() {
            let (rate, limit) =
                if at < TABLES { (TABLE_FACTOR_RATE, MAX_TABLE_FACTOR) } else { (COUNT_FACTOR_RATE, 127.0) };
            *factor = (*factor + pace * rate * error * term).clamp(-limit, limit);
        }
        error
    }
}
