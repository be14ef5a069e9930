//! Builds a kernel with each compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::{BuildOptions, Model, OptLevel};
use disk_image::Files;
use host_tools::Tool;

use crate::Workspace;

pub const BCC: Tool = Tool::Other { program: "bcc", packages: &["bcc", "elks-libc"] };
const C_FOLDERS: [&str; 3] = ["c", "c/tuning", "c/aside"];
const MICROSOFT_FILES: [&str; 9] =
    ["MSC.EXE", "C1.EXE", "C2.EXE", "C3.EXE", "LINK.EXE", "SLIBC.LIB", "SLIBFP.LIB", "EM.LIB", "LIBH.LIB"];

pub enum Compiler {
    Ours(OptLevel),
    /// At `s`, with a segment for each function.
    OursFar,
    /// At `s`, in the large model.
    OursLarge,
    Bcc,
    Microsoft(Files),
    Watcom {
        root: PathBuf,
        goal: &'static str,
        /// Its letter for the memory model.
        model: char,
    },
}

pub struct Executable {
    pub image: Vec<u8>,
    /// All of the program's code, with the library routines that it needs.
    pub code_bytes: u32,
}

impl Compiler {
    pub fn microsoft(path: &Path) -> Result<Compiler> {
        Ok(Compiler::Microsoft(install::find_files(path, &MICROSOFT_FILES)?))
    }

    pub fn build(&self, workspace: &Workspace, kernel: &str) -> Result<Executable> {
        let program = workspace.program("kernels", kernel)?;
        let scratch = tempfile::tempdir()?;
        let (folder, source) = (scratch.path(), format!("{kernel}.c"));
        let sources = ["main.c", "mix.h", "next.h", &source];
        if !matches!(self, Compiler::Ours(_) | Compiler::OursFar | Compiler::OursLarge) {
            for name in sources {
                let places = C_FOLDERS.map(|place| program.folder().join(place).join(name));
                let path = places.iter().find(|path| path.exists()).with_context(|| format!("there is no {name}"))?;
                fs::copy(path, folder.join(name))?;
            }
        }
        let (image, code_bytes) = match self {
            Compiler::Ours(_) | Compiler::OursFar | Compiler::OursLarge => {
                let mut options = BuildOptions::default();
                (options.out_dir, options.quiet) = (Some(folder.into()), true);
                options.opt_level = Some(if let Compiler::Ours(level) = self { *level } else { OptLevel::Size });
                options.segment_size = matches!(self, Compiler::OursFar).then_some(0);
                options.model = matches!(self, Compiler::OursLarge).then_some(Model::Large);
                let built = workspace.toolchain.build(program, &options)?;
                let map = fs::read_to_string(built.map)?;
                (
                    fs::read(built.exe)?,
                    map.lines().find_map(|line| line.strip_prefix("Code: ")?.split(' ').next()?.parse().ok()),
                )
            }
            Compiler::Bcc => {
                let map = run(
                    Command::new("bcc").args(["-Md", "-O", "-0", "-X-M", "-o", "out.com", "main.c", &source]),
                    folder,
                )?;
                // The map gives no sizes, but the file is the code, in whole paragraphs, and then the data.
                let data =
                    rows(&map).find_map(|row| if let [_, "__edata", _, end, ..] = row[..] { hex(end) } else { None });
                let image = fs::read(folder.join("out.com"))?;
                let code = data.and_then(|data| (image.len() as u32).checked_sub(data));
                (image, code)
            }
            Compiler::Microsoft(tools) => {
                let mut files = tools.clone();
                for name in sources {
                    files.insert(name, fs::read_to_string(folder.join(name))?.replace('\n', "\r\n"))?;
                }
                let script = format!(
                    "MSC /Ox MAIN; >LOG\nMSC /Ox {kernel}; >>LOG\nLINK MAIN+{kernel},OUT,OUT /STACK:8192; >>LOG"
                );
                let drive = dosbox::run_batch(&files, &script, None, Duration::from_secs(120))?;
                let text = |name| String::from_utf8_lossy(drive.get(name).unwrap_or_default()).into_owned();
                let image = drive.get("OUT.EXE").with_context(|| format!("Microsoft C failed:\n{}", text("LOG")))?;
                // LINK writes a program even so.
                ensure!(!text("LOG").contains("Unresolved"), "Microsoft C failed:\n{}", text("LOG"));
                let map = text("OUT.MAP");
                let lengths = rows(&map)
                    .filter_map(|row| if let [_, _, length, _, "CODE"] = row[..] { hex(length) } else { None });
                (image.to_vec(), lengths.reduce(|a, b| a + b))
            }
            Compiler::Watcom { root, goal, model } => {
                let tool = |name: &str| Command::new(root.join("binl").join(name));
                for (from, to) in [("main.c", "-fo=main.o"), (&source, "-fo=kernel.o")] {
                    run(tool("wcc").args(["-q", "-0", &format!("-m{model}"), goal, from, to]), folder)?;
                }
                let library = format!("clib{model}.lib");
                fs::copy(root.join("lib286/dos").join(&library), folder.join(&library))
                    .with_context(|| format!("no lib286/dos/{library}"))?;
                run(
                    tool("wlink")
                        .args("format dos op q,map=out.map,stack=8192 file main.o,kernel.o name out.exe".split(' ')),
                    folder,
                )?;
                let map = fs::read_to_string(folder.join("out.map"))?;
                let lengths = rows(&map)
                    .filter_map(|row| if let [_, "CODE", _, _, length] = row[..] { hex(length) } else { None });
                (fs::read(folder.join("out.exe"))?, lengths.reduce(|a, b| a + b))
            }
        };
        Ok(Executable { image, code_bytes: code_bytes.context("the map does not give the size of the code")? })
    }
}

fn rows(map: &str) -> impl Iterator<Item = Vec<&str>> {
    map.lines().map(|line| line.split_whitespace().collect())
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits.trim_end_matches('H'), 16).ok()
}

fn run(command: &mut Command, folder: &Path) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.current_dir(folder).output().with_context(|| format!("cannot run {name}"))?;
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    ensure!(output.status.success(), "{name} failed:\n{printed}{errors}");
    Ok(printed)
}
