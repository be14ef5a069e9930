//! A script's ids as Rust constants whose types keep the kinds of id apart.

use crate::{Compiled, Id};

/// The customary prefix of each kind of id, its type, and what it names.
const KINDS: [(&str, &str, &str); 7] = [
    ("IDB_", "BitmapId", "a bitmap"),
    ("IDC_", "ControlId", "a control of a dialog"),
    ("IDD_", "DialogId", "a dialog"),
    ("IDI_", "IconId", "an icon"),
    ("IDM_", "CommandId", "a menu item or an accelerator"),
    ("IDR_", "ResourceId", "a menu, a table of accelerators or another resource"),
    ("IDS_", "StringId", "a string"),
];

impl Compiled {
    /// The ids as Rust source, for a build script to write. This is how a library gets its ids.
    ///
    /// A name's prefix gives its type, which wraps the `u16`: `IDB_` is `BitmapId`, `IDC_` `ControlId`, `IDD_`
    /// `DialogId`, `IDI_` `IconId`, `IDM_` `CommandId`, `IDR_` `ResourceId` and `IDS_` `StringId`. The source declares
    /// the types that it uses, and leaves out other names.
    ///
    /// ```
    /// let header = b"#define IDD_ABOUT 0x10\n#define IDD_HELP (IDD_ABOUT + 1)\n#define WIDTH 80\n";
    /// let source = rc::compile("ids.h".as_ref(), header, &rc::Options::default())?.typed_ids_as_rust();
    /// assert!(source.contains("pub struct DialogId(pub u16);"));
    /// assert!(source.contains("pub const IDD_ABOUT: DialogId = DialogId(16);"));
    /// assert!(source.contains("pub const IDD_HELP: DialogId = DialogId(17);"));
    /// assert!(!source.contains("WIDTH") && !source.contains("ControlId"));
    /// # Ok::<(), rc::Diagnostic>(())
    /// ```
    pub fn typed_ids_as_rust(&self) -> String {
        let mut source = String::new();
        for (prefix, kind, meaning) in KINDS {
            let mut ids = self.ids.iter().filter(|id| id.name.starts_with(prefix)).peekable();
            if ids.peek().is_some() {
                source += &format!("/// The id of {meaning}.\n#[allow(dead_code)]\n");
                source += &format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub struct {kind}(pub u16);\n");
            }
            for Id { name, value } in ids {
                source += "/// From the resource script.\n#[allow(dead_code, non_upper_case_globals)]\n";
                source += &format!("pub const {name}: {kind} = {kind}({value});\n");
            }
        }
        source
    }
}
