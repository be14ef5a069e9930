//! What to run, and how it is put on a DOS machine.

use std::path::Path;
use std::sync::Arc;

use debugger::Debugger;
use disk_image::{Files, Floppy, HardDisk, dos_name};
use dosbox::{DOS_3_30, DosBox, Drives};
use harness_common::{At, Dos, Error, Region, Release, Result, System};
use install::{DosInstall, Printer, Windows};

use crate::watch::{MONITOR, Watched};

/// The folder of drive C for the programs that run before Windows.
const START_UP: &str = "START.UP";

/// Programs to start together, and the files beside them.
#[derive(Debug, Clone)]
pub struct Launch {
    pub(crate) files: Files,
    /// DOS file names.
    pub(crate) programs: Vec<String>,
    pub(crate) floppy: Option<Floppy>,
    floppy_is_full: bool,
    /// The machine starts from its floppy, and not into Windows.
    pub(crate) boots_floppy: bool,
    pub(crate) is_unattended: bool,
    pub(crate) waits_at_prompt: bool,
    has_printer: bool,
    pub(crate) watched: Option<Watched>,
    pub(crate) cycles: Option<u32>,
    ballast: u16,
    free_memory: Option<u16>,
    /// Where the relay waits for COM1.
    relay_port: Option<u16>,
    pub(crate) arguments: String,
    pub(crate) input: Option<Vec<u8>>,
    /// Where the first program's client area is put on Wine.
    pub(crate) client_area: Option<Region>,
}

impl Launch {
    /// Starts `program`, which is one of `files` or comes with Windows, in a folder of drive C named after it.
    pub fn new(program: &str, files: Files) -> Result<Self> {
        Self { files, ..Self::nothing() }.and(program)
    }

    /// Starts no program, so that the MS-DOS Executive shows a folder with `files` in it.
    pub fn executive(files: Files) -> Self {
        Self { files, ..Self::nothing() }
    }

    /// Windows alone.
    pub(crate) fn nothing() -> Self {
        Self {
            files: Files::new(),
            programs: Vec::new(),
            floppy: None,
            floppy_is_full: false,
            boots_floppy: false,
            is_unattended: false,
            waits_at_prompt: false,
            has_printer: false,
            watched: None,
            cycles: None,
            ballast: 0,
            free_memory: None,
            relay_port: None,
            arguments: String::new(),
            input: None,
            client_area: None,
        }
    }

    /// Also starts `program`, which may be the same one again.
    pub fn and(mut self, program: &str) -> Result<Self> {
        self.programs.push(dos_name(program)?);
        Ok(self)
    }

    /// Gives the last program a command line. Windows 1.03 can start the others only without one.
    ///
    /// # Errors
    /// If DOS would cut `arguments` short, or take part of it for a command of its own.
    pub fn with_arguments(self, arguments: &str) -> Result<Self> {
        const MAX_LENGTH: usize = 100;
        let is_plain = |character: char| matches!(character, ' '..='~') && !"<>|%\"".contains(character);
        if arguments.len() > MAX_LENGTH || !arguments.chars().all(is_plain) {
            let rule = format!("use at most {MAX_LENGTH} ASCII characters, without < > | % or \"");
            return Err(Error::Package(format!("{arguments:?} cannot be a DOS command line: {rule}")));
        }
        Ok(Self { arguments: arguments.to_owned(), ..self })
    }

    /// Gives a DOS program that has a screen this standard input, in place of the keyboard.
    #[must_use]
    pub fn with_input(self, input: Vec<u8>) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Each program with its arguments.
    pub(crate) fn command_lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let arguments = |place| if place == self.programs.len() { self.arguments.as_str() } else { "" };
        (1..).zip(&self.programs).map(move |(place, name)| (name.as_str(), arguments(place)))
    }

    /// Puts the files on a floppy in drive A instead.
    #[must_use]
    pub fn on_floppy(self, format: Floppy) -> Self {
        Self { floppy: Some(format), ..self }
    }

    /// Leaves no room on that floppy.
    #[must_use]
    pub fn with_floppy_full(self) -> Self {
        Self { floppy_is_full: true, ..self }
    }

    /// Starts the machine from that floppy, and not into Windows.
    #[must_use]
    pub fn booting_floppy(self) -> Self {
        Self { boots_floppy: true, ..self }
    }

    /// On Wine, moves and sizes the first program's window so that this is its client area.
    #[must_use]
    pub fn with_client_area(self, area: Region) -> Self {
        Self { client_area: Some(area), ..self }
    }

    /// Has a session leave the mouse alone and not wait for Windows, for a program that makes its own input. The
    /// machine has no serial ports: such a program may hurry the clock, and would then flood the line.
    #[must_use]
    pub fn unattended(self) -> Self {
        Self { is_unattended: true, ..self }
    }

    /// Has DOS wait for a key before it starts Windows, so that the start can be [filmed](crate::Session::film).
    #[must_use]
    pub fn waiting_at_prompt(self) -> Self {
        Self { waits_at_prompt: true, ..self }
    }

    /// Has `debugger` watch the programs that it knows. Under Windows, their faults and the lines of `win16::debug!` go
    /// to standard error. On Wine only those lines do.
    #[must_use]
    pub fn watched_by(self, debugger: Arc<Debugger>) -> Self {
        Self { watched: Some(Watched::new(debugger)), ..self }
    }

    /// Gives Windows the [`Printer`] that is installed, if any is.
    #[must_use]
    pub fn with_printer(self) -> Self {
        Self { has_printer: true, ..self }
    }

    /// Sets DOSBox's speed: about 315 is an XT and 2750 an AT.
    #[must_use]
    pub fn at_cycles(self, cycles: u32) -> Self {
        Self { cycles: Some(cycles), ..self }
    }

    /// Takes so many kilobytes of memory away before Windows starts.
    #[must_use]
    pub fn without_kilobytes(self, ballast: u16) -> Self {
        Self { ballast, ..self }
    }

    /// Leaves so many kilobytes of memory free before Windows starts, however much DOS takes.
    #[must_use]
    pub fn with_free_kilobytes(self, kilobytes: u16) -> Self {
        Self { free_memory: Some(kilobytes), ..self }
    }

    /// The same, with COM1 connected to the relay on `port`.
    #[must_use]
    pub fn plugged_into(&self, port: u16) -> Self {
        Self { relay_port: Some(port), ..self.clone() }
    }

    /// The folder of drive C that holds the files.
    pub(crate) fn folder_name(&self) -> &str {
        self.programs.first().and_then(|name| name.split('.').next()).unwrap_or("EMPTY")
    }

    /// A DOSBox in `folder`, ready to start Windows and the programs, and its disks. Whatever an earlier run left on
    /// drive C stays, and so does its WIN.INI.
    pub(crate) fn prepare(&self, folder: &Path, profile: &str, system: System) -> Result<(DosBox, Drives)> {
        let mut dosbox = DosBox::new(folder, profile)?;
        if let Some(cycles) = self.cycles {
            dosbox.set("cpu", "cycles", &format!("fixed {cycles}"));
        }
        if self.is_unattended {
            ["serial1", "serial2"].into_iter().for_each(|port| dosbox.set("serial", port, "disabled"));
        }
        if let Some(port) = self.relay_port {
            dosbox.plug_in(port);
        }
        if let System::Pc(dos, video) = system {
            let drives = crate::pc::prepare(self, &mut dosbox, folder, (dos, video), profile == dosbox::TEST)?;
            return Ok((dosbox, drives));
        }
        let (release, adapter) = system.install().expect("Wine needs no DOSBox");
        dosbox.set("dosbox", "machine", adapter.name());

        if let Some(image) = self.floppy_image()?.filter(|_| self.boots_floppy) {
            let drives = Drives::mount_floppy(&mut dosbox, folder, &image)?;
            dosbox.run(&["cls", "boot -l a"]);
            return Ok((dosbox, drives));
        }

        let windows = Windows::locate(release)?.files(adapter)?;
        if let Some(lost) = self.programs.iter().find(|name| self.files.get(name).or(windows.get(name)).is_none()) {
            return Err(Error::Package(format!("there is no {lost} to start")));
        }
        let (mut launch, mut start_up) = (self.clone(), self.memory_limit()?);
        if let Some(watched) = &self.watched {
            start_up.insert(MONITOR, watched.prepare(&mut launch.files, &mut dosbox)?)?;
        }
        let drives = match system {
            System::Dos(dos) => launch.put_on_hard_disk(&mut dosbox, folder, dos, windows, start_up)?,
            _ => launch.put_in_folders(&mut dosbox, folder, release, (windows, start_up), profile == dosbox::TEST)?,
        };
        Ok((dosbox, drives))
    }

    /// For DOSBox's own DOS. If the machine `is_watched`, its floppy's image is kept up to date for the host to read.
    fn put_in_folders(
        &self,
        dosbox: &mut DosBox,
        folder: &Path,
        release: Release,
        (windows, mut start_up): (Files, Files),
        is_watched: bool,
    ) -> Result<Drives> {
        let drive_c = dosbox.drive_c();
        let windows_folder = drive_c.join(release.dos_folder());
        self.with_settings(windows, std::fs::read(windows_folder.join("WIN.INI")).ok())?.write_to(&windows_folder)?;

        self.root_files()?.write_to(&drive_c)?;
        let drives = match self.floppy_image()? {
            Some(image) => {
                if is_watched {
                    start_up.insert("FLUSH.COM", boot::programs::flush_floppy())?;
                }
                Drives::mount_floppy(dosbox, folder, &image)?
            }
            None => {
                let place = drive_c.join(self.folder_name());
                self.files.write_to(&place)?;
                Drives::mounted(folder, place)
            }
        };
        if start_up != Files::new() {
            start_up.write_to(&drive_c.join(START_UP))?;
        }
        if self.ballast > 0 {
            dosbox.run(&[&format!("loadfix -{}", self.ballast)]);
        }
        dosbox.run(&[DOS_3_30]);
        self.commands(release, &start_up).iter().for_each(|command| dosbox.run(&[command]));
        Ok(drives)
    }

    fn put_on_hard_disk(
        &self,
        dosbox: &mut DosBox,
        folder: &Path,
        dos: Dos,
        windows: Files,
        mut start_up: Files,
    ) -> Result<Drives> {
        let release = Release::V1_03;
        start_up.insert("CLOCK.COM", boot::programs::set_clock())?;
        start_up.insert("MOUSE.COM", boot::programs::restore_mouse())?;
        if self.ballast > 0 {
            start_up.insert("BALLAST.COM", boot::programs::take_memory(self.ballast))?;
        }
        let mut disk = Drives::hard_disk(folder)?.unwrap_or_else(HardDisk::blank);
        disk.install(&DosInstall::locate(dos)?.read()?, &self.commands(release, &start_up))?;
        disk.write("", &self.root_files()?)?;
        disk.write(START_UP, &start_up)?;
        let earlier = disk.file(&format!("{}/WIN.INI", release.dos_folder()));
        disk.write(release.dos_folder(), &self.with_settings(windows, earlier)?)?;
        let floppy = self.floppy_image()?;
        if floppy.is_none() {
            disk.write(self.folder_name(), &self.files)?;
        }
        Drives::boot(dosbox, folder, &disk, floppy.as_deref(), self.folder_name())
    }

    pub(crate) fn root_files(&self) -> Result<Files> {
        if self.watched.is_some() { Watched::root_files() } else { Ok(Files::new()) }
    }

    fn floppy_image(&self) -> Result<Option<Vec<u8>>> {
        let Some(format) = self.floppy else { return Ok(None) };
        let mut image = format.image(&self.files)?;
        if self.floppy_is_full {
            disk_image::fill(&mut image).at("the floppy")?;
        }
        Ok(Some(image))
    }

    fn memory_limit(&self) -> Result<Files> {
        let mut programs = Files::new();
        if let Some(kilobytes) = self.free_memory {
            programs.insert("LIMIT.COM", boot::programs::leave_memory(kilobytes))?;
        }
        Ok(programs)
    }

    /// `windows` with the `earlier` WIN.INI, if there is one, set to run all the programs but the last.
    fn with_settings(&self, mut windows: Files, earlier: Option<Vec<u8>>) -> Result<Files> {
        let settings = earlier.as_deref().or(windows.get("WIN.INI")).unwrap_or_default();
        let others = self.programs.split_last().map_or(&[][..], |(_, others)| others);
        windows.insert("WIN.INI", also_running(settings, others))?;
        if self.has_printer {
            Printer::locate()?.connect(&mut windows)?;
        }
        Ok(windows)
    }

    /// What DOS is told: to run `start_up` in order of name, and then Windows with the last program.
    fn commands(&self, release: Release, start_up: &Files) -> Vec<String> {
        // DOS 2 takes no path before a command.
        let mut commands = vec![format!("path C:\\{START_UP}")];
        commands.extend(start_up.iter().map(|(name, _)| name.to_owned()));
        commands.push(format!("path C:\\{}", release.dos_folder()));
        match self.floppy {
            Some(_) => commands.push("a:".into()),
            None => commands.extend(["c:".into(), format!("cd \\{}", self.folder_name())]),
        }
        commands.extend(self.waits_at_prompt.then(|| "pause".to_owned()));
        let last = self.programs.last().map_or("", String::as_str);
        commands.push(format!("WIN.COM {last} {}", self.arguments).trim_end().to_owned());
        commands
    }
}

/// WIN.INI with `programs` on its `run=` line.
fn also_running(settings: &[u8], programs: &[String]) -> Vec<u8> {
    let rewrite = |line: &[u8]| match line.trim_ascii().starts_with(b"run=") && !programs.is_empty() {
        true => format!("run={}\r\n", programs.join(" ")).into_bytes(),
        false => line.to_vec(),
    };
    settings.split_inclusive(|&byte| byte == b'\n').flat_map(rewrite).collect()
}
