//! Parses settings, and points at mistakes in them.

use alloc::vec::Vec;

use winnow::ascii::{alpha1, dec_int, space0};
use winnow::combinator::{delimited, separated, separated_pair};
use winnow::{Parser, Result};

use crate::input::hidden;

fn setting<'a>(input: &mut &'a str) -> Result<(&'a str, Vec<i32>)> {
    let list = delimited('[', separated(0.., dec_int::<_, i32, _>, (',', space0)), ']');
    separated_pair(alpha1, (space0, '=', space0), list).parse_next(input)
}

pub fn run() {
    for input in hidden(["tides = [420, -80,100000]", "cars=[]", "wind = [1, x]"]) {
        match setting.parse(input) {
            Ok(setting) => println!("{setting:?}"),
            Err(error) => println!("{error}"),
        }
    }
}
