//! Random loads, stores, copies and comparisons, up to the first and the last byte of near and far objects.

use super::indexes::number;
use super::pointers::null;
use super::{BIG, NEAR, POINTER, SPAN};
use crate::{Term, Writer};

impl Writer<'_> {
    /// The result has 32 bits.
    pub(super) fn load_from(&mut self, address: &Term, bytes: u32) -> Term {
        let load = format!("load {}i{}, {address}", self.volatility(), 8 * bytes);
        let value = self.read(8 * bytes, load, [address], move |world, [address]| {
            world.bytes(address, bytes.into()).iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))
        });
        self.resize(value, 32)
    }

    fn volatility(&mut self) -> &'static str {
        if self.rng.u8(..12) == 0 { "volatile " } else { "" }
    }

    /// An element of the largest object if the index is in range, plus the index, of which the access says something.
    pub(super) fn load_at_index(&mut self, index: Term) -> Term {
        let (stride, counts_from_end) = (self.pick(&[1, 1, 2, 4]), self.rng.u8(..4) == 0);
        let length = BIG.size / stride;
        let index = if self.rng.u8(..3) == 0 { self.a_little_above(length - 1, 1) } else { index };
        let fits = self.compare("ult", index.clone(), number(length));
        let (base, index) = match counts_from_end {
            true => (self.step(&BIG.start(), &number(length), stride), self.with("sub", index, length.into())),
            false => (BIG.start(), index),
        };
        let result = self.branch(&fits, |this, fits| {
            if !fits {
                return if this.rng.u8(..4) == 0 { index.clone() } else { number(1) };
            }
            let address = this.step(&base, &index, stride);
            let element = this.load_from(&address, stride);
            if this.rng.bool() { this.binary("add", element, index.clone()) } else { index.clone() }
        });
        // The last index then just leaves the word, as it would not if too much were concluded from the access.
        if self.rng.bool() { self.with("add", result, (0x1_0001 - length).into()) } else { result }
    }

    /// Has `access` use a place of so many bytes, unless the pointer to it is null.
    fn at_any_place(&mut self, bytes: u32, mut access: impl FnMut(&mut Self, &Term) -> Term) -> Term {
        let mut within = |this: &mut Self, base: &Term, size: u32| {
            let at = this.at_most(size - bytes);
            let (base, at) = if this.rng.u8(..6) == 0 { this.through_pair(base, &at) } else { (base.clone(), at) };
            let address = this.step(&base, &at, 1);
            access(this, &address)
        };
        if self.rng.u8(..3) != 0 {
            let (base, size) = self.region();
            return within(self, &base, size);
        }
        let base = self.any_pointer(1, true);
        let is_null = self.compare("eq", base.clone(), null());
        self.branch(&is_null, |this, is_null| if is_null { number(2) } else { within(this, &base, SPAN) })
    }

    pub(super) fn load_through_pointer(&mut self) -> Term {
        let bytes = self.pick(&[1, 2, 3, 4, 8]);
        self.at_any_place(bytes, |this, address| this.load_from(address, bytes))
    }

    pub(super) fn store_through_pointer(&mut self) {
        let bytes = self.pick(&[1, 2, 3, 4, 8]);
        let value = self.unknown(8 * bytes);
        self.at_any_place(bytes, |this, address| {
            let is_atomic = bytes != 3 && this.rng.u8(..4) == 0;
            let instruction = match is_atomic {
                true => format!("{} = atomicrmw xchg {address}, {value} seq_cst", this.fresh("%v")),
                false => format!("store {}{value}, {address}", this.volatility()),
            };
            this.effect(instruction, [address, &value], move |world, [address, value]| {
                world.bytes(address, bytes.into()).copy_from_slice(&value.to_le_bytes()[..bytes as usize]);
            });
            number(0)
        });
    }

    /// A place in each region, and a length that fits both. If that is 0, the first may be a pointer to nothing.
    fn two_places(&mut self, regions: [(Term, u32); 2]) -> [Term; 3] {
        let most = regions[0].1.min(regions[1].1);
        let most = self.pick(&[2, 4, 7, SPAN, SPAN, most - 1, most]);
        let length = self.at_most(most);
        let [a, b] = regions.map(|(base, size)| {
            let at = if self.rng.bool() { self.at_most(size - most) } else { self.sub_nuw(&number(size), &length) };
            self.step(&base, &at, 1)
        });
        if self.rng.u8(..6) != 0 {
            return [a, b, length];
        }
        let dangling = self.pure(POINTER, "inttoptr i32 4 to ptr".into(), [], |[]| 0);
        let is_empty = self.compare("eq", length.clone(), number(0));
        [self.choose(&is_empty, &dangling, &a), b, length]
    }

    fn copy_between(&mut self, name: &str, [to, from, length]: &[Term; 3]) {
        let call = format!("call void @llvm.{name}.p0.p0.i32({to}, {from}, {length}, i1 false)");
        self.effect(call, [to, from, length], |world, [to, from, length]| {
            let bytes = world.bytes(from, length).to_vec();
            world.bytes(to, length).copy_from_slice(&bytes);
        });
    }

    pub(super) fn copy_or_fill(&mut self) {
        if self.rng.u8(..3) == 0 {
            let mut objects = [BIG, NEAR, self.program().local.0];
            self.rng.shuffle(&mut objects);
            let places = self.two_places([objects[0], objects[1]].map(|it| (it.start(), it.size)));
            return self.copy_between("memcpy", &places);
        }
        let first = self.region();
        let second = if self.rng.bool() { first.clone() } else { self.region() };
        let places = self.two_places([first, second]);
        if self.rng.bool() {
            return self.copy_between("memmove", &places);
        }
        let ([to, _, length], byte) = (&places, self.unknown(8));
        let call = format!("call void @llvm.memset.p0.i32({to}, {byte}, {length}, i1 false)");
        self.effect(call, [to, &byte, length], |world, [to, byte, length]| world.bytes(to, length).fill(byte as u8));
    }

    pub(super) fn compare_memory(&mut self) -> Term {
        let regions = [self.region(), self.region()];
        let places = self.two_places(regions);
        if self.rng.u8(..3) == 0 {
            self.copy_between("memmove", &places);
        }
        let ([a, b, length], (name, relation)) =
            (&places, self.pick(&[("memcmp", "slt"), ("memcmp", "sgt"), ("memcmp", "eq"), ("bcmp", "eq")]));
        let call = format!("call i32 @{name}({a}, {b}, {length})");
        let order = self.read(32, call, [a, b, length], |world, [a, b, length]| {
            let first = world.bytes(a, length).to_vec();
            first[..].cmp(world.bytes(b, length)) as i128 as u128
        });
        let flag = self.compare(relation, order, number(0));
        self.zero_extend(&flag)
    }
}
