#![no_std]
#![no_main]

dos::entry!(main);

fn main() {
    dos::println!("Hello from Rust on the 8086");
}
