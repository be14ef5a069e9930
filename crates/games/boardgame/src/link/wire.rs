//! Frames as bytes on the line. This part is the same in every version of the protocol.

/// Stands before and after each frame, and nowhere else.
const FLAG: u8 = 0x7E;
/// Stands before a byte that would be taken for itself or a flag, and which has [`FLIPPED`] flipped.
const ESCAPE: u8 = 0x7D;
const FLIPPED: u8 = 0x20;
/// The longest frame of any version, with its checksum.
const MAX_LENGTH: usize = 64;

/// CRC-32, as zip has it. Sixteen bits would let one spoiled frame in 65,536 through.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = u32::MAX;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = if crc & 1 == 0 { crc >> 1 } else { crc >> 1 ^ 0xEDB8_8320 };
        }
    }
    (!crc).to_le_bytes()
}

/// A frame as it goes on the line.
pub struct Packet {
    length: usize,
    bytes: [u8; 2 * MAX_LENGTH + 2],
}

impl Packet {
    /// The packet for `frame`, which has at most 60 bytes.
    pub fn new(frame: &[u8]) -> Self {
        let mut packet = Self { length: 1, bytes: [FLAG; _] };
        packet.extend(frame);
        packet.extend(&checksum(frame));
        packet.length += 1;
        packet
    }

    fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let Some([first, second, ..]) = self.bytes.get_mut(self.length..) else { return };
            *first = byte;
            if matches!(byte, FLAG | ESCAPE) {
                (*first, *second) = (ESCAPE, byte ^ FLIPPED);
                self.length += 1;
            }
            self.length += 1;
        }
    }

    /// The bytes to send.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }
}

/// Finds the whole frames in what comes off the line.
pub struct Receiver {
    /// One more than `bytes` holds, once too many have come.
    length: usize,
    flip: u8,
    bytes: [u8; MAX_LENGTH],
}

impl Default for Receiver {
    fn default() -> Self {
        Self { length: 0, flip: 0, bytes: [0; _] }
    }
}

impl Receiver {
    /// Takes a byte, and returns the frame that it completes.
    pub fn push(&mut self, byte: u8) -> Option<&[u8]> {
        let flip = core::mem::take(&mut self.flip);
        match byte {
            FLAG => {
                let (frame, sum) = self.bytes.get(..core::mem::take(&mut self.length))?.split_last_chunk()?;
                return (u32::from_le_bytes(checksum(frame)) == u32::from_le_bytes(*sum)).then_some(frame);
            }
            ESCAPE => self.flip = FLIPPED,
            _ => {
                if let Some(place) = self.bytes.get_mut(self.length) {
                    *place = byte ^ flip;
                }
                self.length += usize::from(self.length <= MAX_LENGTH);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_frames(bytes: impl IntoIterator<Item = u8>, expected: &[u8]) -> usize {
        let mut receiver = Receiver::default();
        let completes = |&byte: &u8| receiver.push(byte).inspect(|&frame| assert_eq!(frame, expected)).is_some();
        bytes.into_iter().filter(completes).count()
    }

    #[test]
    fn the_checksum_has_its_standard_check_value() {
        assert_eq!(checksum(b"123456789"), 0xCBF4_3926_u32.to_le_bytes());
    }

    #[test]
    fn the_longest_frame_of_any_byte_arrives_after_any_amount_of_junk() {
        for byte in 0..=u8::MAX {
            let (frame, junk) = ([byte; 60], core::iter::repeat_n(b'x', byte.into()));
            assert_eq!(count_frames(junk.chain(Packet::new(&frame).as_bytes().iter().copied()), &frame), 1);
        }
    }

    #[test]
    fn a_damaged_byte_costs_at_most_its_own_frame() {
        let frame = [1, 0, FLAG, ESCAPE, 0x5E, 0xFF, 0];
        let packet = Packet::new(&frame);
        let bytes = packet.as_bytes();
        for (place, damage) in (0..bytes.len()).flat_map(|place| (1..=u8::MAX).map(move |damage| (place, damage))) {
            let spoiled = bytes.iter().enumerate().map(|(at, &byte)| if at == place { byte ^ damage } else { byte });
            assert!(count_frames(spoiled.chain(bytes.iter().copied()), &frame) >= 1);
        }
    }
}
