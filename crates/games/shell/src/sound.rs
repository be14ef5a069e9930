//! The sounds of moves, on the PC speaker.

use boardgame::Sound;
use win16::Speaker;

/// The pitch and the fraction of each note. They are short, because the computer does not think while one plays.
fn notes(sound: Sound) -> &'static [[u8; 2]] {
    const REST: u8 = 0;
    match sound {
        Sound::Capture => &[[44, 32], [37, 32], [REST, 32]],
        Sound::FarMove => &[[49, 32], [56, 16], [REST, 64]],
        _ => &[[32, 64], [REST, 64]],
    }
}

/// Starts `sound`, and returns the speaker, which has to be given back. Stays silent if another program has it.
pub(crate) fn play(sound: Sound) -> Option<Speaker> {
    let mut speaker = Speaker::open().ok()?;
    for &[pitch, fraction] in notes(sound) {
        _ = speaker.note(pitch, fraction);
    }
    speaker.play();
    Some(speaker)
}
