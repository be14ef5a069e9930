//! Finds and reads the files that a source names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

/// Finds the file `name` from `folder`, taking `\` for `/` and ignoring letter case where the exact name is absent.
///
/// It is an error if several files then match.
pub fn find_file(folder: &Path, name: &str) -> io::Result<Option<PathBuf>> {
    let mut path = folder.to_owned();
    for component in Path::new(&name.replace('\\', "/")).components() {
        match component {
            Component::CurDir => {}
            Component::Normal(part) if !path.join(part).exists() => {
                let Some(other) = in_another_case(&path, &part.to_string_lossy())? else { return Ok(None) };
                path.push(other);
            }
            _ => path.push(component),
        }
    }
    Ok(Some(path).filter(|path| path.exists()))
}

fn in_another_case(folder: &Path, name: &str) -> io::Result<Option<String>> {
    let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else { return Ok(None) };
    let wanted = name.to_lowercase();
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut matches: Vec<String> = names.filter(|other| other.to_lowercase() == wanted).collect();
    matches.sort();
    match matches.as_slice() {
        [first, second, ..] => Err(io::Error::other(format!("it could be `{first}` or `{second}`"))),
        _ => Ok(matches.pop()),
    }
}

/// Reads an ordinary file of at most `limit` bytes. A device or a pipe, which might never end, is refused.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {limit} bytes")));
    }
    Ok(bytes)
}
