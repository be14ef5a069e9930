//! The sounds of moves, on the PC speaker.

use boardgame::Sound;
use win16::Speaker;

/// Starts `sound`, and returns the speaker, which has to be given back. Stays silent if another program has it.
pub(crate) fn play(sound: Sound) -> Option<Speaker> {
    let mut speaker = Speaker::open().ok()?;
    for &[pitch, fraction] in sound.notes() {
        _ = speaker.note(pitch, fraction);
    }
    speaker.play();
    Some(speaker)
}
