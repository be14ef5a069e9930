//! Iterative deepening in slices: the part of an [`Engine`](crate::Engine) that is the same in every game.

use crate::{Move, Progress, Random};
use bytemuck::Zeroable;

/// What one call of a search has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It visited this many nodes, or did other work that takes as long.
    Visited(u16),
    /// It found that the preparation, or the pass, is complete.
    Finished,
}

/// A search that is run in passes, each deeper than the last, and that can stop after any step.
pub trait Passes {
    /// How many nodes an XT visits in a tenth of a second. `cargo xtask bench thinking` measures it.
    const NODES_PER_SLICE: u16;

    /// Does one step of what comes before the first pass. Unless a search `will_follow`, that has to choose a move.
    fn prepare(&mut self, will_follow: bool, random: &mut Random) -> Step;

    /// Starts the pass with this number, from 1. Returns false if there is nothing more to learn.
    fn begin_pass(&mut self, number: u8) -> bool;

    /// Does one step of the pass.
    fn step(&mut self) -> Step;

    /// Notes that the time has run out in the middle of a pass.
    fn abandon_pass(&mut self) {}

    /// The best move so far, or `None` if the game is over.
    fn best_move(&self) -> Option<Move>;
}

/// Runs the [`Passes`] of one search until they, or its slices, run out.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Deepening {
    running: bool,
    /// The number of the pass, or 0 during the preparation.
    pass: u8,
    slices_left: u16,
    /// The nodes of this slice. Those by which it overruns count towards the next.
    nodes: u16,
}

impl Deepening {
    /// Allows a search this many slices. The preparation always runs to its end, and with 0 nothing follows it.
    pub const fn new(slices: u16) -> Self {
        Self { running: true, pass: 0, slices_left: slices, nodes: 0 }
    }

    /// Leaves the search one more slice, after its preparation.
    pub fn hurry(&mut self) {
        self.slices_left = self.slices_left.min(1);
    }

    /// Works for one slice.
    pub fn think<S: Passes>(&mut self, search: &mut S, random: &mut Random) -> Progress {
        self.running = self.running && self.run_slice(search, random) && self.begin_next_slice(search);
        if self.running { Progress::Thinking } else { Progress::Done(search.best_move()) }
    }

    /// Returns false if the last pass is over.
    fn run_slice<S: Passes>(&mut self, search: &mut S, random: &mut Random) -> bool {
        let may_search = self.slices_left > 0;
        while self.nodes < S::NODES_PER_SLICE {
            match if self.pass == 0 { search.prepare(may_search, random) } else { search.step() } {
                Step::Visited(nodes) => self.nodes += nodes,
                Step::Finished if may_search && search.begin_pass(self.pass + 1) => self.pass += 1,
                Step::Finished => return false,
            }
        }
        true
    }

    /// Returns false if none is left.
    fn begin_next_slice<S: Passes>(&mut self, search: &mut S) -> bool {
        self.nodes -= S::NODES_PER_SLICE;
        if self.slices_left > 1 {
            self.slices_left -= 1;
        } else if self.pass > 0 {
            search.abandon_pass();
            return false;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    /// Its preparation has 25 nodes, and each of its four passes 20.
    #[derive(Default)]
    struct Counter {
        nodes: u16,
        pass: u8,
        abandoned: bool,
    }

    impl Passes for Counter {
        const NODES_PER_SLICE: u16 = 10;

        fn prepare(&mut self, _: bool, _: &mut Random) -> Step {
            self.step()
        }

        fn begin_pass(&mut self, number: u8) -> bool {
            self.pass = number.min(4);
            number <= 4
        }

        fn step(&mut self) -> Step {
            if self.nodes == 25 + 20 * u16::from(self.pass) {
                return Step::Finished;
            }
            self.nodes += 1;
            Step::Visited(1)
        }

        fn abandon_pass(&mut self) {
            self.abandoned = true;
        }

        fn best_move(&self) -> Option<Move> {
            Some(Move::placement(Cell(self.pass)))
        }
    }

    #[test]
    fn a_search_gets_its_whole_preparation_and_then_what_is_left_of_its_slices() {
        for (slices, nodes, pass, abandoned) in
            [(0, 25, 0, false), (1, 30, 1, true), (7, 70, 3, true), (99, 105, 4, false)]
        {
            let (mut deepening, mut search, mut random) = (Deepening::new(slices), Counter::default(), Random::new(1));
            while deepening.think(&mut search, &mut random) == Progress::Thinking {}
            let again = deepening.think(&mut search, &mut random);
            assert_eq!(again, Progress::Done(Some(Move::placement(Cell(pass)))), "{slices}");
            assert_eq!((search.nodes, search.abandoned), (nodes, abandoned), "{slices}");
        }
    }
}
