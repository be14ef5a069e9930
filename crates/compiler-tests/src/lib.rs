//! Runs random programs, the tests of Rust's own library and popular crates as 8086 code.

pub mod library;
pub mod random;
pub mod survey;

use std::time::Duration;

use anyhow::Result;
use cargo_win16::Model;
use disk_image::Files;
use machine::{DosRun, Launch};
use ne_linker::{DosOptions, Object};

/// A DOS program from the code generator's object, whose opcodes are checked as in any build.
fn link(object: Vec<u8>, model: Model, stack_size: u16) -> Result<Vec<u8>> {
    i8086::disassemble(&object)?;
    let mut options = DosOptions::default();
    (options.stack_size, options.whole_data_segment) = (stack_size, model == Model::Small);
    Ok(ne_linker::link_dos(&[Object::new("tests", object)], &options)?.image)
}

fn run(image: Vec<u8>, timeout: Duration) -> Result<DosRun, harness_common::Error> {
    let mut files = Files::new();
    files.insert("TESTS.EXE", image)?;
    machine::run_dos_with(&Launch::new("TESTS.EXE", files)?, timeout)
}
