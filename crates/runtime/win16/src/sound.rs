use win16_sys as sys;

use crate::{Error, Result};

/// Sounds the system's warning beep.
pub fn beep() {
    // SAFETY: no pointer is passed.
    unsafe { sys::MessageBeep(0) };
}

/// The PC speaker, which one program at a time can have. Notes play in the background; dropping it cuts them off.
///
/// Windows loads its sound driver with the first code that can call it, which takes an XT 0.06 s. No method is inlined,
/// so a program that gives this type a segment of its own starts without that.
#[derive(Debug)]
pub struct Speaker(core::marker::PhantomData<*mut ()>);

const VOICE: i16 = 1;

impl Speaker {
    /// Takes the speaker.
    #[inline(never)]
    pub fn open() -> Result<Self> {
        // SAFETY: it takes no argument.
        Error::Unavailable.unless(unsafe { sys::OpenSound() } > 0).map(|()| Self(core::marker::PhantomData))
    }

    /// Sets the number of quarter notes a minute, from 32 to 255, for the notes queued after this. It starts as 120.
    #[inline(never)]
    pub fn set_tempo(&mut self, tempo: u8) -> Result<()> {
        // SAFETY: the speaker is open.
        queued(unsafe { sys::SetVoiceAccent(VOICE, tempo.into(), 128, sys::S_NORMAL, 0) })
    }

    /// Queues a note. `pitch` counts semitones from 1 to 84, and 0 is a rest. `fraction` is 1 for a whole note, 4 for
    /// a quarter note, and so on to 64.
    #[inline(never)]
    pub fn note(&mut self, pitch: u8, fraction: u8) -> Result<()> {
        Error::InvalidArgument.unless(fraction != 0)?;
        // SAFETY: the speaker is open.
        queued(unsafe { sys::SetVoiceNote(VOICE, pitch.into(), fraction.into(), 0) })
    }

    /// Starts playing what is queued.
    #[inline(never)]
    pub fn play(&mut self) {
        // SAFETY: the speaker is open.
        unsafe { sys::StartSound() };
    }

    /// How much is left to play, roughly in notes. It is 0 until [`play`](Self::play), and once all is played.
    #[inline(never)]
    pub fn notes_left(&self) -> u16 {
        // SAFETY: the speaker is open.
        unsafe { sys::CountVoiceNotes(VOICE) }.max(0) as u16
    }
}

fn queued(status: i16) -> Result<()> {
    match status {
        0.. => Ok(()),
        sys::S_SERQFUL | sys::S_SEROFM => Err(Error::OutOfMemory),
        _ => Err(Error::InvalidArgument),
    }
}

impl Drop for Speaker {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: the speaker is open.
        unsafe {
            sys::StopSound();
            sys::CloseSound();
        }
    }
}
