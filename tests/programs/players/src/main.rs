//! Plays the games in the file of orders, and prints a report on each move. Times are in the BIOS's ticks.
#![no_std]
#![no_main]

use dos::file::File;

dos::entry!(main);

fn clock() -> u32 {
    // SAFETY: the BIOS keeps its count of ticks here.
    unsafe { dos::cpu::far_load16(0x40, 0x6C) }.into()
}

fn main() {
    let (mut orders, mut order) = (File::open(players::ORDERS).expect("the orders are here"), [0; 4]);
    while orders.read(&mut order) == Ok(order.len()) {
        players::play(order, clock, &mut |report| dos::console::write_bytes(report.to_bytes().as_flattened()));
    }
}
