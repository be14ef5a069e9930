//! The smallest useful program.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::{MessageBox, Ui};

win16::entry!(main);

fn main(ui: &mut Ui) {
    MessageBox::new(c"Hello", c"Hello from Rust").show(ui);
}
