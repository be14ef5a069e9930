//! Writes the resource table.

use std::collections::{BTreeMap, BTreeSet};

use ne_format::raw::RESOURCE_NUMBER;
use ne_format::{Resource, ResourceId};

use super::table::{Table, word};
use crate::LinkError;

const TYPE_ROW: usize = 8;
const RESOURCE_ROW: usize = 12;

/// Resources grouped by type, in order of first appearance.
pub struct ResourceTable<'a> {
    groups: Vec<Vec<&'a Resource>>,
}

fn folded(id: &ResourceId) -> ResourceId {
    match id {
        ResourceId::Name(name) => ResourceId::Name(name.to_ascii_uppercase()),
        number => number.clone(),
    }
}

impl<'a> ResourceTable<'a> {
    pub fn new(resources: &'a [Resource]) -> Result<Self, LinkError> {
        let mut groups: Vec<Vec<&Resource>> = Vec::new();
        let mut group_of_type = BTreeMap::new();
        let mut seen = BTreeSet::new();
        for resource in resources {
            let refuse = |reason| {
                let resource = format!("{} {}", resource.kind.type_name(), resource.name);
                Err(LinkError::BadResource { resource, reason })
            };
            let out_of_range = |id: &ResourceId| matches!(id, ResourceId::Number(RESOURCE_NUMBER..));
            if out_of_range(&resource.kind) || out_of_range(&resource.name) {
                return refuse("has a number above 32767");
            }
            if resource.data.is_empty() {
                return refuse("is empty");
            }
            if !seen.insert((folded(&resource.kind), folded(&resource.name))) {
                return refuse("is defined twice");
            }
            let group = *group_of_type.entry(folded(&resource.kind)).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(resource);
        }
        Ok(Self { groups })
    }

    /// The contents, in the order of the table.
    pub fn bodies(&self) -> impl Iterator<Item = &'a [u8]> {
        self.groups.iter().flatten().map(|resource| resource.data.as_slice())
    }

    /// Writes the table, given the position of each of [`Self::bodies`] in units of `1 << shift` bytes.
    pub fn write(&self, shift: u16, mut positions: impl Iterator<Item = u16>) -> Result<Vec<u8>, LinkError> {
        if self.groups.is_empty() {
            return Ok(Vec::new());
        }
        let names_start = 2 + self.groups.len() * TYPE_ROW + self.bodies().count() * RESOURCE_ROW + 2;
        let mut names = Vec::new();
        let mut name_offsets = BTreeMap::new();
        let mut encode = |id: &ResourceId| match folded(id) {
            ResourceId::Number(number) => Ok(number | RESOURCE_NUMBER),
            ResourceId::Name(name) => {
                let offset = *name_offsets.entry(name.clone()).or_insert(names.len());
                if offset == names.len() {
                    names.name(&name, "resource name")?;
                }
                let offset = word(names_start + offset, "resources")?;
                if offset < RESOURCE_NUMBER { Ok(offset) } else { Err(LinkError::TooMany("resources")) }
            }
        };
        let mut table = Vec::new();
        table.words(&[shift]);
        for group in &self.groups {
            table.words(&[encode(&group[0].kind)?, word(group.len(), "resources")?, 0, 0]);
            for (resource, position) in group.iter().zip(&mut positions) {
                let length = word(resource.data.len().div_ceil(1 << shift), "bytes of resources")?;
                table.words(&[position, length, resource.flags, encode(&resource.name)?, 0, 0]);
            }
        }
        table.words(&[0]);
        table.extend(names);
        table.push(0);
        Ok(table)
    }
}
