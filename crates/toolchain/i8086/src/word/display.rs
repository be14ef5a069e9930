//! The textual dump of the word form.

use std::fmt::Write;

use super::{Base, Edge, ExitKind, Function, Op, Operand, Size, Target, Test, ValueId};
use crate::symbols::Symbols;

impl Base {
    pub fn describe(self, offset: u16, symbols: &Symbols) -> String {
        let name = match self {
            Base::Symbol(symbol) => symbols.readable_name(symbol),
            Base::Spill(slot) => format!("spill{}", slot.index()),
            other => format!("{other:?}").to_lowercase(),
        };
        if offset == 0 { name } else { format!("{name}{:+}", offset as i16) }
    }
}

impl Function {
    pub fn dump(&self, symbols: &Symbols) -> String {
        let value = |value: ValueId| format!("{}{value:?}", if self.sizes[value] == Size::Byte { 'b' } else { 'w' });
        let values = |values: &[ValueId]| values.iter().map(|&each| value(each)).collect::<Vec<_>>().join(", ");
        let operands = |operands: &[Operand]| {
            let each = operands.iter().map(|&operand| match operand {
                Operand::Value(id) => value(id),
                Operand::Byte(byte) => byte.to_string(),
                Operand::Word(word) => (word as i16).to_string(),
                Operand::Address(base, offset) => base.describe(offset, symbols),
                Operand::Undefined(_) => "?".into(),
            });
            each.collect::<Vec<_>>().join(", ")
        };
        let edge = |edge: &Edge| format!(" {}({})", edge.target, operands(&edge.arguments));
        let mut text = String::new();
        for id in self.flow().order {
            let block = &self.blocks[id];
            let _ = writeln!(text, "{id}({}):", values(&block.parameters));
            for instruction in &block.instructions {
                let equals = if instruction.results.is_empty() { "" } else { " = " };
                let (results, arguments) = (values(&instruction.results), operands(&instruction.arguments));
                let _ = writeln!(text, "  {results}{equals}{} {arguments}", name(instruction.op, symbols));
            }
            let kind = match block.exit.kind {
                ExitKind::Branch(test) => format!("branch {}", test_name(test)),
                other => format!("{other:?}").to_lowercase(),
            };
            let exit = format!("{kind} {}", operands(&block.exit.arguments));
            let _ = writeln!(text, "  {}{}", exit.trim_end(), block.exit.edges.iter().map(edge).collect::<String>());
        }
        text
    }
}

fn test_name(test: Test) -> String {
    format!("{:?}.{}", test.alu, test.condition.suffix()).to_lowercase()
}

fn name(op: Op, symbols: &Symbols) -> String {
    match op {
        Op::Call(Target::Near(symbol) | Target::Pure(symbol) | Target::Import(symbol)) => {
            return format!("call {}", symbols.readable_name(symbol));
        }
        Op::Alu(alu) => format!("{alu:?}"),
        Op::Half(half) => format!("{half:?}"),
        Op::Shift(shift) => format!("shift.{shift:?}"),
        Op::Multiply { signed } => if signed { "multiply.signed" } else { "multiply" }.into(),
        Op::Divide { signed } => if signed { "divide.signed" } else { "divide" }.into(),
        Op::Test(test) => format!("test {}", test_name(test)),
        Op::Load(_) => "load".into(),
        Op::Store(_) => "store".into(),
        other => format!("{other:?}"),
    }
    .to_lowercase()
}
