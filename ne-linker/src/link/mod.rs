//! The phases of a link: `input` reads, `resolve` keeps what is reachable, `layout` places it, `relocate` fills the
//! segments, and `ne` or `mz` writes the file.

mod dispatch;
mod entries;
mod gates;
mod input;
mod layout;
mod map;
mod mz;
mod ne;
mod relocate;
mod resolve;
mod resource_table;
mod statics;
mod table;
mod together;

use std::collections::BTreeSet;

pub(crate) use resolve::split_import;
pub use together::{LinkedTogether, Member, link_together};

use crate::error::Item;
use crate::{LinkError, Warning};
use entries::{EntryTable, Exported};
use input::{Input, Place};
use layout::{Layout, Plan, Role};
use ne_format::raw::{PARAGRAPH, SEGMENT_SIZE};
use ne_format::{DataInstances, ModuleInfo, ModuleKind, Resource, SegmentOptions, base_name};
use relocate::Contents;
use resolve::{DeclaredImports, Graph, Platform};
use statics::Statics;

const ENTRY_SYMBOL: &str = "_start";
/// A Windows program with less gets [`Warning::SmallStack`].
pub const SMALLEST_SAFE_STACK: u16 = 2048;
/// A paragraph short of 64 KB, so that every size, and the address just past every item, fits in a word.
const SEGMENT_LIMIT: u64 = (SEGMENT_SIZE - PARAGRAPH) as u64;

/// An ELF object, as described [at the top of the crate](crate#objects).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// What errors call it.
    pub name: String,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl Object {
    /// Names the contents of an object file.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes }
    }
}

/// Settings for [`link_dos`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DosOptions {
    /// Bytes of stack; 8,192 by default.
    pub stack_size: u16,
    /// Whether the program gets all 64 KB of DGROUP, as it does by default, or only what its statics and stack take.
    pub whole_data_segment: bool,
}

impl Default for DosOptions {
    fn default() -> Self {
        Self { stack_size: 8192, whole_data_segment: true }
    }
}

/// A segment of a linked module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Segment {
    /// Its number in the map and the NE file. The first is 1.
    pub number: u16,
    /// Its name in upper case; `DGROUP` for the data segment.
    pub name: String,
    /// The bytes of its code, or of statics, stack and heap.
    pub size: u16,
    /// How it is loaded.
    pub options: SegmentOptions,
    /// Whether it holds data: DGROUP, or far data.
    pub is_data: bool,
}

/// A function or static of a linked module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// As its section has it, after the kind and the segment.
    pub name: String,
    /// The number of its segment.
    pub segment: u16,
    /// Where it starts there.
    pub offset: u16,
    /// Its length in bytes.
    pub size: u32,
}

/// The result of a link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Linked {
    /// The executable file.
    pub image: Vec<u8>,
    /// The map file: addresses, sizes, names, imports, exports and resources.
    pub map: String,
    /// The segments in the order of their numbers: code, far data, then DGROUP if there is one.
    pub segments: Vec<Segment>,
    /// The functions that were kept in any segment, the largest first.
    pub functions: Vec<Item>,
    /// Where each section has gone.
    pub symbols: Vec<Symbol>,
    /// What `__segment_number` adds to the number of a segment.
    pub number_base: u16,
    /// The bytes of stack that the program gets.
    pub stack_size: u16,
    /// What the user should be told.
    pub warnings: Vec<Warning>,
}

/// Links a Windows program or library.
pub fn link_windows(objects: &[Object], module: &ModuleInfo, resources: &[Resource]) -> Result<Linked, LinkError> {
    let mut input = Input::read(objects)?;
    let start = input.function(ENTRY_SYMBOL);
    if module.kind == ModuleKind::Program && start.is_none() {
        return Err(LinkError::NoEntryPoint);
    }
    let exports = entries::number_exports(&input, &module.exports)?;
    let imports = DeclaredImports::new(&module.imports);
    let trace = |input: &Input| {
        let roots = start.into_iter().chain(exports.iter().map(|exported| exported.place));
        Graph::trace(input, roots, Platform::Windows(&imports))
    };
    // In a library, DS is not its own.
    if module.kind == ModuleKind::Program {
        let kept = trace(&input)?.kept.into_keys().collect();
        dispatch::share_entries(&mut input, &kept, module);
    }
    let mut graph = trace(&input)?;
    gates::share_imports(&mut input, &mut graph, module);
    let filled = Filled::new(&input, &graph, module, Statics::alone(&input, &graph), Role::Alone)?;
    let mut linked = filled.write(start, &exports, resources)?;
    linked.warnings.extend(empty_segments(module, &filled.layout));
    Ok(linked)
}

/// A Windows module whose segments have their contents.
struct Filled<'a> {
    input: &'a Input<'a>,
    graph: &'a Graph,
    module: &'a ModuleInfo,
    layout: Layout,
    contents: Vec<Contents>,
}

impl<'a> Filled<'a> {
    fn new(
        input: &'a Input,
        graph: &'a Graph,
        module: &'a ModuleInfo,
        statics: Statics,
        role: Role,
    ) -> Result<Self, LinkError> {
        let plan = Plan {
            is_program: module.kind == ModuleKind::Program,
            stack_size: module.effective_stack_size(),
            heap_size: module.heap_size,
            code_options: &|name| module.code_options(name),
            preload_data: module.data.preload,
            statics,
            role,
        };
        let layout = Layout::new(input, graph, plan)?;
        check_data_instances(module, &layout)?;
        let contents = relocate::fill(input, graph, &layout, module.data_instances == DataInstances::Multiple)?;
        Ok(Self { input, graph, module, layout, contents })
    }

    fn write(&self, start: Option<Place>, exports: &[Exported], resources: &[Resource]) -> Result<Linked, LinkError> {
        let Self { input, graph, module, layout, contents } = self;
        let start = start.map(|place| layout.address(place));
        let entries = EntryTable::new(exports, layout, contents)?;
        let image = ne::write(module, layout, start, contents, &entries, resources)?;
        let mut map = map::Map::new(&module.name.to_ascii_uppercase(), &image, start);
        map.segments(input, layout);
        map.imports(contents);
        map.exports(&entries);
        map.resources(resources);
        Ok(Linked {
            image,
            map: map.finish(),
            segments: layout.segments.clone(),
            functions: layout::functions(input, graph),
            symbols: map::symbols(input, layout),
            number_base: layout.number_base,
            stack_size: module.effective_stack_size(),
            warnings: Vec::from_iter(stack_warning(module)),
        })
    }
}

/// Links a DOS program. It starts with SS at DGROUP and SP at `__heap_start`, owns no memory beyond its segments, and
/// must clear `.bss` itself, far sections too.
pub fn link_dos(objects: &[Object], options: &DosOptions) -> Result<Linked, LinkError> {
    let input = Input::read(objects)?;
    let start = input.function(ENTRY_SYMBOL).ok_or(LinkError::NoEntryPoint)?;
    let graph = Graph::trace(&input, [start], Platform::Dos)?;
    let stack_size = options.stack_size;
    let plan = Plan {
        is_program: true,
        stack_size,
        heap_size: 0,
        code_options: &|_| SegmentOptions::default(),
        preload_data: true,
        statics: Statics::alone(&input, &graph),
        role: Role::Alone,
    };
    let layout = Layout::new(&input, &graph, plan)?;
    let contents = relocate::fill(&input, &graph, &layout, false)?;
    let start = layout.address(start);

    let image = mz::program(&layout, contents, start, options)?;
    let mut map = map::Map::new("DOS program", &image, Some(start));
    map.segments(&input, &layout);
    let functions = layout::functions(&input, &graph);
    let (map, symbols, warnings) = (map.finish(), map::symbols(&input, &layout), Vec::new());
    Ok(Linked { image, map, segments: layout.segments, functions, symbols, number_base: 0, stack_size, warnings })
}

fn empty_segments(module: &ModuleInfo, layout: &Layout) -> Vec<Warning> {
    let used: BTreeSet<&str> = layout.code_segments().iter().map(|segment| base_name(&segment.name)).collect();
    module.segments.keys().filter(|name| !used.contains(name.as_str())).cloned().map(Warning::EmptySegment).collect()
}

fn stack_warning(module: &ModuleInfo) -> Option<Warning> {
    match (module.kind, module.stack_size) {
        (ModuleKind::Library, 1..) => Some(Warning::StackInLibrary),
        (ModuleKind::Program, size @ 1..SMALLEST_SAFE_STACK) => Some(Warning::SmallStack(size)),
        _ => None,
    }
}

fn check_data_instances(module: &ModuleInfo, layout: &Layout) -> Result<(), LinkError> {
    let problem = match (module.kind, module.data_instances) {
        (ModuleKind::Program, DataInstances::None) => "a program needs a data segment for its stack; remove DATA NONE",
        (ModuleKind::Library, DataInstances::Multiple) => "a library has only one data segment; use DATA SINGLE",
        (ModuleKind::Library, DataInstances::None) if layout.has_data() => {
            "the library has statics or a heap, so it needs a data segment; use DATA SINGLE"
        }
        _ => return Ok(()),
    };
    Err(LinkError::BadModule(problem.to_owned()))
}
