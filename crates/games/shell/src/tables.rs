//! The tables of a solved game, in Windows' memory.

use crate::disk::fault;
use crate::memory;
use crate::view::View;
use boardgame::files::table::{self, Table};
use boardgame::files::{Fault, Stored};
use boardgame::{Controller, Effects};
use core::ffi::CStr;
use picture::{Art, RulesOf};
use win16::file::{File, SeekFrom};
use win16::system::path_beside_program;
use win16::{Cursor, FarBytes, GlobalBlock};

struct FarTable<'a>(FarBytes<'a>);

impl Table for FarTable<'_> {
    #[inline(always)]
    fn length(&self) -> u16 {
        self.0.len() as u16
    }

    #[inline(always)]
    fn byte(&self, offset: u16) -> u8 {
        self.0.get(offset.into()).unwrap_or(0)
    }

    #[inline(always)]
    fn word(&self, offset: u16) -> u16 {
        self.0.get_u16(offset.into()).unwrap_or(0)
    }
}

/// The place of the table of `rules` in [`Tables`].
fn index_of<G: Stored>(rules: G::Rules) -> usize {
    usize::from(G::number(rules) != 0)
}

/// The tables of a solved game's one or two rule sets. Each is read when it is first wanted, and kept.
#[derive(Default)]
pub(crate) struct Tables {
    blocks: [Option<GlobalBlock>; 2],
    tried: [bool; 2],
}

impl Tables {
    /// Makes the next [`fetch`](Self::fetch) look again for a table that it could not have.
    pub(crate) fn forget_failures(&mut self) {
        self.tried = [false; 2];
    }

    /// Frees the tables. Each is read again when it is next wanted, if there is room by then.
    pub(crate) fn release(&mut self) {
        *self = Self::default();
    }

    /// Reads the table of `rules` if that has not been tried yet. An error names the file.
    pub(crate) fn fetch<A: Art<Game: Stored>>(
        &mut self,
        rules: RulesOf<A>,
        view: &mut View<A>,
    ) -> Result<(), (&'static CStr, Fault)> {
        let index = index_of::<A::Game>(rules);
        match A::Game::table_name(rules) {
            Some(name) if !core::mem::replace(&mut self.tried[index], true) && self.blocks[index].is_none() => {
                Cursor::wait().show_during(|| self.read(name, rules, index, view)).map_err(|fault| (name, fault))
            }
            _ => Ok(()),
        }
    }

    fn read<A: Art<Game: Stored>>(
        &mut self,
        name: &CStr,
        rules: RulesOf<A>,
        index: usize,
        view: &mut View<A>,
    ) -> Result<(), Fault> {
        let mut file = File::open(&path_beside_program(name)).map_err(fault)?;
        let length = u16::try_from(file.seek(SeekFrom::End(0)).map_err(fault)?).unwrap_or(u16::MAX);
        file.seek(SeekFrom::Start(0)).map_err(fault)?;
        let mut block = self.allocate(length, index, view).ok_or(Fault::NoMemory)?;
        let mut locked = block.lock();
        locked.read_exact_from(&mut file).map_err(fault)?;
        table::check::<A::Game>(&FarTable(locked.bytes()), rules)?;
        drop(locked);
        self.blocks[index] = Some(block);
        Ok(())
    }

    /// A block for the table `index`. When memory is short the other table has to go, and then the sprites.
    fn allocate<A: Art>(&mut self, length: u16, index: usize, view: &mut View<A>) -> Option<GlobalBlock> {
        let (fits, other) = (|| memory::can_spare(length.into()), 1 - index);
        if !fits() && self.blocks[other].take().is_some() {
            self.tried[other] = false;
        }
        if !fits() {
            view.clear_cache();
        }
        if fits() { GlobalBlock::new(length.into()).ok() } else { None }
    }

    /// Lets `controller` think for a moment, with its table if that is here.
    pub(crate) fn think<G: Stored>(&mut self, controller: &mut Controller<G>) -> Effects {
        if !G::spec().solved {
            return controller.think(None);
        }
        let block = &mut self.blocks[index_of::<G>(controller.record().position().rules())];
        match block.as_mut().map(GlobalBlock::lock) {
            Some(locked) => G::with_oracle(&FarTable(locked.bytes()), |oracle| controller.think(Some(oracle))),
            None => controller.think(None),
        }
    }
}
