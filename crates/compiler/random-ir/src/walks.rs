//! Random loops over arrays, by an index from either end, or by a pointer with a count beside it.

use std::rc::Rc;

use crate::expressions::constant;
use crate::{Action, Writer};

impl Writer<'_> {
    /// Mixes the first byte of up to four elements into a variable, and may change those bytes.
    pub(crate) fn walk_array(&mut self) -> Action {
        let (index, (memory, name, start)) = (self.rng.usize(..self.variables.len()), self.place());
        let (stride, by_pointer) = ([1, 1, 2, 3, 4, 6][self.rng.usize(..6)], self.rng.bool());
        let [tests_first, stores, stops, counts, is_constant] = [2, 2, 3, 2, 2].map(|odds| self.rng.u8(..odds) == 0);
        let first = self.resize(self.variable(index), 16);
        let rounds = if is_constant {
            constant(16, self.rng.u128(1..5))
        } else {
            let low = self.with("and", first.clone(), 3);
            self.with("add", low, 1)
        };
        let (base, opcode, it) = (self.pointer(name, start), self.element_opcode(), self.fresh("walk"));
        let mut set_up = format!(
            "%{it}.bytes = mul i16 {}, {stride}\n  %{it}.end = {opcode} i8, ptr {base}, i16 %{it}.bytes",
            rounds.name
        );
        let mut limit = rounds.name.clone();
        if self.rng.u8(..3) == 0 {
            set_up += &format!("\n  %{it}.length = udiv exact i16 %{it}.bytes, {stride}");
            limit = format!("%{it}.length");
        }
        let test = |suffix: &str, otherwise: &str| {
            let sides = if by_pointer {
                format!("ptr %{it}.p{suffix}, %{it}.end")
            } else {
                format!("i16 %{it}.i{suffix}, {limit}")
            };
            format!("%{it}.done = icmp eq {sides}\n  br i1 %{it}.done, label %{it}.exit, label %{it}.{otherwise}")
        };
        let (top, bottom, leaving, last) = match tests_first {
            true => (test("", "body"), format!("br label %{it}.top"), "top", ""),
            false => (format!("br label %{it}.body"), test("2", "top"), "latch", "2"),
        };
        let backwards = !by_pointer && self.rng.u8(..3) == 0;
        let (step, from) = match (by_pointer, backwards) {
            (true, _) => ("0".into(), format!("%{it}.p")),
            (_, true) => (format!("%{it}.complement"), format!("%{it}.end")),
            _ => (format!("%{it}.i"), base.clone()),
        };
        let complement = if backwards { format!("{step} = xor i16 %{it}.i, -1") } else { String::new() };
        let stop = match stops {
            true => format!(
                "%{it}.stop = icmp ugt i8 %{it}.byte, 127\n  br i1 %{it}.stop, label %{it}.exit, label %{it}.latch"
            ),
            false => format!("br label %{it}.latch"),
        };
        let store = if stores {
            format!("%{it}.low = trunc i16 %{it}.sum2 to i8\n  store i8 %{it}.low, ptr %{it}.at")
        } else {
            String::new()
        };
        let at_exit = |variable: &str| {
            let early = if stops { format!(", [ %{it}.{variable}, %{it}.body ]") } else { String::new() };
            format!("%{it}.last.{variable} = phi i16 [ %{it}.{variable}{last}, %{it}.{leaving} ]{early}")
        };
        let (pointer, pointer_step) = match by_pointer {
            true => (
                format!("%{it}.p = phi ptr [ {base}, %{} ], [ %{it}.p2, %{it}.latch ]", self.label),
                format!("%{it}.p2 = {opcode} i8, ptr %{it}.p, i16 {stride}"),
            ),
            false => Default::default(),
        };
        let (entry, sum, count) = (&self.label, at_exit("sum"), if counts { at_exit("i") } else { String::new() });
        self.lines.push(format!(
            "  {set_up}
  br label %{it}.top
{it}.top:
  %{it}.i = phi i16 [ 0, %{entry} ], [ %{it}.i2, %{it}.latch ]
  %{it}.sum = phi i16 [ {}, %{entry} ], [ %{it}.sum2, %{it}.latch ]
  {pointer}
  {top}
{it}.body:
  {complement}
  %{it}.at = {opcode} [{stride} x i8], ptr {from}, i16 {step}
  %{it}.byte = load i8, ptr %{it}.at
  {stop}
{it}.latch:
  %{it}.word = zext i8 %{it}.byte to i16
  %{it}.thrice = mul i16 %{it}.sum, 3
  %{it}.sum2 = add i16 %{it}.thrice, %{it}.word
  {store}
  %{it}.i2 = add i16 %{it}.i, 1
  {pointer_step}
  {bottom}",
            first.name
        ));
        self.start_block(&format!("{it}.exit"));
        self.lines.push(format!("  {sum}\n  {count}"));
        let added = if counts { format!("%{it}.last.i") } else { "0".into() };
        let total = self.term(16, format!("add i16 %{it}.last.sum, {added}"), move |state| {
            let (mut sum, rounds, mut round) = ((first.evaluate)(state), (rounds.evaluate)(state) as usize, 0);
            let at = |round: usize| start + stride * if backwards { rounds - 1 - round } else { round };
            while round < rounds && !(stops && state.memories[memory][at(round)] > 127) {
                let byte = &mut state.memories[memory][at(round)];
                sum = 3 * sum + u128::from(*byte);
                (*byte, round) = (if stores { sum as u8 } else { *byte }, round + 1);
            }
            sum + if counts { round as u128 } else { 0 }
        });
        let value = self.resize(total, self.variables[index].0);
        self.variables[index].1 = value.name.clone();
        Rc::new(move |state| state.variables[index] = (value.evaluate)(state))
    }

    /// Fills up to eight words with a variable, or searches as many bytes for it. It then has the last index added.
    pub(crate) fn fill_or_search(&mut self) -> Action {
        let (index, (memory, name, start)) = (self.rng.usize(..self.variables.len()), self.place());
        let (fills, word) = (self.rng.bool(), self.resize(self.variable(index), 16));
        let (size, mask) = if fills { (2, 0xFFFF) } else { (1, self.pick(&[0, 1, 0xFF])) };
        let low = if self.rng.bool() { constant(16, 7) } else { self.with("and", word.clone(), 7) };
        let (rounds, item) = (self.with("add", low, 1), self.with("and", word, mask));
        let item = self.resize(item, 8 * size as u32);
        let (base, opcode, it) = (self.pointer(name, start), self.element_opcode(), self.fresh("scan"));
        let work = match fills {
            true => format!("store {item}, ptr %{it}.at\n  br label %{it}.latch"),
            false => format!(
                "%{it}.byte = load i8, ptr %{it}.at\n  %{it}.found = icmp eq {item}, %{it}.byte
  br i1 %{it}.found, label %{it}.exit, label %{it}.latch"
            ),
        };
        self.lines.push(format!(
            "  br label %{it}
{it}:
  %{it}.i = phi i16 [ 0, %{} ], [ %{it}.i2, %{it}.latch ]
  %{it}.at = {opcode} [{size} x i8], ptr {base}, i16 %{it}.i
  {work}
{it}.latch:
  %{it}.i2 = add i16 %{it}.i, 1
  %{it}.done = icmp eq i16 %{it}.i2, {}
  br i1 %{it}.done, label %{it}.exit, label %{it}",
            self.label, rounds.name
        ));
        self.start_block(&format!("{it}.exit"));
        let inputs = match fills {
            true => format!("[ {}, %{it}.latch ]", rounds.name),
            false => format!("[ %{it}.i, %{it} ], [ %{it}.i2, %{it}.latch ]"),
        };
        let last = self.term(16, format!("phi i16 {inputs}"), move |state| {
            let (rounds, item) = ((rounds.evaluate)(state) as usize, (item.evaluate)(state).to_le_bytes());
            let bytes = &mut state.memories[memory][start..][..rounds * size];
            if fills {
                bytes.chunks_mut(2).for_each(|word| word.copy_from_slice(&item[..2]));
            }
            bytes.iter().position(|&byte| !fills && byte == item[0]).unwrap_or(rounds) as u128
        });
        let last = self.resize(last, self.variables[index].0);
        let value = self.binary("add", self.variable(index), last);
        self.variables[index].1 = value.name.clone();
        Rc::new(move |state| state.variables[index] = (value.evaluate)(state))
    }
}
