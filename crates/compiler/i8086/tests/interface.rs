//! The public interface: descriptions of platforms, text that is read back, and the functions that take IR as text.

use i8086::{Compiler, Error, Pass};
use platform::{Callback, Platform, Register, Setup, Start, System};

fn verifying(platform: &Platform) -> Compiler<'_> {
    let mut compiler = Compiler::new(platform, &[]);
    compiler.verify = true;
    compiler
}

/// It has none of the names that mean something on Windows or DOS.
const PROGRAM: &str = "
    define i8 @begin(i16 %a, i16 %b) {
      call void @note(i16 %a)
      call void @print(i16 %b)
      call void @USER.1(i16 7)
      ret i8 0
    }
    define void @tick() {
      call void @llvm.trap()
      unreachable
    }
    declare void @note(i16)
    declare void @print(i16)
    declare void @USER.1(i16)
    declare void @llvm.trap()";

fn invented_platform() -> Platform {
    let mut platform = Platform::default();
    let setup = Setup::Call { routine: "hello".into(), arguments: vec![Register::Dx, Register::Ax] };
    platform.start =
        Some(Start { entry: "go".into(), setup, main: "begin".into(), exit_interrupt: 0x60, exit_function: 1 });
    platform.callbacks.push(Callback { entry: "on_tick".into(), function: "tick".into() });
    platform.imports.insert("print".into());
    platform.markers.push("note".into());
    platform.trap_handler = Some("halt".into());
    platform
}

#[test]
fn the_description_alone_decides_how_a_program_meets_its_system() {
    let text = verifying(&invented_platform()).run(PROGRAM, Pass::Legalize..=Pass::Forward).unwrap();
    let expected = "\
function @begin
L0:
  push dx
  call.far @print pops 2 writes(halves)
  mov ax, 7
  call @USER.1 reads(ax) writes(halves)
  mov.b al, 0
  ret reads(al)

function @go
L0:
  call.far @hello
  test ax, ax
  jne L1 else L2
L1:
  push dx
  push ax
  pop dx
  pop ax
  call @begin writes(halves)
  goto L2
L2:
  mov.b ah, 1
  int 96

function @tick
L0:
  call @i8086.trap

function @on_tick
L0:
  inc bp
  push bp
  mov bp, sp
  push ds
  push ss
  pop ds
  call @tick writes(halves)
  pop ds
  pop bp
  dec bp
  ret.far

function @i8086.trap
L0:
  pop ax
  sub ax, 3
  call @halt writes(halves)
";
    assert!(text == expected, "{text}");
}

#[test]
fn an_entry_that_the_program_lacks_is_refused() {
    let outcome = verifying(&invented_platform()).compile(llvm_text::parse(&PROGRAM.replace("tick", "tock")).unwrap());
    assert_eq!(outcome.unwrap_err().to_string(), "the system is to call `tick`, which the program does not export");
}

#[test]
fn the_text_after_any_pass_compiles_to_the_same_code() {
    let module = llvm_text::parse(&random_ir::batch(0..5).ir).unwrap();
    let platform = System::Dos.describe(&module);
    let compiler = verifying(&platform);
    for (first, last) in [(Pass::Legalize, Pass::Layout), (Pass::Outline, Pass::Assemble)] {
        let expected = compiler.dump_after(module.clone(), last).unwrap();
        for pass in Pass::all().filter(|pass| (first..last).contains(pass)) {
            let text = compiler.dump_after(module.clone(), pass).unwrap();
            // Jump tables are named by the numbers of symbols, which the text does not keep.
            let lines =
                |text: &str| Vec::from_iter(text.lines().map(|it| it.split(".table").next().unwrap().to_owned()));
            assert!(
                lines(&compiler.run(&text, pass.next().unwrap()..=last).unwrap()) == lines(&expected),
                "after {pass}"
            );
        }
    }
}

#[test]
fn damaged_text_is_compiled_or_refused_but_is_never_an_internal_error() {
    let module = llvm_text::parse(&random_ir::batch(3..4).ir).unwrap();
    let platform = System::Dos.describe(&module);
    let compiler = verifying(&platform);
    for pass in [Pass::Schedule, Pass::Select, Pass::Frame] {
        let text = compiler.dump_after(module.clone(), pass).unwrap();
        let next = pass.next().unwrap();
        let mut refused = 0;
        for at in (0..text.len() - 3).step_by(text.len() / 100) {
            match compiler.run(&[&text[..at], &text[at + 1 + at % 3..]].concat(), next..=next) {
                Err(error @ Error::Internal { .. }) => panic!("after {pass}, at byte {at}: {error}"),
                outcome => refused += usize::from(outcome.is_err()),
            }
        }
        assert!(refused > 30, "{refused}");
    }
}

#[test]
fn the_functions_that_take_text_tell_the_system_from_its_names() {
    let ir = random_ir::batch(0..2).ir;
    let module = llvm_text::parse(&ir).unwrap();
    let platform = System::Dos.describe(&module);
    assert_eq!(i8086::compile(&ir, &[]).unwrap().object, verifying(&platform).compile(module.clone()).unwrap().object);
    for (name, pass) in i8086::passes().into_iter().zip(Pass::all()) {
        assert_eq!(
            i8086::dump_after(name, &ir, &[]).unwrap(),
            verifying(&platform).dump_after(module.clone(), pass).unwrap()
        );
    }
    assert_eq!((i8086::DOS_STACK_RESERVE, i8086::WINDOWS_STACK_RESERVE), (256, 1664));
}
