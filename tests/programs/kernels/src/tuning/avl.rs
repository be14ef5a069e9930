//! An AVL tree whose nodes are in an array.

use crate::{mix, next};

const CAPACITY: usize = 300;

type Link = Option<u16>;

#[derive(Clone, Copy, Default)]
struct Node {
    key: u16,
    height: i16,
    children: [Link; 2],
}

struct Tree {
    nodes: [Node; CAPACITY],
    used: u16,
}

impl Tree {
    fn node(&self, index: u16) -> &Node {
        &self.nodes[usize::from(index)]
    }

    fn node_mut(&mut self, index: u16) -> &mut Node {
        &mut self.nodes[usize::from(index)]
    }

    fn height(&self, index: u16, side: usize) -> i16 {
        self.node(index).children[side].map_or(0, |child| self.node(child).height)
    }

    fn measure(&mut self, index: u16) {
        self.node_mut(index).height = 1 + self.height(index, 0).max(self.height(index, 1));
    }

    /// Lifts the child on `side` above its parent, and returns it.
    fn lift(&mut self, parent: u16, side: usize) -> u16 {
        let Some(child) = self.node(parent).children[side] else { return parent };
        self.node_mut(parent).children[side] = self.node(child).children[1 - side];
        self.node_mut(child).children[1 - side] = Some(parent);
        self.measure(parent);
        self.measure(child);
        child
    }

    fn insert(&mut self, link: Link, key: u16) -> u16 {
        let Some(index) = link else {
            *self.node_mut(self.used) = Node { key, height: 1, children: [None; 2] };
            self.used += 1;
            return self.used - 1;
        };
        if key == self.node(index).key {
            return index;
        }
        let side = usize::from(key > self.node(index).key);
        let child = self.insert(self.node(index).children[side], key);
        self.node_mut(index).children[side] = Some(child);
        if self.height(index, side) - self.height(index, 1 - side) < 2 {
            self.measure(index);
            return index;
        }
        if self.height(child, 1 - side) > self.height(child, side) {
            self.node_mut(index).children[side] = Some(self.lift(child, 1 - side));
        }
        self.lift(index, side)
    }

    fn depth_of(&self, mut link: Link, key: u16) -> Option<u16> {
        let mut depth = 0;
        loop {
            let node = self.node(link?);
            if node.key == key {
                return Some(depth);
            }
            link = node.children[usize::from(key > node.key)];
            depth += 1;
        }
    }
}

/// Grows a tree, and searches it.
pub fn run(mut seed: u16) -> u16 {
    let mut tree = Tree { nodes: [Node::default(); CAPACITY], used: 0 };
    let (mut root, mut checksum) = (None, 0);
    for _ in 0..CAPACITY {
        seed = next(seed);
        root = Some(tree.insert(root, seed % 1024));
    }
    for key in 0..1024 {
        checksum = mix(checksum, tree.depth_of(root, key).unwrap_or(50));
    }
    checksum
}
