//! The sounds of moves, on the PC speaker.

use boardgame::Sound;
use win16::Speaker;

/// About what [`load_driver`] takes.
pub(crate) const DRIVER_BYTES: u32 = 3500;

/// Has Windows load its sound driver, so that the first move need not wait for it or find memory for it.
pub(crate) fn load_driver() {
    _ = Speaker::open();
}

/// Starts `sound`, and returns the speaker, which has to be given back. Stays silent if another program has it.
pub(crate) fn play(sound: Sound) -> Option<Speaker> {
    let mut speaker = Speaker::open().ok()?;
    for &[pitch, fraction] in sound.notes() {
        _ = speaker.note(pitch, fraction);
    }
    speaker.play();
    Some(speaker)
}
