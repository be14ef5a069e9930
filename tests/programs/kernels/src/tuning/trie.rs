//! A trie of words, which counts the ways to complete a prefix.

use crate::{mix, next};

const NODES: usize = 700;
/// No node links to the root, so its index also ends a list.
const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    letter: u8,
    is_word: bool,
    child: usize,
    sibling: usize,
}

struct Trie {
    nodes: [Node; NODES],
    used: usize,
}

impl Trie {
    fn child(&self, parent: usize, letter: u8) -> Option<usize> {
        let mut at = self.nodes[parent].child;
        while at != ROOT {
            if self.nodes[at].letter == letter {
                return Some(at);
            }
            at = self.nodes[at].sibling;
        }
        None
    }

    fn add_child(&mut self, parent: usize, letter: u8) -> Option<usize> {
        let (at, sibling) = (self.used, self.nodes[parent].child);
        *self.nodes.get_mut(at)? = Node { letter, is_word: false, child: ROOT, sibling };
        self.nodes[parent].child = at;
        self.used += 1;
        Some(at)
    }

    /// Returns whether the word is new, unless there is no room for it.
    fn insert(&mut self, word: &[u8]) -> Option<bool> {
        let mut at = ROOT;
        for &letter in word {
            at = self.child(at, letter).or_else(|| self.add_child(at, letter))?;
        }
        Some(!core::mem::replace(&mut self.nodes[at].is_word, true))
    }

    fn words_from(&self, node: usize) -> u16 {
        let (mut count, mut at) = (u16::from(self.nodes[node].is_word), self.nodes[node].child);
        while at != ROOT {
            count += self.words_from(at);
            at = self.nodes[at].sibling;
        }
        count
    }

    fn completions(&self, prefix: &[u8]) -> u16 {
        prefix.iter().try_fold(ROOT, |at, &letter| self.child(at, letter)).map_or(0, |at| self.words_from(at))
    }
}

fn spell(mut bits: u16, word: &mut [u8]) {
    for letter in word {
        *letter = b"etaoinsr"[usize::from(bits & 7)];
        bits >>= 3;
    }
}

/// Learns words of two to five letters, and completes a prefix after each.
pub fn run(mut seed: u16) -> u16 {
    let (mut trie, mut word, mut checksum) = (Trie { nodes: [Node::default(); NODES], used: 1 }, [0; 5], 0);
    for round in 0..600 {
        seed = next(seed);
        spell(seed, &mut word);
        checksum = mix(checksum, trie.insert(&word[..2 + round % 4]).map_or(2, u16::from));
        seed = next(seed);
        spell(seed, &mut word);
        checksum = mix(checksum, trie.completions(&word[..2 + round % 2]));
    }
    checksum
}
