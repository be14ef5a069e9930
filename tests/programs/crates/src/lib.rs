//! Published crates, unmodified, that must print the same on the host and as 8086 code. Each case is one DOS program.

#![no_std]

extern crate alloc;

mod shared;

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{Result, Write};
use core::hash::Hasher;
use core::hint::black_box;

pub use shared::{arc, hashing, locks, logging, once, portable};

type Out<'a> = &'a mut dyn Write;

/// Makes a case the whole of a DOS program.
#[macro_export]
macro_rules! program {
    ($case:ident) => {
        dos::entry!(main);

        #[global_allocator]
        static HEAP: dos::heap::Heap = dos::heap::Heap;

        fn main() {
            $crate::$case(&mut dos::console::Console).expect("the console takes everything");
        }
    };
}

/// `sha2`, on the two short messages of FIPS 180.
pub fn sha256(out: Out) -> Result {
    use sha2::{Digest, Sha256};
    let messages = black_box(["abc", "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"]);
    messages.iter().try_for_each(|message| writeln!(out, "{:x}", Sha256::digest(message)))
}

/// `crc` on the catalogue's check string, and `adler2`.
pub fn checksum(out: Out) -> Result {
    let digits = black_box(b"123456789");
    writeln!(out, "{:x}", crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740).checksum(digits))?;
    writeln!(out, "{:x}", crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(digits))?;
    writeln!(out, "{:x}", crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(digits))?;
    writeln!(out, "{:x}", adler2::adler32_slice(black_box(b"Wikipedia")))
}

/// `siphasher`, on the example in the SipHash paper.
pub fn siphash(out: Out) -> Result {
    let bytes: [u8; 16] = black_box(core::array::from_fn(|at| at as u8));
    let mut hasher = siphasher::sip::SipHasher24::new_with_key(&bytes);
    hasher.write(&bytes[..15]);
    writeln!(out, "{:x}", hasher.finish())
}

/// `heatshrink`, there and back.
pub fn lzss(out: Out) -> Result {
    let text = black_box("Two eat one, and one is eaten by two. Two and two eat two, and no one eats one and one.");
    let config = heatshrink::Config::new(8, 4).expect("both sizes are in range");
    let (mut packed, mut unpacked) = ([0; 100], [0; 100]);
    let packed = heatshrink::encode(text.as_bytes(), &mut packed, &config).expect("it shrinks");
    writeln!(out, "{packed:02x?}")?;
    writeln!(out, "{:?}", heatshrink::decode(packed, &mut unpacked, &config).map(core::str::from_utf8))
}

/// `httparse`.
pub fn http(out: Out) -> Result {
    let whole = "GET /games/twoeat?level=3 HTTP/1.1\r\nHost: localhost\r\nAccept:  text/plain\r\n\r\nbody";
    for text in black_box([whole, &whole[..40], "GET / HTTP/9.9\r\n"]) {
        let mut headers = [httparse::EMPTY_HEADER; 4];
        let mut request = httparse::Request::new(&mut headers);
        writeln!(out, "{:?} {request:?}", request.parse(text.as_bytes()))?;
    }
    Ok(())
}

/// `semver`, on the order that the Semantic Versioning specification lists, through `alloc`'s map.
pub fn versions(out: Out) -> Result {
    let texts = "1.0.0-beta.11 1.0.0 1.0.0-alpha.beta 1.0.0-rc.1 1.0.0-alpha 1.0.0-beta.2 1.0.0-alpha.1 1.0.0-beta 1.x";
    let mut sorted = BTreeMap::new();
    for (text, place) in black_box(texts).split(' ').zip(0u8..) {
        match semver::Version::parse(text) {
            Ok(version) => drop(sorted.insert(version, place)),
            Err(error) => writeln!(out, "{error}")?,
        }
    }
    writeln!(out, "{}", sorted.keys().map(ToString::to_string).collect::<Vec<_>>().join(" < "))
}

/// `heapless`.
pub fn queues(out: Out) -> Result {
    let mut heap = heapless::BinaryHeap::<i32, heapless::binary_heap::Min, 16>::new();
    let mut deque = heapless::Deque::<i32, 5>::new();
    let mut counts = heapless::FnvIndexMap::<i32, u8, 8>::new();
    for step in 0..black_box(40) {
        let value = step * step * 7919 % 100_003 - 50_000;
        if let Some(smallest) = heap.push(value).err().and_then(|_| heap.pop()) {
            deque.push_back(smallest).err().and_then(|_| deque.pop_front());
        }
        let _ = counts.insert(value % 4, counts.get(&(value % 4)).unwrap_or(&0) + 1);
    }
    writeln!(out, "{:?} {deque:?} {counts:?}", heap.peek())
}

/// `itoa` and `ryu`.
pub fn numbers(out: Out) -> Result {
    for number in black_box([0, -1, 10_000, i64::MAX.into(), i128::MIN]) {
        writeln!(out, "{}", itoa::Buffer::new().format(number))?;
    }
    for number in black_box([0.3, 1e21, 5e-324, f64::MAX, -123_456.789]) {
        writeln!(out, "{} {}", ryu::Buffer::new().format(number), ryu::Buffer::new().format(number as f32))?;
    }
    Ok(())
}

/// `base64`, on the vectors of RFC 4648.
pub fn base64(out: Out) -> Result {
    use base64::prelude::*;
    for length in 0..=6 {
        let text = BASE64_STANDARD.encode(&black_box("foobar")[..length]);
        write!(out, "{text}/{:?} ", BASE64_STANDARD.decode(&text).map(|bytes| bytes.len()))?;
    }
    writeln!(out)
}
