//! Random statements, and the phis that join their paths.

use std::rc::Rc;

use crate::expressions::constant;
use crate::large::POINTER;
use crate::{Action, Term, Writer, any_width, type_name};

/// The block that a path ends in, and its variables there, with the pointers last.
type Path = (String, Vec<(u32, String)>);

fn in_order(actions: Vec<Action>) -> Action {
    Rc::new(move |state| actions.iter().for_each(|action| action(state)))
}

impl Writer<'_> {
    /// Declares variables, changes them, and mixes them all into the result.
    pub(crate) fn body(&mut self, result: u32) -> Term {
        let mut actions: Vec<Action> = Vec::new();
        for _ in 0..self.rng.u32(..9) {
            let width = self.module.variable_width(self.rng);
            let value = self.expression(width, 1);
            self.variables.push((width, value.name.clone()));
            actions.push(Rc::new(move |state| {
                let value = (value.evaluate)(state);
                state.variables.push(value);
            }));
        }
        actions.extend([self.statements(2), self.statements(2)]);
        let mut mixed = constant(16, 0);
        for index in 0..self.variables.len() {
            for word in 0..self.variables[index].0.div_ceil(16) {
                let part = self.with("lshr", self.variable(index), (16 * word).into());
                let part = self.resize(part, 16);
                mixed = self.binary(if self.names.is_multiple_of(2) { "add" } else { "xor" }, mixed, part);
            }
        }
        let (mixed, rest) = (self.resize(mixed, result), self.expression(result, 1));
        let value = self.binary("xor", mixed, rest);
        self.scoped(|this| {
            this.steps = actions;
            value
        })
    }

    fn statements(&mut self, depth: u32) -> Action {
        in_order((0..self.rng.u32(1..3)).map(|_| self.statement(depth)).collect())
    }

    fn statement(&mut self, depth: u32) -> Action {
        if self.is_large_turn(4) {
            return self.large_statement();
        }
        match self.rng.u8(..16) {
            0 | 1 if depth > 0 => self.choice(depth - 1),
            2..=4 if depth > 0 => self.repeat(depth - 1),
            5 => self.store(),
            6 => self.exchange(),
            7..=9 => self.use_memory(),
            10 => self.barrier(),
            11 => self.walk_array(),
            12 => self.pass_through_result(),
            _ => {
                let index = self.rng.usize(..self.variables.len());
                let value = self.expression(self.variables[index].0, 2);
                self.variables[index].1 = value.name.clone();
                Rc::new(move |state| state.variables[index] = (value.evaluate)(state))
            }
        }
    }

    /// In a loop, this makes phis that form a cycle.
    fn exchange(&mut self) -> Action {
        let first = self.rng.usize(..self.variables.len());
        let second = self.variables.iter().position(|other| other.0 == self.variables[first].0).unwrap_or(first);
        self.variables.swap(first, second);
        Rc::new(move |state| state.variables.swap(first, second))
    }

    fn store(&mut self) -> Action {
        let width = any_width(self.rng).next_multiple_of(8);
        let (value, (memory, address)) = (self.expression(width, 1), self.address());
        self.lines.push(format!("  store i{width} {}, ptr {}", value.name, address.name));
        Rc::new(move |state| {
            let (bytes, at, length) =
                ((value.evaluate)(state).to_le_bytes(), (address.evaluate)(state) as usize, width as usize / 8);
            state.memories[memory][at..at + length].copy_from_slice(&bytes[..length]);
        })
    }

    fn path(&self) -> Path {
        let pointers = self.pointers.iter().map(|name| (POINTER, name.clone()));
        (self.label.clone(), self.variables.iter().cloned().chain(pointers).collect())
    }

    /// Gives every variable a new name, for its phi.
    fn rename_variables(&mut self) -> Vec<String> {
        let names = Vec::from_iter((0..self.variables.len() + self.pointers.len()).map(|_| self.fresh("%v")));
        let old = self.variables.iter_mut().map(|(_, name)| name).chain(&mut self.pointers);
        old.zip(&names).for_each(|(old, new)| old.clone_from(new));
        names
    }

    pub(crate) fn start_block(&mut self, label: &str) {
        self.lines.push(format!("{label}:"));
        self.label = label.into();
    }

    fn phi(name: &str, index: usize, paths: &[Path]) -> String {
        let inputs: Vec<String> =
            paths.iter().map(|(label, variables)| format!("[ {}, %{label} ]", variables[index].1)).collect();
        format!("  {name} = phi {} {}", type_name(paths[0].1[index].0), inputs.join(", "))
    }

    /// An `if` or a `switch`. The last arm takes what no case does.
    fn choice(&mut self, depth: u32) -> Action {
        let labels: Vec<String> =
            (0..if self.rng.bool() { 2 } else { self.rng.u32(2..5) }).map(|_| self.fresh("arm")).collect();
        let last = labels.len() - 1;
        let (key, cases): (Term, Vec<(u128, usize)>) = if last == 1 {
            let flag = self.condition(2);
            self.lines.push(format!("  br i1 {}, label %{}, label %{}", flag.name, labels[0], labels[1]));
            (flag, vec![(1, 0)])
        } else {
            let (width, spread) = (any_width(self.rng).max(8), self.rng.u32(..3) * 2);
            let key = self.expression(width, 1);
            let key = self.with("and", key, 15 << spread);
            let mut cases = Vec::new();
            for case in 0..16 {
                if self.rng.bool() {
                    cases.push((case << spread, self.rng.usize(..last)));
                }
            }
            let list: String =
                cases.iter().map(|&(case, arm)| format!("    i{width} {case}, label %{}\n", labels[arm])).collect();
            self.lines.push(format!("  switch i{width} {}, label %{} [\n{list}  ]", key.name, labels[last]));
            (key, cases)
        };
        let (join, before) = (self.fresh("join"), (self.variables.clone(), self.pointers.clone()));
        let (mut arms, mut paths): (Vec<Action>, Vec<Path>) = Default::default();
        for label in &labels {
            self.start_block(label);
            (self.variables, self.pointers) = before.clone();
            arms.push(if self.rng.u8(..4) == 0 { in_order(Vec::new()) } else { self.statement(depth) });
            self.lines.push(format!("  br label %{join}"));
            paths.push(self.path());
        }
        self.start_block(&join);
        for (index, name) in self.rename_variables().iter().enumerate() {
            self.lines.push(Self::phi(name, index, &paths));
        }
        Rc::new(move |state| {
            let key = (key.evaluate)(state);
            arms[cases.iter().find(|case| case.0 == key).map_or(last, |case| case.1)](state);
        })
    }

    /// A counted loop, which may also leave early.
    fn repeat(&mut self, depth: u32) -> Action {
        let (top, end, counter, next) = (self.fresh("top"), self.fresh("end"), self.fresh("%v"), self.fresh("%v"));
        let (width, first, step, rounds) =
            ([8, 16, 16, 32][self.rng.usize(..4)], self.rng.i32(-2..3), self.rng.i32(1..4), self.rng.i32(1..5));
        let step = if self.rng.u8(..4) == 0 { -step } else { step };
        self.lines.push(format!("  br label %{top}"));
        let entry = self.path();
        self.start_block(&top);
        let phis_at = self.lines.len();
        let names = self.rename_variables();

        // Half the loops show their counter to the body, as the change in one variable.
        let shown = self.rng.bool().then(|| {
            let index = self.rng.usize(..self.variables.len());
            let slot = self.variables.len();
            let count = Term { width, name: counter.clone(), evaluate: Rc::new(move |state| state.variables[slot]) };
            let count = self.resize(count, self.variables[index].0);
            let sum = self.binary("add", self.variable(index), count);
            self.variables[index].1 = sum.name.clone();
            (index, sum)
        });
        let body = self.statements(depth);
        let stop = (self.rng.u8(..3) == 0).then(|| self.condition(1));
        if let Some(stop) = &stop {
            let latch = self.fresh("latch");
            self.lines.push(format!("  br i1 {}, label %{end}, label %{latch}", stop.name));
            self.start_block(&latch);
        }
        let (tested, limit) =
            if self.rng.bool() { (&next, first + step * rounds) } else { (&counter, first + step * (rounds - 1)) };
        let relation = if self.rng.bool() {
            "ne"
        } else if step < 0 {
            "sgt"
        } else if first >= 0 && self.rng.bool() {
            "ult"
        } else {
            "slt"
        };
        let again = self.fresh("%v");
        self.lines.push(format!(
            "  {next} = add i{width} {counter}, {step}\n  {again} = icmp {relation} i{width} {tested}, {limit}"
        ));
        self.lines.push(format!("  br i1 {again}, label %{top}, label %{end}"));
        let count = format!("  {counter} = phi i{width} [ {first}, %{} ], [ {next}, %{} ]", entry.0, self.label);
        let paths = [entry, self.path()];
        let phis = names.iter().enumerate().map(|(index, name)| Self::phi(name, index, &paths));
        self.lines.splice(phis_at..phis_at, phis.chain([count]));
        self.start_block(&end);

        Rc::new(move |state| {
            for round in 0..rounds {
                if let Some((index, sum)) = &shown {
                    state.variables.push((first + step * round) as u128 & crate::mask(width));
                    state.variables[*index] = (sum.evaluate)(state);
                    state.variables.pop();
                }
                body(state);
                if stop.as_ref().is_some_and(|stop| (stop.evaluate)(state) == 1) {
                    break;
                }
            }
        })
    }
}
