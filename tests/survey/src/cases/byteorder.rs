//! Reads and writes numbers of many widths, in both orders.

use byteorder::{BE, ByteOrder, LE};

use crate::input::{Hex, text};

pub fn run() {
    for bytes in text().as_bytes().chunks_exact(8).take(12) {
        let mut copy = [0; 8];
        LE::write_i48(&mut copy, -BE::read_i48(bytes));
        BE::write_u16(&mut copy[6..], LE::read_u16(bytes));
        println!("{} {} {} {}", BE::read_u64(bytes), LE::read_u24(bytes), LE::read_int(&copy, 5), Hex(&copy));
    }
}
