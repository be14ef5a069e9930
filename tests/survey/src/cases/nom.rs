//! Parses and works out sums with brackets.

use nom::branch::alt;
use nom::character::complete::{char, i64, one_of, space0};
use nom::multi::many0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::input::hidden;

fn factor(input: &str) -> IResult<&str, i64> {
    delimited(space0, alt((i64, delimited(char('('), sum, char(')')))), space0).parse(input)
}

fn product(input: &str) -> IResult<&str, i64> {
    let (rest, (first, others)) = (factor, many0((one_of("*/"), factor))).parse(input)?;
    Ok((rest, others.into_iter().fold(first, |a, (sign, b)| if sign == '*' { a * b } else { a / b })))
}

fn sum(input: &str) -> IResult<&str, i64> {
    let (rest, (first, others)) = (product, many0((one_of("+-"), product))).parse(input)?;
    Ok((rest, others.into_iter().fold(first, |a, (sign, b)| if sign == '+' { a + b } else { a - b })))
}

pub fn run() {
    for input in hidden(["1 + 2 * 3", "(70000 - -3) * (90000 / (2 + 5)) * 1000", "4 * (5 + ", "x"]) {
        println!("{:?}", sum(input));
    }
}
