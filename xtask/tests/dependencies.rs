//! Each group of crates uses only the groups that ARCHITECTURE.md allows it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use cargo_metadata::DependencyKind::{self, Build, Development, Normal};
use cargo_metadata::{MetadataCommand, Package};

use Group::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    Formats,
    /// `def` and `rc`.
    Parsers,
    Linker,
    Compiler,
    Harness,
    CargoWin16,
    CompilerTests,
    /// Only for programs that were written against the first release.
    Released,
    Bench,
    Xtask,
    Runtime,
    /// The games' libraries that know nothing of Windows or DOS.
    PortableGames,
    /// The games' programs, and their front end.
    WindowsGames,
    /// The front end for a browser. It takes the games' pictures from their programs' crates.
    WebGames,
    /// What runs on the host for the games: solvers, trainers, and the compilers of their data.
    GameTools,
    TestPrograms,
}

const TOOLCHAIN: &[Group] = &[Formats, Parsers, Linker, Compiler, Harness, CargoWin16];
const GUEST: &[Group] = &[Runtime, PortableGames, WindowsGames, TestPrograms];

/// The libraries in `crates/games` that may use Windows. Any other `no_std` library there has to do without it.
const WINDOWS_LIBRARIES: [&str; 2] = ["shell", "any-game"];

impl Group {
    fn of(package: &Package, root: &Path) -> Self {
        let path = package.manifest_path.strip_prefix(root).expect("a member lies in the workspace");
        match Vec::from_iter(path)[..] {
            ["crates", "formats", ..] => Formats,
            ["def" | "rc", ..] => Parsers,
            ["ne-linker", ..] => Linker,
            ["crates", "compiler", ..] => Compiler,
            ["crates", "harness", ..] => Harness,
            ["crates", "cargo-win16", ..] => CargoWin16,
            ["crates", "compiler-tests", ..] => CompilerTests,
            ["crates", "toolchain", ..] => Released,
            ["crates", "bench", ..] => Bench,
            ["xtask", ..] => Xtask,
            ["win16-sys", ..] | ["crates", "runtime", ..] => Runtime,
            ["crates", "games", "web", ..] => WebGames,
            ["crates", "games", ..] | ["examples", ..] => Self::of_game(package),
            ["tests", "programs", ..] => TestPrograms,
            _ => panic!("{path} is in no group: give its folder one in {}", file!()),
        }
    }

    fn of_game(package: &Package) -> Self {
        let is_no_std = |source: String| source.lines().any(|line| line.starts_with("#![") && line.contains("no_std"));
        let mut libraries = package.targets.iter().filter(|target| target.is_lib());
        if package.metadata.get("win16").is_some() || WINDOWS_LIBRARIES.contains(&package.name.as_str()) {
            WindowsGames
        } else if libraries.any(|library| is_no_std(fs::read_to_string(&library.src_path).unwrap())) {
            PortableGames
        } else {
            GameTools
        }
    }

    /// Whether its crates may have those of `other` among their `[dependencies]`.
    fn may_use(self, other: Self) -> bool {
        let is_toolchain = TOOLCHAIN.contains(&other);
        match self {
            Formats | Parsers | Linker => other == Formats,
            Compiler => other == Compiler,
            Harness => matches!(other, Formats | Linker | Harness),
            CargoWin16 | CompilerTests | Released => is_toolchain,
            Bench => !matches!(other, Released | Xtask),
            Xtask => other != Released,
            Runtime => other == Runtime,
            PortableGames => other == PortableGames,
            WindowsGames => matches!(other, Runtime | PortableGames | WindowsGames),
            WebGames => matches!(other, PortableGames | WindowsGames),
            GameTools => is_toolchain || matches!(other, PortableGames | GameTools),
            TestPrograms => GUEST.contains(&other),
        }
    }

    /// The same for any kind of dependency. Build scripts and tests run on the host, so they may use more.
    fn may_have(self, kind: DependencyKind, other: Self) -> bool {
        let is_toolchain = TOOLCHAIN.contains(&other);
        self.may_use(other)
            || match (self, kind) {
                (Runtime, Build | Development) => is_toolchain,
                (PortableGames | WindowsGames | WebGames | TestPrograms, Build) => is_toolchain || other == GameTools,
                (PortableGames | WindowsGames | TestPrograms | GameTools, Development) => {
                    is_toolchain || other == GameTools || GUEST.contains(&other)
                }
                (Linker, Development) => other == Parsers,
                (CargoWin16, Development) => matches!(other, CompilerTests | TestPrograms),
                _ => false,
            }
    }
}

/// The workspace's crates, and their dependencies on each other.
#[derive(Clone)]
struct Graph {
    groups: BTreeMap<String, Group>,
    edges: Vec<(String, DependencyKind, String)>,
}

impl Graph {
    fn read() -> Self {
        let metadata = MetadataCommand::new().no_deps().exec().unwrap();
        let (root, packages) = (metadata.workspace_root.as_std_path(), &metadata.packages);
        let is_macro = |name: &str| {
            packages.iter().any(|it| it.name.as_str() == name && it.targets.iter().any(|it| it.is_proc_macro()))
        };
        let mut edges = Vec::new();
        for package in packages {
            for dependency in package.dependencies.iter().filter(|dependency| dependency.path.is_some()) {
                // A macro runs during the build, wherever it is listed.
                let kind = if is_macro(&dependency.name) { Build } else { dependency.kind };
                edges.push((package.name.to_string(), kind, dependency.name.clone()));
            }
        }
        Self { groups: packages.iter().map(|it| (it.name.to_string(), Group::of(it, root))).collect(), edges }
    }

    fn with(&self, from: &str, kind: DependencyKind, to: &str) -> Self {
        let mut graph = self.clone();
        graph.edges.push((from.into(), kind, to.into()));
        graph
    }

    /// Whether building `name` builds a game's crate.
    fn needs_a_game(&self, name: &str) -> bool {
        let mut needed = self.edges.iter().filter(|(from, kind, _)| from == name && *kind != Development);
        matches!(self.groups[name], PortableGames | WindowsGames | GameTools)
            || needed.any(|(_, _, to)| self.needs_a_game(to))
    }

    fn faults(&self) -> Vec<String> {
        let fault = |(from, kind, to): &(String, DependencyKind, String)| {
            let (user, used) = (self.groups[from], self.groups[to]);
            let reason = if !user.may_have(*kind, used) {
                format!("{user:?} may not use {used:?}")
            } else if TOOLCHAIN.contains(&user) && used == TestPrograms && self.needs_a_game(to) {
                "the toolchain may not need a game".into()
            } else {
                return None;
            };
            Some(format!("{from} has {to} as a {kind} dependency, but {reason}"))
        };
        self.edges.iter().filter_map(fault).collect()
    }
}

#[test]
fn every_dependency_points_the_right_way() {
    let faults = Graph::read().faults();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_dependency_is_found() {
    let graph = Graph::read();
    for (from, kind, to) in [
        ("ne-format", Normal, "ne-linker"),
        ("rc", Normal, "ne-linker"),
        ("def", Development, "ne-linker"),
        ("i8086", Normal, "ne-format"),
        ("machine", Normal, "i8086"),
        ("scenario", Development, "cargo-win16"),
        ("cargo-win16", Normal, "boardgame"),
        ("cargo-win16", Development, "players"),
        ("cargo-win16", Normal, "harness"),
        ("compiler-tests", Normal, "bench"),
        ("win16", Normal, "rc"),
        ("win16", Development, "boardgame"),
        ("boardgame", Normal, "win16"),
        ("boardgame", Normal, "win16-sys"),
        ("twoeat-core", Normal, "shell"),
        ("twoeat-core", Normal, "twoeat-solver"),
        ("twoeat", Normal, "source-text"),
        ("twoeat", Build, "xtask"),
        ("web", Normal, "win16"),
        ("shell", Normal, "web"),
    ] {
        let start = format!("{from} has {to} as a {kind} dependency");
        assert!(graph.with(from, kind, to).faults().iter().any(|fault| fault.starts_with(&start)), "{start}");
    }
}

#[test]
fn a_guest_crate_may_use_the_host_s_in_its_build() {
    let graph = Graph::read();
    assert_eq!(graph.with("boardgame", Build, "rc").with("shell", Build, "twoeat-solver").faults(), graph.faults());
}

#[test]
fn the_released_folders_still_serve_as_path_dependencies() {
    const RELEASED: [&str; 7] = ["cargo-win16", "harness", "i8086", "llvm-text", "mouse", "random-ir", "source-text"];
    let (root, user) = (Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), tempfile::tempdir().unwrap());
    let rows = RELEASED.map(|name| format!("{name}.path = {:?}\n", root.join("crates/toolchain").join(name))).concat();
    let manifest = format!("[package]\nname = 'user'\n[lib]\npath = 'lib.rs'\n[workspace]\n[dependencies]\n{rows}");
    fs::write(user.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), user.path().join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let tree = cargo.args(["tree", "--offline", "--depth=1", "--edges=normal"]).current_dir(&user).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    assert_eq!(String::from_utf8_lossy(&tree.stdout).lines().count(), 1 + RELEASED.len());
}
