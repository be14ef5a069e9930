//! Moves the strings that all the programs have to their library.

use ne_format::{Resource, ResourceId};

/// The strings of one resource, each with its length before it.
const BLOCK: usize = 16;
const NONE: &[u8] = &[0];

/// `None` if it is not a whole block of strings.
fn strings(resource: &Resource) -> Option<Vec<&[u8]>> {
    let mut rest = Some(&resource.data[..]).filter(|_| resource.kind == ResourceId::STRINGS)?;
    (0..BLOCK).map(|_| rest.split_off(..=usize::from(*rest.first()?))).collect()
}

/// The resource with only those of its strings that `keep` takes by their place, if that leaves any.
fn part(resource: &Resource, keep: impl Fn(usize, &[u8]) -> bool) -> Option<Resource> {
    let kept = strings(resource)?.into_iter().enumerate().map(|(at, text)| if keep(at, text) { text } else { NONE });
    let mut part = resource.clone();
    part.data = kept.flatten().copied().collect();
    (part.data.len() > BLOCK).then_some(part)
}

/// Returns the library's resources, and what is left to each program.
pub fn share(programs: &[&[Resource]]) -> (Vec<Resource>, Vec<Vec<Resource>>) {
    let is_common = |name: &ResourceId, at: usize, text: &[u8]| {
        let has_it = |other: &Resource| other.name == *name && strings(other).is_some_and(|all| all[at] == text);
        programs.iter().all(|resources| resources.iter().any(has_it))
    };
    let common = programs[0].iter().filter_map(|it| part(it, |at, text| is_common(&it.name, at, text))).collect();
    let own = |it: &Resource| match strings(it) {
        Some(_) => part(it, |at, text| !is_common(&it.name, at, text)),
        None => Some(it.clone()),
    };
    (common, programs.iter().map(|resources| resources.iter().filter_map(own).collect()).collect())
}
