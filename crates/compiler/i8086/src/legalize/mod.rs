//! Translates a function from LLVM's types to bytes and words.
//!
//! A value becomes a list of parts: one byte for up to 8 bits, or else words from the lowest. An aggregate is its
//! members' parts in order. Bits above an integer's width are zero, unless it is poison.

mod assembly;
mod atomics;
mod calls;
mod counters;
mod floats;
mod frame;
mod integers;
mod intrinsics;
mod memory;
mod multiply;
mod pointers;
mod scalars;
mod shifts;
mod strides;
mod switch;

use index_vec::index_vec;
use llvm_text::{self as llvm, Cast, Operation, Type, Value, ValueKind};
use rustc_hash::FxHashMap;

use crate::error::Unsupported;
use crate::flow::{BlockId, Flow};
use crate::symbols::{ModuleId, SymbolId, Symbols};
use crate::word::{self, Alu, Base, Block, Builder, Edge, Exit, ExitKind, Operand, Size};

use self::pointers::Pointer;
pub use calls::MAX_RESULT_PARTS;
pub use scalars::MAX_SCALAR_BYTES;

type Parts = Vec<Operand>;
type Result<T> = std::result::Result<T, Unsupported>;

/// Rust passes anything larger through memory.
const MAX_VALUE_BYTES: u32 = 1024;

struct Legalizer<'a, 's> {
    build: Builder,
    source: &'a llvm::Function,
    module: ModuleId,
    symbols: &'a mut Symbols<'s>,
    locals: Vec<Option<Parts>>,
    /// The operation that defines each local.
    operations: Vec<Option<&'a Operation>>,
    /// The locals whose upper words are known to be zero.
    narrow: Vec<bool>,
    /// Where a result that does not fit the registers goes.
    result_pointer: Option<Operand>,
    /// The segment of each far static that has been named so far.
    segments: FxHashMap<SymbolId, Operand>,
}

pub fn legalize(source: &llvm::Function, module: ModuleId, symbols: &mut Symbols) -> Result<word::Function> {
    if source.variadic {
        return Err(Unsupported::new("variable arguments"));
    }
    let flow = flow_of(source);
    if !flow.predecessors[BlockId::ENTRY].is_empty() {
        return Err(Unsupported::new("a jump to its entry block"));
    }
    let (mut source, names) = (source.clone(), symbols.module(module));
    let scalars = scalars::find(&source, &names);
    crate::memory::zeroes::fill(&mut source, &flow, &names, &scalars);
    strides::reduce(&mut source, &flow, &names);
    let overlaps = crate::memory::run(&mut source, &flow, &names, &scalars);
    let source = &source;
    let frame = frame::lay_out(source, &flow, &names, &overlaps, |local| !scalars.contains(&local))?;
    let blocks = index_vec![Block::default(); source.blocks.len()];
    let function = word::Function {
        blocks,
        goal: source.goal,
        is_hot: source.is_hot,
        locals_size: frame.size,
        ..Default::default()
    };
    let mut this = Legalizer {
        build: Builder::new(function, None),
        source,
        module,
        symbols,
        locals: vec![None; source.local_count],
        operations: vec![None; source.local_count],
        narrow: counters::find_narrow(source, &flow),
        result_pointer: None,
        segments: FxHashMap::default(),
    };
    this.declare_parameters(&frame)?;
    for (slot, &local) in scalars.iter().enumerate() {
        this.locals[local] = Some(vec![Operand::Address(Base::Spill(slot.into()), 0)]);
    }
    for &block in &flow.order {
        this.build.block = block;
        for instruction in &source.blocks[block.index()].instructions {
            if matches!(instruction.operation, Operation::Phi(..) | Operation::Alloca { .. }) {
                continue;
            }
            this.build.position = instruction.position;
            let parts =
                this.operation(&instruction.operation, block.index()).map_err(|it| it.at(&instruction.operation))?;
            if let Some(local) = instruction.result {
                this.locals[local] = Some(parts);
                this.operations[local] = Some(&instruction.operation);
            }
        }
    }
    crate::lines::note_traps(&mut this.build.function);
    if !scalars.is_empty() {
        scalars::promote(&mut this.build.function);
    }
    atomics::pin_helper_calls(&mut this.build.function);
    Ok(this.build.function)
}

pub fn flow_of(function: &llvm::Function) -> Flow {
    let successors = |block: &llvm::Block| {
        let targets = block.instructions.last().map_or(Vec::new(), |last| last.operation.successors());
        targets.into_iter().map(BlockId::new).collect()
    };
    Flow::new(function.blocks.iter().map(successors).map(Vec::into).collect())
}

/// The sizes of a type's parts.
pub fn shape(ty: &Type) -> Result<Vec<Size>> {
    match (ty, ty.bits()) {
        (Type::Vector(..), _) => Err(Unsupported::new(format!("the vector type {ty}"))),
        _ if ty.size() > MAX_VALUE_BYTES => Err(Unsupported::new(format!("a value of {} bytes", ty.size()))),
        (_, Some(bits)) => Ok(integer_shape(bits)),
        _ => Ok(ty.members().map(|(_, member)| shape(member)).collect::<Result<Vec<_>>>()?.concat()),
    }
}

fn integer_shape(bits: u32) -> Vec<Size> {
    if bits <= 8 { vec![Size::Byte] } else { vec![Size::Word; bits.div_ceil(16) as usize] }
}

fn constant(bits: u32, word: impl Fn(usize) -> u16) -> Parts {
    integer_shape(bits).iter().enumerate().map(|(at, size)| size.constant(word(at))).collect()
}

fn width(ty: &Type) -> Result<u32> {
    ty.bits().ok_or_else(|| Unsupported::new(format!("arithmetic on the type {ty}")))
}

/// Where the member at `path` lies among an aggregate's parts.
fn member_range(mut ty: &Type, path: &[u32]) -> Result<std::ops::Range<usize>> {
    let mut start = 0;
    for &index in path {
        for (_, before) in ty.members().take(index as usize) {
            start += shape(before)?.len();
        }
        ty = ty.members().nth(index as usize).ok_or_else(|| Unsupported::new(format!("member {index} of {ty}")))?.1;
    }
    Ok(start..start + shape(ty)?.len())
}

impl Legalizer<'_, '_> {
    fn add_parameters(&mut self, block: BlockId, sizes: &[Size]) -> Parts {
        let values: Vec<_> = sizes.iter().map(|&size| self.build.function.new_value(size)).collect();
        self.build.function.blocks[block].parameters.extend(&values);
        values.into_iter().map(Operand::Value).collect()
    }

    fn declare_parameters(&mut self, frame: &frame::Frame) -> Result<()> {
        if shape(&self.source.result)?.len() > MAX_RESULT_PARTS {
            self.result_pointer = Some(self.add_parameters(BlockId::ENTRY, &[Size::Word])[0]);
        }
        for (local, parameter) in self.source.parameters.iter().enumerate() {
            let parts = self.add_parameters(BlockId::ENTRY, &shape(&parameter.ty)?);
            self.locals[local] = Some(self.note_width(parts, &parameter.ty));
        }
        for slot in &frame.slots {
            let mut address = Operand::Address(Base::Locals, slot.offset);
            if slot.align > 2 {
                address = self.build.alu_with(Alu::Add, address, slot.align - 2);
                address = self.build.alu_with(Alu::And, address, slot.align.wrapping_neg());
            }
            // A parameter with a slot is `byval`: the callee makes the copy.
            if let Some(original) = self.locals[slot.local].replace(vec![address]) {
                self.copy(Pointer::near(address), Pointer::of(&original), Operand::Word(slot.size), false)?;
                if original.len() > 1 {
                    self.locals[slot.local] = Some(vec![address, self.data_segment()]);
                }
            }
        }
        for (id, block) in self.source.blocks.iter().enumerate() {
            for instruction in &block.instructions {
                if let (Operation::Phi(ty, _), Some(local)) = (&instruction.operation, instruction.result) {
                    let parts = self.add_parameters(BlockId::new(id), &shape(ty)?);
                    self.locals[local] = Some(self.note_width(parts, ty));
                }
            }
        }
        Ok(())
    }

    /// Tells the builder that the bits above an integer's width are zero.
    fn note_width(&mut self, parts: Parts, ty: &Type) -> Parts {
        if let (Type::Int(bits), Some(Operand::Value(top))) = (ty, parts.last()) {
            self.build.set_possible_ones(*top, integers::top_mask(*bits));
        }
        parts
    }

    fn parts(&mut self, value: &Value) -> Result<Parts> {
        let sizes = shape(&value.ty)?;
        let parts = match &value.kind {
            ValueKind::Local(local) => {
                let mut parts = self.locals[*local].clone().unwrap_or_default();
                parts.iter_mut().skip(1).filter(|_| self.narrow[*local]).for_each(|upper| *upper = word::ZERO);
                parts
            }
            ValueKind::Symbol(index) => {
                let (symbol, offset) = self.symbols.address(self.module, *index)?;
                if self.symbols.is_import(self.symbols.name(symbol)) {
                    return Err(Unsupported::new(format!("the address of the import {}", self.symbols.name(symbol))));
                }
                let segment = (value.ty == Type::FarPointer).then(|| self.segment_of(symbol));
                [Operand::Address(Base::Symbol(symbol), offset)].into_iter().chain(segment).collect()
            }
            ValueKind::Bits(words) => constant(width(&value.ty)?, |at| words.get(at).copied().unwrap_or(0)),
            ValueKind::Zero => sizes.iter().map(|size| size.constant(0)).collect(),
            ValueKind::Undefined => sizes.iter().map(|&size| Operand::Undefined(size)).collect(),
            ValueKind::Bytes(bytes) => bytes.iter().map(|&byte| Operand::Byte(byte)).collect(),
            ValueKind::Aggregate(members) => {
                members.iter().map(|member| self.parts(member)).collect::<Result<Vec<_>>>()?.concat()
            }
            ValueKind::Expression(operation) => self.operation(operation, 0)?,
        };
        if !parts.iter().map(|&part| self.build.size(part)).eq(sizes) {
            return Err(Unsupported::new(format!("a value that is not yet defined as a {}", value.ty)));
        }
        Ok(parts)
    }

    /// An integer or pointer, cut or extended to one word.
    fn word(&mut self, value: &Value, signed: bool) -> Result<Operand> {
        let parts = self.parts(value)?;
        Ok(self.resize(&parts, width(&value.ty)?, 16, signed)[0])
    }

    fn flag(&mut self, value: &Value) -> Result<Operand> {
        let parts = self.parts(value)?;
        Ok(self.resize(&parts, width(&value.ty)?, 8, false)[0])
    }

    fn operation(&mut self, operation: &Operation, block: llvm::BlockId) -> Result<Parts> {
        Ok(match operation {
            Operation::Binary(binary, a, b) => self.binary(*binary, a, b)?,
            Operation::NegateFloat(value) => self.change_sign(value, Alu::Xor)?,
            Operation::Compare(predicate, a, b) => {
                let (left, right) = (self.parts(a)?, self.parts(b)?);
                vec![self.compare(integers::condition(*predicate), &left, &right, width(&a.ty)?)]
            }
            Operation::CompareFloats(predicate, a, b) => {
                let (left, right) = (self.parts(a)?, self.parts(b)?);
                vec![self.compare_floats(*predicate, &left, &right)?]
            }
            Operation::Cast(_, near, Type::FarPointer) if near.ty == Type::Pointer => {
                vec![self.word(near, false)?, self.data_segment()]
            }
            Operation::Cast(cast, value, to) => {
                let (parts, from, to) = (self.parts(value)?, width(&value.ty)?, width(to)?);
                match *cast {
                    Cast::Resize | Cast::SignExtend => self.resize(&parts, from, to, *cast == Cast::SignExtend),
                    Cast::Narrow if to <= 8 => vec![self.build.low_byte(parts[0])],
                    Cast::Narrow => self.resize(&parts, from, to, false),
                    Cast::ResizeFloat => self.resize_float(parts, from, to)?,
                    Cast::FloatToInt { signed } => self.float_to_integer(parts, to, signed, false)?,
                    Cast::IntToFloat { signed } => self.integer_to_float(&parts, from, to, signed)?,
                }
            }
            Operation::Select { condition, if_true, if_false } => {
                let (flag, a, b) = (self.flag(condition)?, self.parts(if_true)?, self.parts(if_false)?);
                self.build.wide_select(flag, &a, &b)
            }
            Operation::Freeze(value) => {
                let settle = |part| if let Operand::Undefined(size) = part { size.constant(0) } else { part };
                let parts: Parts = self.parts(value)?.into_iter().map(settle).collect();
                // Poison may have any bits above its width.
                if let (Type::Int(..8), Some(top)) = (&value.ty, parts.last().and_then(|top| top.value())) {
                    self.build.set_possible_ones(top, u16::MAX);
                }
                if let Type::Int(bits) = value.ty { self.truncate(parts, bits) } else { parts }
            }
            Operation::Load { ty, address, volatile } => {
                let address = self.pointer(address)?;
                let parts = self.load(ty, address, *volatile)?;
                self.note_width(parts, ty)
            }
            Operation::Store { value: Value { kind: ValueKind::Expression(source), .. }, address, .. }
                if let Operation::Load { ty, address: from, .. } = &**source =>
            {
                let (to, from) = (self.pointer(address)?, self.pointer(from)?);
                self.copy(to, from, Operand::Word(ty.size() as u16), false)?;
                Vec::new()
            }
            Operation::Store {
                value: Value { ty: ty @ Type::Array(..), kind: ValueKind::Zero },
                address,
                volatile: false,
            } => {
                let to = self.pointer(address)?;
                self.fill(to, word::FALSE, Operand::Word(ty.size() as u16))?;
                Vec::new()
            }
            Operation::Store { value, address, volatile } => {
                let (parts, address) = (self.parts(value)?, self.pointer(address)?);
                self.store(&value.ty, &parts, address, *volatile)?;
                Vec::new()
            }
            Operation::Offset { base, offset, scaled } => self.offset(base, *offset, scaled)?,
            Operation::WrappingOffset { base, offset, scaled } => self.wrapping_offset(base, *offset, scaled)?,
            Operation::Extract(aggregate, path) => self.parts(aggregate)?[member_range(&aggregate.ty, path)?].to_vec(),
            Operation::Insert { aggregate, member, path } => {
                let mut parts = self.parts(aggregate)?;
                parts.splice(member_range(&aggregate.ty, path)?, self.parts(member)?);
                parts
            }
            Operation::Call { result, callee, arguments } => {
                let parts = self.call(result, callee, arguments)?;
                self.note_width(parts, result)
            }
            Operation::Atomic { operation, ty, address, operands } => self.atomic(*operation, ty, address, operands)?,
            Operation::Fence => self.build.emit(word::Op::Barrier, Vec::new(), &[]),
            Operation::Unsupported(name) => return Err(Unsupported::new(format!("the instruction `{name}`"))),
            terminator => {
                self.terminator(terminator, block)?;
                Vec::new()
            }
        })
    }

    fn terminator(&mut self, operation: &Operation, from: llvm::BlockId) -> Result<()> {
        let exit = match operation {
            Operation::Return(value) => {
                let parts = value.as_ref().map_or(Ok(Vec::new()), |value| self.parts(value))?;
                Exit { kind: ExitKind::Return, arguments: self.hand_back(parts), ..Exit::default() }
            }
            Operation::Jump(target) => Exit::jump(self.edge(from, *target)?),
            Operation::Branch { condition, if_true, if_false } => {
                Exit::branch_if(self.flag(condition)?, self.edge(from, *if_true)?, self.edge(from, *if_false)?)
            }
            Operation::Switch { value, default, cases } => return self.switch(from, value, *default, cases),
            _ => Exit::default(),
        };
        self.finish_block(exit);
        Ok(())
    }

    fn finish_block(&mut self, exit: Exit) {
        self.build.function.blocks[self.build.block].exit = Exit { position: self.build.position, ..exit };
    }

    fn edge(&mut self, from: llvm::BlockId, target: llvm::BlockId) -> Result<Edge> {
        let mut arguments = Vec::new();
        for instruction in &self.source.blocks[target].instructions {
            let Operation::Phi(_, incoming) = &instruction.operation else { break };
            let (value, _) = incoming
                .iter()
                .find(|(_, block)| *block == from)
                .ok_or_else(|| Unsupported::new("a phi that lacks one of its predecessors"))?;
            arguments.extend(self.parts(value)?);
        }
        Ok(Edge { target: BlockId::new(target), arguments })
    }
}
