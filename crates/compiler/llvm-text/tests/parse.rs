//! The reader on its own. The code generator's tests cover the instructions.

use llvm_text::{Definition, Goal, Operation, Value, ValueKind, parse};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const SAMPLE: &str = r#"
%"pair<T>" = type { i8, %inner }
%inner = type <{ i8, i32 }>
@"a b" = internal constant <{ ptr, [3 x i8] }> <{ ptr getelementptr inbounds (i8, ptr @next, i16 -2), [3 x i8] c"\\;\0A" }>, align 2
@next = alias i16 (ptr), ptr @f
define noundef range(i16 0, 9) i16 @f(ptr align 2 captures(none) %0, i16 %i) unnamed_addr #0 {
  %field = getelementptr inbounds nuw %"pair<T>", ptr %0, i16 %i, i32 1, i32 1, !dbg !4
  switch i16 %i, label %2 [
    i16 1, label %2
  ]
2:                                                ; preds = %1
  %x = phi i16 [ 7, %1 ]
  ret i16 %x
}
attributes #0 = { minsize optsize "target-cpu"="generic" }
!4 = !{}
"#;

fn constant(text: &str) -> Value {
    let Definition::Variable(variable) = parse(&format!("@x = global {text}")).unwrap().symbols.remove(0).definition
    else {
        panic!("not a variable")
    };
    variable.initial
}

#[test]
fn reads_names_layouts_and_attributes() {
    let module = parse(SAMPLE).unwrap();
    let names: Vec<_> = module.symbols.iter().map(|symbol| (symbol.name.as_str(), symbol.external)).collect();
    assert_eq!(names, [("a b", false), ("next", true), ("f", true)]);
    let Definition::Function(function) = &module.symbols[2].definition else { panic!("not a function") };
    assert_eq!(function.goal, Goal::MinimumSize);
    let Operation::Offset { offset, scaled, .. } = &function.blocks[0].instructions[0].operation else {
        panic!("no offset")
    };
    assert_eq!((*offset, scaled[0].1), (2, 6));
    let Operation::Phi(_, incoming) = &function.blocks[1].instructions[0].operation else { panic!("no phi") };
    assert_eq!((incoming[0].0.as_u64(), incoming[0].1), (Some(7), 0));
}

#[test]
fn constants_keep_their_bits() {
    assert_eq!(constant("i24 -2").as_u64(), Some(0xFF_FFFE));
    assert_eq!(constant("i128 -18446744073709551616").kind, ValueKind::Bits([[0; 4], [0xFFFF; 4]].concat()));
    assert_eq!(constant("float 1.500000e+00").as_u64(), Some(1.5f32.to_bits().into()));
    assert_eq!(constant("float 0xFFF4000020000000").as_u64(), Some(0xFFA0_0001));
    assert_eq!(constant(r#"[3 x i8] c"\\;\0A""#).kind, ValueKind::Bytes(b"\\;\n".to_vec()));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = parse("define void @f() {\nstart:\n  br label %nowhere\n}").unwrap_err();
    assert_eq!(error.to_string(), "line 3 of the LLVM IR: the label `%nowhere` is not defined");
    assert!(parse("%a = type { %a }\n@x = global %a undef").unwrap_err().message.contains("nesting deeper than 200"));
}

#[test]
fn types_cannot_take_time_or_memory_out_of_all_proportion() {
    let deep = format!("{}i8, i32{} undef", "{ ".repeat(150), " }".repeat(150));
    assert_eq!(constant(&deep).ty.size(), 6);

    let doubling: String = (1..15).map(|level| format!("%t{level} = type {{ %t{0}, %t{0} }}\n", level - 1)).collect();
    let uses: String = (0..100).map(|number| format!("@g{number} = global %t14 undef\n")).collect();
    let error = parse(&format!("%t0 = type i8\n{doubling}{uses}")).unwrap_err();
    assert!(error.message.contains("parts for each byte"), "{error}");
}

#[test]
fn damaged_text_never_panics() {
    let refused =
        (0..SAMPLE.len()).flat_map(|at| [SAMPLE[..at].to_owned(), [&SAMPLE[..at], &SAMPLE[at + 1..]].concat()]);
    assert!(refused.filter(|text| parse(text).is_err()).count() > SAMPLE.len() / 2);
}

/// What `SAMPLE` lacks.
const INSTRUCTIONS: &str = r#"
@table = private constant [2 x i16] [i16 ptrtoint (ptr @f to i16), i16 add (i16 1, i16 2)]
declare { i32, i1 } @pair(ptr byval([4 x i8]) align 2, i8 signext)
define internal double @g(i128 %wide, double %real) {
start:
  %slot = alloca [4 x i8], align 2
  %both = tail call { i32, i1 } @pair(ptr byval([4 x i8]) %slot, i8 signext -1) #0
  %flag = extractvalue { i32, i1 } %both, 1
  %again = insertvalue { i32, i1 } poison, i1 %flag, 1
  %sum = or disjoint i128 %wide, 340282366920938463463374607431768211455
  %byte = trunc nuw i128 %sum to i8
  store volatile i8 %byte, ptr %slot, align 1
  %lanes = load <2 x i8>, ptr @table
  call void asm sideeffect "", "r"(<2 x i8> splat (i8 1))
  %less = fcmp fast olt double %real, 0x7FF0000000000000
  %same = icmp samesign eq i8 %byte, 0
  br i1 %less, label %done, label %start
done:
  %result = select i1 %same, double 1.0e+00, double %real
  ret double %result
}
"#;

#[test]
fn text_past_the_size_limit_is_refused() {
    let error = parse(&" ".repeat(llvm_text::MAX_BYTES + 1)).unwrap_err();
    assert!(error.message.starts_with("more than 64 MB"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(103), failure_persistence: None, ..Default::default() })]

    #[test]
    fn shuffled_text_is_read_or_refused_at_a_line(
        edits in prop::collection::vec(any::<(Index, Index, Option<char>)>(), 0..4),
    ) {
        let whole = [SAMPLE, INSTRUCTIONS].concat();
        let mut pieces: Vec<String> = whole.split_inclusive([' ', '(', ')', ',', '\n']).map(String::from).collect();
        for (to, from, stray) in &edits {
            let piece = from.get(&pieces).chars().chain(stray.filter(|_| from.index(4) == 0)).collect();
            *to.get_mut(&mut pieces) = piece;
        }
        let text = pieces.concat();
        if let Err(error) = parse(&text) {
            prop_assert!(!edits.is_empty() && (1..=text.lines().count()).contains(&error.line), "{error}");
        }
    }
}
