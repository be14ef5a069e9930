//! The damage to a file system that no program can prevent.
//!
//! DOS writes the two FATs and a folder one after the other. When it is interrupted, the FATs can differ, clusters can
//! belong to no file, and a file that was being made or deleted can have the wrong clusters for its size. DOS 2 also
//! renames in two writes, which can leave one file with both names until a game next starts.

use anyhow::{Result, ensure};

/// How `fsck.fat` begins its lines about the whole disk.
const OF_THE_DISK: [&str; 3] = ["FATs differ but appear to be intact", "Using first FAT", "Reclaimed "];
/// And those about one file, whose path is on a line above.
const OF_A_FILE: [&str; 4] = ["Contains a free cluster", "File size is ", "Truncating ", "share clusters"];

/// Judges what `fsck.fat` has found on a disk whose writing was or was not ever interrupted.
pub(crate) fn check(faults: &[String], was_interrupted: bool) -> Result<()> {
    // Saves and settings are made and deleted under these names only, and the game in progress has a second copy.
    let is_expendable = |path: &str| [".NEW", ".OLD", ".BAD", "00.GAM", "00.BAK"].iter().any(|end| path.ends_with(end));
    let sharing: Vec<_> = faults.windows(2).filter_map(|it| Some([it[0].strip_suffix("  and")?, &it[1]])).collect();
    let is_half_renamed = |pair: &[&str; 2]| {
        let [first, second] = pair.map(|path| path.split('.').next());
        first == second && pair.iter().any(|path| path.ends_with(".NEW") || path.ends_with(".OLD"))
    };
    let is_excused = |fault: &String| match fault.starts_with('/') {
        true => is_expendable(fault) || sharing.as_flattened().contains(&fault.trim_end_matches("  and")),
        false => OF_THE_DISK.iter().chain(&OF_A_FILE).any(|start| fault.starts_with(start)),
    };
    let is_acceptable =
        sharing.iter().all(is_half_renamed) && faults.iter().all(|fault| was_interrupted && is_excused(fault));
    ensure!(is_acceptable, "the file system is damaged:\n{}", faults.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_harmless_damage_is_excused_and_only_after_an_interruption() {
        let accepts = |faults: &str, was_interrupted| {
            check(&faults.lines().map(str::to_owned).collect::<Vec<_>>(), was_interrupted).is_ok()
        };
        let lost = "Reclaimed 1 unused cluster (1024 bytes).";
        let half_deleted = "/SAVE/FLIP01.OLD\nContains a free cluster (198). Assuming EOF.";
        assert!(accepts("", false) && accepts(lost, true) && accepts(half_deleted, true));
        assert!(!accepts(lost, false) && !accepts(&half_deleted.replace("OLD", "GAM"), true));
        assert!(!accepts("/SAVE/FLIP01.OLD  and\n/SAVE/FLIP02.NEW\nshare clusters.", true));
        let half_renamed = "/SAVE/FLIP01.NEW  and\n/SAVE/FLIP01.GAM\nshare clusters.\nTruncating second to 0 bytes.";
        assert!(accepts(half_renamed, true) && !accepts(half_renamed, false));
    }
}
