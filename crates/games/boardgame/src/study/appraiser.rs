//! Appraises one position at a time, from the table if there is one and otherwise by search.

use crate::{Appraisal, Engine, Game, Oracle, Score, Value};

/// The work on one position.
pub(super) struct Appraiser<G> {
    position: G,
    source: Source,
}

enum Source {
    Engine,
    /// The value is known. This many moves have been looked up in vain for the one that earns it.
    Table(Value, u8),
    Done(Score),
}

impl<G: Game> Appraiser<G> {
    /// Begins to look `depth` plies ahead of `position`. A table gives no best move unless one `is_wanted`, since that
    /// takes several times as long as the score.
    pub(super) fn new(
        position: G,
        depth: u8,
        is_wanted: bool,
        engine: &mut G::Engine,
        oracle: Option<Oracle<G>>,
    ) -> Self {
        let source = match oracle.map(|oracle| Value::of(&position, oracle)) {
            Some(value) if is_wanted => Source::Table(value, 0),
            Some(value) => Source::Done(Score::Solved(value)),
            None => {
                engine.begin_appraisal(&position, depth.max(1));
                Source::Engine
            }
        };
        Self { position, source }
    }

    pub(super) fn position(&self) -> &G {
        &self.position
    }

    pub(super) fn uses_engine(&self) -> bool {
        matches!(self.source, Source::Engine)
    }

    /// Works for one slice. It needs the `oracle` that it began with.
    pub(super) fn think(&mut self, engine: &mut G::Engine, oracle: Option<Oracle<G>>) -> Option<Appraisal> {
        match &mut self.source {
            Source::Engine => engine.appraise(),
            Source::Done(score) => Some(Appraisal { score: *score, best: None }),
            Source::Table(value, tried) => {
                let (best, oracle) = (self.position.moves().nth((*tried).into()), oracle?);
                *tried += 1;
                let earns_it = |step| Value::of(&self.position.play(step), oracle).for_last_mover() == *value;
                best.is_none_or(earns_it).then_some(Appraisal { score: Score::Solved(*value), best })
            }
        }
    }
}
