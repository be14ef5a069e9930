//! Writes what `std` tells it to RESULT.TXT, and then panics.

#![no_main]
#![forbid(unsafe_code)]

use std::collections::HashMap;
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

win16::entry!(main);

fn report() -> io::Result<()> {
    let exe = env::current_exe()?;
    let folder = exe.with_file_name("INNER");
    fs::create_dir(&folder)?;
    fs::write(folder.join("A.TXT"), "one two one")?;
    let (text, mut counts) = (fs::read_to_string(folder.join("A.TXT"))?, HashMap::new());
    text.split(' ').for_each(|word| *counts.entry(word).or_insert(0) += 1);
    let files = fs::read_dir(&folder)?.count();
    fs::remove_dir_all(&folder)?;

    let (start, pause) = (Instant::now(), Duration::from_millis(100));
    thread::sleep(pause);
    println!("nobody sees this");
    let facts = (
        exe.file_name().map(|name| name.to_ascii_uppercase()),
        Vec::from_iter(env::args().skip(1)),
        (counts["one"], files),
        fs::read(folder).map_err(|error| error.kind()),
        (start.elapsed() >= pause, env::var("PATH").is_ok(), io::stdin().lines().count()),
    );
    fs::write(exe.with_file_name("RESULT.TXT"), format!("{facts:?}"))
}

fn main(_: &mut win16::Ui) {
    let outcome = report();
    panic!("the outcome is {outcome:?}");
}
