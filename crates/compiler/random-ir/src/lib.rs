//! Writes random programs in LLVM IR, and works out what each must print.
//!
//! The programs keep many values alive through loops, switches and calls, at widths that Rust has and at some that
//! only LLVM makes. They skip LLVM's optimiser, so they reach shapes of code that rustc seldom produces. Each piece of
//! text is made together with a closure that has the same meaning, and no piece has undefined behaviour.

mod atomics;
mod calls;
mod expressions;
mod memory;
mod statements;

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;

const WIDTHS: [u32; 16] = [8, 8, 8, 16, 16, 16, 16, 16, 32, 32, 32, 64, 1, 24, 5, 48];
/// An index is masked to the first half, which leaves room for the widest value.
const MEMORY_BYTES: usize = 32;

/// A DOS program.
pub struct Batch {
    /// Its LLVM IR.
    pub ir: String,
    /// What it writes to standard output: eight bytes for each seed.
    pub expected: Vec<u8>,
}

/// The programs of these seeds, one after another.
pub fn batch(seeds: Range<u64>) -> Batch {
    let mut module = Module::default();
    let (mut calls, mut expected) = (String::new(), Vec::new());
    let mut shared = [0; MEMORY_BYTES];
    for (seed, at) in seeds.zip((0..).step_by(8)) {
        let mut rng = Rng::with_seed(seed);
        let mut callees: Vec<Callee> = Vec::new();
        for index in 0..rng.u32(..3) {
            // Two functions of one type let a call choose between them.
            let (parameters, result) = match callees.last().filter(|_| rng.bool()) {
                Some(twin) => (twin.parameters.clone(), twin.result),
                None => ((0..rng.u32(1..8)).map(|_| any_width(&mut rng)).collect(), any_width(&mut rng)),
            };
            callees.push(module.function(&mut rng, format!("p{seed}.{index}"), parameters, result, callees.clone()));
        }
        let main = module.function(&mut rng, format!("p{seed}"), vec![64], 64, callees);
        let input = rng.u64(..);
        shared.fill(0);
        expected.extend(((main.run)(&[input.into()], &mut shared) as u64).to_le_bytes());
        let _ = writeln!(calls, "  call void @llvm.memset.p0.i16(ptr @shared, i8 0, i16 {MEMORY_BYTES}, i1 false)");
        let _ = writeln!(calls, "  %r{seed} = call i64 @p{seed}(ptr @shared, i64 {input})");
        let _ = writeln!(calls, "  store i64 %r{seed}, ptr getelementptr (i8, ptr @results, i16 {at})");
    }
    let length = expected.len();
    let declarations: String = module.intrinsics.iter().map(|name| format!("declare void @{name}()\n")).collect();
    let ir = format!(
        "@shared = internal global [{MEMORY_BYTES} x i8] zeroinitializer
@results = internal global [{length} x i8] zeroinitializer
@write = internal global {{ i16, i16, i16, ptr, [4 x i16] }} {{ i16 16384, i16 1, i16 {length}, ptr @results, [4 x i16] zeroinitializer }}
{}define i8 @start.dos(i16 %psp) {{
{calls}  call void @i8086.interrupt.21(ptr @write)
  ret i8 0
}}
declare void @i8086.interrupt.21(ptr)
declare void @llvm.memset.p0.i16(ptr, i8, i16, i1)
{declarations}{}{}",
        module.text,
        memory::SUPPORT,
        calls::SUPPORT
    );
    Batch { ir, expected }
}

fn any_width(rng: &mut Rng) -> u32 {
    WIDTHS[rng.usize(..WIDTHS.len())]
}

fn mask(width: u32) -> u128 {
    u128::MAX >> (128 - width)
}

fn signed(value: u128, width: u32) -> i128 {
    ((value << (128 - width)) as i128) >> (128 - width)
}

type Memory = [u8; MEMORY_BYTES];

/// A running function's variables, and the memory that it can reach: first the program's, then its own.
struct State {
    variables: Vec<u128>,
    memories: [Memory; 2],
}

/// A value's name in the text, and how to compute it.
#[derive(Clone)]
struct Term {
    width: u32,
    name: String,
    evaluate: Rc<dyn Fn(&mut State) -> u128>,
}

type Action = Rc<dyn Fn(&mut State)>;
type Meaning = Rc<dyn Fn(&[u128], &mut Memory) -> u128>;

#[derive(Clone)]
struct Callee {
    name: String,
    parameters: Vec<u32>,
    result: u32,
    run: Meaning,
}

#[derive(Default)]
struct Module {
    text: String,
    intrinsics: std::collections::BTreeSet<String>,
}

/// Writes one function.
struct Writer<'a> {
    rng: &'a mut Rng,
    module: &'a mut Module,
    callees: Vec<Callee>,
    lines: Vec<String>,
    /// Each variable's width and the name of its current value.
    variables: Vec<(u32, String)>,
    label: String,
    names: usize,
}

impl Module {
    fn function(
        &mut self,
        rng: &mut Rng,
        name: String,
        parameters: Vec<u32>,
        result: u32,
        callees: Vec<Callee>,
    ) -> Callee {
        let variables: Vec<_> = parameters.iter().enumerate().map(|(at, &width)| (width, format!("%a{at}"))).collect();
        let list = variables.iter().map(|(width, name)| format!("i{width} {name}")).collect::<Vec<_>>().join(", ");
        let goal = ["", "optsize", "minsize"][rng.usize(..3)];
        let head = format!(
            "define internal i{result} @{name}(ptr %shared, {list}) {goal} {{\nstart:\n  %own = alloca [{MEMORY_BYTES} x i8], align 2"
        );
        let clear = format!("  call void @llvm.memset.p0.i16(ptr %own, i8 0, i16 {MEMORY_BYTES}, i1 false)");
        let mut writer =
            Writer { rng, module: self, callees, lines: vec![head, clear], variables, label: "start".into(), names: 0 };
        let (body, value) = writer.body(result);
        let lines = writer.lines.join("\n");
        let support = calls::support(&name, result, &list);
        let _ = writeln!(self.text, "{lines}\n  ret i{result} {}\n}}\n{support}", value.name);
        let run = Rc::new(move |arguments: &[u128], shared: &mut Memory| {
            let mut state = State { variables: arguments.to_vec(), memories: [*shared, [0; MEMORY_BYTES]] };
            body(&mut state);
            let result = (value.evaluate)(&mut state);
            *shared = state.memories[0];
            result
        });
        Callee { name, parameters, result, run }
    }
}

impl Writer<'_> {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Writes an instruction that has a result.
    fn term(&mut self, width: u32, instruction: String, evaluate: impl Fn(&mut State) -> u128 + 'static) -> Term {
        let name = self.fresh("%v");
        self.lines.push(format!("  {name} = {instruction}"));
        Term { width, name, evaluate: Rc::new(move |state| evaluate(state) & mask(width)) }
    }
}
