//! The PC's timer: the BIOS's clock, a faster one, and the speaker's tone.

use core::ops::RangeInclusive;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::SeqCst;

use crate::cpu::AllRegisters;
use crate::far::Far;
use crate::interrupt::{self, Error, Global, Handler, Next, ending};
use crate::port;

/// The rates that a [`Timer`] can have.
pub const HERTZ: RangeInclusive<u16> = 19..=10_000;

/// The timer divides this frequency.
const INPUT_HERTZ: u32 = 1_193_182;
/// It stands for 65,536.
const USUAL_DIVISOR: u16 = 0;
const INTERRUPT: u8 = 0x08;
const CLOCK_CHANNEL: u8 = 0;
const SPEAKER_CHANNEL: u8 = 2;
const SPEAKER_PORT: u16 = 0x61;
const SPEAKER_ON: u8 = 3;

static DIVISOR: Global<u16> = Global::new(USUAL_DIVISOR);
/// The input's cycles since the BIOS was last called.
static CYCLES: Global<u16> = Global::new(0);
static HANDLER: Global<Option<fn()>> = Global::new(None);
static COUNT: AtomicU32 = AtomicU32::new(0);
static IS_SOUNDING: Global<bool> = Global::new(false);

/// The BIOS's count of ticks since midnight. There are 18.2 in a second, even while a [`Timer`] runs.
pub fn ticks() -> u32 {
    // SAFETY: the BIOS keeps it there.
    interrupt::without(|| unsafe { Far::<u32>::new(0x40, 0x6C).read() })
}

/// The timer at a rate of the program's choice. Dropping it brings back the usual rate, and so does the program's end.
#[derive(Debug)]
pub struct Timer {
    _handler: Handler,
}

impl Timer {
    /// Makes the timer tick `hertz` times a second.
    ///
    /// # Errors
    /// If its interrupt has a handler, as it has while another `Timer` lives.
    ///
    /// # Panics
    /// If `hertz` is outside [`HERTZ`].
    pub fn start(hertz: u16) -> Result<Self, Error> {
        assert!(HERTZ.contains(&hertz), "the timer ticks from 19 to 10,000 times a second");
        // SAFETY: it changes no register, and the program's own function is restricted.
        let handler = unsafe { Handler::install(INTERRUPT, on_tick) }?;
        interrupt::without(|| {
            COUNT.store(0, SeqCst);
            set_rate(divisor(hertz));
        });
        Ok(Self { _handler: handler })
    }

    /// Its ticks since it started.
    pub fn count(&self) -> u32 {
        COUNT.load(SeqCst)
    }

    /// Waits for the next tick.
    pub fn wait(&self) {
        let start = self.count();
        while self.count() == start {}
    }

    /// Calls `handler` at each tick from now on, in the middle of whatever the program is doing.
    ///
    /// The handler can use atomics, [`Shared`](interrupt::Shared) values and the [`Speaker`]. It panics if it uses DOS,
    /// the BIOS, the heap, or the locks and thread locals of `std`.
    pub fn on_tick(&mut self, handler: fn()) {
        interrupt::without(|| HANDLER.0.set(Some(handler)));
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        interrupt::without(|| {
            HANDLER.0.set(None);
            set_rate(USUAL_DIVISOR);
        });
    }
}

fn on_tick(_: &mut AllRegisters) -> Next {
    COUNT.fetch_add(1, SeqCst);
    if let Some(handler) = HANDLER.0.get() {
        interrupt::restricted(handler);
    }
    let (cycles, is_due) = CYCLES.0.get().overflowing_add(DIVISOR.0.get());
    CYCLES.0.set(cycles);
    if is_due || DIVISOR.0.get() == USUAL_DIVISOR {
        return Next::Chain;
    }
    interrupt::acknowledge();
    Next::Return
}

/// The speaker. It falls silent when the program ends. A handler can use one that it finds in a
/// [`Shared`](interrupt::Shared).
#[derive(Clone, Copy, Debug)]
pub struct Speaker(());

impl Speaker {
    /// Makes no sound yet.
    pub fn open() -> Self {
        ending::arrange();
        Self(())
    }

    /// Sounds a tone until the next call. One below 19 hertz is silence.
    pub fn play(self, hertz: u16) {
        if hertz < *HERTZ.start() {
            return self.stop();
        }
        interrupt::without(|| {
            set_divisor(SPEAKER_CHANNEL, divisor(hertz));
            switch_speaker(SPEAKER_ON);
        });
    }

    /// Ends the tone.
    pub fn stop(self) {
        interrupt::without(|| switch_speaker(0));
    }
}

fn switch_speaker(bits: u8) {
    IS_SOUNDING.0.set(bits != 0);
    // SAFETY: the port's other bits stay as they are.
    unsafe { port::write8(SPEAKER_PORT, port::read8(SPEAKER_PORT) & !SPEAKER_ON | bits) }
}

fn divisor(hertz: u16) -> u16 {
    ((INPUT_HERTZ + u32::from(hertz / 2)) / u32::from(hertz)) as u16
}

fn set_rate(divisor: u16) {
    DIVISOR.0.set(divisor);
    set_divisor(CLOCK_CHANNEL, divisor);
}

/// Interrupts must be disabled.
fn set_divisor(channel: u8, divisor: u16) {
    const FIRST_CHANNEL: u16 = 0x40;
    const COMMAND: u16 = 0x43;
    /// Both bytes follow, for a square wave.
    const SQUARE_WAVE: u8 = 0x36;
    // SAFETY: neither channel is the one that refreshes the memory.
    unsafe {
        port::write8(COMMAND, channel << 6 | SQUARE_WAVE);
        divisor.to_le_bytes().into_iter().for_each(|byte| port::write8(FIRST_CHANNEL + u16::from(channel), byte));
    }
}

/// For the program's end.
pub(crate) fn restore() {
    if DIVISOR.0.get() != USUAL_DIVISOR {
        set_rate(USUAL_DIVISOR);
    }
    if IS_SOUNDING.0.get() {
        switch_speaker(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divisor_is_the_nearest_and_fits_sixteen_bits() {
        assert_eq!([*HERTZ.start(), 440, 1000, *HERTZ.end()].map(divisor), [62_799, 2712, 1193, 119]);
    }
}
