//! Prints the time, finer than the BIOS's 55 ms ticks: the next tick's number, how many polls it took to come, and
//! how many polls a whole tick takes. It ends on the tick after that one.

#![no_std]
#![no_main]

dos::entry!(main);

fn ticks() -> u16 {
    // SAFETY: the BIOS keeps its count of ticks here.
    unsafe { dos::cpu::far_load16(0x40, 0x6C) }
}

#[inline(never)]
fn polls_until_next_tick() -> u16 {
    let (start, mut polls) = (ticks(), 0);
    while ticks() == start {
        polls += 1;
    }
    polls
}

fn main() {
    let polls = polls_until_next_tick();
    let report = [ticks(), polls, polls_until_next_tick()];
    dos::console::write_bytes(report.map(u16::to_le_bytes).as_flattened());
}
