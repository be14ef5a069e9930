//! Child processes that never outlive their owner, and waits that always end.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use harness_common::{At, Error, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const TIME_TO_QUIT: Duration = Duration::from_secs(5);
const LOG_TAIL_LINES: usize = 6;

/// Asks `probe` until it answers. `None` means that `timeout` passed first.
pub fn poll<T>(timeout: Duration, mut probe: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let start = Instant::now();
    loop {
        let answer = probe()?;
        if answer.is_some() || start.elapsed() >= timeout {
            return Ok(answer);
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// The error for a command that could not be started.
pub fn start_failure(command: &Command, cause: io::Error) -> Error {
    let name = command.get_program().to_string_lossy();
    match cause.kind() {
        io::ErrorKind::NotFound => Error::MissingTool(name.into_owned()),
        _ => Error::tool(&name, cause),
    }
}

/// Runs a command whose output the user sees.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|cause| start_failure(command, cause))?;
    if status.success() { Ok(()) } else { Err(Error::tool(&command.get_program().to_string_lossy(), status)) }
}

/// Runs a short command, and returns its standard output if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| start_failure(command, cause))?;
    let [printed, complaints] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() {
        let reason = format!("failed ({}):\n{printed}{complaints}", output.status);
        return Err(Error::tool(&command.get_program().to_string_lossy(), reason.trim_end()));
    }
    Ok(printed.into_owned())
}

/// A running child, ended by its process id when dropped.
pub struct Process {
    child: Child,
    name: String,
    log: PathBuf,
}

impl Process {
    /// Starts `command` with all that it prints going to the file `log`.
    pub fn spawn(command: &mut Command, log: &Path) -> Result<Self> {
        let file = File::create(log).at(log)?;
        command.stdin(Stdio::null()).stdout(file.try_clone().at(log)?).stderr(file);
        end_with_this_thread(command);
        let child = command.spawn().map_err(|cause| start_failure(command, cause))?;
        Ok(Self { child, name: command.get_program().to_string_lossy().into_owned(), log: log.to_owned() })
    }

    /// How the process ended, if it has.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        self.child.try_wait().at(&self.log)
    }

    /// Fails, with the end of the log, if the process has ended.
    pub fn check_running(&mut self) -> Result<()> {
        let Some(status) = self.status()? else { return Ok(()) };
        Err(Error::tool(&self.name, format!("ended early ({status}):\n{}", self.log_tail())))
    }

    /// Waits for the process to end by itself.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<ExitStatus>> {
        poll(timeout, || self.status())
    }

    /// Waits for as long as the process runs, and fails if it did.
    pub fn finish(mut self) -> Result<()> {
        if self.child.wait().at(&self.log)?.success() { Ok(()) } else { self.check_running() }
    }

    /// The last lines that the process printed.
    pub fn log_tail(&self) -> String {
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(LOG_TAIL_LINES)..].join("\n")
    }

    /// Stops the process where it is, or lets it go on. Where the host cannot do that, it just keeps running.
    pub fn freeze(&mut self, frozen: bool) {
        #[cfg(unix)]
        if matches!(self.status(), Ok(None)) {
            use rustix::process::{Pid, Signal, kill_process};
            let _ = kill_process(Pid::from_child(&self.child), if frozen { Signal::STOP } else { Signal::CONT });
        }
        #[cfg(not(unix))]
        let _ = frozen;
    }

    /// Ends the process, politely at first: DOSBox then flushes the guest's files, and Xvfb removes its socket.
    pub fn stop(&mut self) {
        if !matches!(self.status(), Ok(None)) {
            return;
        }
        if !(self.ask_to_quit() && matches!(self.wait(TIME_TO_QUIT), Ok(Some(_)))) {
            self.kill();
        }
    }

    /// Ends the process at once.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    #[cfg(unix)]
    fn ask_to_quit(&self) -> bool {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::TERM).is_ok()
    }

    #[cfg(not(unix))]
    fn ask_to_quit(&self) -> bool {
        false
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Covers the case in which no destructor runs because we are killed.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::TERM))?)) };
}

#[cfg(not(target_os = "linux"))]
fn end_with_this_thread(_: &mut Command) {}
