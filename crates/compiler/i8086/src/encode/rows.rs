//! The loops over the rows of a rectangle in far memory. [`bulk_registers`](crate::machine::bulk_registers) has their inputs.
//!
//! They are written out because compiled code would load the segment registers again for each row.

use super::{LOOP, MOVSB, POP_DS, PUSH_DS, REP, STOSB, THROUGH_ES};

const JC: u8 = 0x72;
const JZ: u8 = 0x74;
const JNZ: u8 = 0x75;
const JMP: u8 = 0xEB;
const MOV_ES_CX: [u8; 2] = [0x8E, 0xC1];
const ADD_DI_DX: [u8; 2] = [0x01, 0xD7];

pub(super) fn copy() -> Vec<u8> {
    const MOV_DS_CX: [u8; 2] = [0x8E, 0xD9];
    const ADD_SI_BX: [u8; 2] = [0x01, 0xDE];
    const AL: u8 = 0;
    [&[PUSH_DS][..], &MOV_ES_CX, &MOV_DS_CX, &each_row(MOVSB, AL, &ADD_SI_BX), &[POP_DS]].concat()
}

pub(super) fn fill() -> Vec<u8> {
    const XCHG_AX_SI: u8 = 0x96;
    const BL: u8 = 3;
    [&MOV_ES_CX[..], &each_row(STOSB, BL, &[XCHG_AX_SI])].concat()
}

pub(super) fn mask_column() -> Vec<u8> {
    const MOV_ES_SI: [u8; 2] = [0x8E, 0xC6];
    const AND_AL: [u8; 3] = [THROUGH_ES, 0x20, 0x05];
    const XOR_BL: [u8; 3] = [THROUGH_ES, 0x30, 0x1D];
    const XCHG_BL_BH: [u8; 2] = [0x86, 0xDF];
    const TEST_BX_BX: [u8; 2] = [0x85, 0xDB];
    // A black line inverts nothing.
    let [inverting, plain] =
        [&[&XOR_BL[..], &XCHG_BL_BH].concat()[..], &[]].map(|invert| repeated(&[&AND_AL, invert, &ADD_DI_DX], LOOP));
    [&MOV_ES_SI[..], &TEST_BX_BX, &either(JZ, &inverting, &plain)].concat()
}

/// Runs `string` on each row, and then `next`. The register `width` has the bytes of a row, and its high half the rows.
/// Rows of an odd width have a loop of their own.
fn each_row(string: u8, width: u8, next: &[u8]) -> Vec<u8> {
    const MOV_CH_0: [u8; 2] = [0xB5, 0];
    let (halve_width, width_to_cl, count_row) = ([0xD0, 0xE8 | width], [0x8A, 0xC8 | width], [0xFE, 0xCC | width]);
    let [even, odd] = [&[][..], &[string]]
        .map(|last| repeated(&[&width_to_cl, &[REP, string | 1], last, &ADD_DI_DX, next, &count_row], JNZ));
    [&MOV_CH_0[..], &halve_width, &either(JC, &even, &odd)].concat()
}

/// Runs `second` if the conditional `jump` is taken, and else `first`.
fn either(jump: u8, first: &[u8], second: &[u8]) -> Vec<u8> {
    [&[jump, first.len() as u8 + 2], first, &[JMP, second.len() as u8], second].concat()
}

/// `body`, and a short `jump` back to its start.
fn repeated(body: &[&[u8]], jump: u8) -> Vec<u8> {
    let body = body.concat();
    [&body[..], &[jump, (body.len() as u8 + 2).wrapping_neg()]].concat()
}
