//! Asks `fsck.fat` about a disk image.

use std::process::Command;

use harness_common::{Error, Result, replace_file, scratch_folder};

use crate::process::start_failure;
use crate::tools::find;

/// What `fsck.fat` says is wrong with a volume, line by line.
pub fn file_system_faults(volume: &[u8]) -> Result<Vec<String>> {
    const READER: &str = "fsck.fat";
    const IMAGE: &str = "volume.img";
    let folder = scratch_folder()?;
    replace_file(&folder.path().join(IMAGE), volume)?;
    let mut command = Command::new(find(READER).ok_or_else(|| Error::MissingTool(READER.into()))?);
    command.args(["-n", IMAGE]).current_dir(folder.path()).env("LC_ALL", "C");
    let output = command.output().map_err(|cause| start_failure(&command, cause))?;
    if output.status.success() {
        return Ok(Vec::new());
    }
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_fault = |line: &&str| !line.is_empty() && ![READER, IMAGE, "Leaving"].iter().any(|it| line.starts_with(it));
    let faults: Vec<_> = printed.lines().map(str::trim).filter(is_fault).map(str::to_owned).collect();
    if faults.is_empty() { Err(Error::tool(READER, output.status)) } else { Ok(faults) }
}
