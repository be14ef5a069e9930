//! Wine, as the guest of a session.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use harness_common::{Error, Region, Result, System};
use host_tools::{Process, poll};

use super::screen::Screen;
use super::{Guest, START_TIMEOUT};
use crate::launch::Launch;
use crate::watch::Following;
use crate::wine::Prefix;

pub(super) struct WineGuest {
    // Dropped in this order.
    _following: Option<Following>,
    _prefix: Prefix,
    programs: Vec<Process>,
    place: PathBuf,
    started: Instant,
}

impl WineGuest {
    pub fn start(launch: &Launch, folder: &Path, screen: &Screen) -> Result<Self> {
        let drive = folder.join("drive");
        let (letter, place) = match launch.floppy {
            Some(_) => ('a', drive.clone()),
            None => ('d', drive.join(launch.folder_name())),
        };
        launch.files.write_to(&place)?;
        let prefix = Prefix::new(Some(screen.name()))?;
        prefix.mount(letter, &drive)?;
        let _following = prefix.follow(launch)?;

        // One at a time, so that their windows always stack in the same order.
        let mut programs = Vec::new();
        let look = || screen.capture(Region::whole(System::Wine.screen_size()));
        for (name, arguments) in launch.command_lines() {
            let before = look()?;
            let mut program = prefix.start(&place, name, arguments)?;
            let appeared =
                poll(START_TIMEOUT, || Ok((program.status()?.is_some() || look()? != before).then_some(())))?;
            appeared.ok_or_else(|| Error::tool("wine", format!("{name} opened no window:\n{}", program.log_tail())))?;
            if let Some(area) = launch.client_area.filter(|_| programs.is_empty()) {
                program.check_running()?;
                prefix.place_client_area(area)?;
            }
            programs.push(program);
        }
        Ok(Self { _following, _prefix: prefix, programs, place, started: Instant::now() })
    }
}

impl Guest for WineGuest {
    fn now(&mut self) -> Result<Duration> {
        Ok(self.started.elapsed())
    }

    fn sleep(&mut self, duration: Duration) -> Result<()> {
        thread::sleep(duration);
        self.check_for_crash()
    }

    fn programs_have_ended(&mut self, _: &Screen) -> Result<bool> {
        self.check_for_crash()?;
        self.programs.iter_mut().try_fold(true, |ended, program| Ok(ended && program.status()?.is_some()))
    }

    fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        disk_image::file_in(&self.place, name)
    }
}

impl WineGuest {
    fn check_for_crash(&mut self) -> Result<()> {
        for program in &mut self.programs {
            if program.status()?.is_some_and(|status| !status.success()) {
                return program.check_running();
            }
        }
        Ok(())
    }
}
