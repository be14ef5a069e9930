//! Sends the game that is running seeded random clicks, keys and resizes, closes it, and looks for leaks.
//!
//! GDI objects outlive the program that leaks them, so they show too. The game is started again for a short run, and
//! once more for the measured one, since Windows keeps some of what a first run makes it load. RESULT.TXT has the outcome.

#![no_std]
#![no_main]

mod leaks;

use boardgame::Random;
use core::ffi::CStr;
use dos::cpu::{self, Registers};
use win16::file::File;
use win16::sys::{self, HWND};
use win16::{Text, Ui, system};

/// The title and the file of each game.
const GAMES: [(&CStr, &CStr); 3] =
    [(c"Two Eat One", c"TWOEAT.EXE"), (c"Flip", c"FLIP.EXE"), (c"Gomoku", c"GOMOKU.EXE")];
const WARM_UP: u16 = 1000;
const INPUTS: u16 = 5000;
/// Windows' own count of objects goes up and down by this much from one run to the next.
const NOISE: u16 = 2;
const ZOOM: u16 = 0xF030;
const CLOSE: u16 = 0xF060;
/// Enter, Escape, Tab, Space, the arrows, F1 and every accelerator.
const KEYS: &[u8] = b"\r\r\x1B\x1B\x1B\t    %&'(%&'(pNZQRSLHVP";
/// The ids of the menu items, but for Exit.
const COMMANDS: &[u8] =
    &[106, 107, 109, 110, 111, 111, 120, 122, 130, 131, 132, 133, 140, 141, 142, 150, 151, 161, 162, 163, 164];

win16::entry!(main);

fn main(_: &mut Ui) -> win16::Result<()> {
    let mut random = Random::new(1);
    let (title, file) = loop {
        match GAMES.into_iter().find(|(title, _)| !find_game(title).is_null()) {
            Some(game) => break game,
            None => give_way(),
        }
    };
    let lost = play(title, 0, &mut random).and_then(|()| {
        leaks::grow_heaps();
        let (mut objects, mut free) = (0, 0);
        // The first measurement is too high by what the run after it makes Windows keep.
        for inputs in [WARM_UP, 0] {
            start_game(file);
            play(title, inputs, &mut random)?;
            (objects, free) = (leaks::gdi_objects(), system::free_memory());
        }
        start_game(file);
        play(title, INPUTS, &mut random)?;
        Ok((leaks::gdi_objects().saturating_sub(objects), free.saturating_sub(system::free_memory())))
    });
    let mut text = Text::<64>::new();
    match lost {
        Ok((objects, bytes)) => {
            text.push_number(INPUTS)
                .push(c" inputs lost at most ")
                .push_number(objects.max(NOISE))
                .push(c" objects and ");
            text.push_u32(bytes).push(c" bytes")
        }
        Err(input) => text.push(c"The game ended at input ").push_number(input),
    };
    report(&text);
    Ok(())
}

fn report(text: &Text<64>) {
    File::create(&system::path_beside_program(c"RESULT.TXT")).unwrap().write_all(text.to_bytes()).unwrap();
}

/// Plays, and closes the game. The error is the number of the input at which it ended by itself.
fn play(title: &CStr, inputs: u16, random: &mut Random) -> Result<(), u16> {
    while find_game(title).is_null() {
        give_way();
    }
    let game = find_game(title);
    for input in 0..inputs {
        if input % 100 == 0 {
            // In case of a hang.
            let mut text = Text::new();
            text.push(c"Busy after input ").push_number(input);
            report(&text);
        }
        // SAFETY: the window existed after the last input.
        let takes_input = unsafe { sys::IsWindowEnabled(game) != 0 };
        let mut pick = |choices: &[u8]| u16::from(choices[usize::from(random.below(choices.len() as u16))]);
        let (key, command) = (pick(KEYS), pick(COMMANDS));
        match random.below(100) {
            0 if takes_input => post(game, sys::WM_SYSCOMMAND, ZOOM, 0),
            1..4 if takes_input => post(game, sys::WM_COMMAND, command, 0),
            4..80 if takes_input => {
                let point = u32::from(random.below(300)) << 16 | u32::from(140 + random.below(360));
                post(game, sys::WM_LBUTTONDOWN, sys::MK_LBUTTON, point);
                post(game, sys::WM_LBUTTONUP, 0, point);
            }
            _ => strike(key),
        }
        if !exists(game) {
            return Err(input);
        }
    }
    while exists(game) {
        // SAFETY: it takes no argument.
        if unsafe { sys::GetActiveWindow() } == game {
            post(game, sys::WM_SYSCOMMAND, CLOSE, 0);
        } else {
            strike([sys::VK_ESCAPE, sys::VK_RETURN][usize::from(random.below(2))]);
        }
    }
    (0..100).for_each(|_| give_way());
    Ok(())
}

fn start_game(file: &CStr) {
    let (path, command_line, show) = (system::path_beside_program(file), b"\x07/seed=1\r", [2u16, 1]);
    let near = |pointer: *const u8| pointer.expose_provenance() as u16;
    let data = cpu::data_segment();
    let block = [0, near(command_line.as_ptr()), data, near(show.as_ptr().cast()), data, 0, 0];
    let (dx, bx) = (near(path.as_ptr().cast()), near(block.as_ptr().cast()));
    // SAFETY: Windows takes over this DOS function, and reads only the path and the block.
    unsafe { cpu::interrupt_21(&mut Registers { ax: 0x4B00, bx, dx, es: data, ..Registers::default() }) };
}

/// The active window, if it has this title. On Windows 1.03 FindWindow also finds windows that were not asked for.
fn find_game(title: &CStr) -> HWND {
    let mut text = [0u8; 16];
    // SAFETY: the window exists, and the buffer has the stated size.
    unsafe {
        let active = sys::GetActiveWindow();
        if !active.is_null() {
            sys::GetWindowText(active, text.as_mut_slice().into(), text.len() as i16);
        }
        if text.starts_with(title.to_bytes_with_nul()) { active } else { HWND::NULL }
    }
}

fn exists(window: HWND) -> bool {
    // SAFETY: it takes any number.
    unsafe { sys::IsWindow(window) != 0 }
}

fn give_way() {
    // SAFETY: this program has no window to be called back.
    unsafe { sys::Yield() };
}

fn strike(key: u16) {
    // SAFETY: they take no argument.
    let (focus, active) = unsafe { (sys::GetFocus(), sys::GetActiveWindow()) };
    let window = if focus.is_null() { active } else { focus };
    post(window, sys::WM_KEYDOWN, key, 1);
    post(window, sys::WM_KEYUP, key, 0xC000_0001);
}

fn post(window: HWND, message: u16, word: u16, long: u32) {
    // SAFETY: the window exists, and no message here carries a pointer.
    while exists(window) && unsafe { sys::PostMessage(window, message, word, long) == 0 } {
        give_way();
    }
    // Time to paint: Windows 1.03 itself leaks a region if a box is dismissed before it has been painted.
    (0..4).for_each(|_| give_way());
    // SAFETY: the window exists.
    if message == sys::WM_KEYUP || exists(window) && unsafe { sys::IsWindowEnabled(window) == 0 } {
        (0..20).for_each(|_| give_way());
    }
}
