//! Calls the interrupts that leave the stack or DS changed.

#![no_std]
#![no_main]

use dos::cpu::{Registers, interrupt_21};

dos::entry!(main);

unsafe extern "C" {
    #[link_name = "i8086.interrupt.25"]
    fn absolute_read(registers: &mut Registers);
}

fn main() {
    let mut sector = [0u8; 512];
    let mut read =
        Registers { ax: 2, cx: 1, bx: sector.as_mut_ptr().expose_provenance() as u16, ..Registers::default() };
    dos::println!("before");
    // SAFETY: it reads one sector of drive C into a buffer of that size.
    unsafe { absolute_read(&mut read) };
    dos::println!("after 25h");

    // It points DS:BX at the drive's media byte, and gives the size of a sector.
    let mut drive = Registers { ax: 0x1B00, ..Registers::default() };
    // SAFETY: it writes no memory.
    unsafe { interrupt_21(&mut drive) };
    dos::println!("after 1Bh: {}", drive.cx);
}
