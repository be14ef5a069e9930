//! An interpreter for a small stack machine.

const HALT: u8 = 0;
const PUSH: u8 = 1;
const LOAD: u8 = 2;
const STORE: u8 = 3;
const ADD: u8 = 4;
const SUB: u8 = 5;
const AND: u8 = 6;
const HALVE: u8 = 7;
const DUP: u8 = 8;
const JUMP: u8 = 9;
const JUMP_IF_ZERO: u8 = 10;

/// Counts, in variable 1, the Collatz steps from variable 0 down to 1.
#[rustfmt::skip]
const COLLATZ: [u8; 42] = [
    LOAD, 0, PUSH, 1, SUB, JUMP_IF_ZERO, 39,
    LOAD, 1, PUSH, 1, ADD, STORE, 1,
    LOAD, 0, DUP, PUSH, 1, AND, JUMP_IF_ZERO, 34,
    DUP, DUP, ADD, ADD, PUSH, 1, ADD, STORE, 0, JUMP, 0, HALT,
    HALVE, STORE, 0, JUMP, 0,
    LOAD, 1, HALT,
];

fn interpret(code: &[u8], input: u16) -> u16 {
    let (mut stack, mut variables) = ([0u16; 16], [input, 0, 0, 0]);
    let (mut depth, mut at) = (0, 0);
    loop {
        let opcode = code[at];
        at += 1;
        match opcode {
            PUSH => {
                stack[depth] = code[at].into();
                depth += 1;
                at += 1;
            }
            LOAD => {
                stack[depth] = variables[usize::from(code[at])];
                depth += 1;
                at += 1;
            }
            STORE => {
                depth -= 1;
                variables[usize::from(code[at])] = stack[depth];
                at += 1;
            }
            ADD => {
                depth -= 1;
                stack[depth - 1] = stack[depth - 1].wrapping_add(stack[depth]);
            }
            SUB => {
                depth -= 1;
                stack[depth - 1] = stack[depth - 1].wrapping_sub(stack[depth]);
            }
            AND => {
                depth -= 1;
                stack[depth - 1] &= stack[depth];
            }
            HALVE => stack[depth - 1] >>= 1,
            DUP => {
                stack[depth] = stack[depth - 1];
                depth += 1;
            }
            JUMP => at = code[at].into(),
            JUMP_IF_ZERO => {
                depth -= 1;
                at = if stack[depth] == 0 { code[at].into() } else { at + 1 };
            }
            _ => return stack[depth - 1],
        }
    }
}

/// Runs one program on many inputs.
pub fn run(seed: u16) -> u16 {
    let mut total = 0;
    for input in 1..seed % 16 + 120 {
        total += interpret(core::hint::black_box(&COLLATZ), input);
    }
    total
}
