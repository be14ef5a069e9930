//! Sums the text whole, and in two parts that it then combines.

use crc32fast::Hasher;

use crate::input::text;

pub fn run() {
    let (front, back) = text().as_bytes().split_at(333);
    let (mut first, mut second) = (Hasher::new(), Hasher::new());
    first.update(front);
    second.update(back);
    first.combine(&second);
    println!("{:08x} {:08x}", crc32fast::hash(text().as_bytes()), first.finalize());
}
