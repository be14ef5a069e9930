//! Parses, combines and prints flags.

use crate::input::hidden;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    struct Access: u32 {
        const READ = 1;
        const WRITE = 1 << 9;
        const RUN = 1 << 17;
        const OWN = 1 << 31;
    }
}

pub fn run() {
    for input in hidden(["READ | RUN", "OWN|0x40", "", "READ | FLY"]) {
        match bitflags::parser::from_str::<Access>(input) {
            Ok(access) => println!("{access:?} {:?} {}", !access ^ Access::READ, access.iter().count()),
            Err(error) => println!("{error}"),
        }
    }
}
