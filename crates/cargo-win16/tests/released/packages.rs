//! Writes what the first release's `cargo win16 new` wrote, from its templates and its runtime in Git's history.

use std::path::Path;
use std::process::Command;

const COMMIT: &str = "87c7e81";
const TEMPLATES: &str = "crates/toolchain/cargo-win16/templates";
/// Each crate of the runtime, with its folder. It depends on those before it.
const RUNTIME: [(&str, &str); 3] =
    [("dos", "crates/runtime/dos"), ("win16-sys", "win16-sys"), ("win16", "crates/runtime/win16")];

fn git(arguments: &[&str]) -> Option<Vec<u8>> {
    let output = Command::new("git").args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().ok()?;
    output.status.success().then_some(output.stdout)
}

/// A shallow clone or an archive of the sources lacks the release.
pub fn are_available() -> bool {
    git(&["cat-file", "-e", &format!("{COMMIT}:{TEMPLATES}")]).is_some()
}

fn read(path: &str) -> Vec<u8> {
    git(&["cat-file", "blob", &format!("{COMMIT}:{path}")]).expect(path)
}

/// Makes the package `name` in `parent`, with the files that a build and an update read.
pub fn write(parent: &Path, name: &str, is_dos: bool) {
    let runtime = if is_dos { &RUNTIME[..1] } else { &RUNTIME };
    let put = |path: &str, bytes: &[u8]| harness_common::replace_file(&parent.join(name).join(path), bytes).unwrap();
    let filled = |template: &str, name: &str| {
        String::from_utf8(read(&format!("{TEMPLATES}/{template}")))
            .unwrap()
            .replace("{name}", name)
            .replace("{Name}", &(name[..1].to_ascii_uppercase() + &name[1..]))
            .replace("{version}", "0.1.0")
            .replace("{runtime}", runtime[runtime.len() - 1].0)
            .replace("{settings}", if is_dos { "dos = true\n" } else { "" })
    };
    put("Cargo.toml", filled("package.toml", name).as_bytes());
    put("runtime/README.md", &[filled("runtime.md", name).into_bytes(), read("LICENSE-MIT")].concat());
    put("src/main.rs", filled(if is_dos { "dos.rs" } else { "windows.rs" }, name).as_bytes());
    if !is_dos {
        put(&format!("{name}.def"), filled("windows.def", name).as_bytes());
        put(&format!("{name}.rc"), filled("windows.rc", name).as_bytes());
        put("icon.png", &read(&format!("{TEMPLATES}/icon.png")));
    }
    for (place, (library, folder)) in runtime.iter().enumerate() {
        let mut manifest = filled("runtime.toml", library);
        manifest.extend(runtime[..place].iter().map(|(other, _)| format!("{other} = {{ path = \"../{other}\" }}\n")));
        put(&format!("runtime/{library}/Cargo.toml"), manifest.as_bytes());
        let listing = git(&["ls-tree", "-r", "--full-tree", "--name-only", COMMIT, &format!("{folder}/src")]).unwrap();
        for path in String::from_utf8(listing).unwrap().lines() {
            put(&format!("runtime/{library}{}", &path[folder.len()..]), &read(path));
        }
    }
}
