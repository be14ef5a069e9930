//! Plays one script on one system.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use harness_common::{At, Error, Frame, Region, System};
use install::Printer;
use machine::{Button, Fault, Launch, SETTLE, Session};
use relay::Relay;

use super::paper;
use super::script::{Action, Contents, Script};

const WINDOWS_TIMEOUT: Duration = Duration::from_secs(20);
/// Wine's time is the host's, which a busy host uses up.
const WINE_TIMEOUT: Duration = Duration::from_secs(60);

const UNEXPECTED: &str = "if the program is meant to fail, write `expect a fault` after the step that makes it";

/// Why a step did not hold.
struct Failure(String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

type Stepped = Result<(), Failure>;

pub(super) struct Run<'a> {
    pub script: &'a Script,
    pub system: System,
    /// The scenario's folder of goldens.
    pub goldens: PathBuf,
    /// Where to leave the pictures of a failure.
    pub evidence: PathBuf,
    /// If goldens are to be written: those that the suite has written so far.
    pub blessed: Option<&'a Mutex<HashSet<PathBuf>>>,
}

impl Run<'_> {
    /// On failure, says which step failed and why.
    pub fn play(&self, mut launches: Vec<Launch>) -> Result<(), String> {
        let mut relay = None;
        if self.script.link.is_some() {
            let (cable, ports) = Relay::local(self.script.noise).map_err(|error| error.to_string())?;
            launches = launches.iter().zip(ports).map(|(launch, port)| launch.plugged_into(port)).collect();
            relay = Some(cable);
        }
        let mut players: Vec<_> = launches.iter().map(|it| self.start(it)).collect::<Result<_, _>>()?;
        let mut machine = 0;
        for step in &self.script.steps[&self.system] {
            let player = &mut players[machine];
            player.step(&step.action).map_err(|Failure(reason)| {
                let screen = player.session.capture(player.session.whole_screen());
                let fault = player.unexpected_fault().map(|it| format!("{}\n", it.summary)).unwrap_or_default();
                format!("{}\n{reason}\n{fault}{}", step.source, self.keep_screen(screen))
            })?;
            match step.action {
                Action::At(other) => machine = other,
                Action::PullCable(pulled) => relay.iter().for_each(|relay| relay.set_pulled(pulled)),
                _ => {}
            }
        }
        if let Some(fault) = players.iter().find_map(Player::unexpected_fault) {
            return Err(format!("{}\n{UNEXPECTED}", fault.summary));
        }
        if self.script.noise.is_some() && relay.is_some_and(|relay| relay.spoiled() == 0) {
            return Err("the noise spoiled no byte".into());
        }
        if self.blessed.is_some() { self.remove_unused_goldens().map_err(|error| error.to_string()) } else { Ok(()) }
    }

    fn start(&self, launch: &Launch) -> Result<Player<'_>, String> {
        let session = Session::start(launch, self.system).map_err(|error| match &error {
            Error::WindowsDidNotStart(screen) => format!("{error}\n{}", self.keep_screen(Ok(screen.clone()))),
            _ => error.to_string(),
        })?;
        let before_input = session.capture(session.whole_screen()).map_err(|error| error.to_string())?;
        Ok(Player { run: self, session, before_input, hovering: false, expected_fault: None })
    }

    /// Saves the screen as it was at a failure, and says where.
    fn keep_screen(&self, screen: harness_common::Result<Frame>) -> String {
        match screen.and_then(|screen| screen.save(&self.evidence.join("screen.png"))) {
            Ok(()) => format!("pictures: {}", self.evidence.display()),
            Err(error) => format!("no picture of the screen: {error}"),
        }
    }

    fn golden_suffix(&self) -> String {
        format!(".{}.png", self.system.pictured_as())
    }

    fn golden(&self, frame: &str) -> PathBuf {
        self.goldens.join(format!("{frame}{}", self.golden_suffix()))
    }

    /// Whether the golden of `frame` is to be written now. A real DOS writes only those that `ega` does not expect.
    fn claim(&self, frame: &str) -> bool {
        let owner = self.system.pictured_as();
        let is_own = owner == self.system || !self.script.frames.contains(&(owner, frame.to_owned()));
        let claim = |blessed: &Mutex<HashSet<_>>| {
            blessed.lock().unwrap_or_else(PoisonError::into_inner).insert(self.golden(frame))
        };
        is_own && self.blessed.is_some_and(claim)
    }

    fn remove_unused_goldens(&self) -> harness_common::Result<()> {
        let shared = self.script.frames.iter().filter(|(system, _)| system.pictured_as() == self.system.pictured_as());
        let used: Vec<_> = shared.map(|(_, frame)| self.golden(frame)).collect();
        for path in fs::read_dir(&self.goldens).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.to_string_lossy().ends_with(&self.golden_suffix()) && !used.contains(&path) {
                fs::remove_file(&path).at(&path)?;
            }
        }
        Ok(())
    }

    fn timeout(&self) -> Duration {
        self.script.timeout.unwrap_or(if self.system == System::Wine { WINE_TIMEOUT } else { WINDOWS_TIMEOUT })
    }
}

/// One machine of a run.
struct Player<'a> {
    run: &'a Run<'a>,
    session: Session,
    /// The screen before the latest input.
    before_input: Frame,
    /// The script has put the pointer somewhere on purpose, so it is not parked for a picture.
    hovering: bool,
    /// The number of the last fault that the script has asked for.
    expected_fault: Option<u16>,
}

impl Player<'_> {
    fn step(&mut self, action: &Action) -> Stepped {
        match action {
            Action::Pause(duration) => Ok(self.session.sleep(*duration)?),
            Action::At(_) => Ok(()),
            Action::Wait => self.settle(self.session.whole_screen()).map(drop),
            Action::ExpectFrame(name, region) => self.expect_frame(name, *region),
            Action::ExpectPrinted(name) => self.expect_printed(name),
            Action::ExpectChange => self.expect_change(),
            Action::ExpectFile(name, contents) => self.expect_file(name, contents),
            Action::ExpectSoundDisk => self.expect_sound_disk(),
            Action::Floppy(handling) => Ok(self.session.handle_floppy(*handling)?),
            Action::ExpectFault => {
                let earlier = self.expected_fault;
                let is_new =
                    |session: &mut Session| Ok(session.latest_fault().is_some_and(|it| Some(it.number) != earlier));
                self.wait(is_new, "no program has failed").map(|()| self.accept_fault())
            }
            Action::ExpectExit => {
                self.session.park()?;
                self.wait(Session::programs_have_ended, "the program is still running")
            }
            input => Ok(self.give(input)?),
        }
    }

    fn unexpected_fault(&self) -> Option<Fault> {
        self.session.latest_fault().filter(|fault| Some(fault.number) != self.expected_fault)
    }

    fn accept_fault(&mut self) {
        self.expected_fault = self.session.latest_fault().map(|fault| fault.number);
    }

    fn give(&mut self, input: &Action) -> harness_common::Result<()> {
        let session = &mut self.session;
        self.before_input = session.capture(session.whole_screen())?;
        match input {
            Action::Click(button, points) => points.iter().try_for_each(|&point| session.click(*button, point))?,
            Action::DoubleClick(point) => session.double_click(Button::Left, *point)?,
            Action::Drag(points) => {
                session.press(Button::Left, points[0])?;
                points.iter().try_for_each(|&point| session.move_to(point))?;
                session.release(Button::Left)?;
            }
            Action::Press(point) => session.press(Button::Left, *point)?,
            Action::Move(point) => session.move_to(*point)?,
            Action::Release => session.release(Button::Left)?,
            Action::Keys(keys) => return keys.iter().try_for_each(|key| session.strike(key)),
            Action::PullCable(_) => return Ok(()),
            Action::CyclePower => session.cycle_power()?,
            _ => unreachable!("not an input"),
        }
        self.hovering = matches!(input, Action::Press(_) | Action::Move(_));
        Ok(())
    }

    fn tidy_pointer(&mut self) -> harness_common::Result<()> {
        if self.hovering { Ok(()) } else { self.session.park() }
    }

    fn wait(
        &mut self,
        condition: impl FnMut(&mut Session) -> harness_common::Result<bool>,
        otherwise: &str,
    ) -> Stepped {
        let timeout = self.run.timeout();
        let held = self.session.wait_until(timeout, condition)?;
        held.then_some(()).ok_or_else(|| Failure(format!("after {timeout:?}, {otherwise}")))
    }

    fn settle(&mut self, region: Region) -> Result<Frame, Failure> {
        let settled = self.session.settle(region, self.run.script.settle.unwrap_or(SETTLE), self.run.timeout())?;
        settled.ok_or_else(|| Failure("the screen never stopped changing".into()))
    }

    fn expect_change(&mut self) -> Stepped {
        self.tidy_pointer()?;
        let (before, screen) = (self.before_input.clone(), self.session.whole_screen());
        self.wait(|session| Ok(session.capture_beside(screen, &before)? != before), "the screen is as it was")?;
        self.settle(screen).map(drop)
    }

    fn expect_frame(&mut self, name: &str, region: Region) -> Stepped {
        self.tidy_pointer()?;
        let path = self.run.golden(name);
        if self.run.claim(name) {
            let settled = self.settle(region)?;
            if self.unexpected_fault().is_some() {
                return Err(Failure(UNEXPECTED.into()));
            }
            if self.run.system == System::Wine && self.session.programs_have_ended()? {
                return Err(Failure("the program has ended, so the screen is blank".into()));
            }
            // Either phase of a blink will do, so a golden that still appears is left alone.
            let still_appears = match Frame::load(&path) {
                Ok(golden) => {
                    self.session.wait_until(SETTLE, |session| Ok(session.capture_beside(region, &golden)? == golden))?
                }
                Err(_) => false,
            };
            return if still_appears { Ok(()) } else { Ok(settled.save(&path)?) };
        }
        if !path.exists() {
            self.settle(region)?.save(&self.run.evidence.join("actual.png"))?;
            return Err(Failure(format!("there is no {}: --bless writes it", path.display())));
        }

        let expected = Frame::load(&path)?;
        let mut actual = self.session.capture(region)?;
        let look = |session: &mut Session| {
            actual = session.capture_beside(region, &expected)?;
            Ok(actual == expected)
        };
        let Err(Failure(reason)) = self.wait(look, "the frame has not appeared") else {
            // Whoever made the golden has seen what the fault looks like.
            self.accept_fault();
            return Ok(());
        };
        self.keep_difference(&reason, expected, actual)
    }

    /// Fails, and leaves pictures of how.
    fn keep_difference(&self, reason: &str, expected: Frame, actual: Frame) -> Stepped {
        let difference = expected.mark_differences(&actual);
        for (picture, name) in [(&expected, "expected.png"), (&actual, "actual.png"), (&difference, "difference.png")] {
            picture.save(&self.run.evidence.join(name))?;
        }
        Err(Failure(format!("{reason}; {} pixels differ", expected.differences(&actual).count())))
    }

    /// Waits until the printer has had nothing new for a while, and then compares its pages with a golden.
    fn expect_printed(&mut self, name: &str) -> Stepped {
        let (mut output, mut since) = (None, Duration::ZERO);
        let is_done = |session: &mut Session| {
            let (latest, now) = (session.file(Printer::FILE)?, session.now()?);
            if latest != output {
                (output, since) = (latest, now);
            }
            Ok(output.as_ref().is_some_and(|output| output.contains(&b'\x0C')) && now >= since + SETTLE)
        };
        self.wait(is_done, "the printer has not finished a page")?;
        let (actual, path) = (paper::pages(&output.unwrap_or_default()).map_err(Failure)?, self.run.golden(name));
        if self.run.claim(name) {
            return Ok(actual.save(&path)?);
        }
        let expected = Frame::load(&path)?;
        if actual == expected { Ok(()) } else { self.keep_difference("other pages were printed", expected, actual) }
    }

    /// It waits, since no disk is sound in the middle of a write.
    fn expect_sound_disk(&mut self) -> Stepped {
        const BETWEEN_CHECKS: Duration = Duration::from_millis(500);
        let mut faults = Vec::new();
        let is_sound = |session: &mut Session| {
            faults = session.disk_faults()?;
            if faults.is_empty() { Ok(true) } else { session.sleep(BETWEEN_CHECKS).map(|()| false) }
        };
        let checked = self.wait(is_sound, "the file system is damaged");
        checked.map_err(|Failure(reason)| Failure([vec![reason], faults].concat().join("\n")))
    }

    fn expect_file(&mut self, name: &str, expected: &Contents) -> Stepped {
        const SHOWN: usize = 2000;
        let holds = |session: &mut Session| {
            Ok(match (expected, session.file(name)?) {
                (Contents::Absent, None) => true,
                (Contents::Exactly(bytes), Some(file)) => file == *bytes,
                (Contents::Including(part), Some(file)) => {
                    (0..=file.len()).any(|start| file[start..].starts_with(part))
                }
                _ => false,
            })
        };
        let Err(Failure(reason)) = self.wait(holds, "the file is not as expected") else { return Ok(()) };
        Err(Failure(match self.session.file(name)? {
            Some(file) => format!("{reason}; {name} holds \"{}\"", file[..file.len().min(SHOWN)].escape_ascii()),
            None => format!("{reason}; there is no {name}"),
        }))
    }
}
