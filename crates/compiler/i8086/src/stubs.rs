//! The few routines that Rust cannot express, because they meet the outside world in registers.

use index_vec::index_vec;
use llvm_text::{Definition, Type};
use platform::{Platform, Setup, StackTop, Start};

use crate::condition::Condition;
use crate::convention::{Convention, Location, RESULTS};
use crate::error::Unsupported;
use crate::flow::BlockId;
use crate::legalize::shape;
use crate::machine::Segment::{Data, Extra, Stack};
use crate::machine::{
    AH, AL, AX, Arithmetic, BP, BX, Block, CX, Constant, DI, DX, Distance, Exit, Function, Instruction, Memory, Opcode,
    Operand, RegisterSet, SI, SP,
};
use crate::outline::RETURN_ADDRESS;
use crate::statics;
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Base, Bulk, Size};

/// What follows a function's name in that of the far pointer to its [`handler_entry`].
pub const HANDLER_ADDRESS: &str = "handler_address";
/// In a program with interrupt handlers, this word holds the lowest address of the stack that is in use.
pub const STACK_LIMIT: &str = "i8086.stack_limit";

fn op(opcode: Opcode, operand: impl Into<Operand>) -> Instruction {
    Instruction::word(opcode, &[operand.into()])
}

fn mov(to: impl Into<Operand>, from: impl Into<Operand>) -> Instruction {
    Instruction::mov(Size::Word, to, from)
}

fn subtract(from: impl Into<Operand>, amount: impl Into<Operand>) -> Instruction {
    Instruction::word(Opcode::Arithmetic(Arithmetic::Sub), &[from.into(), amount.into()])
}

fn call(target: SymbolId, popped: u16) -> Instruction {
    Instruction::call(Distance::Near, Operand::symbol(target), popped).implicit(RegisterSet::NONE, RegisterSet::BYTES)
}

/// Prepares the program, calls `main`, and leaves with its result.
pub fn start(start: &Start, main: SymbolId, symbols: &mut Symbols) -> Result<Function, Unsupported> {
    let exit = vec![
        Instruction::mov(Size::Byte, AH, Operand::number(start.exit_function.into())),
        op(Opcode::Int { leaves: 0 }, Operand::number(start.exit_interrupt.into())),
    ];
    Ok(match &start.setup {
        Setup::Call { routine, arguments } => {
            let set_up = Instruction::call(Distance::Far, Operand::symbol(symbols.supplied(routine)), 0);
            let begin = vec![set_up, Instruction::word(Opcode::Test, &[AX.into(), AX.into()])];
            let (run, leave) = (BlockId::new(1), BlockId::new(2));
            let blocks = index_vec![
                Block { instructions: begin, exit: Exit::Branch(Condition::NotEqual, [run, leave]) },
                Block { instructions: call_with(main, arguments, symbols)?, exit: Exit::Jump(leave) },
                Block { instructions: exit, exit: Exit::End },
            ];
            Function { blocks, ..Function::default() }
        }
        Setup::Bare { zeroed } => {
            let [first, end] = [&zeroed.start, &zeroed.end].map(|name| Operand::symbol(symbols.supplied(name)));
            let mut code = vec![mov(DX, Data), op(Opcode::Push, Stack), op(Opcode::Pop, Data), subtract(BP, BP)];
            code.extend([mov(DI, first), mov(CX, end), subtract(CX, DI)]);
            code.extend([
                Instruction::mov(Size::Byte, AL, Operand::number(0)),
                Instruction::bulk(Bulk::Fill(Size::Byte)),
            ]);
            code.extend(clear_far_statics(symbols)?);
            Function::straight([code, call_with(main, &[platform::Register::Dx], symbols)?, exit].concat())
        }
    })
}

/// Keeps DX.
fn clear_far_statics(symbols: &mut Symbols) -> Result<Vec<Instruction>, Unsupported> {
    let mut code = Vec::new();
    for symbol in symbols.far_statics()? {
        let Definition::Variable(variable) = symbols.definition(symbol) else { continue };
        if statics::starts_zeroed(variable) {
            let size = Operand::number(variable.initial.ty.size() as u16);
            let pointer = Memory::at(Base::Symbol(symbols.far_pointer_to(symbol)), 0);
            code.extend([op(Opcode::Push, DX), mov(DI, pointer), mov(DX, pointer.plus(2)), mov(CX, size)]);
            code.extend([mov(AX, Operand::number(0)), Instruction::bulk(Bulk::FillFar), op(Opcode::Pop, DX)]);
        }
    }
    Ok(code)
}

/// Moves words from where the system left them to where a public function takes them, and calls it. It may ignore
/// the last of them.
fn call_with(
    target: SymbolId,
    given: &[platform::Register],
    symbols: &Symbols,
) -> Result<Vec<Instruction>, Unsupported> {
    use platform::Register::*;
    let taken = parameter_words(target, symbols)?.unwrap_or(given.len());
    let arguments = given.get(..taken).ok_or_else(|| {
        Unsupported::new(format!(
            "{taken} words of parameters where `{}` is given {}",
            symbols.name(target),
            given.len()
        ))
    })?;
    let source = |register: &platform::Register| -> Operand {
        match register {
            Ax => AX.into(),
            Bx => BX.into(),
            Cx => CX.into(),
            Dx => DX.into(),
            Si => SI.into(),
            Di => DI.into(),
            Es => Extra.into(),
        }
    };
    let (in_registers, pushed) = arguments.split_at(arguments.len().min(RESULTS.len()));
    let mut code: Vec<Instruction> = pushed.iter().rev().map(|word| op(Opcode::Push, source(word))).collect();
    let pairs = RESULTS.map(Operand::from).into_iter().zip(in_registers.iter().map(source));
    let moves: Vec<(Operand, Operand)> = pairs.filter(|(to, from)| to != from).collect();
    let spoils_a_later_one = |at: usize| moves[at + 1..].iter().any(|&(_, from)| from == moves[at].0);
    if (0..moves.len()).any(spoils_a_later_one) {
        code.extend(moves.iter().map(|&(_, from)| op(Opcode::Push, from)));
        code.extend(moves.iter().rev().map(|&(to, _)| op(Opcode::Pop, to)));
    } else {
        code.extend(moves.iter().map(|&(to, from)| mov(to, from)));
    }
    code.push(call(target, 2 * pushed.len() as u16));
    Ok(code)
}

/// `None` unless the program defines the function.
fn parameter_words(function: SymbolId, symbols: &Symbols) -> Result<Option<usize>, Unsupported> {
    let Definition::Function(function) = symbols.definition(function) else { return Ok(None) };
    function.parameters.iter().try_fold(0, |sum, it| Ok(sum + shape(&it.ty)?.len())).map(Some)
}

/// Passes the handler the offset of the three-byte call that came here, and the number of its segment.
///
/// With `new_stack`, it gives up the calls in progress, so that the handler has a stack to run on.
pub fn trap(
    handler: &str,
    new_stack: Option<&StackTop>,
    platform: &Platform,
    symbols: &mut Symbols,
) -> Result<Function, Unsupported> {
    let handler = symbols.in_program_or_supplied(handler)?;
    let mut code = vec![op(Opcode::Pop, AX), subtract(AX, Operand::number(3))];
    if let Some(top) = new_stack {
        let top: Operand = match *top {
            StackTop::Symbol(ref name) => Operand::symbol(symbols.supplied(name)),
            StackTop::StoredAt(offset) => {
                Memory { displacement: Constant { base: None, offset }, ..Memory::default() }.into()
            }
        };
        code.extend([mov(SP, top), subtract(BP, BP)]);
    }
    let mut given = vec![platform::Register::Ax];
    if let (Some(number), Some(2..)) = (&platform.segments.number, parameter_words(handler, symbols)?) {
        code.push(mov(DX, Operand::symbol(symbols.supplied(number))));
        given.push(platform::Register::Dx);
    }
    code.extend(call_with(handler, &given, symbols)?);
    Ok(Function::straight(code))
}

/// Takes a pointer to the words AX, BX, CX, DX, SI, DI, flags and ES, and then with `takes_ds` the interrupt's DS. The
/// interrupt may change any register but SS.
pub fn interrupt(number: u8, leaves_flags: bool, takes_ds: bool) -> Function {
    let field = |index: u16| Memory::through(SI, 2 * index);
    let plain = [(AX, 0), (BX, 1), (CX, 2), (DX, 3), (DI, 5)];
    let mut code = vec![op(Opcode::Push, SI), op(Opcode::Push, DI), op(Opcode::Push, BP), op(Opcode::Push, AX)];
    code.extend([mov(SI, AX)].into_iter().chain(takes_ds.then(|| mov(BP, DX))));
    code.extend(plain.map(|(register, index)| mov(register, field(index))));
    code.extend([mov(Extra, field(7)), mov(SI, field(4)), op(Opcode::Push, Data)]);
    if takes_ds {
        // Windows may move code during the interrupt, and then follows BP.
        code.extend([mov(Data, BP), mov(BP, SP), mov(BP, Memory::at(Base::Frame, 4))]);
    }
    code.push(op(Opcode::Int { leaves: 2 * u16::from(leaves_flags) }, Operand::number(number.into())));
    code.extend(leaves_flags.then(|| op(Opcode::Pop, BP)));
    code.extend([op(Opcode::Pop, Data), mov(BP, SI), op(Opcode::Pop, SI), mov(field(4), BP), mov(field(7), Extra)]);
    code.extend(plain.map(|(register, index)| mov(field(index), register)));
    code.extend([Instruction::word(Opcode::Pushf, &[]), op(Opcode::Pop, field(6))]);
    code.extend([BP, DI, SI].map(|register| op(Opcode::Pop, register)));
    code.push(Instruction::ret(Distance::Near, 0));
    Function::straight(code)
}

/// The same, with the words DS and BP after those. BP is then no chain of frames, so code must not move meanwhile.
pub fn interrupt_with_all(number: u8, leaves_flags: bool) -> Function {
    let field = |index: u16| Memory::through(SI, 2 * index);
    let (push, pop) = (|it: Operand| op(Opcode::Push, it), |it: Operand| op(Opcode::Pop, it));
    let plain = [(AX, 0), (BX, 1), (CX, 2), (DX, 3), (DI, 5)];
    let leaves = 2 * u16::from(leaves_flags);
    let mut code = Vec::from([SI.into(), DI.into(), BP.into(), Data.into(), AX.into()].map(push));
    code.push(mov(SI, AX));
    code.extend(plain.map(|(register, index)| mov(register, field(index))));
    code.extend([mov(Extra, field(7)), mov(BP, field(9)), push(field(8).into()), mov(SI, field(4)), pop(Data.into())]);
    code.push(op(Opcode::Int { leaves }, Operand::number(number.into())));
    code.extend([BP.into(), Data.into(), SI.into(), Stack.into()].map(push));
    code.extend([pop(Data.into()), mov(BP, SP), mov(SI, Memory::at(Base::Frame, 6 + leaves))]);
    code.extend([4, 8, 9].map(|index| pop(field(index).into())));
    code.extend(plain.map(|(register, index)| mov(field(index), register)));
    code.extend([mov(field(7), Extra), Instruction::word(Opcode::Pushf, &[]), pop(field(6).into())]);
    code.extend(leaves_flags.then(|| pop(AX.into())));
    code.extend([AX.into(), Data.into(), BP.into(), DI.into(), SI.into()].map(pop));
    code.push(Instruction::ret(Distance::Near, 0));
    Function::straight(code)
}

/// The routine that reads or writes a port, if `name` is that of one. A value comes before the port, so it is in AX.
pub fn port(name: &str) -> Option<Function> {
    let (opcode, size) = match name.strip_prefix("i8086.port_")? {
        "in8" => (Opcode::In, Size::Byte),
        "in16" => (Opcode::In, Size::Word),
        "out8" => (Opcode::Out, Size::Byte),
        "out16" => (Opcode::Out, Size::Word),
        _ => return None,
    };
    let (access, value) = (Instruction::new(opcode, size, &[]), AX.sized(size));
    let mut code = match opcode {
        Opcode::In => vec![mov(DX, AX), access.implicit(RegisterSet::of(&[DX]), RegisterSet::of(&[value]))],
        _ => vec![access.implicit(RegisterSet::of(&[DX, value]), RegisterSet::NONE)],
    };
    code.push(Instruction::ret(Distance::Near, 0));
    Some(Function::straight(code))
}

/// A far entry to a function without parameters, for an interrupt handler. That has set DS, and has moved to a stack of
/// its own in the data segment, whose lowest address is in AX.
///
/// The interrupt may have come in the middle of a shared prologue, which keeps its return address in a static.
pub fn handler_entry(target: SymbolId, symbols: &mut Symbols) -> Function {
    let [limit, address] = [STACK_LIMIT, RETURN_ADDRESS].map(|it| Memory::at(Base::Symbol(symbols.supplied(it)), 0));
    let mut code = vec![op(Opcode::Push, limit), mov(limit, AX), op(Opcode::Push, address), call(target, 0)];
    code.extend([op(Opcode::Pop, address), op(Opcode::Pop, limit), Instruction::ret(Distance::Far, 0)]);
    Function::straight(code)
}

/// A far Pascal entry to an ordinary function.
///
/// SS is the program's data in every callback, so DS comes from there. The odd saved BP tells a system that
/// moves code that a far return address follows, which it must patch.
pub fn callback(target: SymbolId, source: &llvm_text::Function) -> Result<Function, Unsupported> {
    const FIRST_ARGUMENT: u16 = 6;
    let is_scalar = |ty: &Type| matches!(ty, Type::Int(..=32) | Type::Pointer | Type::FarPointer);
    let is_plain = |it: &llvm_text::Parameter| {
        is_scalar(&it.ty) && it.attributes.by_value.is_none() && !it.attributes.result_pointer
    };
    if !source.parameters.iter().all(is_plain) || !(is_scalar(&source.result) || source.result == Type::Void) {
        return Err(Unsupported::new("a type other than an integer of up to 32 bits in a callback"));
    }
    // The last parameter was pushed last, and each with its high word first.
    let mut parts: Vec<(Size, Memory)> = Vec::new();
    for parameter in source.parameters.iter().rev() {
        let places = (parts.len() as u16..).map(|word| Memory::at(Base::Frame, FIRST_ARGUMENT + 2 * word));
        parts.splice(0..0, shape(&parameter.ty)?.into_iter().zip(places));
    }
    let mut code = vec![op(Opcode::Inc, BP), op(Opcode::Push, BP), mov(BP, SP), op(Opcode::Push, Data)];
    code.extend([op(Opcode::Push, Stack), op(Opcode::Pop, Data)]);
    let convention = Convention::standard(parts.iter().map(|&(size, _)| size));
    code.extend(convention.parameters.iter().zip(&parts).rev().map(
        |(&(size, location), &(_, place))| match location {
            Location::Register(register) => Instruction::mov(size, register, place),
            _ => op(Opcode::Push, place),
        },
    ));
    code.push(call(target, 2 * parts.len().saturating_sub(RESULTS.len()) as u16));
    code.extend((shape(&source.result)? == [Size::Byte]).then(|| Instruction::mov(Size::Byte, AH, Operand::number(0))));
    code.extend([op(Opcode::Pop, Data), op(Opcode::Pop, BP), op(Opcode::Dec, BP)]);
    code.push(Instruction::ret(Distance::Far, 2 * parts.len() as u16));
    Ok(Function::straight(code))
}
