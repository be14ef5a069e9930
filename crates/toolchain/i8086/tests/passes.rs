//! Runs the small IR files in `passes/`. Blank lines part their cases, and comments say what each expects:
//!
//! - `; after PASS` chooses the dump to look at; `assemble` is the final listing.
//! - `; has TEXT` must match a line of it, later than the line that the last `has` matched.
//! - `; lacks TEXT` must match no line.
//! - `; error TEXT` must be part of the error that the case is refused with.

use std::path::Path;

fn check(case: &str) -> Result<(), String> {
    let directives = || case.lines().filter_map(|line| line.trim().strip_prefix("; ")?.split_once(' '));
    let (mut dump, mut seen, mut checks) = (String::new(), 0, 0);
    for (keyword, text) in directives() {
        let holds = match keyword {
            "after" => {
                let result = match text {
                    "assemble" => i8086::compile(case, &[]).and_then(|compiled| i8086::disassemble(&compiled.object)),
                    pass => i8086::dump_after(pass, case, &[]),
                };
                (dump, seen) = (result.map_err(|error| error.to_string())?, 0);
                !dump.is_empty()
            }
            "has" => dump.lines().skip(seen).position(|line| line.contains(text)).map(|at| seen += at + 1).is_some(),
            "lacks" => !dump.is_empty() && !dump.contains(text),
            "error" => {
                dump = i8086::compile(case, &[]).map_or_else(|error| error.to_string(), |_| "no error".into());
                dump.contains(text)
            }
            _ => continue,
        };
        checks += usize::from(keyword != "after");
        if !holds {
            return Err(format!("`{keyword} {text}` does not hold for\n{dump}"));
        }
    }
    if checks == 0 { Err("the case expects nothing".into()) } else { Ok(()) }
}

#[test]
fn each_case_gives_what_it_expects() {
    let mut failures = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes").read_dir().unwrap() {
        let path = entry.unwrap().path();
        for case in std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n").split("\n\n") {
            let title = case.lines().next().unwrap_or_default();
            failures.extend(check(case).err().map(|fault| format!("{} {title}\n{fault}", path.display())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
