//! Tells an editor of the mistakes in `.rc` and `.def` files, as Cargo tells it of those in Rust.

use std::io::{self, Write};

use serde_json::json;
use source_text::Diagnostic;

use crate::Program;

/// Prints a `compiler-message`. The level is `error` or `warning`.
pub fn report(program: &Program, level: &str, diagnostic: &Diagnostic) -> io::Result<()> {
    let (line, columns) = (diagnostic.line().unwrap_or(1), diagnostic.columns().unwrap_or(1..1));
    let span = json!({
        "file_name": diagnostic.path().to_string_lossy(),
        "byte_start": 0,
        "byte_end": 0,
        "line_start": line,
        "line_end": line,
        "column_start": columns.start,
        "column_end": columns.end,
        "is_primary": true,
        "text": [],
    });
    let help = diagnostic.remedy().map(|it| json!({ "message": it, "level": "help", "spans": [], "children": [] }));
    let message = json!({
        "reason": "compiler-message",
        "package_id": program.package_id,
        "target": { "name": program.name, "kind": ["bin"], "src_path": program.main_source.to_string_lossy() },
        "message": {
            "message": diagnostic.message(),
            "level": level,
            "spans": [span],
            "children": help.as_slice(),
            "rendered": format!("{level}: {diagnostic}\n"),
        },
    });
    writeln!(io::stdout(), "{message}")
}
