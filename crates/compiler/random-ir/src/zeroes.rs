//! Random statements that clear new variables piece by piece.

use std::rc::Rc;

use crate::{Action, Writer};

/// A variable, and those of its bytes that have a value.
struct Temporary {
    name: String,
    bytes: Vec<Option<u8>>,
}

impl Writer<'_> {
    /// Writes mostly zeroes to two temporaries, and adds some of what they then hold to a variable.
    pub(crate) fn clear_temporaries(&mut self) -> Action {
        let mut temporaries = [(); 2].map(|()| {
            let length = self.rng.u32(20..34);
            Temporary { name: self.start_temporary(length), bytes: vec![None; length as usize] }
        });
        for _ in 0..self.rng.u8(2..6) {
            let temporary = &mut temporaries[self.rng.usize(..2)];
            match self.rng.u8(..6) {
                0 => self.clear_fields(temporary),
                1 => self.clear_elements(temporary),
                2 => self.fill_most(temporary),
                3 => self.continue_in_new_block(),
                _ => {
                    let (at, byte) = (self.rng.usize(..temporary.bytes.len()), self.rng.u8(1..));
                    let target = self.pointer(&temporary.name, at);
                    self.lines.push(format!("  store i8 {byte}, ptr {target}"));
                    temporary.bytes[at] = Some(byte);
                }
            }
        }
        let index = self.rng.usize(..self.variables.len());
        let mut sum = self.variable(index);
        for Temporary { name, bytes } in temporaries {
            for (at, byte) in bytes.into_iter().enumerate().filter_map(|(at, byte)| Some((at, byte?))) {
                if byte != 0 || self.rng.u8(..5) == 0 {
                    let source = self.pointer(&name, at);
                    let loaded = self.term(8, format!("load i8, ptr {source}"), move |_| byte.into());
                    let loaded = self.resize(loaded, sum.width);
                    sum = self.binary("add", sum, loaded);
                }
            }
            self.lines.push(format!("  call void @llvm.lifetime.end.p0(ptr {name})"));
        }
        self.variables[index].1 = sum.name.clone();
        Rc::new(move |state| state.variables[index] = (sum.evaluate)(state))
    }

    fn continue_in_new_block(&mut self) {
        let label = self.fresh("next");
        self.lines.push(format!("  br label %{label}"));
        self.start_block(&label);
    }

    fn clear_fields(&mut self, temporary: &mut Temporary) {
        let mut at = self.rng.usize(..3);
        while let size = self.pick(&[1, 2, 4, 8])
            && let Some(field) = temporary.bytes.get_mut(at..at + size)
        {
            let target = self.pointer(&temporary.name, at);
            self.lines.push(format!("  store i{} 0, ptr {target}", 8 * size));
            field.fill(Some(0));
            at += size + self.rng.usize(..2);
        }
    }

    /// The first two bytes of each.
    fn clear_elements(&mut self, temporary: &mut Temporary) {
        let (start, stride, it) = (self.rng.usize(..3), self.rng.usize(3..6), self.fresh("clear"));
        let (base, rounds) = (self.pointer(&temporary.name, start), (temporary.bytes.len() - start) / stride);
        let opcode = self.element_opcode();
        self.lines.push(format!(
            "  br label %{it}
{it}:
  %{it}.i = phi i16 [ 0, %{} ], [ %{it}.i2, %{it} ]
  %{it}.at = {opcode} [{stride} x i8], ptr {base}, i16 %{it}.i
  store i8 0, ptr %{it}.at
  %{it}.second = {opcode} i8, ptr %{it}.at, i16 1
  store i8 0, ptr %{it}.second
  %{it}.i2 = add i16 %{it}.i, 1
  %{it}.done = icmp eq i16 %{it}.i2, {rounds}
  br i1 %{it}.done, label %{it}.exit, label %{it}",
            self.label
        ));
        self.start_block(&format!("{it}.exit"));
        temporary.bytes[start..].chunks_exact_mut(stride).for_each(|element| element[..2].fill(Some(0)));
    }

    fn fill_most(&mut self, temporary: &mut Temporary) {
        let (length, byte) = (temporary.bytes.len() - self.pick(&[0, 0, 3]), self.pick(&[0, 0, 0, 9]));
        self.lines.push(format!(
            "  call void @llvm.memset.p0.i16(ptr {}, i8 {byte}, i16 {length}, i1 false)",
            temporary.name
        ));
        temporary.bytes[..length].fill(Some(byte));
    }
}
