//! The keyboard: what is typed, and which keys are held down.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::SeqCst;

use crate::cpu::{AllRegisters, Registers};
use crate::interrupt::{Error, Handler, Next, refuse_in_handler};
use crate::port;

/// A key, by its place on the keyboard: its scan code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub u8);

#[allow(missing_docs, reason = "each is named after its label")]
impl Key {
    pub const ESCAPE: Self = Self(0x01);
    pub const BACKSPACE: Self = Self(0x0E);
    pub const TAB: Self = Self(0x0F);
    pub const ENTER: Self = Self(0x1C);
    pub const CTRL: Self = Self(0x1D);
    pub const LEFT_SHIFT: Self = Self(0x2A);
    pub const RIGHT_SHIFT: Self = Self(0x36);
    pub const ALT: Self = Self(0x38);
    pub const SPACE: Self = Self(0x39);
    pub const HOME: Self = Self(0x47);
    pub const UP: Self = Self(0x48);
    pub const PAGE_UP: Self = Self(0x49);
    pub const LEFT: Self = Self(0x4B);
    pub const RIGHT: Self = Self(0x4D);
    pub const END: Self = Self(0x4F);
    pub const DOWN: Self = Self(0x50);
    pub const PAGE_DOWN: Self = Self(0x51);
    pub const INSERT: Self = Self(0x52);
    pub const DELETE: Self = Self(0x53);
}

impl Key {
    /// One of F1 to F10.
    ///
    /// # Panics
    /// If there is no such key.
    pub const fn function(number: u8) -> Self {
        assert!(matches!(number, 1..=10), "the function keys are F1 to F10");
        Self(0x3A + number)
    }
}

/// Something that was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The key. With Shift, Ctrl or Alt, the BIOS gives some that type nothing a code of their own.
    pub key: Key,
    /// What it types, in the PC's character set. Ctrl+C is 3 here, and does not end the program.
    pub character: Option<u8>,
}

/// Which of the keys that change others are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Shift.
    pub shift: bool,
    /// Ctrl.
    pub ctrl: bool,
    /// Alt.
    pub alt: bool,
}

fn call_bios(function: u8) -> Registers {
    refuse_in_handler();
    let mut registers = Registers { ax: u16::from(function) << 8, ..Registers::default() };
    // SAFETY: none of the functions that are used here takes a pointer.
    unsafe { crate::interrupt!(0x16, &mut registers) };
    registers
}

/// Waits for the next stroke.
pub fn read() -> Stroke {
    let [character, code] = call_bios(0).ax.to_le_bytes();
    Stroke { key: Key(code), character: (character != 0).then_some(character) }
}

/// The next stroke, if one is waiting.
pub fn try_read() -> Option<Stroke> {
    (!call_bios(1).zero()).then(read)
}

/// The modifiers that are down now.
pub fn modifiers() -> Modifiers {
    let bits = call_bios(2).ax;
    Modifiers { shift: bits & 3 != 0, ctrl: bits & 4 != 0, alt: bits & 8 != 0 }
}

const IS_DOWN: u8 = 1;
const WAS_PRESSED: u8 = 2;
const RELEASE: u8 = 0x80;

static STATES: [AtomicU8; RELEASE as usize] = [const { AtomicU8::new(0) }; _];

/// Follows each key down and up, as a game needs.
///
/// The BIOS still gets every key, and beeps when 15 strokes are waiting. So keep calling [`try_read`].
#[derive(Debug)]
pub struct Tracker {
    _handler: Handler,
}

impl Tracker {
    /// Starts with every key up.
    ///
    /// # Errors
    /// If the keyboard's interrupt has a handler, as it has while another `Tracker` lives.
    pub fn start() -> Result<Self, Error> {
        // SAFETY: it changes only atomics.
        let handler = unsafe { Handler::install(0x09, on_key) }?;
        STATES.iter().for_each(|state| state.store(0, SeqCst));
        Ok(Self { _handler: handler })
    }

    /// Whether the key is down now.
    pub fn is_down(&self, key: Key) -> bool {
        STATES.get(usize::from(key.0)).is_some_and(|state| state.load(SeqCst) & IS_DOWN != 0)
    }

    /// The same, or whether it has been down since this was last asked. So no tap is too short to count.
    pub fn was_down(&self, key: Key) -> bool {
        STATES.get(usize::from(key.0)).is_some_and(|state| state.fetch_and(IS_DOWN, SeqCst) != 0)
    }
}

fn on_key(_: &mut AllRegisters) -> Next {
    const DATA_PORT: u16 = 0x60;
    /// A keyboard with 101 keys sends it before the code of a key that has a twin among the first 83.
    const PREFIX: u8 = 0xE0;
    static LAST: AtomicU8 = AtomicU8::new(0);
    // SAFETY: the BIOS reads the same byte again.
    let code = unsafe { port::read8(DATA_PORT) };
    let key = Key(code & !RELEASE);
    // Such a keyboard also pretends to work Shift around its arrow keys.
    let is_pretence = LAST.swap(code, SeqCst) == PREFIX && matches!(key, Key::LEFT_SHIFT | Key::RIGHT_SHIFT);
    let state = &STATES[usize::from(key.0)];
    match code & RELEASE {
        _ if code == PREFIX || is_pretence => {}
        0 => state.store(IS_DOWN | WAS_PRESSED, SeqCst),
        _ => _ = state.fetch_and(WAS_PRESSED, SeqCst),
    }
    Next::Chain
}
