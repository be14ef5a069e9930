//! Two programs of any release on one cable, as their players see them.

use boardgame::files::Stored;
use boardgame::link::{Line, News, PARTING_TICKS};
use boardgame::{Event, GameResult, Move, Record, Side};
use fastrand::Rng;
use std::collections::VecDeque;

use crate::cable::{End, carry};

pub trait Program<G: Stored> {
    fn handle(&mut self, event: Event<G::Rules>);
    fn click(&mut self, step: Move);
    fn exchange(&mut self, received: &[u8], clock: u8) -> Vec<u8>;
    fn take_news(&mut self) -> Option<News>;
    fn line(&self) -> Option<Line>;
    fn record(&self) -> &Record<G>;
    fn result(&self) -> Option<GameResult>;
    /// The player's side, while the link is open and the game is a linked one.
    fn side(&self) -> Option<Side>;
    fn store(&mut self);
    /// Starts again with the game that was last stored.
    fn start(&mut self);
    /// The program, if it is of this release.
    fn current(&self) -> Option<&End<G>> {
        None
    }
}

impl<G: Stored> Program<G> for End<G> {
    fn handle(&mut self, event: Event<G::Rules>) {
        self.controller.handle(event);
    }

    fn click(&mut self, step: Move) {
        Self::click(self, step);
    }

    fn exchange(&mut self, received: &[u8], clock: u8) -> Vec<u8> {
        let mut sent = Vec::new();
        self.controller.exchange(received, clock, &mut |bytes| sent.extend(bytes));
        sent
    }

    fn take_news(&mut self) -> Option<News> {
        self.controller.take_news()
    }

    fn line(&self) -> Option<Line> {
        self.controller.line()
    }

    fn record(&self) -> &Record<G> {
        self.controller.record()
    }

    fn result(&self) -> Option<GameResult> {
        self.controller.record().result()
    }

    fn side(&self) -> Option<Side> {
        self.controller.far_side().map(Side::other)
    }

    fn store(&mut self) {
        Self::store(self);
    }

    fn start(&mut self) {
        Self::start(self);
    }

    fn current(&self) -> Option<&End<G>> {
        Some(self)
    }
}

/// A linked game as one end has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Copy {
    pub rules: u8,
    pub side: Side,
    /// Each move, and whose it was.
    pub moves: Vec<(Side, Move)>,
    pub result: Option<GameResult>,
}

pub struct Pair<G: Stored> {
    pub ends: [Box<dyn Program<G>>; 2],
    pub chance: Rng,
    pub noise: u32,
    pub pulled: bool,
    incoming: [VecDeque<u8>; 2],
}

impl<G: Stored> Pair<G> {
    /// Two ends that have met.
    pub fn linked(ends: [Box<dyn Program<G>>; 2], seed: u64) -> Self {
        let mut pair =
            Self { ends, chance: Rng::with_seed(seed), noise: 0, pulled: false, incoming: Default::default() };
        pair.call();
        assert!(pair.agrees());
        pair
    }

    pub fn call(&mut self) {
        self.ends.iter_mut().for_each(|end| end.handle(Event::Call));
        self.run(30);
    }

    /// Hangs up as the front end of each release does.
    pub fn hang_up(&mut self, end: usize) {
        for _ in 0..PARTING_TICKS {
            if self.ends[end].current().is_some_and(|end| end.controller.owes_result()) {
                self.run(1);
            }
        }
        self.ends[end].handle(Event::HangUp);
    }

    pub fn run(&mut self, ticks: usize) {
        (0..2 * ticks).for_each(|turn| self.tick(turn % 2));
    }

    pub fn tick(&mut self, end: usize) {
        let received = Vec::from(std::mem::take(&mut self.incoming[end]));
        if self.ends[end].line().is_some() {
            let sent = self.ends[end].exchange(&received, self.chance.u8(..));
            if !self.pulled {
                carry(&sent, &mut self.incoming[1 - end], self.noise, &mut self.chance);
            }
        }
    }

    /// The linked game of `end`, while its link is open.
    pub fn copy(&self, end: usize) -> Option<Copy> {
        let end = &self.ends[end];
        let mut position = *end.record().start();
        let rules = G::number(position.rules());
        let moves = end.record().played().iter().map(|&step| {
            let mover = position.to_move();
            position = position.play(step);
            (mover, step)
        });
        Some(Copy { rules, side: end.side()?, moves: moves.collect(), result: end.result() })
    }

    /// Whether the line is up, and both ends have the same game and each its own side of it.
    pub fn agrees(&self) -> bool {
        self.ends.iter().all(|end| end.line() == Some(Line::Up))
            && self.copy(0).is_some_and(|near| self.copy(1) == Some(Copy { side: near.side.other(), ..near }))
    }
}
