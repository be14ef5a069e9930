//! What only the large model's programs have. It aims at the code generator's proofs that an integer fits a word, or
//! that a pointer is near: values lie just on either side of each limit, and objects touch the ends of their segments.

mod accesses;
mod counters;
mod indexes;
mod pointers;
mod start;
mod steps;

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;

pub use self::start::{PRELUDE, finish};
use crate::expressions::constant;
use crate::{Action, Term, Writer};

/// Stands in for a pointer's width. Its value here is an object's number above 32 bits of offset, or 0 for null.
pub const POINTER: u32 = 96;
/// A pointer that is not null has at least so many bytes of its object ahead.
const SPAN: u32 = 16;
const LOCAL_BYTES: u32 = 40;

/// The objects that every program has. `BIG` fills a far segment, and `TOP` is in the first frame of the stack.
const BIG: Object = Object { name: "@big", number: 1, size: 0xFFF0 };
const NEAR: Object = Object { name: "@near", number: 2, size: 300 };
const TOP: Object = Object { name: "%top", number: 3, size: SPAN };

#[derive(Clone, Copy)]
struct Object {
    name: &'static str,
    number: usize,
    size: u32,
}

impl Object {
    const fn at(self, offset: u32) -> u128 {
        (self.number as u128) << 32 | offset as u128
    }

    fn start(self) -> Term {
        Term { width: POINTER, name: self.name.into(), evaluate: Rc::new(move |_| self.at(0)) }
    }
}

/// The bytes of each object, and the pointers that are kept in memory.
#[derive(Default)]
struct World {
    objects: Vec<Vec<u8>>,
    links: [u128; 4],
}

impl World {
    fn bytes(&mut self, pointer: u128, length: u128) -> &mut [u8] {
        &mut self.objects[(pointer >> 32) as usize][pointer as u32 as usize..][..length as usize]
    }
}

/// What the functions of one seed have in common.
pub struct Program {
    seed: u64,
    /// Where the memory lies that the small model's statements use.
    pub shared: &'static str,
    /// Of eight objects, how many are far. In a program with few, most pointers can be proved near.
    farness: u8,
    world: Rc<RefCell<World>>,
    /// The object on the stack of the function that is being written, and its alignment.
    local: (Object, u32),
    /// Only the main function's object lives long enough for a pointer to it to be kept.
    pub is_in_main: bool,
}

impl Program {
    pub fn new(seed: u64, rng: &mut Rng) -> Self {
        let shared = start::SHARED_PLACES[rng.usize(..start::SHARED_PLACES.len())];
        let (farness, world) = ([0, 1, 1, 4][rng.usize(..4)], Rc::new(start::world(seed).into()));
        Program { seed, shared, farness, world, local: (TOP, 1), is_in_main: false }
    }
}

impl Writer<'_> {
    fn program(&self) -> &Program {
        self.module.large.as_ref().expect("the model is large")
    }

    /// Never in the small model, whose programs draw no number for it.
    pub(crate) fn is_large_turn(&mut self, one_in: u8) -> bool {
        self.module.large.is_some() && self.rng.u8(..one_in) == 0
    }

    /// Gives the function an object of its own, and mixes what `body` leaves there into its result.
    pub(crate) fn with_local(&mut self, body: impl FnOnce(&mut Self) -> Term) -> Term {
        let (align, world) = (self.pick(&[1, 2, 4, 4, 8, 16, 64]), self.program().world.clone());
        let local = Object { name: "%local", number: world.borrow().objects.len(), size: LOCAL_BYTES };
        world.borrow_mut().objects.push(Vec::new());
        self.module.large.iter_mut().for_each(|program| program.local = (local, align));
        self.lines[0] += &format!("\n  %local = alloca [{LOCAL_BYTES} x i8], align {align}");
        self.scoped(|this| {
            let fill =
                format!("call void @llvm.memcpy.p0.p0.i32(ptr %local, ptr @pattern, i32 {LOCAL_BYTES}, i1 false)");
            this.effect(fill, [], move |world, []| world.objects[local.number] = start::pattern(LOCAL_BYTES));
            let value = body(this);
            let value = this.hold(value);
            let call = format!("call i16 @digest(i16 0, ptr %local, i32 {LOCAL_BYTES})");
            let digest =
                this.read(16, call, [], move |world, []| start::digest(0, &world.objects[local.number]).into());
            let digest = this.resize(digest, value.width);
            this.binary("xor", value, digest)
        })
    }

    pub(crate) fn large_expression(&mut self, depth: u32) -> Term {
        self.scoped(|this| match this.rng.u8(..18) {
            0..=2 => this.count(),
            3 => this.walk(),
            4 | 5 => this.load_through_pointer(),
            6 => this.compare_memory(),
            7 | 8 => this.look_at_addresses(),
            9 | 10 => this.check_bounds(),
            _ => this.index(depth + 1),
        })
    }

    pub(crate) fn large_statement(&mut self) -> Action {
        let statement = self.scoped(|this| {
            match this.rng.u8(..8) {
                0 | 1 => this.assign_pointer(),
                2 => this.keep_link(),
                3 | 4 => this.store_through_pointer(),
                5 => this.copy_or_fill(),
                _ => this.assign_index(),
            }
            constant(1, 0)
        });
        Rc::new(move |state| _ = (statement.evaluate)(state))
    }
}
