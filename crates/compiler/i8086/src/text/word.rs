//! The word form as text.
//!
//! ```text
//! function @f public optsize
//! L0(w0, b1):
//!   w2 = pack b1, 0u8
//!   w3 = call @g(w2, @cells+4)
//!   branch sub.b w0, 10 to L1(w3), L2
//! ```

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::line::{Line, Result};
use super::{
    Header, Names, Section, list, note_size, read_address, read_label, read_sized_name, read_target, sized_name,
};
use crate::Error;
use crate::condition::Condition;
use crate::symbols::{SymbolId, Symbols};
use crate::word::{
    Access, Alu, Block, Bulk, Edge, Exit, ExitKind, Function, Half, Instruction, Op, Operand, Shift, Size, Target,
    Test, ValueId,
};

fn op_name(op: Op) -> String {
    let with = |suffix: &'static str, is_set: bool| if is_set { suffix } else { "" };
    let manner = |access: Access| [with(".far", access.far), with(".volatile", access.volatile)].concat();
    match op {
        Op::Alu(alu) => alu.to_string(),
        Op::AluOnHalf(alu, half) => format!("{alu}.{half}"),
        Op::Shift(shift) => format!("shift.{shift}"),
        Op::Multiply { signed } => format!("multiply{}", with(".signed", signed)),
        Op::Divide { signed } => format!("divide{}", with(".signed", signed)),
        Op::Half(half) => half.to_string(),
        Op::Pack => "pack".into(),
        Op::SignExtend => "sign_extend".into(),
        Op::Test(test) => format!("test.{}", test_name(test)),
        Op::Select => "select".into(),
        Op::CodeSegment => "code_segment".into(),
        Op::DataSegment => "data_segment".into(),
        Op::Load(access) => format!("load{}", manner(access)),
        Op::Store(access) => format!("store{}", manner(access)),
        Op::Bulk(bulk) => bulk.name().into(),
        Op::Call(Target::Near(_)) => "call".into(),
        Op::Call(Target::Pure(_)) => "call.pure".into(),
        Op::Call(Target::Import(_)) => "call.import".into(),
        Op::Call(Target::Indirect) => "call.indirect".into(),
        Op::Barrier => "barrier".into(),
        Op::DisableInterrupts => "disable_interrupts".into(),
        Op::RestoreInterrupts => "restore_interrupts".into(),
    }
}

fn test_name(test: Test) -> String {
    format!("{}.{}", test.alu, test.condition.suffix())
}

fn tests() -> impl Iterator<Item = Test> {
    Alu::VARIANTS.iter().flat_map(|&alu| Condition::VARIANTS.iter().map(move |&condition| Test { alu, condition }))
}

/// Every operation but the calls, by its name.
static OPS: LazyLock<FxHashMap<String, Op>> = LazyLock::new(|| {
    let mut ops = vec![Op::Pack, Op::SignExtend, Op::Select, Op::CodeSegment, Op::DataSegment, Op::Barrier];
    ops.extend([Op::DisableInterrupts, Op::RestoreInterrupts]);
    ops.extend(Alu::VARIANTS.iter().copied().map(Op::Alu));
    ops.extend(Shift::VARIANTS.iter().copied().map(Op::Shift));
    ops.extend(Bulk::ALL.map(Op::Bulk));
    ops.extend(tests().map(Op::Test));
    for &half in Half::VARIANTS {
        ops.extend(Alu::VARIANTS.iter().map(|&alu| Op::AluOnHalf(alu, half)).chain([Op::Half(half)]));
    }
    for signed in [false, true] {
        ops.extend([Op::Multiply { signed }, Op::Divide { signed }]);
    }
    for (far, volatile) in [(false, false), (false, true), (true, false), (true, true)] {
        ops.extend([Op::Load, Op::Store].map(|op| op(Access { far, volatile })));
    }
    ops.into_iter().map(|op| (op_name(op), op)).collect()
});

const PLAIN_EXITS: [(ExitKind, &str); 5] = [
    (ExitKind::Jump, "jump"),
    (ExitKind::Table, "table"),
    (ExitKind::Return, "return"),
    (ExitKind::Trap, "trap"),
    (ExitKind::Unreachable, "unreachable"),
];

pub fn write(symbol: SymbolId, function: &Function, is_public: bool, names: &Names) -> String {
    let &Function { goal, is_hot, locals_size, scratch_size, .. } = function;
    let mut text =
        Header { goal, is_hot, is_public, locals_size, scratch_size, ..Header::default() }.write(symbol, names);
    let writer = Writer { function, names };
    for (id, block) in function.blocks.iter_enumerated() {
        text += &format!("{id}{}:\n", parenthesized(writer.values(&block.parameters)));
        text.extend(block.instructions.iter().map(|instruction| format!("  {}\n", writer.instruction(instruction))));
        text += &format!("  {}\n", writer.exit(&block.exit));
    }
    text
}

fn parenthesized(list: String) -> String {
    if list.is_empty() { list } else { format!("({list})") }
}

pub struct Writer<'a> {
    pub function: &'a Function,
    pub names: &'a Names,
}

impl Writer<'_> {
    fn values(&self, values: &[ValueId]) -> String {
        list(values.iter().map(|&value| self.operand(Operand::Value(value))))
    }

    fn operands(&self, operands: &[Operand]) -> String {
        list(operands.iter().map(|&operand| self.operand(operand)))
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(value) => sized_name(*self.function.sizes.get(value).unwrap_or(&Size::Word), value.index()),
            Operand::Byte(byte) => format!("{byte}u8"),
            Operand::Word(word) => (word as i16).to_string(),
            Operand::Address(base, offset) => self.names.address(base, offset),
            Operand::Undefined(Size::Byte) => "?u8".into(),
            Operand::Undefined(Size::Word) => "?".into(),
        }
    }

    pub fn instruction(&self, instruction: &Instruction) -> String {
        let operands = match instruction.as_call() {
            Some(call) => {
                let callee = match call.target {
                    Target::Near(symbol) | Target::Pure(symbol) | Target::Import(symbol) => {
                        self.names.0[symbol].clone()
                    }
                    Target::Indirect => self.operands(call.pointer.as_slice()),
                };
                format!("{callee}({})", self.operands(call.arguments))
            }
            None => self.operands(&instruction.arguments),
        };
        let equals = if instruction.results.is_empty() { "" } else { " = " };
        format!("{}{equals}{} {operands}", self.values(&instruction.results), op_name(instruction.op)).trim_end().into()
    }

    pub fn exit(&self, exit: &Exit) -> String {
        let mut text = match exit.kind {
            ExitKind::Branch(test) => format!("branch {}", test_name(test)),
            other => PLAIN_EXITS.iter().find(|(kind, _)| *kind == other).expect("the rest are listed").1.into(),
        };
        if !exit.arguments.is_empty() {
            text += &format!(" {}", self.operands(&exit.arguments));
        }
        let edge = |edge: &Edge| format!("{}{}", edge.target, parenthesized(self.operands(&edge.arguments)));
        if !exit.edges.is_empty() {
            text += &format!(" to {}", list(exit.edges.iter().map(edge)));
        }
        text
    }
}

/// Each function, and whether it is public.
pub fn read(text: &str, symbols: &mut Symbols) -> std::result::Result<Vec<(SymbolId, Function, bool)>, Error> {
    let sections = Section::find_all(text, symbols)?;
    let read_function = |section: Section| {
        let Header { goal, is_hot, is_public, locals_size, scratch_size, .. } = section.header;
        let function = Function { goal, is_hot, locals_size, scratch_size, ..Function::default() };
        let mut reader = Reader { function, symbols, sizes: FxHashMap::default(), open: None };
        section.read_body(|line| reader.line(line))?;
        if let (Some(_), Some(&(line, _))) = (reader.open, section.body.last()) {
            return Err(Error::Syntax { line, message: "the last block has no exit".into() });
        }
        let count = reader.sizes.keys().max().map_or(0, |last| last + 1);
        reader.function.sizes = (0..count).map(|value| *reader.sizes.get(&value).unwrap_or(&Size::Word)).collect();
        Ok((section.symbol, reader.function, is_public))
    };

    sections.into_iter().map(read_function).collect()
}

struct Reader<'a, 's> {
    function: Function,
    symbols: &'a mut Symbols<'s>,
    sizes: FxHashMap<usize, Size>,
    /// The block that awaits its exit.
    open: Option<Block>,
}

impl Reader<'_, '_> {
    fn line(&mut self, line: &mut Line) -> Result<()> {
        let Some(mut block) = self.open.take() else {
            if !read_label(line, self.function.blocks.next_idx())? {
                return Err(line.expected("a label"));
            }
            self.open = Some(Block { parameters: line.parenthesized(|line| self.value(line))?, ..Block::default() });
            return line.expect(":");
        };
        if let Some(exit) = self.exit(line)? {
            self.function.add_block(Block { exit, ..block });
        } else {
            block.instructions.push(self.instruction(line)?);
            self.open = Some(block);
        }
        Ok(())
    }

    fn value(&mut self, line: &mut Line) -> Result<ValueId> {
        let (size, number) = read_sized_name(line).ok_or_else(|| line.expected("a value"))?;
        note_size(&mut self.sizes, size, number).map(|()| ValueId::new(number))
    }

    fn operand(&mut self, line: &mut Line) -> Result<Operand> {
        if is_at_value(*line) {
            return self.value(line).map(Operand::Value);
        }
        if let Some((base, offset)) = read_address(line, self.symbols)? {
            return Ok(Operand::Address(base, offset));
        }
        let number = if line.eat("?") { None } else { Some(line.number()?) };
        let size = if line.eat_word("u8") { Size::Byte } else { Size::Word };
        match number {
            Some(number) if number > size.mask() => Err(format!("{number} is too large for a byte")),
            _ => Ok(number.map_or(Operand::Undefined(size), |number| size.constant(number))),
        }
    }

    fn operands(&mut self, line: &mut Line) -> Result<Vec<Operand>> {
        if line.is_at_end() || line.peek_word() == "to" { Ok(Vec::new()) } else { line.list(|line| self.operand(line)) }
    }

    fn instruction(&mut self, line: &mut Line) -> Result<Instruction> {
        let mut results = Vec::new();
        if is_at_value(*line) {
            results = line.list(|line| self.value(line))?;
            line.expect("=")?;
        }
        let (target, pointer) = match line.word()? {
            "call" => (Target::Near(self.symbols.supplied(line.symbol()?)), None),
            "call.pure" => (Target::Pure(self.symbols.supplied(line.symbol()?)), None),
            "call.import" => (Target::Import(self.symbols.supplied(line.symbol()?)), None),
            "call.indirect" => (Target::Indirect, Some(self.operand(line)?)),
            name => {
                let &op = OPS.get(name).ok_or_else(|| format!("`{name}` is not an operation of the word form"))?;
                return Ok(Instruction::new(op, self.operands(line)?, results));
            }
        };
        let mut arguments = line.parenthesized(|line| self.operand(line))?;
        arguments.extend(pointer);
        Ok(Instruction::new(Op::Call(target), arguments, results))
    }

    /// `None` if the line is no exit.
    fn exit(&mut self, line: &mut Line) -> Result<Option<Exit>> {
        let kind = if line.eat_word("branch") {
            ExitKind::Branch(tests().find(|&it| line.eat_word(&test_name(it))).ok_or_else(|| line.expected("a test"))?)
        } else if let Some(&(kind, _)) = PLAIN_EXITS.iter().find(|(_, name)| line.eat_word(name)) {
            kind
        } else {
            return Ok(None);
        };
        let arguments = self.operands(line)?;
        let edge = |line: &mut Line| {
            Ok(Edge { target: read_target(line)?, arguments: line.parenthesized(|line| self.operand(line))? })
        };
        let edges = if line.eat_word("to") { line.list(edge)? } else { Vec::new() };
        Ok(Some(Exit { kind, arguments, edges, ..Exit::default() }))
    }
}

fn is_at_value(mut line: Line) -> bool {
    read_sized_name(&mut line).is_some()
}
