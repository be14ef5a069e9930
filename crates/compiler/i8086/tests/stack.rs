//! Which calls through pointers count towards the stack that a build advises, and the checks that cover the others.

use i8086::Compiler;
use platform::System;

/// `@apply` calls the method of the trait object that it is pointed to.
const COMMON: &str = "
    @small.vtable = internal constant { ptr, i16, i16, ptr } { ptr null, i16 2, i16 2, ptr @small }
    @large.vtable = internal constant { ptr, i16, i16, ptr } { ptr null, i16 2, i16 2, ptr @large }
    @kept = internal global ptr null
    define internal void @small(ptr %data) {
      ret void
    }
    define internal void @large(ptr %data) {
      %frame = alloca [4000 x i8]
      store volatile i8 0, ptr %frame
      ret void
    }
    define internal void @apply(ptr %object) {
      %data = load ptr, ptr %object
      %second = getelementptr i8, ptr %object, i16 2
      %vtable = load ptr, ptr %second
      %slot = getelementptr i8, ptr %vtable, i16 6
      %method = load ptr, ptr %slot
      call void %method(ptr %data)
      ret void
    }
    declare void @USER.1()";

/// A function with so many bytes of variables, which makes a trait object in `%object` and then does `action`.
fn maker(name: &str, bytes: u32, (data, vtable): (&str, &str), action: &str) -> String {
    format!(
        "define internal void @{name}() {{
          %frame = alloca [{bytes} x i8]
          %object = alloca [4 x i8]
          store ptr {data}, ptr %object
          %second = getelementptr i8, ptr %object, i16 2
          store ptr @{vtable}.vtable, ptr %second
          {action}
          ret void
        }}\n"
    )
}

/// In thousands of bytes, for a program that calls `@first` and `@second`. `@second` has 2000 of its own.
fn advice(first: &str, others: &str) -> u32 {
    let second = maker("second", 2000, ("%frame", "small"), APPLY);
    let start = "define i8 @start.windows() {\n call void @first()\n call void @second()\n ret i8 0\n}";
    let module = llvm_text::parse(&[COMMON, first, &second, others, start].join("\n")).unwrap();
    let platform = System::Windows.describe(&module);
    Compiler::new(&platform, &[]).compile(module).unwrap().stack.bytes / 1000
}

const APPLY: &str = "call void @apply(ptr %object)";

#[test]
fn a_method_of_a_variable_is_called_only_below_the_function_that_has_it() {
    assert_eq!(advice(&maker("first", 1000, ("%frame", "large"), APPLY), ""), 1 + 4);
}

#[test]
fn a_method_of_a_static_can_be_called_anywhere() {
    assert_eq!(advice(&maker("first", 1000, ("@kept", "large"), APPLY), ""), 2 + 4);
}

#[test]
fn a_callback_can_call_the_method_of_a_function_that_waits_for_the_system() {
    let callback = "define void @callback.Dialog() {\n %object = load ptr, ptr @kept\n call void @apply(ptr %object)\n ret void\n}";
    let keep = "store volatile ptr %object, ptr @kept";
    let with = |action: &str| advice(&maker("first", 1000, ("%frame", "large"), action), callback);
    assert_eq!(with(&format!("{keep}\n call void @USER.1()")), 1 + 4);
    assert_eq!(with(keep), 2);
}

#[test]
fn a_plain_pointer_to_a_function_is_no_method() {
    let first = |call: &str| {
        format!("define internal void @first() {{\n store volatile ptr @large, ptr @kept\n {call}\n ret void\n}}")
    };
    assert_eq!(advice(&first(""), ""), 2);
    let load = "%pointer = load volatile ptr, ptr @kept\n";
    assert_eq!(advice(&first(&format!("{load} call void %pointer(ptr null)")), ""), 4);
    assert_eq!(advice(&first(&format!("{load} call void %pointer(i8 0)")), ""), 2);
}

#[test]
fn a_field_of_a_constant_is_not_loaded_from_beyond_it() {
    let with_table = |fields: &str, values: &str| {
        let first = format!(
            "@table = internal constant {{ {fields} }} {{ {values} }}
            define internal void @first() {{
              store volatile ptr @table, ptr @kept
              %table = load volatile ptr, ptr @kept
              %field = getelementptr i8, ptr %table, i16 6
              %pointer = load ptr, ptr %field
              call void %pointer(ptr null)
              ret void
            }}"
        );
        advice(&first, "")
    };
    assert_eq!(with_table("i16, ptr", "i16 0, ptr @large"), 2);
    assert_eq!(with_table("i64, ptr", "i64 0, ptr @large"), 4);
}

#[test]
fn a_stack_that_may_grow_is_checked_for_all_that_a_function_needs() {
    let start = "define i8 @start.windows() {\n call void @large(ptr null)\n ret i8 0\n}";
    let handler = "define void @runtime.default_stack_overflow(i16 %offset) {\n unreachable\n}";
    let object = |size, may_grow| {
        let module = llvm_text::parse(&[COMMON, start, handler].join("\n")).unwrap();
        let mut platform = System::Windows.describe(&module);
        let check = platform.stack_check.as_mut().unwrap();
        (check.size, check.may_grow) = (Some(size), may_grow);
        Compiler::new(&platform, &[]).compile(module).unwrap().object
    };
    let unchecked = object(20_000, false);
    assert!(object(20_000, true) == unchecked);
    assert!(object(3000, true).len() > unchecked.len());
    assert!(object(3000, true) == object(3500, true));
    assert!(object(3000, false) != object(3500, false));
}
