//! Uses a heap, a queue and a map of fixed sizes until they are full.

use heapless::Deque;
use heapless::binary_heap::{BinaryHeap, Min};
use heapless::index_map::FnvIndexMap;

use crate::input::{numbers, words};

pub fn run() {
    let (mut largest, mut recent) = (BinaryHeap::<u32, Min, 8>::new(), Deque::<&str, 5>::new());
    let mut firsts = FnvIndexMap::<&str, u32, 32>::new();
    for (word, number) in words().zip(numbers()) {
        if largest.is_full() {
            largest.pop();
        }
        if recent.is_full() {
            recent.pop_front();
        }
        largest.push(number).unwrap();
        recent.push_back(word).unwrap();
        _ = firsts.insert(word, number % 1000);
    }
    println!("{:?}\n{recent:?}\n{firsts:?}", largest.into_vec());
}
