//! Windows and DOS, and the symbol names by which a program says what it wants of them.
//!
//! rustc cannot mark a function as far, so names do. `docs/code-generator.md` lists them.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::fmt;

use llvm_text::{Definition, Module, Symbol, Value, ValueKind};

use crate::{Callback, Data, Platform, Register, Segments, Setup, StackCheck, StackTop, Start};

const TRAP_HANDLER: &str = "runtime.trap";
const FAR_TRAP_HANDLER: &str = "runtime.far_trap";
const DEFAULT_OVERFLOW_HANDLER: &str = "runtime.default_stack_overflow";
const NEAR_OVERFLOW_HANDLER: &str = "runtime.near_stack_overflow";
/// The first that the program has is used: its own, or else the runtime's. The first runtimes have only the last.
const STACK_OVERFLOW_HANDLERS: [&str; 3] = ["runtime.stack_overflow", DEFAULT_OVERFLOW_HANDLER, TRAP_HANDLER];
/// The linker defines it.
const STATICS_END: &str = "__bss_end";

/// A system that programs are built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// DOS 2.0 or later.
    Dos,
    /// 16-bit Windows.
    Windows,
}

impl System {
    /// `fn(kind: u32, id: u16)`, the marker that a program calls wherever it loads a resource.
    pub const RESOURCE_MARKER: &str = "win16.loads_resource";

    /// The system that the program has an entry point for. Without one, that is Windows.
    pub fn of(program: &Module) -> System {
        if program.exports(System::Dos.main()) { System::Dos } else { System::Windows }
    }

    /// The function that a program must define.
    pub const fn main(self) -> &'static str {
        match self {
            System::Dos => "start.dos",
            System::Windows => "start.windows",
        }
    }

    /// The bytes of a program's stack that the system and hardware interrupts may use, around one callback.
    pub const fn stack_reserve(self) -> u32 {
        let (below_frames, per_callback) = self.stack_reserves();
        below_frames + per_callback
    }

    const fn stack_reserves(self) -> (u32, u32) {
        match self {
            System::Dos => (256, 0),
            // Windows runs on the program's stack. A box takes about 1,250 bytes on 1.03, and 1,340 on 2.03.
            System::Windows => (1408, 256),
        }
    }

    /// How the program meets this system.
    pub fn describe(self, program: &Module) -> Platform {
        let declared = program.symbols.iter().filter(|symbol| matches!(symbol.definition, Definition::Declared));
        let callbacks = program.exported().filter_map(|symbol| {
            Some(Callback { entry: symbol.name.strip_prefix("callback.")?.into(), function: symbol.name.clone() })
        });
        let imports: BTreeSet<String> =
            declared.map(|symbol| &symbol.name).filter(|it| is_import(it)).cloned().collect();
        let exported = |name: &str| program.exports(name).then(|| name.to_owned());
        let overflow_handler = STACK_OVERFLOW_HANDLERS.into_iter().find_map(exported);
        let suffixes = program.exported().filter_map(|symbol| symbol.name.strip_prefix(self.main()));
        let other_programs = suffixes.filter(|suffix| suffix.starts_with('.'));
        Platform {
            start: program.exports(self.main()).then(|| self.start("")),
            other_starts: other_programs.map(|suffix| self.start(suffix)).collect(),
            callbacks: callbacks.collect(),
            imports_calling_back: imports.iter().filter(|name| runs_procedures(name)).cloned().collect(),
            imports,
            // DOS's absolute disk read and write.
            interrupts_leaving_flags: vec![0x25, 0x26],
            markers: vec![System::RESOURCE_MARKER.into()],
            trap_handler: Some(TRAP_HANDLER.into()),
            stack_check: overflow_handler.map(|handler| self.stack_check(handler, exported(NEAR_OVERFLOW_HANDLER))),
            segments: Segments {
                number: Some("__segment_number".into()),
                trap_handler: exported(FAR_TRAP_HANDLER),
                ..Segments::default()
            },
            data: Data {
                reserved: 0,
                near_statics: if self == System::Windows { texts_to_convert(program) } else { handler_area(program) },
                any_segment_loads: self == System::Dos,
            },
            used_exports: None,
            library: None,
        }
    }

    /// `suffix` follows both names.
    fn start(self, suffix: &str) -> Start {
        use Register::*;
        let setup = match self {
            // The loader's DS is the PSP.
            System::Dos => Setup::Bare { zeroed: "__bss_start".into()..STATICS_END.into() },
            // InitTask gives the instance, the previous one, the far address of the command line, and how to show the
            // window. It leaves BP at the end of the chain of frames.
            System::Windows => Setup::Call { routine: "KERNEL.91".into(), arguments: vec![Di, Si, Bx, Es, Dx] },
        };
        let (entry, main) = (format!("_start{suffix}"), format!("{}{suffix}", self.main()));
        Start { entry, setup, main, exit_interrupt: 0x21, exit_function: 0x4C }
    }

    fn stack_check(self, handler: String, near_handler: Option<String>) -> StackCheck {
        let near_handler = near_handler.filter(|_| handler == DEFAULT_OVERFLOW_HANDLER);
        let top = match self {
            System::Dos => StackTop::Symbol("__heap_start".into()),
            // InitTask notes it there.
            System::Windows => StackTop::StoredAt(0x0E),
        };
        let (reserve, callback_reserve) = self.stack_reserves();
        StackCheck {
            limit: STATICS_END.into(),
            size: None,
            may_grow: false,
            reserve,
            callback_reserve,
            handler,
            near_handler,
            top,
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == System::Dos { "DOS" } else { "Windows" })
    }
}

/// The runtime converts a `c"..."` literal past ASCII for the screen, and knows it by its place in the data segment.
fn texts_to_convert(program: &Module) -> BTreeSet<String> {
    let is_text = |symbol: &&Symbol| match &symbol.definition {
        Definition::Variable(variable) if let Value { kind: ValueKind::Bytes(bytes), .. } = &variable.initial => {
            let text = CStr::from_bytes_with_nul(bytes).ok().and_then(|text| text.to_str().ok());
            variable.constant && text.is_some_and(|text| !text.is_ascii())
        }
        _ => false,
    };
    program.symbols.iter().filter(is_text).map(|symbol| symbol.name.clone()).collect()
}

/// The static that has the stack of the runtime's interrupt handlers, and the code that finds DS in its own CS.
fn handler_area(program: &Module) -> BTreeSet<String> {
    const IN_MANGLED_NAME: &str = "3dos9interrupt5entry4AREA";
    program.symbols.iter().map(|symbol| &symbol.name).filter(|name| name.contains(IN_MANGLED_NAME)).cloned().collect()
}

/// Whether the name has the form `MODULE.ordinal` or `MODULE.Name`.
fn is_import(name: &str) -> bool {
    name.split_once('.').is_some_and(|(module, entry)| {
        module.starts_with(|first: char| first.is_ascii_uppercase())
            && !module.contains(|letter: char| letter.is_ascii_lowercase())
            && !entry.is_empty()
    })
}

/// Whether the import is one of those during which a program's own code runs, as when a window paints or is destroyed.
fn runs_procedures(import: &str) -> bool {
    const IN_GDI: &[(&str, &str)] = &[("70", "EnumFonts"), ("71", "EnumObjects"), ("100", "LineDDA")];
    const IN_USER: &[(&str, &str)] = &[
        ("1", "MessageBox"),
        ("22", "SetFocus"),
        ("27", "EnumProps"),
        ("34", "EnableWindow"),
        ("41", "CreateWindow"),
        ("42", "ShowWindow"),
        ("43", "CloseWindow"),
        ("44", "OpenIcon"),
        ("45", "BringWindowToTop"),
        ("53", "DestroyWindow"),
        ("54", "EnumWindows"),
        ("55", "EnumChildWindows"),
        ("56", "MoveWindow"),
        ("59", "SetActiveWindow"),
        ("87", "DialogBox"),
        ("88", "EndDialog"),
        ("89", "CreateDialog"),
        ("90", "IsDialogMessage"),
        ("101", "SendDlgItemMessage"),
        ("107", "DefWindowProc"),
        ("111", "SendMessage"),
        ("114", "DispatchMessage"),
        ("122", "CallWindowProc"),
        ("124", "UpdateWindow"),
        ("178", "TranslateAccelerator"),
    ];
    let (calls, entry) = match import.split_once('.') {
        Some(("USER", entry)) => (IN_USER, entry),
        Some(("GDI", entry)) => (IN_GDI, entry),
        _ => return false,
    };
    calls.iter().any(|(ordinal, name)| entry == *ordinal || entry.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module(defined: &[&str], declared: &[&str]) -> Module {
        let definitions = defined.iter().map(|name| format!("define void @{name}() {{\n  ret void\n}}\n"));
        let declarations = declared.iter().map(|name| format!("declare void @{name}()\n"));
        llvm_text::parse(&definitions.chain(declarations).collect::<String>()).unwrap()
    }

    #[test]
    fn only_declarations_in_a_module_of_capitals_are_imports() {
        let program = module(&["OWN.1"], &["USER.1", "GDI.TextOut", "User.1", "USER.", "USER", "helper.copy_bytes"]);
        assert_eq!(Vec::from_iter(System::Windows.describe(&program).imports), ["GDI.TextOut", "USER.1"]);
    }

    #[test]
    fn the_near_overflow_handler_never_replaces_the_programs_own() {
        let near = |names: &[&str]| System::Dos.describe(&module(names, &[])).stack_check.unwrap().near_handler;
        assert_eq!(near(&[DEFAULT_OVERFLOW_HANDLER, NEAR_OVERFLOW_HANDLER]).unwrap(), NEAR_OVERFLOW_HANDLER);
        assert_eq!(near(&[DEFAULT_OVERFLOW_HANDLER, NEAR_OVERFLOW_HANDLER, "runtime.stack_overflow"]), None);
    }

    #[test]
    fn only_definitions_give_entries_and_the_stack_check() {
        let names = ["start.dos", "callback.Timer", "runtime.stack_overflow"];
        let (defining, declaring) = (module(&names, &[]), module(&[], &names));
        assert_eq!([&defining, &declaring].map(System::of), [System::Dos, System::Windows]);

        let platform = System::Dos.describe(&defining);
        assert_eq!(platform.start.unwrap().main, "start.dos");
        assert_eq!(platform.callbacks, [Callback { entry: "Timer".into(), function: "callback.Timer".into() }]);
        assert_eq!(platform.stack_check.unwrap().reserve, 256);
        let platform = System::Dos.describe(&declaring);
        assert_eq!((platform.start, platform.callbacks, platform.stack_check), (None, Vec::new(), None));
    }
}
