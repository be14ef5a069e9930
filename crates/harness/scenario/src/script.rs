//! Reads a script into the steps for each system, so that every mistake shows before anything runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use disk_image::{Files, dos_name, dos_path};
use harness_common::{At, Error, Point, Region, Result, System};
use machine::{Button, Handling, Key, Launch};
use relay::Noise;
use source_text::Source;

use super::places::{DEFAULT_REGION, Places};
use super::words::{Parsed, Words};

const MAX_INCLUDES: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Action {
    Click(Button, Vec<Point>),
    DoubleClick(Point),
    Drag(Vec<Point>),
    Press(Point),
    Move(Point),
    Release,
    Keys(Vec<Key>),
    Pause(Duration),
    Wait,
    ExpectFrame(String, Region),
    ExpectPrinted(String),
    ExpectChange,
    ExpectFile(String, Contents),
    ExpectExit,
    ExpectFault,
    ExpectSoundDisk,
    /// The steps that follow are for this machine: 0 is the near one, and 1 the far one.
    At(usize),
    PullCable(bool),
    Floppy(Handling),
    CyclePower,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Contents {
    Absent,
    Exactly(Vec<u8>),
    Including(Vec<u8>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Step {
    pub action: Action,
    /// The file, the line number and the line.
    pub source: String,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    pub programs: Vec<String>,
    pub arguments: String,
    /// The program of a second machine at the far end of COM1, and its arguments.
    pub link: Option<(String, String)>,
    pub noise: Option<Noise>,
    pub floppy: bool,
    pub floppy_is_full: bool,
    pub boots_floppy: bool,
    pub has_printer: bool,
    pub free_kilobytes: Option<u16>,
    pub copies: Files,
    pub left_out: Vec<String>,
    pub cycles: Option<u32>,
    pub timeout: Option<Duration>,
    pub settle: Option<Duration>,
    pub client_area: Option<Region>,
    pub steps: BTreeMap<System, Vec<Step>>,
    /// The frames that each system expects, also those of systems that are not chosen to run.
    pub frames: BTreeSet<(System, String)>,
}

impl Script {
    fn needs_link(&self, command: &str) -> Parsed<()> {
        self.link.as_ref().map(drop).ok_or(format!("`{command}` needs a `link` line before it"))
    }

    /// Whether `system` has what `action` needs, given the settings so far.
    fn allows(&self, action: &Action, system: System) -> Parsed<()> {
        let is_real_dos = system.real_dos().is_some();
        Err(match action {
            Action::Floppy(_) if !self.floppy => "this needs a `floppy` line before it".to_owned(),
            Action::Floppy(_) if !is_real_dos => format!("the drive of {system} cannot do this: put `dos:` before it"),
            Action::ExpectPrinted(_) if !self.has_printer => "this needs a `printer` line before it".to_owned(),
            Action::ExpectFault if system == System::Wine => "only DOSBox tells of a fault, not Wine".to_owned(),
            Action::CyclePower if system == System::Wine => "Wine has no power switch".to_owned(),
            Action::ExpectSoundDisk if system == System::Wine || !(self.floppy || is_real_dos) => {
                format!("on {system} the files are in a folder of the host, not on a disk")
            }
            _ => return Ok(()),
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut reader = Reader::default();
        reader.file(path)?;
        let script = reader.script;
        let expects = |step: &Step| {
            matches!(
                step.action,
                Action::ExpectFrame(..)
                    | Action::ExpectPrinted(_)
                    | Action::ExpectFile(..)
                    | Action::ExpectChange
                    | Action::ExpectExit
                    | Action::ExpectFault
                    | Action::ExpectSoundDisk
            )
        };
        let fault = if script.programs.is_empty() || script.steps.is_empty() {
            "a scenario needs a `program` line and an `on` line".to_owned()
        } else if script.link.is_some() && script.steps.contains_key(&System::Wine) {
            "a link needs Windows in DOSBox, not Wine".to_owned()
        } else if script.has_printer && script.steps.contains_key(&System::Wine) {
            "a printer needs Windows in DOSBox, not Wine".to_owned()
        } else if (script.floppy_is_full || script.boots_floppy || script.free_kilobytes.is_some())
            && script.steps.contains_key(&System::Wine)
        {
            "`floppy full`, `floppy boot` and `memory` need DOSBox, not Wine".to_owned()
        } else if (script.floppy || script.has_printer || script.free_kilobytes.is_some() || script.programs.len() > 1)
            && script.steps.keys().any(|system| system.is_for_dos())
        {
            "`floppy`, `printer`, `memory` and a second program need Windows, not plain DOS".to_owned()
        } else if let Some((system, _)) = script.steps.iter().find(|(_, steps)| !steps.iter().any(expects)) {
            format!("nothing is expected on {system}, so nothing could fail")
        } else {
            return Ok(script);
        };
        Err(Error::Script(format!("{}: {fault}", path.display())))
    }
}

#[derive(Default)]
struct Reader {
    script: Script,
    places: Places,
    includes: usize,
}

impl Reader {
    fn file(&mut self, path: &Path) -> Result<()> {
        let file = Source::read(path).at(path)?;
        let folder = file.folder();
        for (number, line) in (1..).zip(file.text().lines()) {
            let source = format!("{}:{number}: {}", path.display(), line.trim());
            let fault = |reason: String| Error::Script(format!("{source}\n{reason}"));
            let mut words = Words::split(line).map_err(fault)?;
            if words.take("include") {
                let included = self.include(&mut words).map_err(fault)?;
                self.file(&folder.join(included))?;
            } else if !words.is_empty() {
                self.line(words, folder, &source).map_err(fault)?;
            }
        }
        Ok(())
    }

    fn include(&mut self, words: &mut Words) -> Parsed<String> {
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(format!("more than {MAX_INCLUDES} includes: does a file include itself?"));
        }
        let name = words.text("a file")?;
        words.end().map(|()| name)
    }

    fn line(&mut self, mut words: Words, folder: &Path, source: &str) -> Parsed<()> {
        let only = words.label(|word| System::group(word).is_ok()).map(|mut label| systems(&mut label)).transpose()?;
        let command = words.name("a command")?;
        if only.is_none() && self.setting(&command, &mut words, folder)? {
            return words.end();
        }
        if self.script.steps.is_empty() {
            return Err(format!("`{command}` is not a setting, and steps must follow the `on` line"));
        }
        if matches!(command.as_str(), "at" | "cable") {
            self.script.needs_link(&command)?;
        }
        for system in self.script.steps.keys().copied().collect::<Vec<_>>() {
            if only.as_ref().is_none_or(|only| only.contains(&system)) {
                let mut words = words.clone();
                let action = action(&command, &mut words, &self.places, system)?;
                words.end()?;
                self.script.allows(&action, system)?;
                if let Action::ExpectFrame(name, _) | Action::ExpectPrinted(name) = &action {
                    self.script.frames.insert((system, name.clone()));
                }
                self.script.steps.entry(system).or_default().push(Step { action, source: source.to_owned() });
            }
        }
        Ok(())
    }

    /// Handles the line if it is not a step.
    fn setting(&mut self, command: &str, words: &mut Words, folder: &Path) -> Parsed<bool> {
        let script = &mut self.script;
        match command {
            "program" => script.programs.extend(words.each(|words| words.name("a program"))?),
            "on" if !script.steps.is_empty() => return Err("a scenario has one `on` line".into()),
            "on" => script.steps = systems(words)?.into_iter().map(|system| (system, Vec::new())).collect(),
            "arguments" => script.arguments = arguments(words)?,
            "link" => {
                let program = words.name("a program")?;
                script.link = Some((program, if words.is_empty() { String::new() } else { arguments(words)? }));
            }
            "noise" => {
                script.needs_link(command)?;
                let one_in = words.text("a number of bytes")?.parse().ok().filter(|&bytes| bytes > 0);
                let one_in = one_in.ok_or("expected a number of bytes, of which one is spoiled")?;
                script.noise = Some(Noise { one_in, seed: words.text("a seed")?.parse().or(Err("expected a seed"))? });
            }
            "floppy" => {
                script.floppy = true;
                script.floppy_is_full = words.take("full");
                script.boots_floppy = words.take("boot");
            }
            "printer" => script.has_printer = true,
            "memory" => {
                let kilobytes =
                    words.name("a size")?.trim_end_matches('k').parse().ok().filter(|it| (1..=640).contains(it));
                script.free_kilobytes = Some(kilobytes.ok_or("expected the kilobytes to leave free, from 1 to 640")?);
            }
            "copy" => {
                let path = folder.join(words.text("a file")?);
                let copied = match words.take("as") {
                    true => {
                        let name = words.text("a DOS file name")?;
                        std::fs::read(&path).at(&path).and_then(|contents| script.copies.insert(&name, contents))
                    }
                    false => script.copies.insert_path(&path).map(drop),
                };
                copied.map_err(|error| error.to_string())?;
            }
            "write" => {
                let name = words.text("a DOS file name")?;
                script.copies.insert(&name, words.bytes()?).map_err(|error| error.to_string())?;
            }
            "without" => {
                script.left_out.push(dos_name(&words.text("a DOS file name")?).map_err(|error| error.to_string())?);
            }
            "cycles" => {
                let cycles = words.text("a speed")?.parse().ok().filter(|cycles| (100..=1_000_000).contains(cycles));
                script.cycles = Some(cycles.ok_or("expected a speed from 100 to 1000000")?);
            }
            "timeout" => script.timeout = Some(words.duration()?),
            "settle" => script.settle = Some(words.duration()?),
            "client" => script.client_area = Some(Places::client_area(words)?),
            "point" => self.places.define_point(words)?,
            "grid" => self.places.define_grid(words)?,
            "region" => self.places.define_region(words)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn arguments(words: &mut Words) -> Parsed<String> {
    let line = words.text("a command line in quotes")?;
    Launch::executive(Files::new()).with_arguments(&line).map(|_| line).map_err(|error| error.to_string())
}

/// 0 for the first of `choices`, and 1 for the second.
fn either(words: &mut Words, choices: [&str; 2]) -> Parsed<usize> {
    choices.iter().position(|choice| words.take(choice)).ok_or(format!("expected `{}`", choices.join("` or `")))
}

fn systems(words: &mut Words) -> Parsed<Vec<System>> {
    Ok(words.each(|words| System::group(&words.name("a system")?))?.concat())
}

fn action(command: &str, words: &mut Words, places: &Places, system: System) -> Parsed<Action> {
    let point = |words: &mut Words| places.point(words, system);
    Ok(match command {
        "click" => Action::Click(Button::Left, words.each(point)?),
        "right-click" => Action::Click(Button::Right, words.each(point)?),
        "double-click" => Action::DoubleClick(point(words)?),
        "drag" => Action::Drag([vec![point(words)?], words.each(point)?].concat()),
        "press" => Action::Press(point(words)?),
        "move" => Action::Move(point(words)?),
        "release" => Action::Release,
        "key" => Action::Keys(words.each(|words| words.text("a key")?.parse())?),
        "type" => Action::Keys(words.text("text in quotes")?.chars().map(Key::typing).collect::<Parsed<_>>()?),
        "pause" => Action::Pause(words.duration()?),
        "wait" => Action::Wait,
        "at" => Action::At(either(words, ["near", "far"])?),
        "cable" => Action::PullCable(either(words, ["in", "out"])? == 1),
        "eject" => Action::Floppy(Handling::Eject),
        "insert" => Action::Floppy(Handling::Insert),
        "protect" => Action::Floppy(Handling::Protect),
        "unprotect" => Action::Floppy(Handling::Unprotect),
        "fill" => Action::Floppy(Handling::Fill),
        "swap" => Action::Floppy(Handling::Swap),
        "power" if words.take("cycle") => Action::CyclePower,
        "expect" => expectation(words, places, system)?,
        _ => {
            let steps = "click, right-click, double-click, drag, press, move, release, key, type, wait, pause, at, cable, \
                         eject, insert, protect, unprotect, fill, swap, power cycle or expect";
            return Err(format!("`{command}` is not a step: use {steps}"));
        }
    })
}

fn expectation(words: &mut Words, places: &Places, system: System) -> Parsed<Action> {
    let file_name = |words: &mut Words| dos_path(&words.text("a file name")?).map_err(|error| error.to_string());
    let name = words.name("the name of a frame, `file`, `no file`, `sound disk`, `change` or `exit`")?;
    Ok(match name.as_str() {
        "exit" => Action::ExpectExit,
        "a" if words.take("fault") => Action::ExpectFault,
        "change" => Action::ExpectChange,
        "sound" if words.take("disk") => Action::ExpectSoundDisk,
        "printed" if words.take("pages") => Action::ExpectPrinted(golden_name(words.name("the name of a golden")?)?),
        "no" if words.take("file") => Action::ExpectFile(file_name(words)?, Contents::Absent),
        "file" => {
            let name = file_name(words)?;
            let contents = if words.take("is") {
                Contents::Exactly(words.bytes()?)
            } else if words.take("contains") {
                Contents::Including(words.bytes()?)
            } else {
                Contents::Including(Vec::new())
            };
            Action::ExpectFile(name, contents)
        }
        _ => {
            let name = golden_name(name)?;
            let region = if words.take("in") { words.name("a region")? } else { DEFAULT_REGION.to_owned() };
            Action::ExpectFrame(name, places.region(&region, system)?)
        }
    })
}

fn golden_name(name: String) -> Parsed<String> {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_plain { Ok(name) } else { Err(format!("`{name}` cannot name a frame: use letters, digits, - and _")) }
}
