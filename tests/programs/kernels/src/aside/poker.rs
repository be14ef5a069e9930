//! Deals hands of poker, and finds the winner at each table.

use crate::{mix, next};

const RANKS: usize = 13;
const PLAYERS: usize = 6;

#[derive(Clone, Copy, Default)]
struct Card {
    rank: u8,
    suit: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Category {
    HighCard,
    Pair,
    TwoPairs,
    Three,
    Straight,
    Flush,
    FullHouse,
    Four,
    StraightFlush,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    category: Category,
    /// The highest of the ranks that the hand has most of.
    rank: u8,
    pips: u8,
}

fn score(hand: &[Card]) -> Score {
    let mut counts = [0u8; RANKS];
    for card in hand {
        counts[usize::from(card.rank)] += 1;
    }
    let (rank, &most) = counts.iter().enumerate().max_by_key(|&(_, &count)| count).unwrap();
    let different = counts.iter().filter(|&&count| count > 0).count();
    let is_flush = hand.iter().all(|card| card.suit == hand[0].suit);
    let is_straight = most == 1 && hand.iter().all(|card| usize::from(card.rank) + 4 >= rank);
    let category = match (most, different) {
        _ if is_straight && is_flush => Category::StraightFlush,
        _ if is_flush => Category::Flush,
        _ if is_straight => Category::Straight,
        (4, _) => Category::Four,
        (3, 2) => Category::FullHouse,
        (3, _) => Category::Three,
        (2, 3) => Category::TwoPairs,
        (2, _) => Category::Pair,
        _ => Category::HighCard,
    };
    Score { category, rank: rank as u8, pips: hand.iter().map(|card| card.rank).sum() }
}

fn shuffle(deck: &mut [Card], seed: &mut u16) {
    for last in (1..deck.len()).rev() {
        *seed = next(*seed);
        deck.swap(last, usize::from(*seed) % (last + 1));
    }
}

/// Plays some deals, and counts each seat's wins.
pub fn run(mut seed: u16) -> u16 {
    let mut deck: [Card; 52] = core::array::from_fn(|index| Card { rank: index as u8 / 4, suit: index as u8 % 4 });
    let (mut wins, mut checksum) = ([0; PLAYERS], 0);
    for _ in 0..60 {
        shuffle(&mut deck, &mut seed);
        let scores = deck.chunks(5).take(PLAYERS).map(score);
        if let Some((seat, best)) = scores.enumerate().max_by_key(|&(_, score)| score) {
            wins[seat] += 1;
            checksum = mix(mix(checksum, best.category as u16), best.rank.into());
        }
    }
    wins.into_iter().fold(checksum, mix)
}
