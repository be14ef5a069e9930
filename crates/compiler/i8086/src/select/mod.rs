//! Chooses 8086 instructions for the word form, on as many virtual registers as it takes.
//!
//! Real registers appear only for a few instructions at a time, around those that need them.

mod arithmetic;
mod calls;
mod extra_segment;
mod fold;

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use crate::condition::Condition;
use crate::convention::{Convention, Location};
use crate::error::Unsupported;
use crate::flow::BlockId;
use crate::machine::{self, Constant, Exit, Instruction, Memory, Opcode, Operand, Register, Segment};
use crate::symbols::SymbolId;
use crate::word::{self, Address, ExitKind, MemoryAccess, Op, PerValue, Size, ValueId};

pub struct Context<'a> {
    /// Of the functions compiled so far.
    pub conventions: &'a FxHashMap<SymbolId, Convention>,
    pub trap: SymbolId,
    /// Where the function's parameters arrive, unless it may choose.
    pub own: Option<Convention>,
    /// Where its callers would like the parameter at each place, and how many of them.
    pub wish: &'a dyn Fn(usize) -> Option<(Register, u16)>,
    /// Whether ES may be given a number that names no segment.
    pub any_segment_loads: bool,
}

pub struct Selected {
    pub function: machine::Function,
    /// `None` for each that a `Parameter` instruction receives, in their order.
    pub parameters: Vec<(Size, Option<Location>)>,
}

struct Selector<'a> {
    source: &'a word::Function,
    context: &'a Context<'a>,
    function: machine::Function,
    code: Vec<Instruction>,
    /// Where each value is. Halves and segment registers need no register of their own.
    places: PerValue<Operand>,
    uses: PerValue<u32>,
    /// A block parameter that each value is passed to.
    destinations: PerValue<Option<ValueId>>,
    /// The instructions of the current block that make a value, and the last that uses it there.
    makers: FxHashMap<ValueId, &'a word::Instruction>,
    last_users: FxHashMap<ValueId, Option<&'a word::Instruction>>,
    stack_parameter_bytes: u16,
}

pub fn select(source: &word::Function, context: &Context) -> Result<Selected, Unsupported> {
    let flow = source.flow();
    let liveness = source.liveness(&flow);
    let mut function = machine::Function {
        blocks: index_vec![machine::Block::default(); source.blocks.len()],
        goal: source.goal,
        is_hot: source.is_hot,
        locals_size: source.locals_size,
        scratch_size: source.scratch_size,
        ..Default::default()
    };
    let mut places: PerValue<_> = index_vec![Operand::None; source.sizes.len()];
    for (id, block) in source.blocks.iter_enumerated() {
        for &parameter in &block.parameters {
            let register = function.new_register(source.sizes[parameter]);
            function.variables[register].is_merge = id != BlockId::ENTRY;
            places[parameter] = register.into();
        }
    }
    let (code, makers, last_users) = Default::default();
    let uses = source.use_counts();
    let mut destinations: PerValue<_> = index_vec![None; source.sizes.len()];
    for edge in source.blocks.iter().flat_map(|block| &block.exit.edges) {
        for (argument, &parameter) in edge.arguments.iter().zip(&source.blocks[edge.target].parameters) {
            argument.value().into_iter().for_each(|value| destinations[value] = Some(parameter));
        }
    }
    let mut this = Selector {
        source,
        context,
        function,
        code,
        places,
        uses,
        destinations,
        makers,
        last_users,
        stack_parameter_bytes: 0,
    };
    let parameters = this.receive_parameters();
    for &id in &flow.order {
        let block = &source.blocks[id];
        this.makers =
            block.instructions.iter().flat_map(|it| it.results.iter().map(move |&result| (result, it))).collect();
        this.last_users =
            block.instructions.iter().flat_map(|it| it.used_values().map(move |used| (used, Some(it)))).collect();
        this.last_users
            .extend(block.exit.used_values().chain(liveness.live_out[id].iter().copied()).map(|it| (it, None)));
        for instruction in &block.instructions {
            let start = this.code.len();
            this.instruction(instruction)?;
            this.code.iter_mut().skip(start).for_each(|it| it.position = instruction.position);
        }
        let start = this.code.len();
        let exit = this.exit(id);
        this.code.iter_mut().skip(start).for_each(|it| it.position = block.exit.position);
        this.function.blocks[id] = machine::Block { instructions: std::mem::take(&mut this.code), exit };
    }
    extra_segment::run(&mut this.function, context.any_segment_loads);
    fold::fold_memory_operands(&mut this.function);
    Ok(Selected { function: this.function, parameters })
}

impl Selector<'_> {
    fn emit(&mut self, opcode: Opcode, size: Size, operands: &[Operand]) {
        self.code.push(Instruction::new(opcode, size, operands));
    }

    fn size(&self, operand: word::Operand) -> Size {
        self.source.size(operand)
    }

    /// An immediate here may lie in the frame, which only `assign` can take.
    fn place(&self, operand: word::Operand) -> Operand {
        match operand {
            word::Operand::Value(value) => self.places[value],
            word::Operand::Address(base, offset) => Operand::Immediate(Constant { base: Some(base), offset }),
            other => Operand::number(other.number().unwrap_or(0)),
        }
    }

    fn assign(&mut self, to: Register, from: word::Operand) {
        let size = self.size(from);
        match self.place(from) {
            _ if matches!(from, word::Operand::Undefined(_)) => self.emit(Opcode::Undefined, size, &[to.into()]),
            Operand::Immediate(displacement) if displacement.is_in_frame() => {
                self.emit(Opcode::Lea, size, &[to.into(), Memory { displacement, ..Memory::default() }.into()]);
            }
            place => self.code.push(Instruction::mov(size, to, place)),
        }
    }

    /// A new register that holds the operand.
    fn copy(&mut self, operand: word::Operand) -> Register {
        let register = self.function.new_register(self.size(operand));
        self.assign(register, operand);
        register
    }

    /// A register, a half of one, or a plain immediate.
    fn source(&mut self, operand: word::Operand) -> Operand {
        match self.place(operand) {
            Operand::Immediate(constant) if constant.is_in_frame() => self.copy(operand).into(),
            Operand::Segment(_) => self.copy(operand).into(),
            place => place,
        }
    }

    /// A register or a half of one.
    fn held(&mut self, operand: word::Operand) -> Operand {
        match self.place(operand) {
            place @ (Operand::Register(_) | Operand::Half(..)) => place,
            _ => self.copy(operand).into(),
        }
    }

    fn register(&mut self, operand: word::Operand) -> Register {
        self.place(operand).register().unwrap_or_else(|| self.copy(operand))
    }

    fn define(&mut self, value: ValueId) -> Register {
        let register = self.function.new_register(self.source.sizes[value]);
        self.places[value] = register.into();
        register
    }

    /// Copies results out of the real registers that they appear in.
    fn collect(&mut self, results: &[ValueId], registers: &[Register]) {
        for (&result, &register) in results.iter().zip(registers) {
            let own = self.define(result);
            self.code.push(Instruction::mov(self.source.sizes[result], own, register));
        }
    }

    fn memory(&mut self, access: MemoryAccess) -> Memory {
        let Address { base, index, displacement } = access.address;
        let Operand::Immediate(displacement) = self.place(displacement) else {
            unreachable!("displacements are constant")
        };
        let mut terms = [base, index].into_iter().filter(|term| !term.is_zero()).map(|term| self.register(term));
        let registers = [terms.next(), terms.next()];
        if let Some(segment) = access.segment {
            let segment = self.held(segment);
            self.code.push(Instruction::mov(Size::Word, Segment::Extra, segment));
        }
        Memory { registers, displacement, far: access.segment.is_some(), volatile: access.volatile }
    }

    fn access(&mut self, access: MemoryAccess, results: &[ValueId]) {
        let Some(stored) = access.stored else {
            let (memory, register) = (self.memory(access), self.define(results[0]));
            return self.code.push(Instruction::mov(self.source.sizes[results[0]], register, memory));
        };
        let value = match self.place(stored) {
            segment @ Operand::Segment(_) => segment,
            _ => self.source(stored),
        };
        let memory = self.memory(access);
        self.code.push(Instruction::mov(self.size(stored), memory, value));
    }

    fn instruction(&mut self, instruction: &word::Instruction) -> Result<(), Unsupported> {
        let word::Instruction { op, arguments, results, .. } = instruction;
        match *op {
            Op::Alu(alu) => self.alu(alu, instruction),
            Op::AluOnHalf(alu, half) => {
                let word = self.copy(arguments[0]);
                // The copy has the same halves, so the original need not outlive it.
                let byte = match self.source(arguments[1]) {
                    Operand::Half(whole, read) if self.place(arguments[0]) == whole.into() => Operand::Half(word, read),
                    other => other,
                };
                self.emit(
                    Opcode::Arithmetic(machine::Arithmetic::of(alu, false)),
                    Size::Byte,
                    &[Operand::Half(word, half), byte],
                );
                if half == word::Half::Low && !alu.is_bitwise() {
                    let carry = Opcode::Arithmetic(machine::Arithmetic::of(alu, true));
                    self.emit(carry, Size::Byte, &[Operand::Half(word, word::Half::High), Operand::number(0)]);
                }
                self.places[results[0]] = word.into();
            }
            Op::Shift(shift) => self.shift(shift, arguments, results),
            Op::Multiply { signed } => self.multiply(signed, instruction),
            Op::Divide { signed } => self.divide(signed, arguments, results),
            Op::Half(half) => self.places[results[0]] = Operand::Half(self.register(arguments[0]), half),
            Op::Pack => {
                let (word, low, high) = (self.define(results[0]), self.place(arguments[0]), self.place(arguments[1]));
                self.emit(Opcode::Pack, Size::Word, &[word.into(), low, high]);
            }
            Op::SignExtend => self.extend_sign(Opcode::Cbw, arguments[0], results),
            Op::Test(mut test) => {
                let mut arguments = arguments.clone();
                // The carry becomes a byte without a jump.
                if let (word::Alu::Sub, Condition::Above | Condition::BelowOrEqual, [_, word::Operand::Value(_)]) =
                    (test.alu, test.condition, &arguments[..])
                    && let Some(swapped) = test.condition.swapped()
                {
                    test.condition = swapped;
                    arguments.reverse();
                }
                self.set_flags(test, &arguments);
                let flag = self.define(results[0]);
                self.emit(Opcode::Set(test.condition), Size::Byte, &[flag.into()]);
            }
            Op::Select => unreachable!("selects have become branches"),
            Op::CodeSegment => self.places[results[0]] = Segment::Code.into(),
            Op::DataSegment => self.places[results[0]] = Segment::Data.into(),
            Op::Load(_) | Op::Store(_) => self.access(instruction.as_access().expect("it has all its parts"), results),
            Op::Bulk(bulk) => self.bulk(bulk, arguments, results),
            Op::Call(_) => self.call(instruction.as_call().expect("it has all its parts"), results)?,
            Op::Barrier => self.emit(Opcode::Barrier, Size::Word, &[]),
            Op::DisableInterrupts => {
                let flags = self.define(results[0]);
                self.emit(Opcode::DisableInterrupts, Size::Word, &[flags.into()]);
            }
            Op::RestoreInterrupts => {
                let flags = self.held(arguments[0]);
                self.emit(Opcode::RestoreInterrupts, Size::Word, &[flags]);
            }
        }
        Ok(())
    }

    fn exit(&mut self, id: BlockId) -> Exit {
        let block = &self.source.blocks[id];
        let word::Exit { kind, arguments, edges, .. } = &block.exit;
        match *kind {
            ExitKind::Jump => {
                self.pass_arguments(&edges[0]);
                return Exit::Jump(edges[0].target);
            }
            ExitKind::Branch(test) => {
                let left = block.instructions.last().and_then(|last| block.exit.condition_after(last));
                let condition = left.unwrap_or_else(|| {
                    self.set_flags(test, arguments);
                    test.condition
                });
                return Exit::Branch(condition, [edges[0].target, edges[1].target]);
            }
            ExitKind::Table => {
                let index = self.register(arguments[0]);
                self.emit(Opcode::JmpTable, Size::Word, &[index.into()]);
                return Exit::Table(edges.iter().map(|edge| edge.target).collect());
            }
            ExitKind::Return => self.return_with(arguments),
            ExitKind::Trap => self.trap(),
            ExitKind::Unreachable => {}
        }
        Exit::End
    }

    /// Copies arguments to parameters as if all at once.
    fn pass_arguments(&mut self, edge: &word::Edge) {
        let parameters = self.source.blocks[edge.target].parameters.iter();
        let targets = parameters.filter_map(|&parameter| self.places[parameter].register());
        let (values, constants): (Vec<_>, Vec<_>) =
            targets.zip(&edge.arguments).partition(|(_, from)| from.value().is_some());
        let mut pending: Vec<(Register, Operand)> =
            values.into_iter().map(|(to, &from)| (to, self.place(from))).collect();
        pending.retain(|&(to, from)| from != to.into());
        while let Some(&(first, _)) = pending.first() {
            let is_read =
                |register: Register| pending.iter().any(|(_, from)| from.registers().any(|it| it == register));
            let (to, from) = match pending.iter().position(|&(to, _)| !is_read(to)) {
                Some(free) => pending.remove(free),
                None => {
                    let saved = self.function.new_register(self.function.variables[first].size);
                    let readers = pending.iter_mut().flat_map(|(_, from)| from.registers_mut());
                    readers.filter(|register| **register == first).for_each(|register| *register = saved);
                    (saved, first.into())
                }
            };
            self.code.push(Instruction::mov(self.function.variables[to].size, to, from));
        }
        constants.into_iter().for_each(|(to, &from)| self.assign(to, from));
    }
}
