//! CRC-32, a byte at a time through a table.

fn make_table(table: &mut [u32; 256]) {
    for (index, entry) in table.iter_mut().enumerate() {
        let mut crc = index as u32;
        for _ in 0..8 {
            crc = if crc & 1 != 0 { crc >> 1 ^ 0xEDB8_8320 } else { crc >> 1 };
        }
        *entry = crc;
    }
}

fn crc32(table: &[u32; 256], mut crc: u32, bytes: &[u8]) -> u32 {
    for &byte in bytes {
        crc = table[usize::from(crc as u8 ^ byte)] ^ crc >> 8;
    }
    crc
}

/// Runs over one buffer several times.
pub fn run(mut seed: u16) -> u16 {
    let (mut table, mut buffer) = ([0; 256], [0; 1024]);
    make_table(&mut table);
    for byte in &mut buffer {
        seed = crate::next(seed);
        *byte = seed as u8;
    }
    let mut crc = u32::MAX;
    for round in 0..64 {
        crc = crc32(&table, crc, &buffer[round..]);
    }
    crc as u16 ^ (crc >> 16) as u16
}
