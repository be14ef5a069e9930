//! Compiles patterns, and finds, captures and replaces with them. It has no Unicode tables.

use regex::Regex;

use crate::input::{hidden, text};

pub fn run() {
    let times = Regex::new(hidden(r"(?-u)(?<hour>\d\d):(?<minute>\d{2})\s+(\w+)")).unwrap();
    for found in times.captures_iter(text()) {
        println!("{} past {}: {}", &found["minute"], &found["hour"], &found[3]);
    }
    let address = Regex::new(hidden(r"(?i-u)\b([a-z]+)@((?:[A-Z]+\.)+example)\b")).unwrap();
    println!("{}", address.replace_all(text(), "$1 at $2"));
    println!("{}", Regex::new(hidden("(north|south pier")).unwrap_err());
}
