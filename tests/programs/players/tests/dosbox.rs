//! The engines choose the same moves, by the same work, as 8086 code.

use cargo_win16::{BuildOptions, Program, Toolchain};
use disk_image::Files;
use machine::Launch;
use players::Report;
use std::path::Path;
use std::time::Duration;

#[test]
fn the_8086_plays_as_the_host_does() {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    let program = programs.iter().find(|program| program.package == "players").unwrap();
    // Whole games of each at the two lower levels, and the first moves at the others.
    let orders = [2, 3].map(|game| [[game, 0, 1, 255], [game, 1, 2, 255], [game, 2, 3, 6], [game, 3, 4, 2]]);
    let (orders, folder) = (orders.as_flattened(), tempfile::tempdir().unwrap());
    let mut files = Files::new();
    let name = files.insert_path(&build(program, folder.path())).unwrap();
    files.insert(players::ORDERS.to_str().unwrap(), orders.concat()).unwrap();

    let run = machine::run_dos_with(&Launch::new(&name, files).unwrap(), Duration::from_secs(300)).unwrap();
    let mut expected = Vec::new();
    orders.iter().for_each(|&order| players::play(order, || 0, &mut |report| expected.push(report)));
    assert_eq!(Report::all(&run.output).map(Report::untimed).collect::<Vec<_>>(), expected);
    assert!(expected.len() > 140);
}

fn build(program: &Program, folder: &Path) -> std::path::PathBuf {
    let mut options = BuildOptions::default();
    (options.out_dir, options.quiet) = (Some(folder.into()), true);
    Toolchain::locate().unwrap().build(program, &options).unwrap().exe
}
