//! Solves Two Eat One, and makes the tables that the game plays from.

mod audit;
mod dictionaries;
mod groups;
mod pairs;
mod solve;
mod write;

pub use audit::{Audit, audit};
pub use solve::{Solution, positions};

use anyhow::{Context, Result};
use boardgame::files::{Stored, table};
use boardgame::{Analysis, Move, Oracle, Progress, Random, Value};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use twoeat_core::{Position, Rules};

/// All the code that decides the bytes of a table. A change to any of it makes the cached tables stale.
const SOURCES: [&str; 14] = [
    include_str!("dictionaries.rs"),
    include_str!("groups.rs"),
    include_str!("pairs.rs"),
    include_str!("solve.rs"),
    include_str!("write.rs"),
    include_str!("../../twoeat-core/src/rules.rs"),
    include_str!("../../twoeat-core/src/table/mirrors.rs"),
    include_str!("../../twoeat-core/src/table/mod.rs"),
    include_str!("../../twoeat-core/src/table/order.rs"),
    include_str!("../../twoeat-core/src/table/row.rs"),
    include_str!("../../twoeat-core/src/files.rs"),
    include_str!("../../boardgame/src/value.rs"),
    include_str!("../../boardgame/src/files/envelope.rs"),
    include_str!("../../boardgame/src/files/table.rs"),
];

/// The name that the game looks for beside itself.
fn file_name(rules: Rules) -> &'static str {
    Position::table_name(rules).and_then(|name| name.to_str().ok()).expect("both rule sets have a table")
}

fn cache_folder() -> PathBuf {
    let workspace = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../target");
    let mut sources = DefaultHasher::new();
    SOURCES.hash(&mut sources);
    env::var_os("CARGO_TARGET_DIR")
        .map_or_else(workspace, PathBuf::from)
        .join(format!("tables/{:016x}", sources.finish()))
}

/// The table that the game ships with. It is solved on first use, and then kept in the target folder.
///
/// # Errors
/// If the target folder cannot be written.
pub fn shipped_table(rules: Rules) -> Result<Vec<u8>> {
    let folder = cache_folder();
    let path = folder.join(file_name(rules));
    if let Some(cached) = fs::read(&path).ok().filter(|it| table::check::<Position>(&it.as_slice(), rules).is_ok()) {
        return Ok(cached);
    }
    let table = Solution::new(rules).table();
    let keep = || -> Result<()> {
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(&table)?;
        file.persist(&path)?;
        Ok(())
    };
    keep().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(table)
}

/// Both tables, each with its file name.
///
/// # Errors
/// If the target folder cannot be written.
pub fn shipped_tables() -> Result<Vec<(&'static str, Vec<u8>)>> {
    Position::RULES.iter().map(|&rules| Ok((file_name(rules), shipped_table(rules)?))).collect()
}

/// The value of `position` and the move of the Perfect level, by the game's own code.
pub fn analyse(position: Position, oracle: Oracle<Position>, seed: u16) -> (Value, Option<Move>) {
    let (mut analysis, mut random) = (Analysis::new(position), Random::new(seed));
    loop {
        if let (Progress::Done(step), Some(value)) = (analysis.think(oracle, &mut random), analysis.value()) {
            return (value, step);
        }
    }
}
