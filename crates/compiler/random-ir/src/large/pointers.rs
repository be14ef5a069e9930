//! Random pointers, which are near on some paths and far or null on others, and what can be seen of their addresses.

use std::rc::Rc;

use super::indexes::number;
use super::start::LINK_PLACES;
use super::{BIG, NEAR, Object, POINTER, SPAN};
use crate::expressions::constant;
use crate::{Term, Writer, mask};

const EITHER: &str = "define internal ptr NAME(i1 %flag, ptr %a, ptr %b) {
start:
  br i1 %flag, label %first, label %second
first:
  ret ptr %a
second:
  ret ptr %b
}
";
const PAIR: &str = "define internal { ptr, i32 } NAME(ptr %pointer, i32 %index) {
start:
  %half = insertvalue { ptr, i32 } poison, ptr %pointer, 0
  %pair = insertvalue { ptr, i32 } %half, i32 %index, 1
  ret { ptr, i32 } %pair
}
";

pub fn null() -> Term {
    Term { width: POINTER, name: "null".into(), evaluate: Rc::new(|_| 0) }
}

fn moved(pointer: u128, bytes: u128) -> u128 {
    pointer & !mask(32) | pointer.wrapping_add(bytes) & mask(32)
}

impl Writer<'_> {
    fn element(&mut self, flags: &str, base: &Term, index: &Term, stride: u32) -> Term {
        let instruction = format!("getelementptr {flags}[{stride} x i8], {base}, {index}");
        self.pure(POINTER, instruction, [base, index], move |[base, index]| moved(base, index * u128::from(stride)))
    }

    /// It stays within the object, and mostly says so.
    pub(super) fn step(&mut self, base: &Term, index: &Term, stride: u32) -> Term {
        let flags = if self.rng.u8(..8) == 0 { "" } else { "inbounds " };
        self.element(flags, base, index, stride)
    }

    pub(super) fn object(&mut self, may_be_kept: bool) -> Object {
        let may_be_local = self.program().is_in_main || !may_be_kept;
        match self.rng.u8(..8) < self.program().farness {
            true => BIG,
            false if may_be_local && self.rng.bool() => self.program().local.0,
            false => NEAR,
        }
    }

    /// A pointer for use here and now, and how many bytes it is known to have ahead.
    pub(super) fn region(&mut self) -> (Term, u32) {
        if self.rng.bool() {
            return (self.any_pointer(1, false), SPAN);
        }
        let object = self.object(false);
        (object.start(), object.size)
    }

    /// A function's first pointer variable is never null, and its second may be.
    pub(crate) fn any_pointer(&mut self, depth: u32, may_be_null: bool) -> Term {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.rng.u8(..8) {
                0 | 1 if may_be_null => null(),
                0..=3 => {
                    let at = usize::from(may_be_null && self.rng.u8(..4) != 0);
                    let name = self.pointers[at].clone();
                    self.hold(Term { width: POINTER, name, evaluate: Rc::new(move |state| state.pointers[at]) })
                }
                4 if self.program().farness > 0 => {
                    let (at, place) = (self.rng.usize(..4), self.pick(&LINK_PLACES));
                    let address = self.link(place, at);
                    self.read(POINTER, format!("load ptr, ptr {address}"), [], move |world, []| world.links[at])
                }
                _ => {
                    let object = self.object(true);
                    let at = self.at_most(object.size - SPAN);
                    self.step(&object.start(), &at, 1)
                }
            };
        };
        let a = self.any_pointer(depth, may_be_null);
        match self.rng.u8(..8) {
            0..=2 => {
                let b = self.any_pointer(0, may_be_null);
                self.either(&a, &b)
            }
            3 => self.pass_on(&a),
            4 if !may_be_null => self.stray_and_return(&a),
            _ => a,
        }
    }

    fn either(&mut self, a: &Term, b: &Term) -> Term {
        let flag = self.unknown(1);
        self.choose(&flag, a, b)
    }

    pub(super) fn choose(&mut self, flag: &Term, a: &Term, b: &Term) -> Term {
        match self.rng.u8(..3) {
            0 => self.select(flag, a, b),
            1 => self.branch(flag, |_, holds| if holds { a } else { b }.clone()),
            _ => {
                let call = format!("call ptr {}({flag}, {a}, {b})", self.helper("either", EITHER));
                self.pure(POINTER, call, [flag, a, b], |[flag, a, b]| if flag == 1 { a } else { b })
            }
        }
    }

    fn link(&mut self, place: &str, at: usize) -> String {
        self.pure(POINTER, format!("getelementptr inbounds ptr, ptr {place}, i32 {at}"), [], |[]| 0).name
    }

    /// The same pointer, after it has been through a structure, memory, an integer, a choice or `freeze`.
    fn pass_on(&mut self, pointer: &Term) -> Term {
        let instruction = match self.rng.u8(..7) {
            0 | 1 => {
                let (name, pair) = (self.helper("pair", PAIR), self.fresh("%v"));
                self.lines.push(format!("  {pair} = call {{ ptr, i32 }} {name}({pointer}, i32 0)"));
                format!("extractvalue {{ ptr, i32 }} {pair}, 0")
            }
            2 => {
                let place = self.pick(&LINK_PLACES);
                let address = self.link(place, 4);
                self.lines.push(format!("  store {pointer}, ptr {address}"));
                format!("load ptr, ptr {address}")
            }
            3 => format!("inttoptr {} to ptr", self.offset_of(pointer)),
            4 => format!("freeze {pointer}"),
            _ => return self.either(pointer, pointer),
        };
        self.pure(POINTER, instruction, [pointer], |[pointer]| pointer)
    }

    /// The pointer and an index, after they have been one function's result together.
    pub(super) fn through_pair(&mut self, pointer: &Term, index: &Term) -> (Term, Term) {
        let (name, pair) = (self.helper("pair", PAIR), self.fresh("%v"));
        self.lines.push(format!("  {pair} = call {{ ptr, i32 }} {name}({pointer}, {index})"));
        let [pointer, index] = [(pointer, 0), (index, 1)].map(|(member, at)| {
            self.pure(member.width, format!("extractvalue {{ ptr, i32 }} {pair}, {at}"), [member], |[it]| it)
        });
        (pointer, index)
    }

    /// Its value is right only when another address in the same object is taken from it, or in its lowest bits.
    fn offset_of(&mut self, pointer: &Term) -> Term {
        self.pure(32, format!("ptrtoint {pointer} to i32"), [pointer], |[pointer]| pointer)
    }

    /// A pointer that may be far outside its object, with the index and the stride that took it there.
    fn stray(&mut self, pointer: &Term) -> (Term, Term, u32) {
        let (distance, stride) = (self.index(0), self.pick(&[1, 1, 1, 2, 6]));
        let distance = if self.rng.bool() { self.binary("sub", number(0), distance) } else { distance };
        let away = self.element("", pointer, &distance, stride);
        (if self.rng.bool() { self.pass_on(&away) } else { away }, distance, stride)
    }

    fn stray_and_return(&mut self, pointer: &Term) -> Term {
        let (away, distance, stride) = self.stray(pointer);
        let back = self.binary("sub", number(0), distance);
        self.element("", &away, &back, stride)
    }

    pub(super) fn look_at_addresses(&mut self) -> Term {
        let flag = match self.rng.u8(..8) {
            0 => return self.low_bits_of_local(),
            1 | 2 => {
                let (a, b, relation) = (self.any_pointer(1, true), self.any_pointer(0, true), self.pick(&["eq", "ne"]));
                self.compare(relation, a, b)
            }
            3 | 4 => {
                let (home, _) = self.region();
                let (away, ..) = self.stray(&home);
                if self.rng.bool() {
                    let (a, b) = (self.offset_of(&away), self.offset_of(&home));
                    return self.binary("sub", a, b);
                }
                self.compare("eq", away, home)
            }
            _ => return self.relate_within_object(),
        };
        self.zero_extend(&flag)
    }

    fn relate_within_object(&mut self) -> Term {
        let (base, size) = self.region();
        let [a, b] = [(); 2].map(|()| {
            let at = self.at_most(size);
            self.step(&base, &at, 1)
        });
        let (relation, x, y) = (self.pick(&["ult", "ule", "ugt", "uge"]), self.offset_of(&a), self.offset_of(&b));
        let flag = self.compare(relation, a, b);
        match self.rng.u8(..3) {
            0 => self.zero_extend(&flag),
            1 => self.binary("sub", x, y),
            _ => self.branch(&flag, |this, holds| match holds == relation.starts_with("ug") {
                true => this.sub_nuw(&x, &y),
                false => this.sub_nuw(&y, &x),
            }),
        }
    }

    fn low_bits_of_local(&mut self) -> Term {
        let (local, align) = self.program().local;
        let at = self.at_most(local.size);
        let pointer = self.step(&local.start(), &at, 1);
        let pointer = if self.rng.bool() { self.pass_on(&pointer) } else { pointer };
        let address = self.offset_of(&pointer);
        self.binary("and", address, constant(32, (align - 1).into()))
    }

    pub(super) fn assign_pointer(&mut self) {
        let at = self.rng.usize(..2);
        let pointer = self.any_pointer(2, at == 1);
        self.pointers[at] = pointer.name.clone();
        self.steps.push(Rc::new(move |state| state.pointers[at] = (pointer.evaluate)(state)));
    }

    /// The near and the far copy of the links stay alike.
    pub(super) fn keep_link(&mut self) {
        let (at, pointer) = (self.rng.usize(..4), self.any_pointer(1, false));
        for place in LINK_PLACES {
            let store = format!("store {pointer}, ptr {}", self.link(place, at));
            self.effect(store, [&pointer], move |world, [pointer]| world.links[at] = pointer);
        }
    }
}
