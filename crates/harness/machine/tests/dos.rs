//! `run_dos` against small COM programs.

use std::time::Duration;

use harness_common::Error;
use machine::{DosRun, run_dos};

/// Runs a program that prints `text` and goes on with the three bytes of code in `ending`, then `int 21h`.
fn print_then(text: &[u8], ending: [u8; 3], timeout: Duration) -> Result<DosRun, Error> {
    let mut program = vec![0xB4, 0x40, 0xBB, 1, 0, 0xB9]; // mov ah,40h; mov bx,1; mov cx,
    program.extend((text.len() as u16).to_le_bytes());
    program.extend([0xBA, 0x12, 0x01, 0xCD, 0x21]); // mov dx,text; int 21h
    program.extend(ending);
    program.extend([0xCD, 0x21]);
    program.extend(text);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a \"program\" 程序.com");
    std::fs::write(&path, program).unwrap();
    run_dos(&path, timeout)
}

#[test]
fn output_and_exit_code_come_back_unchanged() {
    let every_byte: Vec<u8> = (0..=255).collect();
    for code in [0, 42, 255] {
        let run = print_then(&every_byte, [0xB8, code, 0x4C], Duration::from_secs(60)).unwrap(); // mov ax,4Cxxh
        assert_eq!((run.output, run.exit_code), (every_byte.clone(), code));
    }
}

#[test]
fn a_timeout_carries_the_output_so_far() {
    let spin = [0xFA, 0xEB, 0xFE]; // cli; jmp $
    match print_then(b"so far", spin, Duration::from_secs(8)) {
        Err(Error::DosTimeout { output, .. }) => assert_eq!(output, b"so far"),
        other => panic!("{other:?}"),
    }
}
