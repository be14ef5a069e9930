//! Expressions whose parts are used more than once, and that have branches and loops of their own.
//!
//! Each part with an effect is a step, which is taken once and leaves its value in a cell. No function calls itself,
//! so one cell is enough.

use std::cell::Cell;
use std::mem::{replace, take};
use std::rc::Rc;

use super::World;
use crate::{State, Term, Writer, type_name};

/// How a loop is left.
pub struct Exit {
    label: String,
    is_taken: Rc<Cell<bool>>,
}

fn cell(width: u32, name: String) -> (Rc<Cell<u128>>, Term) {
    let cell = Rc::new(Cell::new(0));
    (cell.clone(), Term { width, name, evaluate: Rc::new(move |_| cell.get()) })
}

fn values<const N: usize>(terms: &[Term; N], state: &mut State) -> [u128; N] {
    terms.each_ref().map(|term| (term.evaluate)(state))
}

impl Writer<'_> {
    /// An ordinary term, which takes the steps that `write` makes.
    pub(crate) fn scoped(&mut self, write: impl FnOnce(&mut Self) -> Term) -> Term {
        let outer = take(&mut self.steps);
        let Term { width, name, evaluate } = write(self);
        let steps = replace(&mut self.steps, outer);
        let evaluate = Rc::new(move |state: &mut State| {
            steps.iter().for_each(|step| step(state));
            evaluate(state)
        });
        Term { width, name, evaluate }
    }

    /// Evaluates the term here and now.
    pub(super) fn hold(&mut self, term: Term) -> Term {
        let (cell, held) = cell(term.width, term.name);
        self.steps.push(Rc::new(move |state| cell.set((term.evaluate)(state))));
        held
    }

    /// An instruction whose result follows from its inputs.
    pub(super) fn pure<const N: usize>(
        &mut self,
        width: u32,
        instruction: String,
        inputs: [&Term; N],
        rule: impl Fn([u128; N]) -> u128 + 'static,
    ) -> Term {
        self.read(width, instruction, inputs, move |_, inputs| rule(inputs))
    }

    /// One whose result also depends on memory.
    pub(super) fn read<const N: usize>(
        &mut self,
        width: u32,
        instruction: String,
        inputs: [&Term; N],
        rule: impl Fn(&mut World, [u128; N]) -> u128 + 'static,
    ) -> Term {
        let (world, inputs) = (self.program().world.clone(), inputs.map(Term::clone));
        let term = self.term(width, instruction, move |state| rule(&mut world.borrow_mut(), values(&inputs, state)));
        self.hold(term)
    }

    /// One that has no result.
    pub(super) fn effect<const N: usize>(
        &mut self,
        instruction: String,
        inputs: [&Term; N],
        rule: impl Fn(&mut World, [u128; N]) + 'static,
    ) {
        let (world, inputs) = (self.program().world.clone(), inputs.map(Term::clone));
        self.lines.push(format!("  {instruction}"));
        self.steps.push(Rc::new(move |state| rule(&mut world.borrow_mut(), values(&inputs, state))));
    }

    pub(super) fn select(&mut self, flag: &Term, a: &Term, b: &Term) -> Term {
        self.pure(
            a.width,
            format!("select {flag}, {a}, {b}"),
            [flag, a, b],
            |[flag, a, b]| if flag == 1 { a } else { b },
        )
    }

    /// A phi of what `arm` writes for each value of the flag.
    pub(super) fn branch(&mut self, flag: &Term, mut arm: impl FnMut(&mut Self, bool) -> Term) -> Term {
        let [yes, no, join] = ["yes", "no", "join"].map(|prefix| self.fresh(prefix));
        self.lines.push(format!("  br {flag}, label %{yes}, label %{no}"));
        let [(a, from_a), (b, from_b)] = [(yes, true), (no, false)].map(|(label, holds)| {
            self.start_block(&label);
            let value = self.scoped(|this| arm(this, holds));
            self.lines.push(format!("  br label %{join}"));
            (value, self.label.clone())
        });
        self.start_block(&join);
        let phi = format!("phi {} [ {}, %{from_a} ], [ {}, %{from_b} ]", type_name(a.width), a.name, b.name);
        let flag = flag.clone();
        let phi =
            self.term(a.width, phi, move |state| (if (flag.evaluate)(state) == 1 { &a } else { &b }.evaluate)(state));
        self.hold(phi)
    }

    /// A loop. `round` is given its phis, and returns their next values. The result is the phis in the last round.
    pub(super) fn iterate<const N: usize>(
        &mut self,
        first: [Term; N],
        round: impl FnOnce(&mut Self, &[Term; N], &Exit) -> [Term; N],
    ) -> [Term; N] {
        let (top, entry) = (self.fresh("top"), self.label.clone());
        let exit = Exit { label: self.fresh("end"), is_taken: Rc::default() };
        self.lines.push(format!("  br label %{top}"));
        self.start_block(&top);
        let cells = first.each_ref().map(|term| cell(term.width, self.fresh("%v")));
        let (phis, phis_at, outer) = (cells.each_ref().map(|it| it.1.clone()), self.lines.len(), take(&mut self.steps));
        let next = round(self, &phis, &exit);
        let steps = replace(&mut self.steps, outer);

        // As in LLVM's own loops, a test at the very end jumps straight back.
        if self.lines.pop_if(|line| line.starts_with("stay")).is_some() {
            let test = self.lines.last_mut().expect("a branch leads to the block");
            *test = test.replace(&format!("%{}", self.label), &format!("%{top}"));
            let label = self.lines.iter().rev().find_map(|line| line.strip_suffix(':'));
            self.label = label.expect("the loop has a label").into();
        } else {
            self.lines.push(format!("  br label %{top}"));
        }
        let lines = (0..N).map(|at| {
            let (ty, latch) = (type_name(phis[at].width), &self.label);
            format!("  {} = phi {ty} [ {}, %{entry} ], [ {}, %{latch} ]", phis[at].name, first[at].name, next[at].name)
        });
        self.lines.splice(phis_at..phis_at, Vec::from_iter(lines));
        self.start_block(&exit.label);

        self.steps.push(Rc::new(move |state| {
            let mut incoming = values(&first, state);
            loop {
                cells.iter().zip(incoming).for_each(|((cell, _), value)| cell.set(value));
                for step in &steps {
                    step(state);
                    if exit.is_taken.take() {
                        return;
                    }
                }
                incoming = values(&next, state);
            }
        }));
        phis
    }

    /// Leaves the loop if the flag has this value.
    pub(super) fn leave_if(&mut self, flag: Term, value: bool, exit: &Exit) {
        let (stay, is_taken) = (self.fresh("stay"), exit.is_taken.clone());
        let (yes, no) = if value { (&exit.label, &stay) } else { (&stay, &exit.label) };
        self.lines.push(format!("  br {flag}, label %{yes}, label %{no}"));
        self.start_block(&stay);
        self.steps.push(Rc::new(move |state| is_taken.set((flag.evaluate)(state) == value.into())));
    }

    /// The name of one of a few copies of a function, whose text has `NAME` for it. A copy has few callers, so what
    /// is known of their arguments is often worth something.
    pub(super) fn helper(&mut self, kind: &str, text: &str) -> String {
        let copy = self.rng.u8(..3);
        let name = format!("@p{}.{kind}{copy}", self.program().seed);
        self.module.helpers.insert(text.replace("NAME", &name));
        name
    }
}
