//! Turns a `switch` into jump tables where its cases are dense, and a search by halves elsewhere.

use llvm_text::{BlockId, Goal, Operation, Value};

use super::{Legalizer, Result, width};
use crate::condition::Condition;

use crate::word::{Alu, Block, Edge, Exit, ExitKind, Operand, Shift};

/// The values from `first` to `last` all go one way.
#[derive(Clone)]
struct Run {
    first: u16,
    last: u16,
    edge: Edge,
}

impl Legalizer<'_, '_> {
    pub(super) fn switch(
        &mut self,
        from: BlockId,
        value: &Value,
        default: BlockId,
        cases: &[(Value, BlockId)],
    ) -> Result<()> {
        let parts = self.parts(value)?;
        width(&value.ty)?;
        let mut keyed = Vec::new();
        for (key, target) in cases {
            let words: Vec<u16> = self.parts(key)?.iter().rev().map(|part| part.number().unwrap_or(0)).collect();
            keyed.push((words, self.edge(from, *target)?));
        }
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        let impossible =
            matches!(&self.source.blocks[default].instructions[..], [only] if only.operation == Operation::Unreachable);
        let default = if impossible && !keyed.is_empty() { None } else { Some(self.edge(from, default)?) };
        self.dispatch_on_parts(&parts, 0, &keyed, default.as_ref());
        Ok(())
    }

    /// Decides on one part at a time, from the highest.
    fn dispatch_on_parts(
        &mut self,
        parts: &[Operand],
        depth: usize,
        cases: &[(Vec<u16>, Edge)],
        default: Option<&Edge>,
    ) {
        let mut runs: Vec<Run> = Vec::new();
        for group in cases.chunk_by(|a, b| a.0[depth] == b.0[depth]) {
            let key = group[0].0[depth];
            let edge = match depth + 1 == parts.len() {
                true => group[0].1.clone(),
                false => self.in_new_block(|this| this.dispatch_on_parts(parts, depth + 1, group, default)),
            };
            match runs.last_mut() {
                Some(run) if run.edge == edge && (run.last + 1 == key || default.is_none()) => run.last = key,
                _ => runs.push(Run { first: key, last: key, edge }),
            }
        }
        let part = parts[parts.len() - 1 - depth];
        self.dispatch(part, &runs, default, (0, self.build.possible_ones(part)));
    }

    fn in_new_block(&mut self, fill: impl FnOnce(&mut Self)) -> Edge {
        let block = self.build.function.add_block(Block::default());
        let current = std::mem::replace(&mut self.build.block, block);
        fill(self);
        self.build.block = current;
        Edge::to(block)
    }

    /// `key` is known to lie within `bounds`. With no default, it lies in one of the runs.
    fn dispatch(&mut self, key: Operand, runs: &[Run], default: Option<&Edge>, mut bounds: (u16, u16)) {
        let ([first, ..], [.., last]) = (runs, runs) else {
            return self.finish_block(default.cloned().map_or_else(Exit::default, Exit::jump));
        };
        if default.is_none() {
            bounds = (first.first, last.last);
        }
        let span = usize::from(last.last - first.first) + 1;
        // A table costs two bytes an entry, and a comparison about five for each run.
        let (fewest, entries_per_run) = if self.source.goal == Goal::Speed { (4, 6) } else { (6, 2) };
        let exit = if runs.len() >= fewest && span <= entries_per_run * runs.len() && span < 0x4000 {
            // One more entry is as small as a subtraction, and faster.
            let base = if first.first == 1 { 0 } else { first.first };
            let table = self.in_new_block(|this| this.table(key, base, runs, default));
            let whole = Run { first: base, last: last.last, edge: table };
            self.branch_on_run(key, &whole, default.unwrap_or(&whole.edge).clone(), bounds)
        } else if runs.len() > if self.source.goal == Goal::Speed { 3 } else { 8 } {
            let (lower, upper) = runs.split_at(runs.len() / 2);
            let pivot = upper[0].first;
            let below = self.in_new_block(|this| this.dispatch(key, lower, default, (bounds.0, pivot - 1)));
            let above = self.in_new_block(|this| this.dispatch(key, upper, default, (pivot, bounds.1)));
            Exit::branch_if(self.build.compare_with(Condition::Below, key, pivot), below, above)
        } else if runs.len() == 1 && default.is_none() {
            Exit::jump(first.edge.clone())
        } else if let Some(default) =
            default.filter(|_| self.source.time_counts() && runs.len() >= 3 && last.last < bounds.1 / 4)
        {
            // Most keys are likely to lie above so few cases, as letters do above blanks. The top case shares this test.
            let rest = self.in_new_block(|this| {
                this.dispatch(key, &runs[..runs.len() - 1], Some(default), (bounds.0, last.first - 1))
            });
            let top = self.in_new_block(|this| {
                let inside = this.build.compare_with(Condition::AboveOrEqual, key, last.first);
                this.finish_block(Exit::branch_if(inside, last.edge.clone(), rest));
            });
            Exit::branch_if(self.build.compare_with(Condition::Above, key, last.last), default.clone(), top)
        } else if let (Some(default), [_, _]) = (default, runs)
            && first.edge == last.edge
            && last.first - first.last == 2
            && span > 3
        {
            // Two ranges with one key between them are one range but for that key.
            let whole = [Run { last: last.last, ..first.clone() }];
            let rest = self.in_new_block(|this| this.dispatch(key, &whole, Some(default), bounds));
            Exit::branch_if(self.build.compare_with(Condition::Equal, key, first.last + 1), default.clone(), rest)
        } else if let Some(default) =
            default.filter(|_| runs.len() > 1 && bounds.0 < first.first && first.first < first.last)
        {
            // Two comparisons are as short as a copy, a subtraction and one, and need no second register.
            let rest = self.in_new_block(|this| this.dispatch(key, runs, Some(default), (first.first, bounds.1)));
            Exit::branch_if(self.build.compare_with(Condition::Below, key, first.first), default.clone(), rest)
        } else {
            let lowest = if first.first <= bounds.0 { first.last.saturating_add(1) } else { bounds.0 };
            let rest = self.in_new_block(|this| this.dispatch(key, &runs[1..], default, (lowest, bounds.1)));
            self.branch_on_run(key, first, rest, bounds)
        };
        self.finish_block(exit);
    }

    fn branch_on_run(&mut self, key: Operand, run: &Run, otherwise: Edge, (lowest, highest): (u16, u16)) -> Exit {
        let inside = match (run.first <= lowest, run.last >= highest) {
            (true, true) => return Exit::jump(run.edge.clone()),
            _ if run.first == run.last => self.build.compare_with(Condition::Equal, key, run.first),
            (true, false) => self.build.compare_with(Condition::BelowOrEqual, key, run.last),
            (false, true) => self.build.compare_with(Condition::AboveOrEqual, key, run.first),
            (false, false) => {
                let index = self.build.alu_with(Alu::Sub, key, run.first);
                self.build.compare_with(Condition::BelowOrEqual, index, run.last - run.first)
            }
        };
        Exit::branch_if(inside, run.edge.clone(), otherwise)
    }

    fn table(&mut self, key: Operand, base: u16, runs: &[Run], default: Option<&Edge>) {
        let mut edges = Vec::new();
        for run in runs {
            edges.resize(usize::from(run.first - base), default.unwrap_or(&run.edge).clone());
            edges.resize(usize::from(run.last - base) + 1, run.edge.clone());
        }
        let index = self.build.alu_with(Alu::Sub, key, base);
        let index = self.build.widen(index, false);
        let arguments = vec![self.build.shift(Shift::Left, index, 1)];
        self.finish_block(Exit { kind: ExitKind::Table, arguments, edges, ..Exit::default() });
    }
}
