//! Runs Microsoft's RC in `dosbox`, or in the DOSBox that `WIN16_DOSBOX` names.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const TOOLS: [&str; 4] = ["RC.EXE", "RCPP.EXE", "WINDOWS.H", "STYLE.H"];
/// A script that takes longer has hung Microsoft's RC.
const PATIENCE: Duration = Duration::from_secs(30);

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn sdk_files() -> Vec<PathBuf> {
    files_under(Path::new(&std::env::var_os("WIN16_SDK").expect("WIN16_SDK names the folder of the SDK's files")))
}

pub fn dos_name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().to_ascii_uppercase()
}

/// Those of the SDK's files that `is_wanted` picks, by name and contents.
pub fn read_sdk(is_wanted: impl Fn(&Path) -> bool) -> Vec<(String, Vec<u8>)> {
    sdk_files().iter().filter(|path| is_wanted(path)).map(|path| (dos_name(path), fs::read(path).unwrap())).collect()
}

/// A drive with the tools in its root, and a numbered folder for each script.
pub struct Drive {
    root: TempDir,
    count: usize,
}

impl Drive {
    pub fn new() -> Self {
        let (root, tools) = (tempfile::tempdir().unwrap(), read_sdk(|path| TOOLS.contains(&&*dos_name(path))));
        assert!(tools.iter().any(|(name, _)| name == TOOLS[0]), "there is no RC.EXE under WIN16_SDK");
        tools.iter().for_each(|(name, bytes)| fs::write(root.path().join(name), bytes).unwrap());
        Self { root, count: 0 }
    }

    /// Where Microsoft's headers are.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// Adds a script with the files that it names, and returns its path.
    pub fn add(&mut self, script: &[u8], files: &[(String, Vec<u8>)]) -> PathBuf {
        let folder = self.root().join(self.count.to_string());
        self.count += 1;
        for (name, bytes) in files.iter().map(|(name, bytes)| (&**name, &**bytes)).chain([("SCRIPT.RC", script)]) {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder.join("SCRIPT.RC")
    }

    /// For each script, its `.RES` file or else what the compiler said.
    pub fn compile(&self) -> Vec<Result<Vec<u8>, String>> {
        let mut next = 0;
        while next < self.count {
            next = self.run_from(next) + 1;
        }
        (0..self.count).map(|index| self.outcome(index)).collect()
    }

    fn file(&self, index: usize, name: &str) -> PathBuf {
        self.root().join(index.to_string()).join(name)
    }

    /// Returns the number of the first script that was not finished.
    fn run_from(&self, first: usize) -> usize {
        let line = |index| format!("cd \\{index}\r\nrc -r script.rc > rc.log\r\necho . > done\r\n");
        fs::write(self.root().join("ALL.BAT"), (first..self.count).map(line).collect::<String>()).unwrap();
        let configuration = "[cpu]\ncycles=max\n[mixer]\nnosound=true\n[render]\nframeskip=10\n\
                             [autoexec]\nmount c .\nc:\npath c:\\\nset include=c:\\\ncall all.bat\nexit\n";
        fs::write(self.root().join("dosbox.conf"), configuration).unwrap();
        let program = std::env::var_os("WIN16_DOSBOX").filter(|name| !name.is_empty());
        let mut dosbox = Command::new(program.unwrap_or("dosbox".into()))
            .args(["-conf", "dosbox.conf"])
            .current_dir(self.root())
            .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
            .env("HOME", self.root())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("DOSBox starts");
        let (mut next, mut since) = (first, Instant::now());
        loop {
            let has_ended = dosbox.try_wait().unwrap().is_some();
            while self.file(next, "DONE").exists() {
                (next, since) = (next + 1, Instant::now());
            }
            if has_ended {
                return next;
            } else if since.elapsed() > PATIENCE {
                dosbox.kill().unwrap();
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// It may leave a `.RES` file after an error, so only a log with nothing unusual means success.
    fn outcome(&self, index: usize) -> Result<Vec<u8>, String> {
        let log = String::from_utf8_lossy(&fs::read(self.file(index, "RC.LOG")).unwrap_or_default()).into_owned();
        let has_failed = ["error", "failed", "invalid"].iter().any(|word| log.to_lowercase().contains(word));
        fs::read(self.file(index, "SCRIPT.RES"))
            .ok()
            .filter(|_| !has_failed && self.file(index, "DONE").exists())
            .ok_or(log)
    }
}
