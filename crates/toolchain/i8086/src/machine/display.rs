//! The textual dump of the machine form.

use std::fmt::Write;

use super::{Constant, Exit, Function, Instruction, Opcode, Operand};
use crate::symbols::Symbols;
use crate::word::{Half, Size};

impl Function {
    pub fn dump(&self, symbols: &Symbols) -> String {
        let flow = self.flow();
        let mut text = String::new();
        for (id, block) in self.blocks.iter_enumerated().filter(|&(id, _)| flow.is_reachable(id)) {
            let _ = writeln!(text, "{id}:");
            for instruction in &block.instructions {
                let _ = writeln!(text, "  {}", instruction.describe(symbols));
            }
            let _ = match &block.exit {
                Exit::Jump(target) => writeln!(text, "  jmp {target}"),
                Exit::Branch(condition, [taken, other]) => {
                    writeln!(text, "  j{} {taken} else {other}", condition.suffix())
                }
                Exit::Table(targets) => {
                    writeln!(text, "  table{}", targets.iter().map(|it| format!(" {it}")).collect::<String>())
                }
                Exit::End => Ok(()),
            };
        }
        text
    }
}

impl Instruction {
    pub fn describe(&self, symbols: &Symbols) -> String {
        let name = match self.opcode {
            Opcode::Arithmetic(arithmetic) => format!("{arithmetic:?}"),
            Opcode::Shift(rotation) => format!("{rotation:?}"),
            Opcode::Set(condition) => format!("set{}", condition.suffix()),
            other => format!("{other:?}"),
        };
        let constant = |constant: Constant| match constant.base {
            Some(base) => base.describe(constant.offset, symbols),
            None => (constant.offset as i16).to_string(),
        };
        let operands = self.operands.iter().enumerate().filter_map(|(at, &operand)| {
            Some(match operand {
                Operand::None => return None,
                Operand::Register(register) => register.to_string(),
                Operand::Half(register, half) => format!("{register}.{}", if half == Half::Low { 'l' } else { 'h' }),
                Operand::Immediate(value) => constant(value),
                Operand::Segment(segment) => ["es", "cs", "ss", "ds"][segment as usize].into(),
                Operand::Memory(memory) => {
                    let mut terms: Vec<String> = operand.registers().map(|register| register.to_string()).collect();
                    terms.extend(
                        (memory.displacement != Constant::default() || terms.is_empty())
                            .then(|| constant(memory.displacement)),
                    );
                    let size = if self.operand_size(at) == Size::Byte { "byte " } else { "" };
                    format!("{size}{}[{}]", if memory.far { "es:" } else { "" }, terms.join("+"))
                }
            })
        });
        format!("{} {}", name.to_lowercase(), operands.collect::<Vec<_>>().join(", ")).trim_end().to_owned()
    }
}
