//! Ordinary Rust: slices, iterators, enums, closures, trait objects, statics and formatting.

use core::fmt::{self, Display, Result};
use core::hint::black_box;

use crate::Out;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Push(i32),
    Add,
    Multiply,
    Negate,
    Duplicate,
    Swap,
    JumpIfPositive(u8),
    Scale { by: i8, plus: u16 },
}

fn interpret(program: &[Step]) -> Option<i32> {
    let (mut stack, mut depth, mut at) = ([0i32; 8], 0usize, 0);
    while let Some(&step) = program.get(at) {
        at += 1;
        match (step, &mut stack[..depth]) {
            (Step::Push(value), _) | (Step::Duplicate, &mut [.., value]) => {
                *stack.get_mut(depth)? = value;
                depth += 1;
            }
            (Step::Add | Step::Multiply, [.., a, b]) => {
                *a = if step == Step::Add { a.checked_add(*b)? } else { a.checked_mul(*b)? };
                depth -= 1;
            }
            (Step::Negate, [.., a]) => *a = a.checked_neg()?,
            (Step::Swap, [.., a, b]) => core::mem::swap(a, b),
            (Step::JumpIfPositive(target), [.., a]) => at = if *a > 0 { target.into() } else { at },
            (Step::Scale { by, plus }, [.., a]) => *a = a.checked_mul(by.into())? + i32::from(plus),
            _ => return None,
        }
    }
    stack[..depth].first().copied()
}

trait Shape: Display {
    fn area(&self) -> u32;
    fn weigh(&self, a: u8, b: u32, c: i16, d: u64, e: bool) -> (u64, i16, bool) {
        (d + u64::from(b) * u64::from(self.area()), c - i16::from(a), !e)
    }
}

struct Square(u16);
struct Label(&'static str);

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> Result {
        write!(f, "square {:>5}", self.0)
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> Result {
        write!(f, "{:*^9}", self.0)
    }
}

impl Shape for Square {
    fn area(&self) -> u32 {
        u32::from(self.0).pow(2)
    }
}

impl Shape for Label {
    fn area(&self) -> u32 {
        self.0.chars().map(u32::from).sum()
    }
}

struct Link {
    name: &'static str,
    next: Option<&'static Link>,
    apply: fn(i16) -> i16,
}

static LAST: Link = Link { name: "last", next: None, apply: i16::abs };
static FIRST: Link = Link { name: "first", next: Some(&LAST), apply: |value| value * -3 };

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned([u8; 70]);

static ALIGNED: Aligned = Aligned([7; 70]);

fn ackermann(m: u8, n: u16) -> u16 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, ackermann(m, n - 1)),
    }
}

#[inline(never)]
fn rotate_many(mut values: [u16; 9], rounds: u8) -> [u16; 9] {
    for round in 0..rounds {
        let [a, b, c, d, e, f, g, h, i] = values;
        values = [b, c, a, e ^ i, d, g.wrapping_add(a), h, f.rotate_left(round.into()), i.wrapping_mul(b | 1)];
    }
    values
}

fn slices(out: Out) -> Result {
    let mut seed = black_box(0x2545_F491u32);
    let mut numbers: [i16; 40] = core::array::from_fn(|_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as i16
    });
    numbers.sort_unstable();
    writeln!(out, "{:?} {:?}", &numbers[..6], numbers.binary_search(&numbers[17]))?;
    numbers.rotate_left(black_box(7));
    numbers.copy_within(black_box(3..20), 5);
    numbers.copy_within(black_box(9..30), 2);
    numbers[black_box(30)..].reverse();
    let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let weighted: i32 = numbers.iter().zip(1..).step_by(3).map(|(&value, weight)| i32::from(value) * weight).sum();
    writeln!(
        out,
        "{rises} {weighted} {:?}",
        numbers.chunks(7).map(|chunk| chunk[0]).max_by_key(|it| it.unsigned_abs())
    )?;

    let mut bytes = black_box(*b"the quick brown fox jumps");
    bytes[black_box(4..9)].fill(b'#');
    bytes[black_box(9..9)].fill(b'!');
    let (left, right) = bytes.split_at(black_box(12));
    writeln!(out, "{:?} {:?} {}", core::str::from_utf8(&bytes), left.cmp(right), left[..0] == right[..0])
}

fn text(out: Out) -> Result {
    let line = black_box("  12, -7,二吃一 ,99999, 32767");
    for field in line.split(',').map(str::trim) {
        writeln!(out, "{:?} {}", field.parse::<i16>(), field.chars().count())?;
    }
    let (small, large) = black_box((-42i8, u128::MAX / 7));
    writeln!(out, "{small:+05} {small:#x} {:#010b} {large} {:<12}|{:?}", small as u8, large as i64, line.find("99"))
}

/// The language's features together.
pub fn language(out: Out) -> Result {
    use Step::*;
    let countdown =
        [Push(1), Push(black_box(9)), Swap, Scale { by: -3, plus: 60000 }, Swap, Push(-1), Add, JumpIfPositive(2)];
    let squares = [Push(black_box(300)), Duplicate, Multiply, Negate, Duplicate, Multiply];
    writeln!(out, "{:?} {:?} {:?}", interpret(&countdown), interpret(&squares[..4]), interpret(&squares))?;
    writeln!(out, "{:?}", &countdown[2..5])?;

    for shape in black_box([&Square(300) as &dyn Shape, &Label("二吃一")]) {
        writeln!(out, "{shape} {} {:?}", shape.area(), shape.weigh(200, 70000, -5, 1 << 40, true))?;
    }
    let mut value = 11;
    let mut visit = |link: &Link| {
        value = (link.apply)(value);
        writeln!(out, "{} {value}", link.name)
    };
    core::iter::successors(Some(black_box(&FIRST)), |link| link.next)
        .try_for_each(black_box(&mut visit as &mut dyn FnMut(&Link) -> Result))?;

    let local = *black_box(&ALIGNED);
    let misalignment = |it: &Aligned| core::ptr::from_ref(black_box(it)).addr() % 32;
    writeln!(out, "{} {} {}", misalignment(&local), misalignment(&ALIGNED), local.0[69])?;
    writeln!(
        out,
        "{} {:?}",
        ackermann(black_box(2), 3),
        rotate_many(black_box([1, 2, 3, 4, 5, 6, 7, 8, 9]), black_box(20))
    )?;
    slices(out)?;
    text(out)
}
