//! Quicksort with Hoare's partition, and insertion sort for short runs.

fn insertion_sort(items: &mut [i16]) {
    for i in 1..items.len() {
        let item = items[i];
        let mut j = i;
        while j > 0 && items[j - 1] > item {
            items[j] = items[j - 1];
            j -= 1;
        }
        items[j] = item;
    }
}

fn quicksort(items: &mut [i16]) {
    if items.len() <= 10 {
        return insertion_sort(items);
    }
    let pivot = items[items.len() / 2];
    let (mut i, mut j) = (0, items.len() - 1);
    loop {
        while items[i] < pivot {
            i += 1;
        }
        while items[j] > pivot {
            j -= 1;
        }
        if i >= j {
            break;
        }
        items.swap(i, j);
        i += 1;
        j -= 1;
    }
    let (left, right) = items.split_at_mut(i);
    quicksort(left);
    quicksort(right);
}

/// Sorts several arrays.
pub fn run(mut seed: u16) -> u16 {
    let mut items = [0; 1000];
    let mut checksum: u16 = 0;
    for _ in 0..12 {
        for item in &mut items {
            seed = crate::next(seed);
            *item = seed as i16;
        }
        quicksort(&mut items);
        for &item in &items {
            checksum = checksum.wrapping_mul(3).wrapping_add(item as u16);
        }
    }
    checksum
}
