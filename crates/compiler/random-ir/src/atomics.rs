//! Random atomic operations, and the barriers that no access may cross.

use std::rc::Rc;

use crate::expressions::Rule;
use crate::{Action, Memory, Term, Writer, mask, signed};

const UPDATES: [(&str, Rule); 11] = [
    ("xchg", |_, b, _| b),
    ("add", |a, b, _| a + b),
    ("sub", |a, b, _| a.wrapping_sub(b)),
    ("and", |a, b, _| a & b),
    ("nand", |a, b, _| !(a & b)),
    ("or", |a, b, _| a | b),
    ("xor", |a, b, _| a ^ b),
    ("umin", |a, b, _| a.min(b)),
    ("umax", |a, b, _| a.max(b)),
    ("min", |a, b, width| signed(a, width).min(signed(b, width)) as u128),
    ("max", |a, b, width| signed(a, width).max(signed(b, width)) as u128),
];

/// Replaces a number in memory, and gives the old one.
fn update(memory: &mut Memory, at: u128, width: u32, new: impl FnOnce(u128) -> u128) -> u128 {
    let (bytes, length) = (&mut memory[at as usize..][..16], width as usize / 8);
    let old = u128::from_le_bytes((&*bytes).try_into().expect("16 bytes")) & mask(width);
    bytes[..length].copy_from_slice(&new(old).to_le_bytes()[..length]);
    old
}

impl Writer<'_> {
    /// What an atomic operation gives: mostly the value that was in memory.
    pub(crate) fn atomic(&mut self) -> Term {
        let (width, (memory, address)) = (self.pick(&[8, 16, 16, 32, 64]), self.address());
        let place = format!("ptr {}", address.name);
        match self.rng.u8(..5) {
            0 => self.term(width, format!("load atomic i{width}, {place} acquire, align 1"), move |state| {
                let at = (address.evaluate)(state);
                update(&mut state.memories[memory], at, width, |old| old)
            }),
            1 => {
                let value = self.operand(width, 0);
                self.lines.push(format!("  store atomic i{width} {}, {place} release, align 1", value.name));
                self.term(width, format!("freeze i{width} {}", value.name), move |state| {
                    let (at, value) = ((address.evaluate)(state), (value.evaluate)(state));
                    update(&mut state.memories[memory], at, width, |_| value);
                    value
                })
            }
            2 => self.compare_exchange(width, memory, address),
            _ => {
                let ((name, rule), value) = (self.pick(&UPDATES), self.operand(width, 0));
                self.term(width, format!("atomicrmw {name} {place}, i{width} {} seq_cst", value.name), move |state| {
                    let (at, value) = ((address.evaluate)(state), (value.evaluate)(state));
                    update(&mut state.memories[memory], at, width, |old| rule(old, value, width))
                })
            }
        }
    }

    /// It expects what is there, or that with one bit changed.
    fn compare_exchange(&mut self, width: u32, memory: usize, address: Term) -> Term {
        let (place, wrong) =
            (format!("ptr {}", address.name), u128::from(self.rng.bool()) << self.rng.u32(..width - 1));
        let (new, present, expected, pair) =
            (self.operand(width, 0), self.fresh("%v"), self.fresh("%v"), self.fresh("%v"));
        self.lines.extend([
            format!("  {present} = load i{width}, {place}"),
            format!("  {expected} = xor i{width} {present}, {wrong}"),
            format!("  {pair} = cmpxchg {place}, i{width} {expected}, i{width} {} acq_rel acquire", new.name),
        ]);
        let member = self.rng.usize(..2);
        self.term([width, 1][member], format!("extractvalue {{ i{width}, i1 }} {pair}, {member}"), move |state| {
            let (at, new) = ((address.evaluate)(state), (new.evaluate)(state));
            let old = update(&mut state.memories[memory], at, width, |old| if wrong == 0 { new } else { old });
            [old, (wrong == 0).into()][member]
        })
    }

    /// A fence, what `black_box` leaves, or an atomic operation whose result is not used.
    pub(crate) fn barrier(&mut self) -> Action {
        let line = match self.rng.u8(..4) {
            0 => "  fence seq_cst".into(),
            1 => format!("  call void asm sideeffect \"\", \"r,~{{memory}}\"(ptr {})", self.pick(&["%own", "%shared"])),
            _ => {
                let unused = self.atomic();
                return Rc::new(move |state| _ = (unused.evaluate)(state));
            }
        };
        self.lines.push(line);
        Rc::new(|_| ())
    }
}
