//! The way from a vector into Rust.
//!
//! Compiled code needs SS and DS to be the data segment, while an interrupt may come on a stack of DOS's. So a vector
//! leads to a few instructions that change stacks. They lie in the data segment, where CS tells them which that is.

use core::mem::{MaybeUninit, offset_of};

use super::{MOST_HANDLERS, Next, STACK_BYTES, ending, without};
use crate::cpu::{AllRegisters, data_segment};
use crate::far::Far;

/// The slot for the end of the program, which is entered even from within a handler.
pub const LAST: usize = MOST_HANDLERS;

const CODE_BYTES: usize = 88;
/// The place in the code that skips the test for a running handler.
const UNCONDITIONAL: u16 = 2;
const CONDITIONAL: u16 = 6;
/// On the interrupted stack, from its top: the flags that the code saves, the return into the slot, IP, CS and flags.
const RETURN_INTO_SLOT: u16 = 2;
const INTERRUPTED_FLAGS: u16 = 8;

type Vector = Far<Far<u8>>;

#[repr(C)]
struct Slot {
    /// A near call to the common code, and the opcode of a far jump to `previous`.
    code: [u8; 4],
    previous: Far<u8>,
    vector: Vector,
    /// `None` if the slot is free.
    function: Option<fn(&mut AllRegisters) -> Next>,
}

#[repr(C)]
struct Area {
    stack: [u8; STACK_BYTES],
    /// The first words that are pushed.
    registers: AllRegisters,
    interrupted_stack: Far<u16>,
    segment: u16,
    is_running: bool,
    returns: bool,
    code: [u8; CODE_BYTES],
    slots: [Slot; LAST + 1],
}

/// The crate `platform` knows it by its path, and keeps it in the data segment.
static mut AREA: MaybeUninit<Area> = MaybeUninit::zeroed();

fn area() -> *mut Area {
    (&raw mut AREA).cast()
}

/// The offset in the data segment of the byte at `place` in the area.
fn offset(place: usize) -> u16 {
    Far::from_near(area()).offset() + place as u16
}

fn slot_offset(slot: usize) -> u16 {
    offset(offset_of!(Area, slots) + slot * size_of::<Slot>())
}

/// Writes the code that all slots share.
pub fn set_up() {
    unsafe extern "C" {
        #[link_name = "i8086.handler_entry"]
        fn handler_entry(function: extern "C" fn()) -> u32;
    }
    let stack = offset_of!(Area, interrupted_stack);
    let [[sp0, sp1], [ss0, ss1], [own0, own1], [run0, run1], [ret0, ret1], [low0, low1]] =
        [stack, stack + 2, offset_of!(Area, segment), offset_of!(Area, is_running), offset_of!(Area, returns), 0]
            .map(|place| offset(place).to_le_bytes());
    // SAFETY: it only gives an address.
    let [far0, far1, far2, far3] = unsafe { handler_entry(dispatch) }.to_le_bytes();
    #[rustfmt::skip]
    let code = [
        0x9D, 0xC3,                                                 // chain: popf; ret
        0x9C, 0xFA, 0xEB, 0x0A,                                     // unconditional: pushf; cli; jmp enter
        0x9C, 0xFA,                                                 // conditional: pushf; cli
        0x2E, 0x80, 0x3E, run0, run1, 0x00, 0x75, 0xF0,             // cmp cs:[is_running], 0; jne chain
        0x2E, 0x89, 0x26, sp0, sp1, 0x2E, 0x8C, 0x16, ss0, ss1,     // enter: mov cs:[interrupted_stack], sp and ss
        0x2E, 0x8E, 0x16, own0, own1, 0xBC, sp0, sp1,               // mov ss, cs:[segment]; mov sp, end of registers
        0x55, 0x1E, 0x06, 0x9C, 0x57, 0x56, 0x52, 0x51, 0x53, 0x50, // push bp, ds, es, flags, di, si, dx, cx, bx, ax
        0x0E, 0x1F, 0xFC, 0x31, 0xED, 0xB8, low0, low1,             // push cs; pop ds; cld; xor bp, bp; mov ax, stack
        0x9A, far0, far1, far2, far3,                               // call dispatch
        0x80, 0x3E, ret0, ret1, 0x00,                               // cmp [returns], 0
        0x58, 0x5B, 0x59, 0x5A, 0x5E, 0x5F, 0x5D, 0x07, 0x1F, 0x5D, // pop ax, bx, cx, dx, si, di, bp, es, ds, bp
        0x2E, 0x8E, 0x16, ss0, ss1, 0x2E, 0x8B, 0x26, sp0, sp1,     // mov ss and sp, cs:[interrupted_stack]
        0x74, 0xAC,                                                 // je chain
        0x83, 0xC4, 0x04, 0xCF,                                     // add sp, 4; iret
    ];
    // SAFETY: no vector leads here yet.
    unsafe { ((*area()).code, (*area()).segment) = (code, data_segment()) };
}

extern "C" fn dispatch() {
    unsafe extern "C" {
        #[link_name = "i8086.disable_interrupts"]
        safe fn disable_interrupts() -> u16;
    }
    // SAFETY: interrupts are disabled, the program changes the area only while they are, and handlers do not nest.
    unsafe {
        (&raw mut (*area()).is_running).write_volatile(true);
        ending::note_handler(true);
        let stack = (*area()).interrupted_stack;
        let slot = usize::from(stack.byte_add(RETURN_INTO_SLOT).read() - slot_offset(0)) / size_of::<Slot>();
        let (registers, flags) = (&mut (*area()).registers, stack.byte_add(INTERRUPTED_FLAGS));
        registers.flags = flags.read();
        let returns = (*area()).slots[slot].function.is_some_and(|function| function(registers) == Next::Return);
        // The handler may have enabled them.
        disable_interrupts();
        if returns {
            flags.write(registers.flags);
        }
        (*area()).returns = returns;
        ending::note_handler(false);
        (&raw mut (*area()).is_running).write_volatile(false);
    }
}

fn vector_of(slot: usize) -> Option<Vector> {
    // SAFETY: a handler that changes a slot is not installed by safe code.
    unsafe { (*area()).slots[slot].function.map(|_| (*area()).slots[slot].vector) }
}

pub fn is_hooked(vector: Vector) -> bool {
    (0..=LAST).any(|slot| vector_of(slot) == Some(vector))
}

pub fn free_slot() -> Option<usize> {
    (0..LAST).find(|&slot| vector_of(slot).is_none())
}

/// Makes the far pointer at `vector` lead to `function`.
///
/// # Safety
/// The slot must be free, [`set_up`] must have been called, and the function must suit those who use the pointer.
pub unsafe fn hook(slot: usize, vector: Vector, function: fn(&mut AllRegisters) -> Next) {
    const CALL: u8 = 0xE8;
    const FAR_JUMP: u8 = 0xEA;
    let (own, common) = (slot_offset(slot), offset(offset_of!(Area, code)));
    let target = common + if slot == LAST { UNCONDITIONAL } else { CONDITIONAL };
    let [low, high] = target.wrapping_sub(own + 3).to_le_bytes();
    // SAFETY: passed on to the caller.
    without(|| unsafe {
        let (code, previous) = ([CALL, low, high, FAR_JUMP], vector.read());
        (*area()).slots[slot] = Slot { code, previous, vector, function: Some(function) };
        vector.write(Far::new(data_segment(), own));
    });
}

/// Puts back what the slot's vector held. Its code stays, so a handler may remove itself.
pub fn unhook(slot: usize) {
    // SAFETY: only a slot that is in use has a function.
    without(|| unsafe {
        let slot = &mut (*area()).slots[slot];
        if slot.function.take().is_some() {
            slot.vector.write(slot.previous);
        }
    });
}

/// What the vector of `slot` held before.
pub fn previous(slot: usize) -> Far<u8> {
    // SAFETY: any bits are an address.
    unsafe { (*area()).slots[slot].previous }
}
