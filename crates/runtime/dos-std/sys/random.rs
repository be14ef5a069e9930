//! Seeds for hash maps. A PC has no source of chance but its clock, so these bytes are not fit for secrets.

use dos::file::DateTime;

use crate::sync::atomic::AtomicU32;
use crate::sync::atomic::Ordering::Relaxed;

pub fn fill_bytes(bytes: &mut [u8]) {
    static STATE: AtomicU32 = AtomicU32::new(0);
    let DateTime { hour, minute, second, hundredths, .. } = DateTime::now();
    let mut state = STATE.load(Relaxed) ^ u32::from_le_bytes([hundredths, second, minute, hour]);
    for byte in bytes {
        // A linear congruential generator, whose highest bits are its best.
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *byte = (state >> 24) as u8;
    }
    STATE.store(state, Relaxed);
}
