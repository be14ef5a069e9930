//! A shop's stock: sales, deliveries and reports, as chains of iterators.

use crate::{mix, next};

#[derive(Clone, Copy, Default)]
struct Item {
    code: u16,
    price: u16,
    count: u16,
    minimum: u16,
    takings: u32,
    shelf: u8,
    on_offer: bool,
}

fn sell(items: &mut [Item], code: u16, wanted: u16) -> Option<u16> {
    let item = items.iter_mut().find(|item| item.code == code)?;
    let sold = wanted.min(item.count);
    let price = if item.on_offer { item.price - item.price / 4 } else { item.price };
    item.count -= sold;
    item.takings += u32::from(sold) * u32::from(price);
    Some(sold)
}

fn restock(items: &mut [Item]) {
    for item in items.iter_mut().filter(|item| item.count < item.minimum) {
        item.count += 2 * item.minimum;
        item.on_offer = !item.on_offer;
    }
}

fn value_of_shelf(items: &[Item], shelf: u8) -> u32 {
    items.iter().filter(|item| item.shelf == shelf).map(|item| u32::from(item.price) * u32::from(item.count)).sum()
}

fn best_seller(items: &[Item]) -> Option<usize> {
    items.iter().enumerate().max_by_key(|(_, item)| item.takings).map(|(index, _)| index)
}

/// Trades for some days, and reports each evening.
pub fn run(mut seed: u16) -> u16 {
    let mut items = [Item::default(); 60];
    for (index, item) in (0..).zip(&mut items) {
        seed = next(seed);
        *item = Item {
            code: index * 37 % 64,
            price: 50 + seed % 2000,
            count: seed >> 11,
            minimum: 4 + (seed & 7),
            shelf: (index % 5) as u8,
            ..Item::default()
        };
    }
    let mut checksum = 0;
    for _ in 0..40 {
        for _ in 0..30 {
            seed = next(seed);
            checksum = mix(checksum, sell(&mut items, seed % 64, 1 + (seed >> 13)).unwrap_or(99));
        }
        restock(&mut items);
        for shelf in 0..5 {
            checksum = mix(checksum, (value_of_shelf(&items, shelf) >> 4) as u16);
        }
        checksum = mix(checksum, items.iter().filter(|item| item.on_offer).count() as u16);
        if let Some(index) = best_seller(&items) {
            checksum = mix(checksum, index as u16);
        }
    }
    checksum
}
