//! Writes the `.RES` file: for each resource its type, name, flags, length and contents.

use crate::{Resource, ResourceId};

const NUMBER_FOLLOWS: u8 = 0xFF;

/// Appends the fields that resources are made of.
pub trait Fields {
    /// Words, low byte first.
    fn words(&mut self, words: &[u16]);
    /// Text, ended by a zero.
    fn text(&mut self, text: &[u8]);
    /// A number after a marker, or a name as text.
    fn id(&mut self, id: &ResourceId);
}

impl Fields for Vec<u8> {
    fn words(&mut self, words: &[u16]) {
        self.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn text(&mut self, text: &[u8]) {
        self.extend(text);
        self.push(0);
    }

    fn id(&mut self, id: &ResourceId) {
        match id {
            ResourceId::Name(name) => self.text(&name.chars().map(|latin1| latin1 as u8).collect::<Vec<_>>()),
            ResourceId::Number(number) => {
                self.push(NUMBER_FOLLOWS);
                self.words(&[*number]);
            }
        }
    }
}

/// The bytes of a `.RES` file.
pub fn write(resources: &[Resource]) -> Vec<u8> {
    let mut file = Vec::new();
    for resource in resources {
        file.id(&resource.kind);
        file.id(&resource.name);
        file.words(&[resource.flags]);
        file.extend((resource.data.len() as u32).to_le_bytes());
        file.extend(&resource.data);
    }
    file
}
