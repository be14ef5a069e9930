//! Machine instructions, and what each reads and writes.

use arrayvec::ArrayVec;
use llvm_text::Position;

use super::{AL, AX, BX, CX, DI, DX, Memory, Operand, REAL_REGISTERS, Register, RegisterSet, SI, Segment};
use crate::condition::Condition;
use crate::symbols::SymbolId;
use crate::word::{Alu, Bulk, Shift, Size};

/// In encoding order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Arithmetic {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
}

impl Arithmetic {
    /// `carries` is for every word of a sum or difference but the lowest.
    pub fn of(alu: Alu, carries: bool) -> Arithmetic {
        match (alu, carries) {
            (Alu::Add, false) => Arithmetic::Add,
            (Alu::Add, true) => Arithmetic::Adc,
            (Alu::Sub, false) => Arithmetic::Sub,
            (Alu::Sub, true) => Arithmetic::Sbb,
            (Alu::And, _) => Arithmetic::And,
            (Alu::Or, _) => Arithmetic::Or,
            (Alu::Xor, _) => Arithmetic::Xor,
        }
    }
}

/// The values are encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Rotation {
    Rol = 0,
    Ror = 1,
    Rcl = 2,
    Rcr = 3,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

impl From<Shift> for Rotation {
    fn from(shift: Shift) -> Rotation {
        match shift {
            Shift::Left => Rotation::Shl,
            Shift::Right => Rotation::Shr,
            Shift::Arithmetic => Rotation::Sar,
            Shift::RotateLeft => Rotation::Rol,
            Shift::RotateRight => Rotation::Ror,
        }
    }
}

/// Whether a return address is an offset alone, or has a segment too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    Near,
    Far,
}

impl Distance {
    pub fn address_bytes(self) -> u16 {
        if self == Distance::Near { 2 } else { 4 }
    }
}

/// What a call does to the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub distance: Distance,
    /// The bytes of arguments that the callee pops.
    pub pops: u16,
    /// The bytes that the callee leaves pushed, as a shared prologue does.
    pub leaves: u16,
}

impl Call {
    /// Near, and the stack is the same afterwards.
    pub const PLAIN: Call = Call { distance: Distance::Near, pops: 0, leaves: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Return {
    pub distance: Distance,
    /// The bytes of arguments that it pops.
    pub pops: u16,
}

impl Return {
    /// The return from [`Call::PLAIN`].
    pub const PLAIN: Return = Return { distance: Distance::Near, pops: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Opcode {
    Mov,
    /// The second operand is a `Memory`, which is not accessed.
    Lea,
    Xchg,
    Arithmetic(Arithmetic),
    Test,
    Inc,
    Dec,
    Not,
    Neg,
    /// By 1 or by CL.
    Shift(Rotation),
    Mul,
    Imul,
    Div,
    Idiv,
    Cbw,
    Cwd,
    Push,
    Pop,
    Pushf,
    Lods,
    /// Reads the port that DX names into AL or AX.
    In,
    /// Writes AL or AX to it.
    Out,
    Int {
        /// The bytes that it leaves pushed.
        leaves: u16,
    },
    /// The only operand is the callee.
    Call(Call),
    /// Leaves the function for another.
    Jmp,
    /// Returns to the address that the operand holds.
    Resume,
    Ret(Return),
    /// Jumps through the table of the block's exit; the operand is twice the index.
    JmpTable,

    // Several instructions each, kept together until they are encoded.
    /// Sets a byte to 0 or 1.
    Set(Condition),
    /// Shifts the pair low, high by CX bits, one at a time.
    ShiftLoop(Shift),
    Bulk(Bulk),
    /// Keeps the flags, as they were, in its operand.
    DisableInterrupts,
    /// Enables them, if they are enabled in the flags that its operand holds.
    RestoreInterrupts,

    // Gone soon after register allocation.
    /// Joins a low and a high byte.
    Pack,
    /// The operand arrives in whichever register it is given.
    Parameter,
    /// Starts the life of a register whose value does not matter.
    Undefined,
    Barrier,
}

/// Where a string instruction takes its arguments, and what it changes. A result is in the first of those.
pub fn bulk_registers(bulk: Bulk) -> (&'static [Register], &'static [Register]) {
    match bulk {
        Bulk::Copy(_) | Bulk::CopyPairs | Bulk::CopyDown => (&[DI, SI, CX], &[DI, SI, CX]),
        Bulk::Fill(Size::Byte) | Bulk::Search => (&[DI, AL, CX], &[DI, CX]),
        Bulk::Fill(Size::Word) | Bulk::FillPairs => (&[DI, AX, CX], &[DI, CX]),
        Bulk::Compare => (&[SI, DI, CX], &[AX, SI, DI, CX]),
        Bulk::CopyFar | Bulk::CopyFarPairs | Bulk::CopyFarDown => (&[DI, SI, AX, DX, CX], &[DI, SI, CX]),
        Bulk::CopyRows => (&[DI, SI, CX, DX, BX, AX], &[DI, SI, CX, AX]),
        Bulk::FillRows => (&[DI, AX, SI, CX, DX, BX], &[DI, AX, SI, CX, BX]),
        Bulk::MaskColumn => (&[DI, AL, BX, SI, DX, CX], &[DI, BX, CX]),
        Bulk::FillFar => (&[DI, AX, DX, CX], &[DI, CX]),
        Bulk::CompareFar => (&[DI, SI, AX, DX, CX], &[AX, DI, SI, CX]),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    Modify,
}

impl Role {
    pub fn reads(self) -> bool {
        self != Role::Write
    }

    pub fn writes(self) -> bool {
        self != Role::Read
    }
}

/// One place where an instruction's operands name a register.
#[derive(Clone, Copy)]
pub struct Mention {
    pub register: Register,
    pub role: Role,
    pub operand: usize,
    /// The real registers that can stand here, if not all of its size can.
    pub allowed: Option<RegisterSet>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub size: Size,
    pub operands: [Operand; 3],
    /// Real registers that it reads and writes without naming them.
    pub implicit_reads: RegisterSet,
    pub implicit_writes: RegisterSet,
    /// Its index in its block before register allocation, for the checker.
    pub origin: Option<u32>,
    /// A new instruction has none, and so gets that of its neighbours.
    pub position: Position,
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.opcode, it.size, it.operands, it.implicit_reads, it.implicit_writes);
        key(self) == key(other)
    }
}

impl Instruction {
    pub fn new(opcode: Opcode, size: Size, given: &[Operand]) -> Instruction {
        let mut operands = [Operand::None; 3];
        operands[..given.len()].copy_from_slice(given);
        let (implicit_reads, implicit_writes) = Default::default();
        Instruction {
            opcode,
            size,
            operands,
            implicit_reads,
            implicit_writes,
            origin: None,
            position: Position::Unknown,
        }
    }

    pub fn word(opcode: Opcode, operands: &[Operand]) -> Instruction {
        Instruction::new(opcode, Size::Word, operands)
    }

    pub fn mov(size: Size, to: impl Into<Operand>, from: impl Into<Operand>) -> Instruction {
        Instruction::new(Opcode::Mov, size, &[to.into(), from.into()])
    }

    pub fn call(distance: Distance, callee: Operand, pops: u16) -> Instruction {
        Instruction::word(Opcode::Call(Call { distance, pops, leaves: 0 }), &[callee])
    }

    pub fn plain_call(callee: SymbolId) -> Instruction {
        Instruction::word(Opcode::Call(Call::PLAIN), &[Operand::symbol(callee)])
    }

    pub fn ret(distance: Distance, pops: u16) -> Instruction {
        Instruction::word(Opcode::Ret(Return { distance, pops }), &[])
    }

    pub fn bulk(bulk: Bulk) -> Instruction {
        let (inputs, outputs) = bulk_registers(bulk);
        Instruction::word(Opcode::Bulk(bulk), &[]).implicit(RegisterSet::of(inputs), RegisterSet::of(outputs))
    }

    pub fn is_call(&self) -> bool {
        matches!(self.opcode, Opcode::Call(_))
    }

    /// Whether it calls a function, or jumps to one.
    pub fn leaves_function(&self) -> bool {
        self.is_call() || self.opcode == Opcode::Jmp
    }

    /// The function that it calls or jumps to, unless that is through a pointer.
    pub fn callee(&self) -> Option<SymbolId> {
        self.operands[0].as_symbol().filter(|_| self.leaves_function())
    }

    /// If it is a near call or jump through a pointer, the words of arguments that it passes.
    pub fn words_through_pointer(&self) -> Option<usize> {
        let pops = match self.opcode {
            Opcode::Call(Call { distance: Distance::Near, pops, .. }) => pops,
            Opcode::Jmp => 0,
            _ => return None,
        };
        let in_registers: RegisterSet = self.implicit_reads.iter().map(Register::whole).collect();
        self.callee().is_none().then(|| in_registers.len() as usize + usize::from(pops / 2))
    }

    /// The symbols that it names, but for its callee.
    pub fn addresses(&self) -> impl Iterator<Item = SymbolId> {
        let operands = self.operands.into_iter().skip(usize::from(self.callee().is_some()));
        operands.filter_map(|mut operand| operand.symbol_mut().copied())
    }

    pub fn addresses_mut(&mut self) -> impl Iterator<Item = &mut SymbolId> {
        let skipped = usize::from(self.callee().is_some());
        self.operands.iter_mut().skip(skipped).filter_map(Operand::symbol_mut)
    }

    /// The same with another first operand.
    pub fn with_operand(mut self, first: Operand) -> Instruction {
        self.operands[0] = first;
        self
    }

    /// The same, from this place in the source unless it has its own.
    pub fn at(self, position: Position) -> Instruction {
        Instruction { position: self.position.or(position), ..self }
    }

    pub fn implicit(self, implicit_reads: RegisterSet, implicit_writes: RegisterSet) -> Instruction {
        Instruction { implicit_reads, implicit_writes, ..self }
    }

    pub fn role(&self, operand: usize) -> Role {
        use Opcode::*;
        match (self.opcode, operand) {
            (Mov | Lea | Pop | Set(_) | Pack | Parameter | Undefined | DisableInterrupts, 0) => Role::Write,
            (Arithmetic(self::Arithmetic::Cmp), _) => Role::Read,
            (Arithmetic(_) | Inc | Dec | Not | Neg | Shift(_), 0) | (Xchg | ShiftLoop(_), 0 | 1) => Role::Modify,
            _ => Role::Read,
        }
    }

    pub fn operand_size(&self, operand: usize) -> Size {
        if matches!((self.opcode, operand), (Opcode::Pack | Opcode::Shift(_), 1..)) { Size::Byte } else { self.size }
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        let mut mentions = ArrayVec::<Mention, 6>::new();
        self.for_each_mention(|mention| mentions.push(mention));
        mentions.into_iter()
    }

    /// The allocator spends much time here, and plain loops are several times quicker than nested iterators.
    #[inline]
    pub fn for_each_mention(&self, mut visit: impl FnMut(Mention)) {
        for (operand, &named) in self.operands.iter().enumerate() {
            let (register, role, allowed) = match (named, self.opcode, operand) {
                (Operand::Memory(memory), ..) => {
                    for (place, &register) in memory.registers.iter().flatten().enumerate() {
                        visit(Mention { register, role: Role::Read, operand, allowed: Some(memory.allowed(place)) });
                    }
                    continue;
                }
                (Operand::Half(word, _), ..) if self.role(operand).writes() => {
                    (word, Role::Modify, Some(RegisterSet::WITH_HALVES))
                }
                (Operand::Half(word, _), ..) | (Operand::Register(word), Opcode::Pack, 0) => {
                    (word, self.role(operand), Some(RegisterSet::WITH_HALVES))
                }
                (Operand::Register(register), opcode, _) => {
                    let allowed = match opcode {
                        Opcode::JmpTable => Some(RegisterSet::POINTERS),
                        Opcode::Parameter if self.size == Size::Byte => Some(RegisterSet::LOW_BYTES),
                        _ => None,
                    };
                    (register, self.role(operand), allowed)
                }
                _ => continue,
            };
            visit(Mention { register, role, operand, allowed });
        }
    }

    /// Whether each real register that it names can stand where it does.
    pub fn has_allowed_registers(&self) -> bool {
        self.mentions().all(|it| it.allowed.is_none_or(|allowed| allowed.contains(it.register)))
    }

    /// What [`Self::reads`] and [`Self::writes`] give, in one look.
    #[inline]
    pub fn reads_and_writes(&self) -> [ArrayVec<Register, { 6 + REAL_REGISTERS }>; 2] {
        let [mut reads, mut writes] = [ArrayVec::new(), ArrayVec::new()];
        self.for_each_mention(|Mention { register, role, .. }| {
            if role.reads() {
                reads.push(register);
            }
            if role.writes() {
                writes.push(register);
            }
        });
        self.implicit_reads.iter().for_each(|register| reads.push(register));
        self.implicit_writes.iter().for_each(|register| writes.push(register));
        [reads, writes]
    }

    pub fn reads(&self) -> impl Iterator<Item = Register> {
        self.mentions().filter(|it| it.role.reads()).map(|it| it.register).chain(self.implicit_reads.iter())
    }

    pub fn writes(&self) -> impl Iterator<Item = Register> {
        self.mentions().filter(|it| it.role.writes()).map(|it| it.register).chain(self.implicit_writes.iter())
    }

    /// After allocation, what [`Self::reads`] gives.
    pub fn read_units(&self) -> RegisterSet {
        let mut read = self.implicit_reads.units();
        for (at, operand) in self.operands.iter().enumerate() {
            match operand {
                Operand::Register(register) if self.role(at).reads() => read = read | register.units(),
                Operand::Memory(_) => read = read | operand.units(),
                _ => {}
            }
        }
        read
    }

    /// After allocation, what [`Self::writes`] gives.
    pub fn written_units(&self) -> RegisterSet {
        let units = |at: usize| match self.operands[at] {
            Operand::Register(register) if self.role(at).writes() => register.units(),
            _ => RegisterSet::NONE,
        };
        self.implicit_writes.units() | units(0) | units(1)
    }

    pub fn named_units(&self) -> RegisterSet {
        self.read_units() | self.written_units()
    }

    pub fn registers_mut(&mut self) -> impl Iterator<Item = &mut Register> {
        self.operands.iter_mut().flat_map(Operand::registers_mut)
    }

    /// The destination and source of a move between whole registers.
    pub fn as_copy(&self) -> Option<(Register, Register)> {
        (self.opcode == Opcode::Mov).then(|| self.operands[0].register().zip(self.operands[1].register()))?
    }

    /// Whether it is arithmetic that gives the same result and flags with its operands exchanged.
    pub fn commutes(&self) -> bool {
        use Arithmetic::*;
        matches!(self.opcode, Opcode::Arithmetic(Add | Adc | And | Or | Xor))
    }

    /// Whether this operand could be `memory` instead.
    pub fn accepts_memory(&self, operand: usize, memory: Memory) -> bool {
        use Opcode::*;
        let mut others = (0..3).filter(|&other| other != operand).map(|other| self.operands[other]);
        match self.opcode {
            Lea | Set(_) | Parameter | JmpTable | Xchg => false,
            Shift(_) if operand == 1 => false,
            // Writing the first half may spoil the address of the second.
            Pack if memory.has_registers() => operand > 0 && self.operands[3 - operand].as_number().is_some(),
            Pack => operand > 0,
            ShiftLoop(_) => true,
            _ => others.all(|other| other.memory().is_none()),
        }
    }

    /// The memory operands that it really accesses.
    pub fn accesses(&self) -> impl Iterator<Item = (Memory, Size, Role)> {
        let count = if self.opcode == Opcode::Lea { 0 } else { 3 };
        (0..count).filter_map(|at| Some((self.operands[at].memory()?, self.operand_size(at), self.role(at))))
    }

    /// Whether it may read or write any memory that a pointer can reach.
    pub fn is_opaque(&self) -> bool {
        use Opcode::*;
        matches!(
            self.opcode,
            Call(_) | Jmp | Int { .. } | Bulk(_) | Lods | In | Out | Barrier | DisableInterrupts | RestoreInterrupts
        ) || self.accesses().any(|(memory, ..)| memory.volatile)
    }

    /// Whether it could write the bytes of `memory` or, with `or_read`, touch them at all. Changing their segment counts.
    pub fn disturbs(&self, memory: Memory, size: Size, or_read: bool) -> bool {
        self.is_opaque() && !memory.is_private()
            || memory.far && self.writes_es()
            || self
                .accesses()
                .any(|(own, own_size, role)| (or_read || role.writes()) && own.may_overlap(own_size, memory, size))
    }

    /// Whether its only effect is the value that it gives its first operand.
    pub fn only_assigns(&self) -> bool {
        matches!(self.opcode, Opcode::Mov | Opcode::Lea | Opcode::Pack | Opcode::Undefined)
            && !self.is_opaque()
            && !matches!(self.operands[0], Operand::Segment(_) | Operand::Register(super::SP | super::BP))
    }

    pub fn writes_es(&self) -> bool {
        matches!(self.opcode, Opcode::Call(_) | Opcode::Int { .. } | Opcode::Bulk(_))
            || self.operands[0] == Segment::Extra.into() && self.role(0).writes()
    }

    pub fn reads_flags(&self) -> bool {
        matches!(
            self.opcode,
            Opcode::Arithmetic(Arithmetic::Adc | Arithmetic::Sbb)
                | Opcode::Shift(Rotation::Rcl | Rotation::Rcr)
                | Opcode::Set(_)
                | Opcode::Pushf
        )
    }

    pub fn writes_flags(&self) -> bool {
        use Opcode::*;
        !matches!(self.opcode, Mov | Lea | Xchg | Not | Cbw | Cwd | Push | Pop | Pushf | Lods | In | Out)
            && !matches!(self.opcode, Pack | Parameter | Undefined | Barrier)
    }
}
