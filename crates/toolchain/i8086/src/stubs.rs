//! The few routines that Rust cannot express, because they meet the outside world in registers.

use index_vec::index_vec;
use llvm_text::Type;

use crate::condition::Condition;
use crate::convention::{Convention, Location, RESULTS};
use crate::error::Unsupported;
use crate::flow::BlockId;
use crate::legalize::shape;
use crate::machine::Segment::{Data, Extra, Stack};
use crate::machine::{
    AH, AL, AX, Arithmetic, BP, BX, Block, CX, DI, DX, Distance, Exit, Function, Instruction, Memory, Opcode, Operand,
    SI, SP,
};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Base, Bulk, Size};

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
    Instruction::call(Distance::Near, Operand::symbol(target), popped)
}

fn straight(instructions: Vec<Instruction>) -> Function {
    Function { blocks: index_vec![Block { instructions, exit: Exit::End }], ..Function::default() }
}

/// Leaves with the code in AL.
fn exit_to_dos() -> [Instruction; 2] {
    [Instruction::mov(Size::Byte, AH, Operand::number(0x4C)), op(Opcode::Int, Operand::number(0x21))]
}

/// InitTask must come first, as it reads the loader's registers. It leaves BP at the end of the chain of frames.
pub fn windows_start(main: SymbolId, symbols: &mut Symbols) -> Function {
    let init_task = Instruction::call(Distance::Far, Operand::symbol(symbols.supplied("KERNEL.91")), 0);
    let begin = vec![init_task, Instruction::word(Opcode::Test, &[AX.into(), AX.into()])];
    let run = vec![op(Opcode::Push, DX), mov(AX, DI), mov(DX, SI), mov(CX, Extra), call(main, 2)];
    let blocks = index_vec![
        Block { instructions: begin, exit: Exit::Branch(Condition::NotEqual, [1, 2].map(BlockId::new)) },
        Block { instructions: run, exit: Exit::Jump(BlockId::new(2)) },
        Block { instructions: exit_to_dos().into(), exit: Exit::End },
    ];
    Function { blocks, ..Function::default() }
}

/// DOS starts a program with SS at its data and DS at its PSP, which `main` receives.
pub fn dos_start(main: SymbolId, symbols: &mut Symbols) -> Function {
    let [start, end] = ["__bss_start", "__bss_end"].map(|name| Operand::symbol(symbols.supplied(name)));
    let mut code = vec![mov(DX, Data), op(Opcode::Push, Stack), op(Opcode::Pop, Data), subtract(BP, BP)];
    code.extend([mov(DI, start), mov(CX, end), subtract(CX, DI), Instruction::mov(Size::Byte, AL, Operand::number(0))]);
    code.extend([Instruction::word(Opcode::Bulk(Bulk::Fill(Size::Byte)), &[]), mov(AX, DX)]);
    code.push(Instruction::plain_call(main));
    code.extend(exit_to_dos());
    straight(code)
}

/// Passes the handler the address of the three-byte call that came here.
pub fn trap(handler: SymbolId) -> Function {
    straight(vec![op(Opcode::Pop, AX), subtract(AX, Operand::number(3)), Instruction::plain_call(handler)])
}

/// Like [`trap`], but gives up the calls in progress, so that the handler has a stack to run on.
pub fn stack_overflow(handler: SymbolId, stack_top: Operand) -> Function {
    let mut function = trap(handler);
    function.blocks[BlockId::ENTRY].instructions.splice(2..2, [mov(SP, stack_top), subtract(BP, BP)]);
    function
}

/// Takes a pointer to the words AX, BX, CX, DX, SI, DI, flags and ES.
pub fn interrupt(number: u8) -> Function {
    let field = |index: u16| Memory::through(SI, 2 * index);
    let plain = [(AX, 0), (BX, 1), (CX, 2), (DX, 3), (DI, 5)];
    let mut code =
        vec![op(Opcode::Push, SI), op(Opcode::Push, DI), op(Opcode::Push, BP), op(Opcode::Push, AX), mov(SI, AX)];
    code.extend(plain.map(|(register, index)| mov(register, field(index))));
    code.extend([mov(Extra, field(7)), mov(SI, field(4)), op(Opcode::Int, Operand::number(number.into()))]);
    code.extend([mov(BP, SI), op(Opcode::Pop, SI), mov(field(4), BP), mov(field(7), Extra)]);
    code.extend(plain.map(|(register, index)| mov(field(index), register)));
    code.extend([Instruction::word(Opcode::Pushf, &[]), op(Opcode::Pop, field(6))]);
    code.extend([BP, DI, SI].map(|register| op(Opcode::Pop, register)));
    code.push(Instruction::ret(Distance::Near, 0));
    straight(code)
}

/// A far Pascal entry to an ordinary function.
///
/// SS is the program's data in every callback, so DS comes from there: no export or MakeProcInstance is needed. The
/// odd saved BP tells the kernel that a far return address follows, which it must patch when it moves the caller.
pub fn callback(target: SymbolId, source: &llvm_text::Function) -> Result<Function, Unsupported> {
    const FIRST_ARGUMENT: u16 = 6;
    let is_scalar = |ty: &Type| matches!(ty, Type::Int(..=32) | Type::Pointer);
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
    Ok(straight(code))
}
