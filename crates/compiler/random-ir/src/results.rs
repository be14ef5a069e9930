//! Random results that come back through a pointer, as rustc returns a struct. Each side cuts them up in its own way.

use std::ops::Range;
use std::rc::Rc;

use crate::{Action, Writer, mask};

impl Writer<'_> {
    fn pieces(&mut self, length: u32) -> Vec<Range<u32>> {
        let mut pieces = Vec::new();
        while let Some(start) =
            Some(pieces.last().map_or(0, |last: &Range<u32>| last.end)).filter(|&start| start < length)
        {
            pieces.push(start..length.min(start + [1, 1, 2, 2, 4][self.rng.usize(..5)]));
        }
        pieces
    }

    /// A function that returns the low bytes of its argument, inverted if that is odd.
    fn filler(&mut self, length: u32, depth: u32) -> String {
        let mut arms = String::new();
        for (arm, value) in [("even", "%x"), ("odd", "%inverse")] {
            arms += &format!("{arm}:\n");
            if depth > 0 && self.rng.u8(..3) == 0 {
                arms += &format!("  call void {}(ptr %out, i64 %x)\n  ret void\n", self.filler(length, depth - 1));
                continue;
            }
            for Range { start, end } in self.pieces(length) {
                let (it, bits) = (format!("%{arm}{start}"), 8 * (end - start));
                arms += &format!(
                    "  {it}.down = lshr i64 {value}, {}
  {it} = trunc i64 {it}.down to i{bits}
  {it}.at = getelementptr inbounds i8, ptr %out, i16 {start}
  store i{bits} {it}, ptr {it}.at\n",
                    8 * start
                );
            }
            arms += "  ret void\n";
        }
        let (name, goal) =
            (format!("@fill{}", self.module.helpers.len()), ["", "optsize", "minsize"][self.rng.usize(..3)]);
        self.module.helpers.insert(format!(
            "define internal void {name}(ptr dead_on_unwind noalias dereferenceable({length}) %out, i64 %x) {goal} {{
start:
  %inverse = xor i64 %x, -1
  %is_odd = trunc i64 %x to i1
  br i1 %is_odd, label %odd, label %even
{arms}}}\n"
        ));
        name
    }

    /// The result may be copied before it is read, and another function may change its first byte.
    pub(crate) fn pass_through_result(&mut self) -> Action {
        let (index, length) = (self.rng.usize(..self.variables.len()), self.rng.u32(1..=8));
        let (argument, filler) = (self.resize(self.variable(index), 64), self.filler(length, 1));
        let mut place = self.start_temporary(length);
        self.lines.push(format!("  call void {filler}(ptr {place}, {argument})"));
        if self.rng.u8(..3) == 0 {
            let (copy, memcpy) = (self.start_temporary(length), "llvm.memcpy.p0.p0.i16");
            self.module.intrinsics.insert(memcpy.into());
            self.lines.push(format!("  call void @{memcpy}(ptr {copy}, ptr {place}, i16 {length}, i1 false)"));
            self.lines.push(format!("  call void @llvm.lifetime.end.p0(ptr {place})"));
            place = copy;
        }
        let poked = (self.rng.u8(..4) == 0).then(|| self.rng.u8(..));
        self.lines.extend(poked.map(|byte| format!("  call void @poke(ptr {place}, i8 {byte})")));
        let mut whole = None;
        for Range { start, end } in self.pieces(length) {
            let (address, bits, argument) = (self.pointer(&place, start as usize), 8 * (end - start), argument.clone());
            let piece = self.term(bits, format!("load i{bits}, ptr {address}"), move |state| {
                let given = (argument.evaluate)(state);
                let filled = if given % 2 == 1 { !given } else { given };
                poked.map_or(filled, |byte| filled & !mask(8) | u128::from(byte)) >> (8 * start)
            });
            let piece = self.resize(piece, 64);
            let piece = self.with("shl", piece, (8 * start).into());
            whole = Some(if let Some(lower) = whole { self.binary("or", lower, piece) } else { piece });
        }
        self.lines.push(format!("  call void @llvm.lifetime.end.p0(ptr {place})"));
        let value = self.resize(whole.expect("there is a piece"), self.variables[index].0);
        self.variables[index].1 = value.name.clone();
        Rc::new(move |state| state.variables[index] = (value.evaluate)(state))
    }
}
