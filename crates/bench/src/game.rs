//! The game on an XT, beside the original.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::BuildOptions;
use clap::ValueEnum;
use disk_image::Files;
use harness_common::{Adapter, Frame, Point, Region, System};
use machine::{Button, Input, Launch, Session, Shot};
use text_compiler::Translation;
use twoeat_core::Rules;

use crate::Workspace;

const XT_CYCLES: u32 = 315;
const EGA: System = System::Windows(Adapter::Ega);
const EXE: &str = "TWOEAT.EXE";
const RUNS: usize = 3;
/// Longer than the original ever paints unseen.
const QUIET: Duration = Duration::from_millis(3200);
const PATIENCE: Duration = Duration::from_secs(40);

/// These places suit both programs.
const B1: Point = Point { x: 288, y: 255 };
const B2: Point = Point { x: 288, y: 199 };
/// In the icon area.
const PARKED: Point = Point { x: 600, y: 340 };
/// Black's first move starts here, and nothing else changes it.
const FAR_RANK: Region = Region { corner: Point { x: 200, y: 70 }, size: (240, 40) };
/// The client area. The pointer, which is parked below it, changes shape when it likes.
const CLIENT: Region = Region { corner: Point { x: 0, y: 31 }, size: (640, 284) };

const PERFECT: [&str; 3] = ["alt+l", "p", "enter"];
const ZOOM: [&str; 3] = ["alt+space", "z", "enter"];
const NEXT_SKIN: &str = "=";
const NO_SLIDE: [&str; 3] = ["alt+o", "s", "enter"];

/// What was timed, and how long it took.
type Times = Vec<(&'static str, Duration)>;

/// Rows of the table that are measured together.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Rows {
    /// The start from the Executive, a move and its reply
    Play,
    /// The start from DOS, the other board, a skin and the zoom
    Repaints,
    /// The start in Chinese
    Chinese,
    /// The memory that Perfect needs
    Memory,
    /// Perfect's move in every position
    Audit,
}

pub fn print(workspace: &Workspace, original: Option<&Path>, rows: &[Rows]) -> Result<()> {
    let build = |package, name| workspace.toolchain.build(workspace.program(package, name)?, &BuildOptions::default());
    let mut ours = Files::new();
    ours.insert_path(&build("twoeat", "twoeat")?.exe)?;
    let mut table_bytes = 0;
    for (name, table) in twoeat_solver::shipped_tables()? {
        table_bytes += table.len();
        ours.insert(name, table)?;
    }
    let mut theirs = None;
    if let Some(path) = original {
        let exe = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        theirs.insert(Files::new()).insert(EXE, exe)?;
    }

    println!("| Figure | Ours | Original |\n|---|---|---|");
    let mut our_times = all_times(&ours, rows, &[PERFECT, NO_SLIDE].concat(), Some(NEXT_SKIN))?;
    if rows.contains(&Rows::Chinese) {
        let chinese = in_chinese(&ours)?;
        our_times.extend(medians(|| Ok(vec![("Start to board, in Chinese", start(&chinese)?.1)]))?);
    }
    let their_times = theirs.as_ref().map(|files| all_times(files, rows, &[], None)).transpose()?.unwrap_or_default();
    let seconds = |time: &Duration| format!("{:.2} s", time.as_secs_f64());
    for (name, time) in &our_times {
        let theirs = their_times.iter().find(|(same, _)| same == name).map(|(_, time)| seconds(time));
        println!("| {name} | {} | {} |", seconds(time), theirs.unwrap_or_default());
    }
    let size = |files: &Files| format!("{} bytes", files.get(EXE).map_or(0, <[u8]>::len));
    println!("| {EXE} | {} | {} |", size(&ours), theirs.as_ref().map(size).unwrap_or_default());
    println!("| Both tables together | {table_bytes} bytes | |");
    if rows.contains(&Rows::Memory) {
        let needed = memory_needed(&ours, &build("windows-programs", "meter")?.exe)?;
        println!("| Free memory needed to play at Perfect | {needed}K | |");
    }
    for rules in [Rules::Normal, Rules::Challenge].into_iter().filter(|_| rows.contains(&Rows::Audit)) {
        let audit = twoeat_solver::audit(&twoeat_solver::Solution::new(rules), &twoeat_solver::shipped_table(rules)?);
        let (wrong, all) = (audit.wrong_moves, audit.wins + audit.draws + audit.losses);
        println!("| Positions where the move throws away the result, {rules:?} | {wrong} of {all} | |");
    }
    Ok(())
}

fn key(name: &str) -> Result<Input> {
    Ok(Input::Strike(name.parse().map_err(anyhow::Error::msg)?))
}

fn all_times(files: &Files, rows: &[Rows], keys: &[&str], skin_key: Option<&str>) -> Result<Times> {
    let mut times = Times::new();
    if rows.contains(&Rows::Play) {
        times.extend(medians(|| play(files, keys))?);
    }
    if rows.contains(&Rows::Repaints) {
        times.extend(medians(|| repaint(files, skin_key))?);
    }
    Ok(times)
}

fn medians(run: impl Fn() -> Result<Times> + Sync) -> Result<Times> {
    let mut runs = std::thread::scope(|scope| {
        let runs = [(); RUNS].map(|()| scope.spawn(&run));
        runs.into_iter().map(|run| run.join().expect("a run panicked")).collect::<Result<Vec<_>>>()
    })?;
    let medians = (0..runs[0].len()).map(|index| {
        runs.sort_by_key(|run| run[index]);
        runs[RUNS / 2][index]
    });
    Ok(medians.collect())
}

/// When the client area last changed.
fn finished(shots: &[Shot]) -> Result<Duration> {
    let last = shots.windows(2).rfind(|pair| !pair[0].frame.agrees_in(&pair[1].frame, CLIENT));
    Ok(last.context("the game showed nothing")?[1].by)
}

/// Presses `keys`, and films the answer to the last of them.
fn film_last(session: &mut Session, keys: &[&str]) -> Result<Vec<Shot>> {
    let (last, before) = keys.split_last().context("there is no key to press")?;
    for name in before {
        session.film(&key(name)?, QUIET / 2)?;
    }
    Ok(session.film(&key(last)?, QUIET)?)
}

/// `files` as they are once the player has chosen Simplified Chinese.
fn in_chinese(files: &Files) -> Result<Files> {
    let mut files = files.clone();
    for language in Translation::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../games"))? {
        files.insert(&language.file_name(), language.to_bytes()?)?;
    }
    files.insert("SAVE/LANGUAGE", "ZH")?;
    Ok(files)
}

/// Starts the game from the MS-DOS Executive, and times that.
fn start(files: &Files) -> Result<(Session, Duration)> {
    let mut session = Session::start(&Launch::executive(files.clone()).at_cycles(XT_CYCLES), EGA)?;
    session.settle(session.whole_screen(), QUIET, PATIENCE)?;
    // The Executive lists the files by name, and has selected the first. A letter selects the next that starts with it.
    if files.iter().any(|(name, _)| name < EXE) {
        session.film(&key("t")?, QUIET / 4)?;
    }
    // In Chinese the screen stands still for longer than `QUIET` before the window opens.
    let time = finished(&session.film(&key("enter")?, 2 * QUIET)?)?;
    Ok((session, time))
}

/// Starts the game, presses `keys`, and plays b1-b2.
fn play(files: &Files, keys: &[&str]) -> Result<Times> {
    let (mut session, start) = start(files)?;
    for name in keys {
        session.film(&key(name)?, QUIET / 2)?;
    }
    let selection = finished(&session.film(&Input::Click(B1), QUIET)?)?;
    let shots = session.film(&Input::Click(B2), QUIET + QUIET / 2)?;
    let reply = shots.iter().position(|shot| !shot.frame.agrees_in(&shots[0].frame, FAR_RANK));
    // The reply may begin by taking the marks off the last move, so the own move ends with the longest wait.
    let pauses = 2..=reply.context("the computer did not reply")?;
    let thinking = pauses.max_by_key(|&index| shots[index].by - shots[index - 1].by).context("no move showed")?;
    let own = finished(&shots[..thinking])?;
    Ok(vec![
        ("Click to selection shown", selection),
        ("Click to own move shown, slide off", own),
        ("Own move to reply shown, at Perfect, slide off", finished(&shots)? - own),
        ("Start to board", start),
    ])
}

/// Starts Windows with the game, and has most of the window painted anew. The original has no key for its skins.
fn repaint(files: &Files, skin_key: Option<&str>) -> Result<Times> {
    let launch = Launch::new(EXE, files.clone())?.at_cycles(XT_CYCLES).waiting_at_prompt();
    let mut session = Session::start(&launch, EGA)?;
    session.sleep(QUIET)?;
    let start = finished(&session.film(&key("enter")?, 2 * QUIET)?)?;
    session.move_to(PARKED)?;
    session.sleep(QUIET / 2)?;
    let other_board = finished(&session.film(&key("z")?, QUIET)?)?;
    let mut times = vec![("`win twoeat` at the DOS prompt to board", start), ("Z to the other board", other_board)];
    if let Some(name) = skin_key {
        times.push(("Change of skin", finished(&session.film(&key(name)?, QUIET)?)?));
    }
    times.push(("Zoom", finished(&film_last(&mut session, &ZOOM)?)?));
    Ok(times)
}

/// The least free memory, in steps of 8K, with which a move at Perfect with verdicts looks as it does with plenty.
fn memory_needed(files: &Files, meter: &Path) -> Result<u16> {
    const STEP: u16 = 8;
    /// What the meter itself takes: its code, its stack and its task.
    const METER_KILOBYTES: u16 = 8;
    let mut alone = Files::new();
    let mut session = Session::start(&Launch::new(&alone.insert_path(meter)?, alone)?, EGA)?;
    let report = |session: &Session| session.file("FREE.TXT").map(|text| text.filter(|text| text.ends_with(b"\n")));
    session.wait_until(PATIENCE, |session| Ok(report(session)?.is_some()))?;
    let bytes: u32 = String::from_utf8(report(&session)?.context("the meter wrote nothing")?)?.trim().parse()?;
    let free = (bytes / 1024) as u16 + METER_KILOBYTES;
    drop(session);

    let expected = play_with(files, 0)?;
    let (mut too_few, mut enough) = (128 / STEP, 320 / STEP);
    let suffices = |steps| anyhow::Ok(play_with(files, free - steps * STEP)? == expected);
    ensure!(expected.is_some() && suffices(enough)?, "the game does not play in {}K", enough * STEP);
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *if suffices(middle)? { &mut enough } else { &mut too_few } = middle;
    }
    Ok(enough * STEP)
}

fn play_with(files: &Files, ballast: u16) -> Result<Option<Frame>> {
    const STILL: Duration = Duration::from_millis(900);
    let launch = Launch::new(EXE, files.clone())?.with_arguments("/seed=1")?.without_kilobytes(ballast);
    let mut session = Session::start(&launch, EGA)?;
    session.settle(CLIENT, STILL, PATIENCE)?;
    for name in PERFECT.iter().chain(&["v"]) {
        session.strike(&name.parse().map_err(anyhow::Error::msg)?)?;
    }
    session.settle(CLIENT, STILL, PATIENCE)?;
    session.click(Button::Left, B1)?;
    session.click(Button::Left, B2)?;
    Ok(session.settle(CLIENT, STILL, PATIENCE)?)
}
