//! Writes random programs in LLVM IR, and works out what each must print.
//!
//! The programs keep many values alive through loops, switches and calls, at widths that Rust has and at some that
//! only LLVM makes. They skip LLVM's optimiser, so they reach shapes of code that rustc seldom produces. Each piece of
//! text is made together with a closure that has the same meaning, and no piece has undefined behaviour.

mod atomics;
mod calls;
mod expressions;
mod large;
mod memory;
mod orders;
mod results;
mod statements;
mod walks;
mod zeroes;

use std::collections::BTreeSet;
use std::fmt::{self, Write};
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

/// The programs of these seeds, one after another, for the small model.
pub fn batch(seeds: Range<u64>) -> Batch {
    write_batch(seeds, false)
}

/// The same for the large model, in which a seed gives another program.
pub fn large_batch(seeds: Range<u64>) -> Batch {
    write_batch(seeds, true)
}

fn write_batch(seeds: Range<u64>, is_large: bool) -> Batch {
    let mut module = Module::default();
    let (mut calls, mut expected) = (String::from(if is_large { large::PRELUDE } else { "" }), Vec::new());
    for (seed, at) in seeds.zip((0..).step_by(8)) {
        let mut rng = Rng::with_seed(seed);
        module.large = is_large.then(|| large::Program::new(seed, &mut rng));
        let (main, input) = (module.program(&mut rng, seed), rng.u64(..));
        let (code, result) = module.large.as_ref().map_or_else(|| run(&main, seed, input), |it| it.run(&main, input));
        expected.extend(result.to_le_bytes());
        let _ = writeln!(calls, "{code}  store i64 %r{seed}, ptr getelementptr (i8, ptr @results, i16 {at})");
    }
    let length = expected.len();
    let functions = module.helpers.iter().fold(module.text, |text, helper| text + helper);
    let declarations: String = module.intrinsics.iter().map(|name| format!("declare void @{name}()\n")).collect();
    let statics = format!(
        "@shared = internal global [{MEMORY_BYTES} x i8] zeroinitializer
@results = internal global [{length} x i8] zeroinitializer\n"
    );
    let start = match is_large {
        true => large::finish(&(statics + &functions), &calls, length),
        false => finish(&statics, &functions, &calls, length),
    };
    let (memory, calls) = (memory::SUPPORT, calls::shared_support(is_large));
    Batch {
        ir: format!("{start}declare void @llvm.memset.p0.i16(ptr, i8, i16, i1)\n{declarations}{memory}{calls}"),
        expected,
    }
}

/// The code that leaves a small program's result in `%rSEED`, and that result.
fn run(main: &Callee, seed: u64, input: u64) -> (String, u64) {
    let code = format!(
        "  call void @llvm.memset.p0.i16(ptr @shared, i8 0, i16 {MEMORY_BYTES}, i1 false)
  %r{seed} = call i64 @p{seed}(ptr @shared, i64 {input})\n"
    );
    (code, (main.run)(&[input.into()], &mut [0; MEMORY_BYTES]) as u64)
}

fn finish(statics: &str, functions: &str, calls: &str, length: usize) -> String {
    format!(
        "{statics}@write = internal global {{ i16, i16, i16, ptr, [4 x i16] }} {{ i16 16384, i16 1, i16 {length}, ptr @results, [4 x i16] zeroinitializer }}
{functions}define i8 @start.dos(i16 %psp) {{
{calls}  call void @i8086.interrupt.21(ptr @write)
  ret i8 0
}}
declare void @i8086.interrupt.21(ptr)
"
    )
}

fn type_name(width: u32) -> String {
    if width == large::POINTER { "ptr".into() } else { format!("i{width}") }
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
    pointers: Vec<u128>,
    memories: [Memory; 2],
}

/// A value's name in the text, and how to compute it.
#[derive(Clone)]
struct Term {
    width: u32,
    name: String,
    evaluate: Rc<dyn Fn(&mut State) -> u128>,
}

/// With its type.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", type_name(self.width), self.name)
    }
}

type Action = Rc<dyn Fn(&mut State)>;
type Meaning = Rc<dyn Fn(&[u128], &mut Memory) -> u128>;

#[derive(Clone)]
struct Callee {
    name: String,
    parameters: Vec<u32>,
    result: u32,
    /// Whether its address is taken.
    is_open: bool,
    run: Meaning,
}

#[derive(Default)]
struct Module {
    text: String,
    intrinsics: BTreeSet<String>,
    /// The text of small functions that are written only if they are called.
    helpers: BTreeSet<String>,
    /// The program that is being written, if the model is large.
    large: Option<large::Program>,
}

/// Writes one function.
struct Writer<'a> {
    rng: &'a mut Rng,
    module: &'a mut Module,
    callees: Vec<Callee>,
    lines: Vec<String>,
    /// Each variable's width and the name of its current value.
    variables: Vec<(u32, String)>,
    /// In the large model, the names of two pointers that are variables too, and the function's last parameters.
    pointers: Vec<String>,
    /// Those of the expression that is being written: see `large::steps`.
    steps: Vec<Action>,
    label: String,
    names: usize,
}

impl Module {
    /// A few functions, of which the last is returned.
    fn program(&mut self, rng: &mut Rng, seed: u64) -> Callee {
        let mut callees: Vec<Callee> = Vec::new();
        for index in 0..rng.u32(..3) {
            // Two functions of one type let a call choose between them.
            let (parameters, result) = match callees.last().filter(|_| rng.bool()) {
                Some(twin) => (twin.parameters.clone(), twin.result),
                None => ((0..rng.u32(1..8)).map(|_| self.variable_width(rng)).collect(), self.variable_width(rng)),
            };
            callees.push(self.function(rng, format!("p{seed}.{index}"), parameters, result, callees.clone()));
        }
        self.large.iter_mut().for_each(|program| program.is_in_main = true);
        self.function(rng, format!("p{seed}"), vec![64], 64, callees)
    }

    fn variable_width(&self, rng: &mut Rng) -> u32 {
        if self.large.is_some() && rng.bool() { 32 } else { any_width(rng) }
    }

    fn function(
        &mut self,
        rng: &mut Rng,
        name: String,
        parameters: Vec<u32>,
        result: u32,
        callees: Vec<Callee>,
    ) -> Callee {
        let variables: Vec<_> = parameters.iter().enumerate().map(|(at, &width)| (width, format!("%a{at}"))).collect();
        let is_large = self.large.is_some();
        let pointers = if is_large { vec!["%valid".to_owned(), "%nullable".to_owned()] } else { Vec::new() };
        let list = variables.iter().map(|(width, name)| format!("i{width} {name}"));
        let list = Vec::from_iter(list.chain(pointers.iter().map(|name| format!("ptr {name}")))).join(", ");
        let goal = ["", "optsize", "minsize"][rng.usize(..3)];
        let head = format!(
            "define internal i{result} @{name}(ptr %shared, {list}) {goal} {{\nstart:\n  %own = alloca [{MEMORY_BYTES} x i8], align 2"
        );
        let clear = format!("  call void @llvm.memset.p0.i16(ptr %own, i8 0, i16 {MEMORY_BYTES}, i1 false)");
        let (lines, label, count) = (vec![head, clear], "start".into(), parameters.len());
        let mut writer =
            Writer { rng, module: self, callees, lines, variables, pointers, steps: Vec::new(), label, names: 0 };
        let value = if is_large { writer.with_local(|writer| writer.body(result)) } else { writer.body(result) };
        let lines = writer.lines.join("\n");
        // Only a function whose calls are all in view can have its parameters narrowed.
        let is_open = !is_large || rng.u8(..4) == 0;
        let support = if is_open { calls::support(&name, result, &list) } else { String::new() };
        let _ = writeln!(self.text, "{lines}\n  ret i{result} {}\n}}\n{support}", value.name);
        let run = Rc::new(move |arguments: &[u128], shared: &mut Memory| {
            let (variables, pointers) = (arguments[..count].to_vec(), arguments[count..].to_vec());
            let mut state = State { variables, pointers, memories: [*shared, [0; MEMORY_BYTES]] };
            let result = (value.evaluate)(&mut state);
            *shared = state.memories[0];
            result
        });
        Callee { name, parameters, result, is_open, run }
    }
}

impl Writer<'_> {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// For a step that stays within its object. In the large model, half say so.
    fn element_opcode(&mut self) -> &'static str {
        if self.is_large_turn(2) { "getelementptr inbounds" } else { "getelementptr" }
    }

    /// Writes an instruction that has a result.
    fn term(&mut self, width: u32, instruction: String, evaluate: impl Fn(&mut State) -> u128 + 'static) -> Term {
        let name = self.fresh("%v");
        self.lines.push(format!("  {name} = {instruction}"));
        Term { width, name, evaluate: Rc::new(move |state| evaluate(state) & mask(width)) }
    }
}
