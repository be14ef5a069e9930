//! Writes the bytes of free memory to FREE.TXT, for the benchmarks.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::file::File;
use win16::{Text, Ui, system};

win16::entry!(main);

fn main(_: &mut Ui) {
    let mut text = Text::<16>::new();
    text.push_u32(system::free_memory()).push_byte(b'\n');
    File::create(c"FREE.TXT").and_then(|mut file| file.write_all(text.to_bytes())).unwrap();
}
