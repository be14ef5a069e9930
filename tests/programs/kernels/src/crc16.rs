//! CRC-16/CCITT, a bit at a time.

fn crc16(mut crc: u16, bytes: &[u8]) -> u16 {
    for &byte in bytes {
        crc ^= u16::from(byte) << 8;
        for _ in 0..8 {
            crc = if crc & 0x8000 != 0 { crc << 1 ^ 0x1021 } else { crc << 1 };
        }
    }
    crc
}

/// Runs over one buffer several times.
pub fn run(mut seed: u16) -> u16 {
    let mut buffer = [0; 1024];
    for byte in &mut buffer {
        seed = crate::next(seed);
        *byte = seed as u8;
    }
    let mut crc = 0xFFFF;
    for round in 0..24 {
        crc = crc16(crc, &buffer[round..]);
    }
    crc
}
