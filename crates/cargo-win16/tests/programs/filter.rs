use std::io::Write;
use std::process::ExitCode;

fn main() -> Result<ExitCode, std::num::ParseIntError> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    print!("{arguments:?} ");
    for line in std::io::stdin().lines() {
        std::io::stdout().write_all(line.unwrap().to_ascii_uppercase().as_bytes()).unwrap();
    }
    eprintln!("done");
    match arguments[0].as_str() {
        "panic" => panic!("asked {} time", arguments.len()),
        "exit" => std::process::exit(3),
        "hoard" => Ok(ExitCode::from(std::hint::black_box(vec![1; 70_000])[0])),
        "recurse" => Ok(ExitCode::from(descend(1))),
        "write" => Ok(std::fs::write("OUT.TXT", &arguments[1]).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)),
        number => Ok(ExitCode::from(number.parse::<u8>()?)),
    }
}

fn descend(depth: u32) -> u8 {
    if std::hint::black_box(depth) == 0 { 0 } else { std::hint::black_box(descend(depth + 1)) }
}
