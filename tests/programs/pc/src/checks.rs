//! What the program can check by itself. It prints a line for each fault, and then that it has finished.

use core::hint::black_box;

use dos::cpu::{AllRegisters, Registers};
use dos::far::{Far, FarBytesMut, Rows};
use dos::interrupt::{Error, Handler, MOST_HANDLERS, Next, Shared};
use dos::timer::{self, Timer};
use dos::video::{self, Adapter, Attribute, Graphics, Mode, Text};
use dos::{interrupt, println};

use crate::descend;

fn check(holds: bool, what: &str) {
    if !holds {
        println!("wrong: {what}");
    }
}

pub fn all() {
    registers();
    handlers_in_a_race();
    text();
    (0..6).for_each(rows);
    let modes =
        [Mode::Cga320x200, Mode::Cga640x200, Mode::Ega320x200, Mode::Ega640x350, Mode::Vga640x480, Mode::Vga320x200];
    println!("checked {} modes", modes.into_iter().filter(|&mode| graphics(mode)).count());
}

/// Fills, copies and masks three rows of `width` bytes, and compares that with doing it byte by byte.
fn rows(width: u8) {
    let mut bytes: [u8; 48] = core::array::from_fn(|index| index as u8);
    let (mut expected, mut far) = (bytes, FarBytesMut::from(&mut bytes[..]));
    far.fill_rows(Rows { start: 1, step: 7, count: 3 }, black_box(width), [0xA5, 0x3C]);
    far.copy_rows(Rows { start: 24, step: 8, count: 3 }, black_box(width).into(), 2, 6);
    far.mask_column(Rows { start: 25, step: 5, count: 3 }, 0xF0, [0x11, 0x82]);
    far.mask_column(Rows { start: 38, step: 3, count: 3 }, 0x1B, [0; 2]);
    let places = || (0..3).flat_map(|row| (0..width.into()).map(move |column: usize| (row, column)));
    places().for_each(|(row, column)| expected[1 + 7 * row + column] = [0xA5, 0x3C][row % 2]);
    places().for_each(|(row, column)| expected[24 + 8 * row + column] = expected[2 + 6 * row + column]);
    (0..3).for_each(|row| expected[25 + 5 * row] = expected[25 + 5 * row] & 0xF0 ^ [0x11, 0x82][row % 2]);
    (0..3).for_each(|row| expected[38 + 3 * row] &= 0x1B);
    check(bytes == expected, "rows of far bytes");
}

fn words(it: &AllRegisters) -> [u16; 9] {
    [it.ax, it.bx, it.cx, it.dx, it.si, it.di, it.es, it.ds, it.bp]
}

fn rotate(registers: &mut AllRegisters) -> Next {
    let it = registers;
    [it.bx, it.cx, it.dx, it.si, it.di, it.es, it.ds, it.bp, it.ax] = words(it);
    it.flags |= 1;
    Next::Return
}

fn registers() {
    let plain = Registers { ax: 1, bx: 2, cx: 3, dx: 4, si: 5, di: 6, flags: 0, es: 7 };
    let mut registers = plain.with_ds(8).with_bp(9);
    // SAFETY: these interrupts are free for programs, and only this function raises them.
    unsafe {
        let before = Far::<u32>::new(0, 4 * 0x60).read();
        let handler = Handler::install(0x60, rotate).unwrap();
        interrupt!(0x60, &mut registers);
        check(words(&registers) == [9, 1, 2, 3, 4, 5, 6, 7, 8] && registers.carry(), "every register, both ways");
        check(Handler::install(0x60, rotate).err() == Some(Error::Taken(0x60)), "a second handler");
        let others: [_; MOST_HANDLERS] = core::array::from_fn(|at| Handler::install(0x61 + at as u8, rotate));
        check(others.iter().position(Result::is_err) == Some(MOST_HANDLERS - 1), "too many handlers");
        drop((handler, others));
        check(Far::<u32>::new(0, 4 * 0x60).read() == before, "the vector after a drop");

        let _handler = Handler::install(0x12, |registers| {
            registers.bx += 1;
            Next::Chain
        });
        let mut registers = plain;
        interrupt!(0x12, &mut registers);
        check(registers.ax > 600 && registers.bx == 3, "a chain to the BIOS");
    }
}

/// The handler and the program run the same functions, and a real DOS is on its own stack for much of the time.
fn handlers_in_a_race() {
    static RUNS: Shared<[u32; 2]> = Shared::new([0; 2]);
    let mut timer = Timer::start(2000).unwrap();
    let first = timer::ticks();
    while timer::ticks() == first {}
    timer.on_tick(|| RUNS.lock(|runs| *runs = [runs[0] + 1, runs[1] + u32::from(descend(black_box(4)))]));
    let (start, mut is_whole) = (timer.count(), true);
    while timer::ticks() < first + 11 {
        // SAFETY: it only gives the date.
        unsafe { interrupt!(0x21, &mut Registers { ax: 0x2A00, ..Registers::default() }) };
        is_whole &= descend(black_box(10)) == 55 && RUNS.lock(|runs| runs[1] == 10 * runs[0]);
    }
    let counts = [timer.count() - start, RUNS.lock(|runs| runs[0])];
    check(is_whole, "results in a race");
    check(counts.iter().all(|count| count.abs_diff(1099) < 10), "the timer's ticks in ten of the BIOS's");
}

fn bios(ax: u16, cx: u16, dx: u16) -> u16 {
    let mut registers = Registers { ax, cx, dx, ..Registers::default() };
    // SAFETY: the callers only read the screen.
    unsafe { interrupt!(0x10, &mut registers) };
    registers.ax
}

fn text() {
    let mut text = Text::open().unwrap();
    text.clear(Attribute::REVERSE);
    text.write(78, 3, b"abc", Attribute::new(14, 1));
    text.set_cursor(Some((79, 3)));
    let seen = (bios(0x0800, 0, 0), text.get(0, 4), text.get(80, 0), text.memory().as_bytes().get(2 * 318));
    let second = Text::open().err();
    drop(text);
    check(seen == (0x1E62, Some((b' ', Attribute::REVERSE)), None, Some(b'a')), "text");
    check(second == Some(video::Error::InUse), "a second screen");
}

/// Compares the corner of the screen with what the BIOS reads there. Returns whether the adapter has the mode.
fn graphics(mode: Mode) -> bool {
    let Ok(mut screen) = Graphics::open(mode) else {
        check(Adapter::detect() < mode.adapter(), "a mode was refused");
        return false;
    };
    let (left, top) = (mode.size().0 - 32, mode.size().1 - 4);
    let shapes = [(0..40, 0..9, 6), (1..3, 0..2, 9), (7..25, 1..3, 0x35), (8..16, 2..4, 0), (31..32, 3..4, 15)];
    for (columns, rows, colour) in shapes.clone() {
        screen.fill(left + columns.start..left + columns.end, top + rows.start..top + rows.end, colour);
    }
    video::wait_for_retrace();
    let is_right = |(x, y)| {
        let shape = shapes.iter().rfind(|(columns, rows, _)| columns.contains(&x) && rows.contains(&y));
        let colour = shape.map(|shape| (u16::from(shape.2) % mode.colours()) as u8);
        [screen.pixel(left + x, top + y), Some(bios(0x0D00, left + x, top + y) as u8)] == [colour; 2]
    };
    let holds = (0..4).flat_map(|y| (0..32).map(move |x| (x, y))).all(is_right);
    let outside = [(left - 1, top), (0, top + 1), (left + 32, top)].map(|(x, y)| screen.pixel(x, y));
    drop(screen);
    check(holds && outside == [Some(0), Some(0), None], "pixels");
    true
}
