//! Renju's fouls, against published positions and against the rule book read word for word.

extern crate std;

use super::*;
use boardgame::Random;
use std::collections::BTreeSet;
use std::vec::Vec;

const WHITE: u8 = stone(Side::White);

fn empty_grid() -> Grid {
    let mut grid = Grid::zeroed();
    grid.clear();
    grid
}

fn all_fouls(grid: &mut Grid) -> Vec<(u8, Foul)> {
    let mut fouls = Vec::new();
    grid.fouls(|point, foul| fouls.push((point, foul)));
    fouls
}

#[test]
fn published_positions_have_their_published_fouls() {
    let (mut grid, mut claims) = (empty_grid(), 0);
    for (number, line) in (1..).zip(include_str!("published.txt").lines()) {
        let mut words = line.split(' ');
        let verb = words.next().unwrap();
        match verb {
            "" => grid.clear(),
            "#" => continue,
            _ => {}
        }
        for name in words {
            let point = 16 * (15 - name[1..].parse::<u8>().unwrap()) + (name.as_bytes()[0] - b'a');
            match verb {
                "black" => grid.set(point, BLACK),
                "white" => grid.set(point, WHITE),
                "empty" => grid.set(point, EMPTY),
                _ => {
                    let is_listed = all_fouls(&mut grid).iter().any(|&(foul, _)| foul == point);
                    assert_eq!(if is_listed { "forbidden" } else { "allowed" }, verb, "{name} in line {number}");
                    assert_eq!(grid.foul(point).is_some(), is_listed, "{name} in line {number}");
                    claims += 1;
                }
            }
        }
    }
    assert!(claims > 50, "only {claims} claims");
}

type Point = (i8, i8);
const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The definitions, with sets of stones and no regard for speed.
#[derive(Clone, Default)]
struct Naive {
    black: BTreeSet<Point>,
    white: BTreeSet<Point>,
}

impl Naive {
    fn with(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.black.insert(point);
        next
    }

    fn row(&self, (x, y): Point, (dx, dy): Point) -> BTreeSet<Point> {
        let arm = |sign: i8| {
            (0..).map(move |n| (x + sign * n * dx, y + sign * n * dy)).take_while(|point| self.black.contains(point))
        };
        arm(1).chain(arm(-1)).collect()
    }

    fn empty_near(&self, (x, y): Point, (dx, dy): Point) -> impl Iterator<Item = Point> {
        let is_empty = |point: &Point| !self.black.contains(point) && !self.white.contains(point);
        let is_on_board = |(x, y): &Point| (0..15).contains(x) && (0..15).contains(y);
        (-4..=4).map(move |n| (x + n * dx, y + n * dy)).filter(is_on_board).filter(is_empty)
    }

    /// For each way to make five through `point` with one more stone, the four stones that it uses.
    fn fours(&self, point: Point, direction: Point) -> Vec<BTreeSet<Point>> {
        let four = |gap| {
            let mut row = self.with(gap).row(point, direction);
            (row.len() == 5 && row.remove(&gap)).then_some(row)
        };
        self.empty_near(point, direction).filter_map(four).collect()
    }

    fn makes_five(&self, point: Point) -> bool {
        DIRECTIONS.iter().any(|&direction| self.with(point).row(point, direction).len() == 5)
    }

    /// The threes through `point`. Unless they have to be `real`, the stone that extends one may be a foul.
    fn threes(&self, point: Point, real: bool) -> usize {
        let mut threes = BTreeSet::new();
        for direction in DIRECTIONS {
            for gap in self.empty_near(point, direction) {
                if let [one, other] = &self.with(gap).fours(point, direction)[..]
                    && one == other
                    && one.contains(&gap)
                    && (!real || !self.makes_five(gap) && self.foul(gap).is_none())
                {
                    threes.insert(Vec::from_iter(one.iter().copied().filter(|&stone| stone != gap)));
                }
            }
        }
        threes.len()
    }

    fn foul(&self, point: Point) -> Option<Foul> {
        let next = self.with(point);
        if self.makes_five(point) {
            None
        } else if DIRECTIONS.iter().any(|&direction| next.row(point, direction).len() > 5) {
            Some(OVERLINE)
        } else if BTreeSet::from_iter(DIRECTIONS.iter().flat_map(|&direction| next.fours(point, direction))).len() > 1 {
            Some(DOUBLE_FOUR)
        } else {
            (next.threes(point, false) > 1 && next.threes(point, true) > 1).then_some(DOUBLE_THREE)
        }
    }
}

#[test]
fn random_boards_have_the_fouls_that_the_definitions_give() {
    let (mut random, mut kinds, mut false_double_threes) = (Random::new(1), [0; 3], 0);
    for _ in 0..120 {
        // The stones crowd in a square, which often touches an edge.
        let [left, top] = [0; 2].map(|_| random.below(3) as i8 * 3);
        let square = Vec::from_iter((top..top + 9).flat_map(|y| (left..left + 9).map(move |x| (x, y))));
        let (mut naive, mut grid, mut expected) = (Naive::default(), empty_grid(), Vec::new());
        let index = |(x, y): Point| 16 * y as u8 + x as u8;
        for _ in 0..16 + random.below(24) {
            let point = square[usize::from(random.below(81))];
            let is_long = |&direction| naive.with(point).row(point, direction).len() > 4;
            if grid.get(index(point)) == EMPTY && !DIRECTIONS.iter().any(is_long) {
                let (mark, stones) =
                    if random.below(5) == 0 { (WHITE, &mut naive.white) } else { (BLACK, &mut naive.black) };
                grid.set(index(point), mark);
                stones.insert(point);
            }
        }
        for &point in square.iter().filter(|&&point| grid.get(index(point)) == EMPTY) {
            if let Some(foul) = naive.foul(point) {
                expected.push((index(point), foul));
                kinds[usize::from(foul.0)] += 1;
            } else if !naive.makes_five(point) && naive.with(point).threes(point, false) > 1 {
                false_double_threes += 1;
            }
        }
        let (before, mut found) = (grid.0, all_fouls(&mut grid));
        found.retain(|&(point, _)| square.iter().any(|&inside| index(inside) == point));
        assert_eq!(found, expected, "black {:?}, white {:?}", naive.black, naive.white);
        assert_eq!(grid.0, before);
    }
    assert!(kinds.iter().all(|&count| count > 20) && false_double_threes > 20, "{kinds:?}, {false_double_threes}");
}
