//! The clock, the drive and the power switch, and the journal.
//!
//! They are reached through the BIOS, past DOS, whose buffers stay as the game left them. The places on the hard disk
//! and in memory are those of `drive.rs` in the crate `boot`.

use core::ffi::CStr;

use dos::cpu::{self, Registers};
use win16::file::{self, File};
use win16::{Text, system};

const SECTOR: usize = 512;
const TRACK: u16 = 17;
/// Counted from the start of the last cylinder.
const SWITCHES: u16 = 0;
const JOURNAL: core::ops::Range<u16> = TRACK..4 * TRACK;
pub const INSERTED: u8 = 1;
pub const PROTECTED: u8 = 2;
/// In the resident boot record.
const WRITES_LEFT: u16 = 6;

unsafe extern "C" {
    #[link_name = "i8086.interrupt.60"]
    fn free_interrupt(registers: &mut Registers);
    #[link_name = "i8086.interrupt.13"]
    fn disk_interrupt(registers: &mut Registers);
}

/// Runs a few instructions that Rust cannot express, as the handler of an interrupt that nobody else uses.
///
/// # Safety
/// They must be sound, keep DS and BP, and end with IRET.
pub unsafe fn interrupt(code: &[u8], mut registers: Registers) {
    const VECTOR: u16 = 0x60 * 4;
    // SAFETY: the caller vouches for the code, which lies in the pinned data segment.
    unsafe {
        cpu::far_store16(0, VECTOR, code.as_ptr().expose_provenance() as u16);
        cpu::far_store16(0, VECTOR + 2, cpu::data_segment());
        free_interrupt(&mut registers);
    }
}

fn bios_word(offset: u16) -> u16 {
    // SAFETY: the BIOS's data are always there.
    unsafe { cpu::far_load16(0x40, offset) }
}

fn replace_writes_left(count: u16) -> u16 {
    const KILOBYTES: u16 = 0x13;
    let resident = bios_word(KILOBYTES) * 64;
    // SAFETY: the boot record lies just past the memory that the BIOS reports.
    unsafe {
        let earlier = cpu::far_load16(resident, WRITES_LEFT);
        cpu::far_store16(resident, WRITES_LEFT, count);
        earlier
    }
}

fn transfer(writes: bool, sector: u16, buffer: &mut [u8; SECTOR]) {
    const LAST_CYLINDER: u16 = 0x3140;
    let (cx, dx) = (LAST_CYLINDER | (sector % TRACK + 1), (sector / TRACK) << 8 | 0x80);
    let (ax, bx) = (if writes { 0x0301 } else { 0x0201 }, buffer.as_mut_ptr().expose_provenance() as u16);
    let writes_left = replace_writes_left(0);
    // SAFETY: the buffer holds the one sector.
    unsafe { disk_interrupt(&mut Registers { ax, bx, cx, dx, es: cpu::data_segment(), ..Registers::default() }) };
    replace_writes_left(writes_left);
}

pub struct Machine {
    /// The switches, and after them the count of runs, which so outlasts a power cut.
    switches: [u8; SECTOR],
    page: [u8; SECTOR],
    page_number: u16,
    length: usize,
}

impl Machine {
    /// Also sets the clock, so that a run goes the same way on any day.
    pub fn start() -> Self {
        const TICKS: u16 = 0x6C;
        let tick = bios_word(TICKS);
        while bios_word(TICKS) == tick {}
        for (ax, cx, dx) in [(0x2B00, 1986, 0x0801), (0x2D00, 0x0900, 0)] {
            // SAFETY: setting the date and the time takes no pointer.
            unsafe { cpu::interrupt_21(&mut Registers { ax, cx, dx, ..Registers::default() }) };
        }
        let mut machine = Self { switches: [0; SECTOR], page: [0; SECTOR], page_number: JOURNAL.start, length: 0 };
        transfer(false, SWITCHES, &mut machine.switches);
        machine.switches[1] = machine.switches[1].wrapping_add(1);
        machine.set_drive(machine.drive());
        machine
    }

    pub fn run(&self) -> u8 {
        self.switches[1]
    }

    pub fn drive(&self) -> u8 {
        self.switches[0]
    }

    pub fn set_drive(&mut self, switches: u8) {
        self.switches[0] = switches;
        transfer(true, SWITCHES, &mut self.switches);
    }

    /// The power goes just before the `count`th write to a disk from now.
    pub fn cut_power_at_write(&self, count: u16) {
        replace_writes_left(count);
    }

    /// Moves the clock on by so many ticks at once.
    pub fn tick(&self, ticks: u16) {
        // The timer's handlers are not reentrant, so the real one is masked meanwhile:
        // in al, 21h; push ax; or al, 1; out 21h, al; int 8; pop ax; out 21h, al; iret
        const CODE: [u8; 13] = [0xE4, 0x21, 0x50, 0x0C, 0x01, 0xE6, 0x21, 0xCD, 0x08, 0x58, 0xE6, 0x21, 0xCF];
        // SAFETY: the handlers of a hardware interrupt keep every register.
        (0..ticks).for_each(|_| unsafe { interrupt(&CODE, Registers::default()) });
    }

    /// Adds a line to the journal.
    pub fn write(&mut self, first: &CStr, rest: &[u8]) {
        for &byte in first.to_bytes().iter().chain(rest).chain(b"\n") {
            self.page[self.length] = byte;
            self.length += 1;
            if self.length == SECTOR {
                transfer(true, self.page_number, &mut self.page);
                (self.page, self.length) = ([0; SECTOR], 0);
                self.page_number += 1;
                assert!(JOURNAL.contains(&self.page_number), "the journal is full");
            }
        }
        transfer(true, self.page_number, &mut self.page);
    }

    pub fn write_numbers(&mut self, first: &CStr, numbers: &[i16]) {
        let mut text = Text::<32>::new();
        numbers.iter().for_each(|&number| _ = text.push_byte(b' ').push_signed(number));
        self.write(first, text.to_bytes());
    }
}

pub fn is_on_floppy() -> bool {
    system::path_beside_program(c"").to_bytes().starts_with(b"A:")
}

/// Gives all the floppy but `spare` kilobytes to a file, or with `None` deletes that file.
pub fn fill(spare: Option<u16>) {
    let path = system::path_beside_program(c"FILLER");
    let write = |spare: u16| {
        let mut filler = File::create(&path)?;
        while filler.write_all(&[0; 1024]).is_ok() {}
        let size = filler.size()?.saturating_sub(u32::from(spare) * 1024);
        filler.seek(file::SeekFrom::Start(size))?;
        filler.truncate()?;
        filler.close()
    };
    // The floppy may have no room even for its name, which is as good.
    _ = spare.map_or_else(|| file::remove_file(&path), write);
}
