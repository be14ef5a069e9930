//! Runs the file tests in `passes/`, with the verifiers on. `WIN16_BLESS=1` first rewrites what they expect.
//!
//! ```text
//! === What the case shows.
//! set SETTING              Any of `moves`, `fixed`, `segment FUNCTION`, `segment-size BYTES` and `stack BYTES`.
//! --- before PASS
//! The input: LLVM IR before `legalize`, or else the word form or the machine form.
//! --- after PASS
//! The exact output. A case may look after several passes.
//! --- refused by PASS
//! The exact error. Blessing never turns an output into an error, nor an error into an output.
//! ```

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use i8086::{Compiler, Pass};
use libtest_mimic::{Arguments, Failed, Trial};
use platform::{Platform, System};
use similar::TextDiff;

struct Case {
    title: String,
    input: Section,
    expectations: Vec<Section>,
}

struct Section {
    keyword: &'static str,
    pass: Pass,
    text: String,
}

impl Section {
    /// `text` starts just after the `--- `.
    fn parse(text: &str, keywords: &[&'static str]) -> Result<Section, String> {
        let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
        let wrong = || format!("`--- {heading}` is not one of {keywords:?} and the name of a pass");
        let (keyword, pass) = heading.trim_end().rsplit_once(' ').ok_or_else(wrong)?;
        let keyword = keywords.iter().find(|&&known| known == keyword).ok_or_else(wrong)?;
        Ok(Section { keyword, pass: pass.parse().map_err(|_| wrong())?, text: body.trim_end().into() })
    }
}

impl Case {
    /// `text` starts just after the `=== `.
    fn parse(text: &str) -> Result<Case, String> {
        let mut parts = text.split("\n--- ");
        let title = parts.next().unwrap_or_default().trim_end().to_owned();
        let input = Section::parse(parts.next().unwrap_or_default(), &["before"])?;
        let expectations =
            parts.map(|it| Section::parse(it, &["after", "refused by"])).collect::<Result<Vec<_>, _>>()?;
        if expectations.is_empty() || expectations.iter().any(|section| section.pass < input.pass) {
            return Err(format!("`{title}` must expect something, and only of passes that its input goes through"));
        }
        Ok(Case { title, input, expectations })
    }

    fn platform(&self) -> Result<Platform, String> {
        let mut platform = match self.input.pass {
            Pass::Legalize => {
                let module = llvm_text::parse(&self.input.text).map_err(|error| error.to_string())?;
                System::of(&module).describe(&module)
            }
            _ => Platform::default(),
        };
        for setting in self.title.lines().filter_map(|line| line.strip_prefix("set ")) {
            let (name, value) = setting.split_once(' ').unwrap_or((setting, ""));
            match (name, value.parse(), &mut platform.stack_check) {
                ("moves", ..) => platform.segments.others_moveable = true,
                ("fixed", ..) => _ = platform.segments.moveable.insert(platform::MAIN_SEGMENT.into(), false),
                ("other-moves", ..) => _ = platform.segments.moveable.insert("OTHER".into(), true),
                ("main", ..) => _ = platform.segments.functions.insert(value.into(), platform::MAIN_SEGMENT.into()),
                ("segment", ..) => _ = platform.segments.functions.insert(value.into(), "OTHER".into()),
                ("segment-size", Ok(bytes), _) => platform.segments.forced_size = Some(bytes),
                ("stack", Ok(bytes), Some(check)) => check.size = Some(bytes),
                _ => return Err(format!("`set {setting}` is not a setting of this case's platform")),
            }
        }
        Ok(platform)
    }

    /// What the section ought to hold.
    fn outcome(&self, section: &Section) -> Result<String, String> {
        let platform = self.platform()?;
        let mut compiler = Compiler::new(&platform, &[]);
        compiler.verify = true;
        match (compiler.run(&self.input.text, self.input.pass..=section.pass), section.keyword) {
            (Ok(output), "after") => Ok(output.trim_end().into()),
            (Ok(output), _) => Err(format!("it was not refused:\n{output}")),
            (Err(error @ i8086::Error::Internal { .. }), _) | (Err(error), "after") => Err(error.to_string()),
            (Err(error), _) => Ok(error.to_string()),
        }
    }

    fn check(&self) -> Result<(), Failed> {
        for section in &self.expectations {
            let outcome = self.outcome(section)?;
            if outcome != section.text {
                let (expected, actual) = (format!("{}\n", section.text), outcome + "\n");
                let difference = TextDiff::from_lines(&expected, &actual).unified_diff().to_string();
                let Section { keyword, pass, .. } = section;
                return Err(
                    format!("{keyword} {pass}:\n{difference}If that is right, run again with WIN16_BLESS=1.").into()
                );
            }
        }
        Ok(())
    }

    /// Leaves alone what fails to give any outcome, for `check` to report.
    fn bless(&mut self) {
        for at in 0..self.expectations.len() {
            if let Ok(outcome) = self.outcome(&self.expectations[at]) {
                self.expectations[at].text = outcome;
            }
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "=== {}", self.title)?;
        let mut sections = [&self.input].into_iter().chain(&self.expectations);
        sections.try_for_each(|Section { keyword, pass, text }| writeln!(f, "--- {keyword} {pass}\n{text}"))
    }
}

fn read(path: &Path) -> Result<Vec<Case>, String> {
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?.replace("\r\n", "\n");
    let cases =
        text.trim_start_matches('\u{FEFF}').trim_start().strip_prefix("=== ").ok_or("it must start with `=== `")?;
    cases.split("\n=== ").map(Case::parse).collect()
}

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes");
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "test"));
    paths.sort();
    let mut trials = Vec::new();
    for path in paths {
        let mut cases = read(&path).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
        if std::env::var("WIN16_BLESS").is_ok_and(|value| value == "1") {
            cases.iter_mut().for_each(Case::bless);
            std::fs::write(&path, Vec::from_iter(cases.iter().map(Case::to_string)).join("\n")).unwrap();
        }
        let file = path.file_stem().unwrap().display();
        let name = |case: &Case| format!("{file}: {}", case.title.lines().next().unwrap_or_default());
        trials.extend(cases.into_iter().map(|case| Trial::test(name(&case), move || case.check())));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
