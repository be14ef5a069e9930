//! Passes on to a [`Debugger`] and to the terminal what a running machine has to tell.

use std::io::{self, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use boot::monitor::CORE;
use debugger::{Debugger, Dump, Sample};
use disk_image::{Files, file_in};
use dosbox::{DosBox, Drives};
use harness_common::{Error, Result, System};

/// In the root of drive C. `win16::debug!` adds its lines to it.
const LOG: &str = "DEBUG.LOG";
/// What the monitor is called in a machine.
pub(crate) const MONITOR: &str = "DEBUGGER.COM";

/// A debugger, for one run of a machine.
#[derive(Debug, Clone)]
pub(crate) struct Watched {
    debugger: Arc<Debugger>,
    run: u16,
}

/// Where the host finds drive C.
pub(crate) enum DriveC {
    Folder(PathBuf),
    /// The hard disk of the machine in this folder.
    Image(PathBuf),
}

impl DriveC {
    /// Of the DOSBox in `folder`.
    pub fn of(folder: &Path, system: System) -> Self {
        if system.real_dos().is_some() { Self::Image(folder.into()) } else { Self::Folder(folder.join("c")) }
    }

    /// The log and the dump. A disk that is being written may be unreadable for a moment.
    fn read(&self) -> [Option<Vec<u8>>; 2] {
        match self {
            Self::Folder(folder) => [LOG, CORE].map(|name| file_in(folder, name).ok().flatten()),
            Self::Image(folder) => {
                let disk = Drives::hard_disk(folder).ok().flatten();
                [LOG, CORE].map(|name| disk.as_ref()?.file(name))
            }
        }
    }
}

impl Watched {
    pub fn new(debugger: Arc<Debugger>) -> Self {
        Self { debugger, run: Debugger::new_run() }
    }

    pub fn is_profiling(&self) -> bool {
        self.debugger.is_profiling()
    }

    /// What the root of drive C starts with. It takes the place of what an earlier run has left.
    pub fn root_files() -> Result<Files> {
        let mut files = Files::new();
        files.insert(LOG, "").map(|()| files)
    }

    /// Sets the breakpoints in `files`, and returns the monitor, which must run before them.
    pub fn prepare(&self, files: &mut Files, dosbox: &mut DosBox) -> Result<Vec<u8>> {
        if self.is_profiling() {
            self.take_samples(dosbox)
                .map_err(|cause| Error::tool("dosbox", format!("no port for samples: {cause}")))?;
        }
        self.debugger.prepare(files, self.run)
    }

    fn take_samples(&self, dosbox: &mut DosBox) -> io::Result<()> {
        let (listener, debugger) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, self.debugger.clone());
        let port = listener.local_addr()?.port();
        dosbox.set("serial", "serial3", &format!("nullmodem server:127.0.0.1 port:{port} transparent:1"));
        thread::spawn(move || -> io::Result<()> {
            let (mut line, mut sample) = (BufReader::new(listener.accept()?.0), Sample::default());
            loop {
                line.read_exact(sample.as_flattened_mut())?;
                debugger.add_sample(sample);
            }
        });
        Ok(())
    }

    /// The report on a dump, if it is from this run.
    pub fn explain(&self, core: Vec<u8>) -> Option<String> {
        self.debugger.explain(&Dump::read(core, self.run)?)
    }

    /// Prints each line of the log and each fault to standard error, for as long as the result lives.
    pub fn follow(&self, drive: DriveC) -> Following {
        let interval = Duration::from_millis(if matches!(drive, DriveC::Image(_)) { 500 } else { 100 });
        let (stop, stopped) = mpsc::channel();
        let news = Arc::new(Mutex::new(News { watched: self.clone(), drive, printed: 0, latest: None }));
        let shared = news.clone();
        let thread = thread::spawn(move || {
            let mut is_running = true;
            while is_running {
                is_running = stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout);
                shared.lock().unwrap_or_else(PoisonError::into_inner).print();
            }
        });
        Following { news, stop: Some(stop), thread: Some(thread) }
    }
}

/// A panic, a full heap or an overflow of the stack in a watched program.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fault {
    /// It differs from that of the fault before.
    pub number: u16,
    /// What went wrong and where, in one line.
    pub summary: String,
}

/// How much of what a machine has to tell has been passed on.
struct News {
    watched: Watched,
    drive: DriveC,
    /// Bytes of the log.
    printed: usize,
    latest: Option<Fault>,
}

impl News {
    fn print(&mut self) {
        let [log, core] = self.drive.read();
        let news = log.as_deref().and_then(|log| log.get(self.printed..)).unwrap_or_default();
        let mut text = String::new();
        for line in news.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
            text += &format!("{}\n", String::from_utf8_lossy(line).trim_end_matches(['\r', '\n']));
            self.printed += line.len();
        }
        let is_new = |dump: &Dump| self.latest.as_ref().is_none_or(|latest| latest.number != dump.number);
        if let Some(dump) = core.and_then(|core| Dump::read(core, self.watched.run)).filter(is_new) {
            let report = self.watched.debugger.explain(&dump).unwrap_or_default();
            let summary = report.lines().next().unwrap_or("a program has failed at an unknown place").into();
            self.latest = Some(Fault { number: dump.number, summary });
            text += &report;
        }
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Takes a last look when it is dropped.
pub(crate) struct Following {
    news: Arc<Mutex<News>>,
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Following {
    pub fn latest_fault(&self) -> Option<Fault> {
        let mut news = self.news.lock().unwrap_or_else(PoisonError::into_inner);
        news.print();
        news.latest.clone()
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.stop = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
