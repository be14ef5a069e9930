//! Measures text in several scripts.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::input::hidden;

pub fn run() {
    for input in hidden(["harbour", "二吃一", "Cafe\u{301}", "\u{1F469}\u{200D}\u{1F680}", "\u{644}\u{627}"]) {
        println!("{}", input.width());
    }
    println!("{}", ('\0'..hidden('\u{20000}')).step_by(37).filter_map(UnicodeWidthChar::width).sum::<usize>());
}
