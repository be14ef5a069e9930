//! The machine form as text.
//!
//! ```text
//! function @f optsize locals 2
//!   merge w17
//! L0:
//!   mov.b w16.low, volatile es:[si+@cells+4]
//!   call.far @USER.1 pops 4 writes(ax halves)
//!   cmp ax, 10
//!   jb L1 else L2
//! ```
//!
//! `.b` marks an operation on bytes. `reads` and `writes` list the real registers that no operand names, and there
//! `halves` stands for all eight byte registers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use index_vec::Idx;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::line::{Line, Result};
use super::{
    Header, Names, Section, list, note_size, read_address, read_label, read_sized_name, read_target, sized_name,
};
use crate::Error;
use crate::condition::Condition;
use crate::machine::{
    Arithmetic, Block, Call, Constant, Distance, Exit, Function, Functions, Instruction, Memory, Opcode, Operand,
    REAL_REGISTERS, Register, RegisterSet, Return, Rotation, Segment, Variable,
};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Bulk, Half, Shift, Size};

/// Every opcode by its name. Calls and returns here pop nothing.
static OPCODES: LazyLock<FxHashMap<String, Opcode>> = LazyLock::new(|| {
    use Opcode::{
        Barrier, Cbw, Cwd, Dec, Div, Idiv, Imul, Inc, Jmp, JmpTable, Lea, Lods, Mov, Mul, Neg, Not, Pack, Parameter,
        Pop, Push, Pushf, Resume, Test, Undefined, Xchg,
    };
    let mut opcodes = vec![Mov, Lea, Xchg, Test, Inc, Dec, Not, Neg, Mul, Imul, Div, Idiv, Cbw, Cwd, Push, Pop, Pushf];
    opcodes.extend([Lods, Opcode::Int { leaves: 0 }, Jmp, Resume, JmpTable, Pack, Parameter, Undefined, Barrier]);
    opcodes.extend([Opcode::DisableInterrupts, Opcode::RestoreInterrupts, Opcode::In, Opcode::Out]);
    opcodes.extend(Arithmetic::VARIANTS.iter().copied().map(Opcode::Arithmetic));
    opcodes.extend(Rotation::VARIANTS.iter().copied().map(Opcode::Shift));
    opcodes.extend(Condition::VARIANTS.iter().copied().map(Opcode::Set));
    opcodes.extend(Shift::VARIANTS.iter().copied().map(Opcode::ShiftLoop));
    opcodes.extend(Bulk::ALL.map(Opcode::Bulk));
    for distance in [Distance::Near, Distance::Far] {
        opcodes.extend([Opcode::Call(Call { distance, ..Call::PLAIN }), Opcode::Ret(Return { distance, pops: 0 })]);
    }
    opcodes.into_iter().map(|opcode| (opcode_name(opcode), opcode)).collect()
});

fn opcode_name(opcode: Opcode) -> String {
    let plain: &str = opcode.into();
    match opcode {
        Opcode::Arithmetic(arithmetic) => arithmetic.to_string(),
        Opcode::Shift(rotation) => rotation.to_string(),
        Opcode::Set(condition) => format!("{plain}{}", condition.suffix()),
        Opcode::ShiftLoop(shift) => format!("{plain}.{shift}"),
        Opcode::Bulk(bulk) => bulk.name().into(),
        Opcode::Call(Call { distance: Distance::Far, .. }) | Opcode::Ret(Return { distance: Distance::Far, .. }) => {
            format!("{plain}.far")
        }
        _ => plain.into(),
    }
}

pub fn write(symbol: SymbolId, function: &Function, names: &Names) -> String {
    let &Function { goal, is_routine, is_hot, restores, spoils, locals_size, scratch_size, .. } = function;
    let (spill_slots, segment) = (function.spill_slots as u16, function.segment.clone());
    let mut text = Header {
        goal,
        is_routine,
        is_hot,
        restores,
        spoils,
        locals_size,
        scratch_size,
        spill_slots,
        segment,
        is_public: false,
    }
    .write(symbol, names);
    let writer = Writer { function, names };
    let named: BTreeSet<Register> =
        function.instructions().flat_map(Instruction::mentions).map(|it| it.register).collect();
    for register in named.into_iter().filter(|register| register.is_virtual()) {
        let (Variable { home, is_merge, wish, .. }, name) = (function.variables[register], writer.register(register));
        text.extend(is_merge.then(|| format!("  merge {name}\n")));
        text.extend(wish.map(|(real, callers)| format!("  wish {name}, {real}, {callers}\n")));
        text.extend(home.map(|home| format!("  home {name}, {}\n", writer.memory(home))));
    }
    for (id, block) in function.blocks.iter_enumerated() {
        text += &format!("{id}:\n");
        let lines = block.instructions.iter().map(|instruction| writer.instruction(instruction));
        text.extend(lines.chain(exit(&block.exit)).map(|line| format!("  {line}\n")));
    }
    text
}

/// [`Exit::End`] is not written.
pub fn exit(exit: &Exit) -> Option<String> {
    Some(match exit {
        Exit::Jump(target) => format!("goto {target}"),
        Exit::Branch(condition, [taken, other]) => format!("j{} {taken} else {other}", condition.suffix()),
        Exit::Table(targets) => format!("table {}", list(targets.iter().map(ToString::to_string))),
        Exit::End => return None,
    })
}

pub struct Writer<'a> {
    pub function: &'a Function,
    pub names: &'a Names,
}

impl Writer<'_> {
    fn register(&self, register: Register) -> String {
        match self.function.variables.get(register).filter(|_| register.is_virtual()) {
            Some(variable) => sized_name(variable.size, register.index()),
            None => register.to_string(),
        }
    }

    fn constant(&self, Constant { base, offset }: Constant) -> String {
        base.map_or_else(|| (offset as i16).to_string(), |base| self.names.address(base, offset))
    }

    fn memory(&self, memory: Memory) -> String {
        let mut terms: Vec<String> = memory.registers.into_iter().flatten().map(|it| self.register(it)).collect();
        if memory.displacement != Constant::default() || terms.is_empty() {
            terms.push(self.constant(memory.displacement));
        }
        let mut address = terms.join("+");
        if memory.displacement.base.is_none() {
            address = address.replace("+-", "-");
        }
        format!("{}{}[{address}]", if memory.volatile { "volatile " } else { "" }, if memory.far { "es:" } else { "" })
    }

    pub fn instruction(&self, instruction: &Instruction) -> String {
        let mut text = opcode_name(instruction.opcode) + if instruction.size == Size::Byte { ".b" } else { "" };
        let count = instruction.operands.iter().rposition(|&it| it != Operand::None).map_or(0, |last| last + 1);
        let operands = instruction.operands[..count].iter().map(|&operand| match operand {
            Operand::None => "_".into(),
            Operand::Register(register) => self.register(register),
            Operand::Half(register, half) => format!("{}.{half}", self.register(register)),
            Operand::Immediate(constant) => self.constant(constant),
            Operand::Memory(memory) => self.memory(memory),
            Operand::Segment(segment) => segment.to_string(),
        });
        if count > 0 {
            text += &format!(" {}", list(operands));
        }
        let (pops, leaves) = match instruction.opcode {
            Opcode::Call(call) => (call.pops, call.leaves),
            Opcode::Ret(ret) => (ret.pops, 0),
            Opcode::Int { leaves } => (0, leaves),
            _ => (0, 0),
        };
        for (name, bytes) in [("pops", pops), ("leaves", leaves)] {
            text.extend((bytes > 0).then(|| format!(" {name} {bytes}")));
        }
        text.extend(write_set("reads", instruction.implicit_reads));
        text.extend(write_set("writes", instruction.implicit_writes));
        text
    }
}

/// An empty set is not written.
pub fn write_set(name: &str, set: RegisterSet) -> Option<String> {
    let has_halves = set & RegisterSet::BYTES == RegisterSet::BYTES;
    let single = if has_halves { set - RegisterSet::BYTES } else { set };
    let members = single.iter().map(|it| it.to_string()).chain(has_halves.then(|| "halves".into()));
    (!set.is_empty()).then(|| format!(" {name}({})", Vec::from_iter(members).join(" ")))
}

pub fn read(text: &str, symbols: &mut Symbols) -> std::result::Result<Functions, Error> {
    let sections = Section::find_all(text, symbols)?;
    let read_function = |section: Section| {
        let Header {
            goal,
            is_routine,
            is_hot,
            restores,
            spoils,
            locals_size,
            scratch_size,
            spill_slots,
            ref segment,
            ..
        } = section.header;
        let (spill_slots, segment) = (spill_slots.into(), segment.clone());
        let function = Function {
            goal,
            is_routine,
            is_hot,
            restores,
            spoils,
            locals_size,
            scratch_size,
            spill_slots,
            segment,
            ..Function::default()
        };
        let mut reader = Reader { function, symbols, sizes: FxHashMap::default() };
        section.read_body(|line| reader.line(line))?;
        Ok((section.symbol, reader.function))
    };
    sections.into_iter().map(read_function).collect()
}

struct Reader<'a, 's> {
    function: Function,
    symbols: &'a mut Symbols<'s>,
    sizes: FxHashMap<usize, Size>,
}

impl Reader<'_, '_> {
    fn line(&mut self, line: &mut Line) -> Result<()> {
        if read_label(line, self.function.blocks.next_idx())? {
            self.function.blocks.push(Block::default());
            return line.expect(":");
        }
        if self.function.blocks.is_empty() {
            return self.declaration(line);
        }
        let id = self.function.blocks.last_idx();
        if self.function.blocks[id].exit != Exit::End {
            return Err(line.expected("a label"));
        }
        match read_exit(line)? {
            Some(exit) => self.function.blocks[id].exit = exit,
            None => {
                let instruction = self.instruction(line)?;
                self.function.blocks[id].instructions.push(instruction);
            }
        }
        Ok(())
    }

    fn declaration(&mut self, line: &mut Line) -> Result<()> {
        let Some(keyword) = ["merge", "home", "wish"].into_iter().find(|keyword| line.eat_word(keyword)) else {
            return Err(line.expected("`merge`, `home`, `wish` or a label"));
        };
        let register = self.register(line)?.filter(|it| it.is_virtual()).ok_or("expected a virtual register")?;
        if keyword == "merge" {
            self.function.variables[register].is_merge = true;
            return Ok(());
        }
        line.expect(",")?;
        if keyword == "home" {
            self.function.variables[register].home = Some(self.memory(line)?);
        } else {
            let real = read_real_register(line).ok_or_else(|| line.expected("a real register"))?;
            line.expect(",")?;
            self.function.variables[register].wish = Some((real, line.number()?));
        }
        Ok(())
    }

    /// A register, if one comes next.
    fn register(&mut self, line: &mut Line) -> Result<Option<Register>> {
        let Some((size, number)) = read_sized_name(line) else { return Ok(read_real_register(line)) };
        if number < REAL_REGISTERS {
            return Err(format!("virtual registers are numbered from {REAL_REGISTERS}"));
        }
        note_size(&mut self.sizes, size, number)?;
        while self.function.register_count() <= number {
            self.function.new_register(size);
        }
        let register = Register::from_usize(number);
        self.function.variables[register].size = size;
        Ok(Some(register))
    }

    fn constant(&mut self, line: &mut Line) -> Result<Constant> {
        Ok(match read_address(line, self.symbols)? {
            Some((base, offset)) => Constant { base: Some(base), offset },
            None => Constant { base: None, offset: line.number()? },
        })
    }

    fn memory(&mut self, line: &mut Line) -> Result<Memory> {
        let mut memory = Memory { volatile: line.eat_word("volatile"), far: line.eat("es:"), ..Memory::default() };
        line.expect("[")?;
        for place in &mut memory.registers {
            *place = self.register(line)?;
            if place.is_none() || !line.eat("+") {
                break;
            }
        }
        if !line.starts_with("]") {
            memory.displacement = self.constant(line)?;
        }
        line.expect("]").map(|()| memory)
    }

    fn operand(&mut self, line: &mut Line) -> Result<Operand> {
        if ["[", "es:", "volatile "].iter().any(|start| line.starts_with(start)) {
            return self.memory(line).map(Operand::Memory);
        }
        if let Some(register) = self.register(line)? {
            let half = Half::VARIANTS.iter().find(|half| line.eat_word(&format!(".{half}")));
            return Ok(half.map_or(register.into(), |&half| Operand::Half(register, half)));
        }
        match Segment::VARIANTS.iter().find(|segment| line.eat_word(&segment.to_string())) {
            Some(&segment) => Ok(segment.into()),
            None if line.eat_word("_") => Ok(Operand::None),
            None => self.constant(line).map(Operand::Immediate),
        }
    }

    fn instruction(&mut self, line: &mut Line) -> Result<Instruction> {
        let name = line.word()?;
        let (name, size) = name.strip_suffix(".b").map_or((name, Size::Word), |name| (name, Size::Byte));
        let mut opcode = *OPCODES.get(name).ok_or_else(|| format!("`{name}` is not an opcode of the machine form"))?;
        let has_operands = !line.is_at_end() && !["pops", "reads", "writes"].contains(&line.peek_word());
        let operands = if has_operands { line.list(|line| self.operand(line))? } else { Vec::new() };
        if operands.len() > 3 {
            return Err("an instruction has at most three operands".into());
        }
        let mut bytes = |name| if line.eat_word(name) { line.number() } else { Ok(0) };
        match &mut opcode {
            Opcode::Call(call) => (call.pops, call.leaves) = (bytes("pops")?, bytes("leaves")?),
            Opcode::Ret(ret) => ret.pops = bytes("pops")?,
            Opcode::Int { leaves } => *leaves = bytes("leaves")?,
            _ => {}
        }
        Ok(Instruction::new(opcode, size, &operands).implicit(read_set(line, "reads")?, read_set(line, "writes")?))
    }
}

fn read_real_register(line: &mut Line) -> Option<Register> {
    (0..REAL_REGISTERS).map(Register::from_usize).find(|register| line.eat_word(register.real_name()))
}

fn read_set(line: &mut Line, name: &str) -> Result<RegisterSet> {
    if line.eat_word(name) { read_members(line) } else { Ok(RegisterSet::NONE) }
}

pub fn read_members(line: &mut Line) -> Result<RegisterSet> {
    line.expect("(")?;
    let mut set = std::iter::from_fn(|| read_real_register(line)).collect();
    if line.eat_word("halves") {
        set = set | RegisterSet::BYTES;
    }
    line.expect(")").map(|()| set)
}

/// `None` if the line is no exit.
fn read_exit(line: &mut Line) -> Result<Option<Exit>> {
    let suffix = line.peek_word().strip_prefix('j');
    Ok(Some(if let Some(&condition) = Condition::VARIANTS.iter().find(|it| Some(it.suffix()) == suffix) {
        line.word()?;
        let taken = read_target(line)?;
        line.expect("else")?;
        Exit::Branch(condition, [taken, read_target(line)?])
    } else if line.eat_word("goto") {
        Exit::Jump(read_target(line)?)
    } else if line.eat_word("table") {
        Exit::Table(line.list(read_target)?)
    } else {
        return Ok(None);
    }))
}
