//! The sound driver. A negative result is an `S_SER` code.

use crate::*;

imports! {
    /// Takes the device, and returns its number of voices.
    "SOUND" 1 fn OpenSound() -> i16;
    /// Empties the queues and lets the device go.
    "SOUND" 2 fn CloseSound() -> i16;
    /// Sizes a voice's queue.
    "SOUND" 3 fn SetVoiceQueueSize(voice: i16, bytes: i16) -> i16;
    /// Queues a note: pitch 1 to 84 or 0 for a rest, and 4 for a quarter note.
    "SOUND" 4 fn SetVoiceNote(voice: i16, pitch: i16, fraction: i16, dots: i16) -> i16;
    /// Queues a change of tempo, volume, articulation and key.
    "SOUND" 5 fn SetVoiceAccent(voice: i16, tempo: i16, volume: i16, mode: i16, transpose: i16) -> i16;
    /// Queues a change of wave shape.
    "SOUND" 6 fn SetVoiceEnvelope(voice: i16, shape: i16, repeat: i16) -> i16;
    /// Sets the noise generator.
    "SOUND" 7 fn SetSoundNoise(source: i16, duration: i16) -> i16;
    /// Queues a tone, with whole hertz in the high half of `frequency`.
    "SOUND" 8 fn SetVoiceSound(voice: i16, frequency: u32, duration: i16) -> i16;
    /// Plays all queues in the background.
    "SOUND" 9 fn StartSound() -> i16;
    /// Stops playing and empties all queues.
    "SOUND" 10 fn StopSound() -> i16;
    /// Waits for `QUEUEEMPTY` or a threshold.
    "SOUND" 11 fn WaitSoundState(state: i16) -> i16;
    /// Queues a mark at which all voices wait for each other.
    "SOUND" 12 fn SyncAllVoices() -> i16;
    /// The number of notes in a queue. On 1.03 it is 0 until `StartSound`.
    "SOUND" 13 fn CountVoiceNotes(voice: i16) -> i16;
    /// The address of the word whose bits mark queues that ran low.
    "SOUND" 14 fn GetThresholdEvent() -> Far<i16>;
    /// Returns and clears that word.
    "SOUND" 15 fn GetThresholdStatus() -> i16;
    /// Sets when a queue counts as low.
    "SOUND" 16 fn SetVoiceThreshold(voice: i16, notes: i16) -> i16;
}
