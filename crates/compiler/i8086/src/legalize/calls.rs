//! Calls to the program's functions, to imports and to helpers, and results too large for registers.

use llvm_text::{Argument, Callee, Definition, Type, Value, ValueKind};

use super::{Legalizer, Parts, Pointer, Result, shape};
use crate::error::Unsupported;
use crate::stubs::HANDLER_ADDRESS;
use crate::word::{Base, Op, Operand, Size, Target};

/// A larger result is stored through a pointer that comes before the arguments, a word apart for each part.
pub const MAX_RESULT_PARTS: usize = 4;

const SCRATCH: Operand = Operand::Address(Base::Scratch, 0);

impl Legalizer<'_, '_> {
    pub(super) fn call(&mut self, result: &Type, callee: &Callee, arguments: &[Argument]) -> Result<Parts> {
        let callee = match callee {
            Callee::Assembly(template) => return self.assembly(template, result, arguments),
            Callee::Value(callee) => callee,
        };
        if let ValueKind::Symbol(index) = callee.kind {
            let module = self.symbols.module(self.module);
            let name = &module.symbols[index].name;
            let values: Vec<&Value> = arguments.iter().map(|argument| &argument.value).collect();
            if let Some(parts) = self.intrinsic(name, result, &values)? {
                return Ok(parts);
            }
            if self.symbols.is_import(name) {
                return self.call_import(name, result, arguments);
            }
        }
        let mut parts = Vec::new();
        for argument in arguments {
            parts.extend(self.parts(&argument.value)?);
        }
        let target = match self.word(callee, false)? {
            // Its offset in the data segment would be taken for one in the code.
            Operand::Address(Base::Symbol(symbol), _)
                if let Definition::Variable(_) = self.symbols.definition(symbol) =>
            {
                return Err(Unsupported::new(format!("a call to the static `{}`", self.symbols.readable_name(symbol))));
            }
            Operand::Address(Base::Symbol(symbol), 0) => Target::Near(symbol),
            address => {
                parts.push(address);
                Target::Indirect
            }
        };
        Ok(self.call_near(target, parts, &shape(result)?))
    }

    /// The stub reaches only the data segment, so registers that may lie elsewhere go through the frame.
    pub(super) fn interrupt(&mut self, stub: &str, registers: Pointer, data_segment: Option<Operand>) -> Result<Parts> {
        let words = if stub.ends_with(".all") { 10 } else { 8 };
        let (target, length) = (Target::Near(self.symbols.named(stub)?), Operand::Word(2 * words));
        let arguments = |registers: Operand| [registers].into_iter().chain(data_segment).collect();
        if !registers.is_far() {
            return Ok(self.call_near(target, arguments(registers.offset), &[]));
        }
        self.reserve_scratch(words.into());
        self.copy(Pointer::near(SCRATCH), registers, length, false)?;
        self.call_near(target, arguments(SCRATCH), &[]);
        self.copy(registers, Pointer::near(SCRATCH), length, false).map(|()| Vec::new())
    }

    /// The far address of an entry to the function that is the only argument.
    pub(super) fn handler_entry(&mut self, arguments: &[&Value]) -> Result<Option<Parts>> {
        let [function] = arguments else { return Ok(None) };
        let Operand::Address(Base::Symbol(function), 0) = self.word(function, false)? else { return Ok(None) };
        if !matches!(self.symbols.definition(function), Definition::Function(it) if it.parameters.is_empty()) {
            return Ok(None);
        }
        let pointer = Pointer::near(Operand::Address(Base::Symbol(self.symbols.derived(function, HANDLER_ADDRESS)), 0));
        Ok(Some([0, 2].map(|at| self.load_part(pointer, at, Size::Word, false)).into()))
    }

    fn call_near(&mut self, target: Target, mut arguments: Parts, results: &[Size]) -> Parts {
        if results.len() <= MAX_RESULT_PARTS {
            return self.build.emit(Op::Call(target), arguments, results);
        }
        arguments.insert(0, SCRATCH);
        let target = if let Target::Pure(symbol) = target { Target::Near(symbol) } else { target };
        self.build.emit(Op::Call(target), arguments, &[]);
        self.read_scratch(results)
    }

    fn reserve_scratch(&mut self, words: usize) {
        self.build.function.scratch_size = self.build.function.scratch_size.max(2 * words as u16);
    }

    fn read_scratch(&mut self, sizes: &[Size]) -> Parts {
        self.reserve_scratch(sizes.len());
        sizes
            .iter()
            .zip((0..).step_by(2))
            .map(|(&size, at)| self.load_part(Pointer::near(SCRATCH), at, size, false))
            .collect()
    }

    fn store_apart(&mut self, address: Operand, parts: &[Operand]) {
        parts
            .iter()
            .zip((0..).step_by(2))
            .for_each(|(&part, at)| self.store_part(Pointer::near(address), at, part, false));
    }

    /// The parts of a result that go back in registers.
    pub(super) fn hand_back(&mut self, parts: Parts) -> Parts {
        let Some(pointer) = self.result_pointer else { return parts };
        self.store_apart(pointer, &parts);
        Vec::new()
    }

    fn call_import(&mut self, name: &str, result: &Type, arguments: &[Argument]) -> Result<Parts> {
        let refuse = |what: &str| Err(Unsupported::new(format!("{what} in the Pascal call {name}")));
        if !matches!(result, Type::Void | Type::Int(..=32) | Type::Pointer | Type::FarPointer) {
            return refuse(&format!("a result of type {result}"));
        }
        let mut pushes = Vec::new();
        for Argument { value, attributes } in arguments {
            // In the large model, rustc passes any integer after the sixth as a copy in memory.
            if let Some(bytes @ (1 | 2 | 4)) = attributes.by_value.as_ref().map(Type::size)
                && self.symbols.has_far_pointers()
            {
                let address = self.pointer(value)?;
                let parts = self.load(&Type::Int(8 * bytes), address, false)?;
                pushes.extend(parts.into_iter().rev().map(|part| self.build.widen(part, false)));
                continue;
            }
            if attributes.by_value.is_some() || attributes.result_pointer {
                return refuse("a structure by value");
            }
            let (Type::Int(..=32) | Type::Pointer | Type::FarPointer, Some(bits)) = (&value.ty, value.ty.bits()) else {
                return refuse(&format!("an argument of type {}", value.ty));
            };
            let parts = self.parts(value)?;
            pushes
                .extend(self.resize(&parts, bits, bits.next_multiple_of(16), attributes.sign_extend).into_iter().rev());
        }
        let target = Target::Import(self.symbols.supplied(name));
        Ok(self.build.emit(Op::Call(target), pushes, &shape(result)?))
    }

    pub(super) fn pure_call(&mut self, name: &str, arguments: Parts, results: &[Size]) -> Result<Parts> {
        let target = Target::Pure(self.symbols.named(name)?);
        Ok(self.call_near(target, arguments, results))
    }

    pub(super) fn pure_helper(&mut self, name: &str, arguments: Parts, results: &[Size]) -> Result<Parts> {
        self.pure_call(&format!("helper.{name}"), arguments, results)
    }

    pub(super) fn helper(&mut self, name: &str, arguments: Parts) -> Result<()> {
        let target = Target::Near(self.symbols.named(&format!("helper.{name}"))?);
        self.call_near(target, arguments, &[]);
        Ok(())
    }

    /// Calls a helper that works in place on numbers of `length` words, and reads `results` words back.
    pub(super) fn wide_helper(
        &mut self,
        name: &str,
        words: &[Operand],
        length: usize,
        more: &[Operand],
        results: usize,
    ) -> Result<Parts> {
        // Division needs room for a third number.
        self.reserve_scratch(words.len() + length + 1);
        self.store_apart(SCRATCH, words);
        self.helper(name, [&[SCRATCH, Operand::Word(length as u16)], more].concat())?;
        Ok(self.read_scratch(&vec![Size::Word; results]))
    }
}
