//! The probe gives the same answers as 8086 code.

use boardgame::files::Stored;
use cargo_win16::{BuildOptions, Program, Toolchain};
use disk_image::Files;
use machine::Launch;
use std::path::Path;
use std::time::Duration;
use twoeat_core::Position;

#[test]
fn the_8086_reads_the_tables_as_the_host_does() {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    let program = programs.iter().find(|program| program.package == env!("CARGO_PKG_NAME")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut options = BuildOptions::default();
    (options.out_dir, options.quiet) = (Some(folder.path().into()), true);
    let (mut files, mut expected) = (Files::new(), String::new());
    let name = files.insert_path(&Toolchain::locate().unwrap().build(program, &options).unwrap().exe).unwrap();
    for (&rules, (name, table)) in Position::RULES.iter().zip(twoeat_solver::shipped_tables().unwrap()) {
        probe_sample::print(&table.as_slice(), rules, &mut expected).unwrap();
        files.insert(name, table).unwrap();
    }
    assert!(["Ok(())", "win", "draw", "loss"].iter().all(|word| expected.contains(word)));

    let run = machine::run_dos_with(&Launch::new(&name, files).unwrap(), Duration::from_secs(300)).unwrap();
    assert_eq!(String::from_utf8_lossy(&run.output).replace("\r\n", "\n"), expected);
}
