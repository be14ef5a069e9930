//! two programs with a cable between them, which can do to bytes all that a real one does.

use boardgame::files::{Storage, Stored};
use boardgame::link::{Line, News};
use boardgame::{Controller, Event, Move, Name};
use fastrand::Rng;
use std::collections::VecDeque;

use crate::disk::FakeDisk;

/// A computer with the program running.
pub struct End<G: Stored> {
    pub controller: Box<Controller<G>>,
    /// What is on its way here.
    pub incoming: VecDeque<u8>,
    seed: u16,
    storage: Storage,
    disk: FakeDisk,
}

impl<G: Stored> End<G> {
    pub fn new(seed: u16) -> Self {
        let (controller, storage) = (Box::new(Controller::new(seed)), Storage::default());
        let mut end = Self { controller, incoming: VecDeque::new(), seed, storage, disk: FakeDisk::default() };
        end.start();
        end
    }

    /// Does what the program does when it is closed.
    pub fn store(&mut self) {
        self.storage.write_game(&mut self.disk, &mut self.controller, &Name::default(), &[0; 5]).unwrap();
    }

    /// Starts the program again, with whatever game was last stored. The same seed draws the same number again.
    pub fn start(&mut self) {
        (*self.controller, self.storage) = (Controller::new(self.seed), Storage::default());
        self.storage.resume(&mut self.disk, &mut self.controller).unwrap();
    }

    /// Tries `step` as a player would.
    pub fn click(&mut self, step: Move) {
        self.controller.handle(Event::Press(step.from));
        if step.to != step.from {
            self.controller.handle(Event::Release(step.to));
        }
    }

    pub fn is_to_move(&self) -> bool {
        let record = self.controller.record();
        record.result().is_none() && self.controller.far_side() == Some(record.position().to_move().other())
    }
}

/// Puts `sent` on `line`, with one byte in `noise` spoiled. Returns how many were.
pub fn carry(mut sent: &[u8], line: &mut VecDeque<u8>, noise: u32, chance: &mut Rng) -> usize {
    let mut spoiled = 0;
    while !sent.is_empty() {
        let clean = if noise == 0 { sent.len() } else { chance.usize(..2 * noise as usize) };
        line.extend(sent.split_off(..clean.min(sent.len())).unwrap());
        let Some(&byte) = sent.split_off_first() else { break };
        spoiled += 1;
        match chance.u8(..6) {
            0 => {}
            1 => line.push_back(byte ^ 1 << chance.u8(..8)),
            2 => line.push_back(chance.u8(..)),
            3 => line.extend([byte, byte]),
            4 => line.extend([chance.u8(..), byte]),
            // All that is still on its way comes twice, whole frames too.
            _ => line.extend(line.clone().iter().chain([&byte])),
        }
    }
    spoiled
}

pub struct Cable<G: Stored> {
    pub ends: [End<G>; 2],
    pub chance: Rng,
    /// One byte in this many is spoiled. 0 is a clean line, which also delivers everything at the next tick.
    pub noise: u32,
    pub pulled: bool,
    pub spoiled: usize,
}

impl<G: Stored> Cable<G> {
    /// Two ends that have yet to call.
    pub fn between(seeds: [u16; 2]) -> Self {
        Self { ends: seeds.map(End::new), chance: Rng::with_seed(seeds[0].into()), noise: 0, pulled: false, spoiled: 0 }
    }

    /// Two ends that have met, the one that opens first.
    pub fn linked() -> Self {
        let mut cable = Self::between([1, 2]);
        cable.call();
        if !cable.ends[0].is_to_move() {
            cable.ends.swap(0, 1);
        }
        cable
    }

    pub fn call(&mut self) {
        self.ends.iter_mut().for_each(|end| _ = end.controller.handle(Event::Call));
        self.run(30);
    }

    pub fn run(&mut self, ticks: usize) {
        (0..2 * ticks).for_each(|turn| self.tick(turn % 2));
    }

    pub fn tick(&mut self, index: usize) {
        let Self { ends, chance, noise, pulled, spoiled } = self;
        let [here, there] = ends.get_disjoint_mut([index, 1 - index]).unwrap();
        let waiting = here.incoming.len();
        let count = if *noise > 0 && chance.bool() { chance.usize(..=waiting) } else { waiting };
        let mut sent = Vec::new();
        here.controller
            .exchange(&here.incoming.make_contiguous()[..count], chance.u8(..), &mut |bytes| sent.extend(bytes));
        here.incoming.drain(..count);
        if !*pulled {
            *spoiled += carry(&sent, &mut there.incoming, *noise, chance);
        }
    }

    pub fn lines(&self) -> [Option<Line>; 2] {
        self.ends.each_ref().map(|end| end.controller.line())
    }

    pub fn news(&mut self) -> [Option<News>; 2] {
        self.ends.each_mut().map(|end| end.controller.take_news())
    }

    /// Whether both ends have the same game, and each its own side of it.
    pub fn agrees(&self) -> bool {
        let [near, far] = self.ends.each_ref().map(|end| end.controller.record());
        let sides = self.ends.each_ref().map(|end| end.controller.far_side());
        matches!(sides, [Some(one), Some(other)] if one != other)
            && near.start() == far.start()
            && near.played() == far.played()
            && near.position() == far.position()
            && near.result() == far.result()
    }
}
