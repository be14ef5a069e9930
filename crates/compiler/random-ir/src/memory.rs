//! Random statements that test what the code generator believes about memory.

use std::rc::Rc;

use crate::{Action, Writer};

/// What those statements call.
pub const SUPPORT: &str = "@kept = internal global ptr null
define internal void @poke(ptr captures(none) %at, i8 %byte) {
start:
  store i8 %byte, ptr %at
  ret void
}
define internal void @keep(ptr captures(address, provenance) %at) {
start:
  store ptr %at, ptr @kept
  ret void
}
define internal void @poke_kept(i8 %byte) {
start:
  %at = load ptr, ptr @kept
  store i8 %byte, ptr %at
  ret void
}
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
";

impl Writer<'_> {
    /// The program's memory has two names, of which the first depends on where it lies.
    pub(crate) fn memory_name(&mut self, memory: usize) -> &'static str {
        let shared = self.module.large.as_ref().map_or("@shared", |program| program.shared);
        [shared, "%shared", "%shared", "%own"][if memory == 0 { self.rng.usize(..3) } else { 3 }]
    }

    pub(crate) fn use_memory(&mut self) -> Action {
        match self.rng.u8(..10) {
            0 | 1 => self.copy(),
            2 => self.store_constants(),
            3 => self.poke(),
            4 => self.pass_through_temporary(),
            5 => self.clear_temporaries(),
            6 => self.match_bytes(),
            7 => self.fill_or_search(),
            _ => self.load_variable(),
        }
    }

    pub(crate) fn pointer(&mut self, base: &str, offset: usize) -> String {
        let (name, opcode) = (self.fresh("%v"), self.element_opcode());
        self.lines.push(format!("  {name} = {opcode} i8, ptr {base}, i16 {offset}"));
        name
    }

    /// A memory, its name, and an offset.
    pub(crate) fn place(&mut self) -> (usize, &'static str, usize) {
        let memory = self.rng.usize(..2);
        (memory, self.memory_name(memory), self.rng.usize(..8))
    }

    /// Piece by piece, or with all the loads first. The two places may overlap.
    fn copy(&mut self) -> Action {
        let ((from, from_name, start), (to, to_name, end)) = (self.place(), self.place());
        let (size, count, loads_first) = (self.rng.usize(1..3), self.rng.usize(2..5), self.rng.bool());
        let mut stores = Vec::new();
        for at in (0..count).map(|piece| piece * size) {
            let (source, target) = (self.pointer(from_name, start + at), self.pointer(to_name, end + at));
            let value = self.fresh("%v");
            self.lines.push(format!("  {value} = load i{}, ptr {source}", 8 * size));
            let list = if loads_first { &mut stores } else { &mut self.lines };
            list.push(format!("  store i{} {value}, ptr {target}", 8 * size));
        }
        self.lines.extend(stores);
        Rc::new(move |state| {
            let before = state.memories[from];
            for at in (0..count).map(|piece| piece * size) {
                let source = if loads_first { before } else { state.memories[from] };
                state.memories[to][end + at..][..size].copy_from_slice(&source[start + at..][..size]);
            }
        })
    }

    fn store_constants(&mut self) -> Action {
        let (memory, name, start) = self.place();
        let stores: Vec<(usize, u8)> = (0..3).map(|_| (start + self.rng.usize(..3), self.rng.u8(..))).collect();
        for &(at, byte) in &stores {
            let target = self.pointer(name, at);
            self.lines.push(format!("  store i8 {byte}, ptr {target}"));
        }
        Rc::new(move |state| stores.iter().for_each(|&(at, byte)| state.memories[memory][at] = byte))
    }

    /// Has another function write a byte, through its argument or through a pointer that it was given before.
    fn poke(&mut self) -> Action {
        let ((memory, name, at), byte) = (self.place(), self.rng.u8(..));
        let target = self.pointer(name, at);
        if self.rng.bool() {
            self.lines.push(format!("  call void @poke(ptr {target}, i8 {byte})"));
            return Rc::new(move |state| state.memories[memory][at] = byte);
        }
        self.lines.push(format!("  call void @keep(ptr {target})"));
        let between = self.load_variable();
        self.lines.push(format!("  call void @poke_kept(i8 {byte})"));
        Rc::new(move |state| {
            between(state);
            state.memories[memory][at] = byte;
        })
    }

    /// Compares a few bytes with a pattern, one by one. Memory starts as zeroes, so they often agree.
    fn match_bytes(&mut self) -> Action {
        let (index, (memory, name, start)) = (self.rng.usize(..self.variables.len()), self.place());
        let (end, mut inputs, mut pattern) = (self.fresh("matched"), String::new(), Vec::new());
        let (written, target) = (self.rng.u8(..2), self.pointer(name, start + 1));
        self.lines.push(format!("  store i8 {written}, ptr {target}"));
        for at in start..start + self.rng.usize(2..5) {
            let (source, next, byte) = (self.pointer(name, at), self.fresh("byte"), self.pick(&[0, 0, 0, 1]));
            let (relation, targets) = if self.rng.bool() { ("eq", [&next, &end]) } else { ("ne", [&end, &next]) };
            self.lines.push(format!(
                "  %{next}.is = load i8, ptr {source}\n  %{next}.test = icmp {relation} i8 %{next}.is, {byte}
  br i1 %{next}.test, label %{}, label %{}",
                targets[0], targets[1]
            ));
            inputs += &format!("[ 0, %{} ], ", self.label);
            pattern.push(byte);
            self.start_block(&next);
        }
        inputs += &format!("[ 1, %{} ]", self.label);
        self.lines.push(format!("  br label %{end}"));
        self.start_block(&end);
        let width = self.variables[index].0;
        let agrees = self.term(width, format!("phi i{width} {inputs}"), move |state| {
            state.memories[memory][start..].starts_with(&pattern).into()
        });
        let value = self.binary("xor", self.variable(index), agrees);
        self.variables[index].1 = value.name.clone();
        Rc::new(move |state| {
            state.memories[memory][start + 1] = written;
            state.variables[index] = (value.evaluate)(state);
        })
    }

    fn load_variable(&mut self) -> Action {
        let index = self.rng.usize(..self.variables.len());
        let ((memory, name, at), width) = (self.place(), self.variables[index].0);
        let (source, stored) = (self.pointer(name, at), width.next_multiple_of(8));
        let value = self.term(stored, format!("load i{stored}, ptr {source}"), move |state| {
            u128::from_le_bytes(state.memories[memory][at..at + 16].try_into().expect("16 bytes"))
        });
        let value = self.resize(value, width);
        self.variables[index].1 = value.name.clone();
        Rc::new(move |state| state.variables[index] = (value.evaluate)(state))
    }

    pub(crate) fn start_temporary(&mut self, bytes: u32) -> String {
        let temporary = self.fresh("%t");
        self.lines[0] += &format!("\n  {temporary} = alloca [{bytes} x i8], align 2");
        self.lines.push(format!("  call void @llvm.lifetime.start.p0(ptr {temporary})"));
        temporary
    }

    /// Changes nothing, but the variable's value now comes from bytes that another temporary may take over.
    fn pass_through_temporary(&mut self) -> Action {
        let index = self.rng.usize(..self.variables.len());
        // The smaller size is kept out of memory.
        let bytes = if self.rng.bool() { 8 } else { 10 };
        let (temporary, new) = (self.start_temporary(bytes), self.fresh("%v"));
        let (width, old) = &mut self.variables[index];
        self.lines.extend([
            format!("  store i{width} {old}, ptr {temporary}"),
            format!("  {new} = load i{width}, ptr {temporary}"),
            format!("  call void @llvm.lifetime.end.p0(ptr {temporary})"),
        ]);
        *old = new;
        Rc::new(|_| ())
    }
}
