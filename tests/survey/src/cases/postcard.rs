//! Writes and reads derived types, with `serde` but without its feature `alloc`.

use serde::{Deserialize, Serialize};

use crate::input::{Hex, hidden};

#[derive(Debug, Deserialize, Serialize)]
enum Entry<'a> {
    Arrival { ship: &'a str, kilos: Option<u32> },
    Tide(i16, u64),
    Closed,
}

pub fn run() {
    let arrival = Entry::Arrival { ship: "Marigold", kilos: Some(185_000) };
    let (entries, mut buffer) = (hidden([arrival, Entry::Tide(-420, 1 << 50), Entry::Closed]), [0; 64]);
    let bytes = postcard::to_slice(&entries, &mut buffer).unwrap();
    println!("{}\n{:?}", Hex(bytes), postcard::from_bytes::<[Entry; 3]>(bytes));
    println!("{:?}", postcard::from_bytes::<[Entry; 3]>(&bytes[..15]));
}
