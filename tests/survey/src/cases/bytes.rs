//! Frames words in a buffer, and takes them out as slices that share it.

use alloc::vec::Vec;

use bytes::{Buf, BufMut, BytesMut};

use crate::input::{numbers, words};

pub fn run() {
    let mut buffer = BytesMut::new();
    for (word, number) in words().zip(numbers()) {
        buffer.put_u32(number);
        buffer.put_u16_le(word.len() as u16);
        buffer.put_slice(word.as_bytes());
    }
    let (mut all, mut frames) = (buffer.split().freeze(), Vec::new());
    while all.has_remaining() {
        let (number, length) = (all.get_u32(), all.get_u16_le());
        frames.push((number, all.split_to(length.into())));
    }
    frames.retain(|(_, word)| word.len() > 7);
    println!("{frames:?}");
}
