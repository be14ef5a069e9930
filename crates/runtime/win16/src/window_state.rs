//! Windows that own their handlers and state.

use core::alloc::{GlobalAlloc, Layout};
use core::any::Any;
use core::cell::Cell;
use core::ops::Deref;
use core::ptr::NonNull;

use win16_sys::{self as sys, HACCEL, HWND};

use crate::app::{self, Procedures};
use crate::ui::Global;
use crate::{App, Error, Heap, Result, Ui, Window, tree};

/// The value that a window was [opened](crate::Class::open) with, which it dereferences to.
///
/// It is counted like an `Rc`: the value is dropped once the window has been destroyed, its handlers have returned, and
/// no `WindowState` is left. It lives in [`Heap`], so HEAPSIZE must leave room for it.
pub struct WindowState<A: ?Sized>(NonNull<Node<A>>);

struct Node<A: ?Sized> {
    uses: Cell<usize>,
    next: Cell<Option<Link>>,
    window: Cell<Window>,
    accelerators: HACCEL,
    is_tiled: bool,
    app: A,
}

/// An [`App`] of any type.
pub(crate) trait AnyApp: Procedures + Any {
    fn idle(&self, ui: &mut Ui, window: Window) -> bool;
}

impl<A: App + 'static> AnyApp for A {
    fn idle(&self, ui: &mut Ui, window: Window) -> bool {
        App::idle(self, ui, window)
    }
}

type Link = NonNull<Node<dyn AnyApp>>;

/// The newest of the windows that have a state. The list counts as one use of each.
static FIRST: Global<Option<Link>> = Global::new(None);
/// The state of the window whose WM_NCCREATE comes next.
static OPENING: Global<Option<Link>> = Global::new(None);
static IN_USE: Global<bool> = Global::new(false);

/// Whether any window has had a state. The compiler drops what depends on this from a program that opens none.
#[inline(always)]
pub(crate) fn is_in_use() -> bool {
    IN_USE.get()
}

impl<A: ?Sized> WindowState<A> {
    /// # Safety
    /// The node must be in use.
    unsafe fn share(node: NonNull<Node<A>>) -> Self {
        let state = Self(node);
        state.node().uses.set(state.node().uses.get().checked_add(1).expect("too many uses of a window's state"));
        state
    }

    fn node(&self) -> &Node<A> {
        // SAFETY: this value is one of the node's uses.
        unsafe { self.0.as_ref() }
    }

    /// The window, which may have been destroyed since.
    pub fn window(&self) -> Window {
        self.node().window.get()
    }
}

impl<A: App + 'static> WindowState<A> {
    /// Gives `app` to the window that `create` makes.
    pub(crate) fn open(app: A, accelerators: HACCEL, is_tiled: bool, create: impl FnOnce() -> HWND) -> Result<Self> {
        IN_USE.set(true);
        // SAFETY: a node is never empty.
        let block = unsafe { Heap.alloc(Layout::new::<Node<A>>()) };
        let node = NonNull::new(block.cast::<Node<A>>()).ok_or(Error::OutOfMemory)?;
        let (uses, next, window) = (Cell::new(1), Cell::new(None), Cell::new(Window::NONE));
        // SAFETY: the block has the node's layout.
        unsafe { node.write(Node { uses, next, window, accelerators, is_tiled, app }) };
        let state = Self(node);
        let outer = OPENING.replace(Some(node));
        let handle = create();
        OPENING.set(outer);
        if handle.is_null() {
            detach(state.window());
            return Err(Error::OutOfMemory);
        }
        Ok(state)
    }
}

impl<A: ?Sized> Clone for WindowState<A> {
    fn clone(&self) -> Self {
        // SAFETY: `self` is a use.
        unsafe { Self::share(self.0) }
    }
}

impl<A: ?Sized> Deref for WindowState<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.node().app
    }
}

impl<A: ?Sized> Drop for WindowState<A> {
    fn drop(&mut self) {
        let uses = self.node().uses.get() - 1;
        self.node().uses.set(uses);
        if uses == 0 {
            let layout = Layout::for_value(self.node());
            // SAFETY: this was the last use, and `open` allocated the node with that layout.
            unsafe {
                self.0.drop_in_place();
                Heap.dealloc(self.0.as_ptr().cast(), layout);
            }
        }
    }
}

impl Window {
    /// The value that the window was [opened](crate::Class::open) with, if it is an `A` and the window exists.
    pub fn state<A: App + 'static>(self) -> Option<WindowState<A>> {
        let state = of(self)?;
        // SAFETY: the node is in use, and holds an `A`.
        (&*state as &dyn Any).is::<A>().then(|| unsafe { WindowState::share(state.0.cast()) })
    }
}

impl Ui {
    /// Handles messages until the program has no tiled window left. It takes the place of
    /// [`Class::run`](crate::Class::run) in a program that makes all its windows with [`Class::open`](crate::Class::open).
    pub fn run_windows(&mut self) {
        while self.pump() {
            if !idle(self) && app::is_running() {
                app::wait(self);
            }
        }
    }
}

/// The list, which must not change while it is walked.
fn all() -> impl Iterator<Item = WindowState<dyn AnyApp>> {
    // SAFETY: the list uses each of its nodes.
    let share = |link: Option<Link>| link.map(|node| unsafe { WindowState::share(node) });
    core::iter::successors(share(FIRST.get()), move |state| share(state.node().next.get()))
}

pub(crate) fn of(window: Window) -> Option<WindowState<dyn AnyApp>> {
    all().find(|state| state.window() == window)
}

/// The state of the window that owns a dialog.
#[inline(always)]
pub(crate) fn of_owner(dialog: HWND) -> Option<WindowState<dyn AnyApp>> {
    if is_in_use() { of(Window::of(tree::parent(dialog))) } else { None }
}

/// Gives a new window the state that is waiting for one.
pub(crate) fn attach(window: Window) {
    if let Some(node) = OPENING.take() {
        // SAFETY: `open` is using the node.
        let state = core::mem::ManuallyDrop::new(unsafe { WindowState::share(node) });
        state.node().window.set(window);
        state.node().next.set(FIRST.replace(Some(node)));
    }
}

/// Takes its state from a window that is going.
pub(crate) fn detach(window: Window) {
    let Some(state) = of(window) else { return };
    let next = state.node().next.take();
    let is_state = |link: Link| core::ptr::addr_eq(link.as_ptr(), state.0.as_ptr());
    match all().find(|before| before.node().next.get().is_some_and(is_state)) {
        Some(before) => before.node().next.set(next),
        None => FIRST.set(next),
    }
    drop(WindowState(state.0));
}

pub(crate) fn any_tiled() -> bool {
    all().any(|state| state.node().is_tiled)
}

/// Gives each window a slice of idle time, and tells whether any wants more.
pub(crate) fn idle(ui: &mut Ui) -> bool {
    // By place in the list, because a handler may change it.
    (0..).map_while(|place| all().nth(place)).fold(false, |more, state| state.idle(ui, state.window()) | more)
}

/// The window whose accelerators apply to a key typed in `target`, and its table. It is the nearest parent or owner that
/// has a table, or else `main`.
pub(crate) fn accelerators(mut target: HWND, main: (HWND, HACCEL)) -> (HWND, HACCEL) {
    let (window, table) = loop {
        match of(Window::of(target)).map(|state| (state.node().accelerators, state.node().is_tiled)) {
            Some((table, is_tiled)) if is_tiled || !table.is_null() => break (target, table),
            _ if target.is_null() => break main,
            _ => target = tree::parent(target),
        }
    };
    // The owner of a modal popup takes no commands.
    (window, if Window::of(window).has_style(sys::WS_DISABLED) { HACCEL::NULL } else { table })
}
