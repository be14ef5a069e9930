//! The statics of a batch, and the code that prepares them for each program and sums them up after it.

use super::{BIG, NEAR, Object, Program, SPAN, TOP, World};
use crate::Callee;

/// In the data segment, and at each end of a far one.
pub const SHARED_PLACES: [&str; 4] =
    ["@shared", "@shared", "@edges", "getelementptr inbounds (i8, ptr @edges, i32 65488)"];
/// Where programs keep pointers: four for a while, and a fifth for a moment.
pub const LINK_PLACES: [&str; 2] = ["@links", "getelementptr inbounds (i8, ptr @edges, i32 32760)"];

/// The parts of `BIG` that indexes aim at. The rest has one value, and is not summed up.
const WINDOWS: [u32; 4] = [0, 224, 32_736, BIG.size - WINDOW_BYTES];
const WINDOW_BYTES: u32 = 64;
/// What the links start as. `@edges` holds them, at offset 32.
const FIRST_LINKS: [(Object, u32); 4] = [(BIG, 0), (NEAR, NEAR.size - SPAN), (NEAR, 1), (BIG, BIG.size - SPAN)];

/// The first lines of `start.dos`.
pub const PRELUDE: &str = "  %top = alloca [16 x i8], align 2\n";

pub fn pattern(length: u32) -> Vec<u8> {
    (0..length).map(|at| (at * at * 7 + at * 29 + 3) as u8 ^ (at >> 3) as u8).collect()
}

pub fn digest(start: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.wrapping_mul(5).wrapping_add(byte.into()))
}

/// As `@prepare` leaves it.
pub fn world(seed: u64) -> World {
    let objects = vec![Vec::new(), vec![seed as u8; BIG.size as usize], pattern(NEAR.size), pattern(TOP.size)];
    let mut world = World { objects, links: FIRST_LINKS.map(|(object, offset)| object.at(offset)) };
    for (window, bytes) in WINDOWS.into_iter().zip(pattern(NEAR.size).chunks(WINDOW_BYTES as usize)) {
        world.bytes(BIG.at(window), WINDOW_BYTES.into()).copy_from_slice(bytes);
    }
    world
}

/// What is summed up, as an object, an offset and a length.
fn summed() -> impl Iterator<Item = (Object, u32, u32)> {
    WINDOWS.into_iter().map(|window| (BIG, window, WINDOW_BYTES)).chain([NEAR, TOP].map(|it| (it, 0, it.size)))
}

impl Program {
    /// The code that leaves the program's result in `%rSEED`, and that result.
    pub fn run(&self, main: &Callee, input: u64) -> (String, u64) {
        let Program { seed, shared, .. } = self;
        let code = format!(
            "  call void @prepare(ptr {shared}, ptr %top, i8 {})
  %main{seed} = call i64 @p{seed}(ptr {shared}, i64 {input}, ptr %top, ptr null)
  %r{seed} = call i64 @sum_up(i64 %main{seed}, ptr %top)\n",
            *seed as i8
        );
        let result = (main.run)(&[input.into(), TOP.at(0), 0], &mut Default::default()) as u64;
        let mut world = self.world.borrow_mut();
        let sum = summed().fold(0, |sum, (object, at, length)| digest(sum, world.bytes(object.at(at), length.into())));
        (code, result ^ u64::from(sum) << 48)
    }
}

/// The whole module, from its functions and the body of `start.dos`, which fills `length` bytes of results.
pub fn finish(functions: &str, calls: &str, length: usize) -> String {
    let address = |object: Object, at| format!("getelementptr inbounds (i8, ptr {}, i32 {at})", object.name);
    let pointer = |object: Object, at| if at == 0 { object.name.into() } else { address(object, at) };
    let copy = |to: &str, from: &str, length| {
        format!("  call void @llvm.memcpy.p0.p0.i32(ptr {to}, ptr {from}, i32 {length}, i1 false)\n")
    };
    let windows = WINDOWS.into_iter().zip(0..).map(|(window, number)| {
        let from = format!("getelementptr inbounds (i8, ptr @pattern, i32 {})", number * WINDOW_BYTES);
        copy(&pointer(BIG, window), &from, WINDOW_BYTES)
    });
    let links = LINK_PLACES.map(|place| copy(place, "getelementptr inbounds (i8, ptr @edges, i32 32)", 16));
    let copies: String = windows.chain(links).chain([NEAR, TOP].map(|it| copy(it.name, "@pattern", it.size))).collect();
    let sums = summed().enumerate().map(|(step, (object, at, length))| {
        let before = step.checked_sub(1).map_or("0".into(), |last| format!("%sum{last}"));
        format!("  %sum{step} = call i16 @digest(i16 {before}, ptr {}, i32 {length})\n", pointer(object, at))
    });
    let (sums, last_sum) = (String::from_iter(sums), summed().count() - 1);
    let first_links = FIRST_LINKS.map(|(object, at)| format!("ptr {}", pointer(object, at))).join(", ");
    let pattern: String = pattern(NEAR.size).iter().map(|byte| format!("\\{byte:02X}")).collect();
    let (big, near) = (BIG.size, NEAR.size);
    format!(
        r#"target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32"
@big = internal global [{big} x i8] zeroinitializer
@edges = internal global {{ [32 x i8], [4 x ptr], [65472 x i8] }} {{ [32 x i8] zeroinitializer, [4 x ptr] [{first_links}], [65472 x i8] zeroinitializer }}
@near = internal global [{near} x i8] zeroinitializer
@pattern = internal constant [{near} x i8] c"{pattern}"
@links = internal global [5 x ptr] zeroinitializer
@write = internal global [8 x i16] [i16 16384, i16 1, i16 {length}, i16 0, i16 0, i16 0, i16 0, i16 0]
{functions}define i8 @start.dos(i16 %psp) {{
{calls}  %results = ptrtoint ptr @results to i32
  %offset = trunc i32 %results to i16
  %upper = lshr i32 %results, 16
  %segment = trunc i32 %upper to i16
  store i16 %offset, ptr getelementptr inbounds (i8, ptr @write, i32 6)
  call void @i8086.interrupt.21.ds(ptr @write, i16 %segment)
  ret i8 0
}}
define internal void @prepare(ptr %shared, ptr %top, i8 %byte) {{
start:
  call void @llvm.memset.p0.i32(ptr %shared, i8 0, i32 32, i1 false)
  call void @llvm.memset.p0.i32(ptr @big, i8 %byte, i32 {big}, i1 false)
{copies}  ret void
}}
define internal i64 @sum_up(i64 %result, ptr %top) {{
start:
{sums}  %wide = zext i16 %sum{last_sum} to i64
  %high = shl i64 %wide, 48
  %all = xor i64 %result, %high
  ret i64 %all
}}
define internal i16 @digest(i16 %first, ptr %bytes, i32 %length) {{
start:
  br label %top
top:
  %at = phi i32 [ 0, %start ], [ %next, %top ]
  %sum = phi i16 [ %first, %start ], [ %new, %top ]
  %address = getelementptr inbounds i8, ptr %bytes, i32 %at
  %byte = load i8, ptr %address
  %word = zext i8 %byte to i16
  %product = mul i16 %sum, 5
  %new = add i16 %product, %word
  %next = add i32 %at, 1
  %is_last = icmp eq i32 %next, %length
  br i1 %is_last, label %end, label %top
end:
  ret i16 %new
}}
declare void @i8086.interrupt.21.ds(ptr, i16)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare i32 @memcmp(ptr, ptr, i32)
declare i32 @bcmp(ptr, ptr, i32)
"#
    )
}
