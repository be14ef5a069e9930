//! Matches between two players, from random openings that each plays with both colours.

use std::fmt;

use anyhow::{Context, Result, ensure};
use boardgame::{Engine, Game, Level, Move, Progress, Random, Side};

pub trait Contestant<G> {
    /// Prepares for a new game, in which `side` is its own.
    fn new_game(&mut self, side: Side, seed: u16) -> Result<()>;

    /// Learns of a move, its own ones included.
    fn observe(&mut self, _side: Side, _step: Move) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, position: &G) -> Result<Move>;
}

/// One of our levels.
pub struct Ours<G: Game> {
    engine: G::Engine,
    level: Level,
    random: Random,
}

impl<G: Game> Ours<G> {
    pub fn new(level: Level) -> Self {
        Self { engine: G::Engine::default(), level, random: Random::new(0) }
    }
}

impl<G: Game> Contestant<G> for Ours<G> {
    fn new_game(&mut self, side: Side, seed: u16) -> Result<()> {
        self.random = Random::new(2 * seed + side as u16);
        Ok(())
    }

    fn choose(&mut self, position: &G) -> Result<Move> {
        self.engine.begin(position, self.level);
        loop {
            if let Progress::Done(choice) = self.engine.think(&mut self.random) {
                return choice.context("the engine has no move");
            }
        }
    }
}

#[derive(Default)]
pub struct Score {
    wins: u16,
    draws: u16,
    losses: u16,
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses } = *self;
        let share = (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(wins + draws + losses);
        write!(formatter, "{:.1}% ({wins}-{draws}-{losses})", 100.0 * share)
    }
}

/// The random moves that lead to `count` different unfinished positions.
pub fn openings<G: Game>(count: u16, plies: usize) -> Vec<Vec<Move>> {
    let (mut random, mut seen, mut openings) = (Random::new(1986), Vec::new(), Vec::new());
    while openings.len() < usize::from(count) {
        let (mut position, mut moves) = (G::start(G::Rules::default(), true), Vec::new());
        while moves.len() < plies
            && let Some(step) = players::random_move(&position, &mut random)
        {
            position = position.play(step);
            moves.push(step);
        }
        if position.result().is_none() && !seen.contains(&position) {
            seen.push(position);
            openings.push(moves);
        }
    }
    openings
}

/// The score of `first`, over two games from each opening.
pub fn play<G: Game>(
    first: &mut dyn Contestant<G>,
    second: &mut dyn Contestant<G>,
    openings: &[Vec<Move>],
) -> Result<Score> {
    let mut score = Score::default();
    for (seed, opening) in (1..).zip(openings) {
        for side in [Side::Black, Side::White] {
            first.new_game(side, seed)?;
            second.new_game(side.other(), seed)?;
            let (mut position, mut opening) = (G::start(G::Rules::default(), true), opening.iter());
            let result = loop {
                if let Some(result) = position.result() {
                    break result;
                }
                let mover = position.to_move();
                let step = match opening.next() {
                    Some(&step) => step,
                    None if mover == side => first.choose(&position)?,
                    None => second.choose(&position)?,
                };
                ensure!(position.moves().any(|legal| legal == step), "{mover:?} chose the illegal {step:?}");
                first.observe(mover, step)?;
                second.observe(mover, step)?;
                position = position.play(step);
            };
            match result.winner {
                Some(winner) if winner == side => score.wins += 1,
                Some(_) => score.losses += 1,
                None => score.draws += 1,
            }
        }
    }
    Ok(score)
}
