//! The reader on its own. The code generator's tests cover the instructions.

use llvm_text::{Definition, Goal, Operation, Value, ValueKind, parse};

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
fn damaged_text_never_panics() {
    let refused =
        (0..SAMPLE.len()).flat_map(|at| [SAMPLE[..at].to_owned(), [&SAMPLE[..at], &SAMPLE[at + 1..]].concat()]);
    assert!(refused.filter(|text| parse(text).is_err()).count() > SAMPLE.len() / 2);
}
