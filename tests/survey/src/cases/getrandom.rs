//! Asks the system for random bytes.

pub fn run() {
    let (first, second) = (getrandom::u64().unwrap(), getrandom::u64().unwrap());
    println!("{}", first != second);
}
