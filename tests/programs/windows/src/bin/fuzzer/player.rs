//! Chooses the events, and notes what the game reports.

use core::ffi::CStr;

use win16::sys::{self, HWND};
use win16::{Point, Text};

use crate::Random;
use crate::desktop::{self, DELETE, LIST, NAME, OK, active, exists, is_enabled, may_be_question, root};
use crate::input::{self, LEFT, RIGHT};
use crate::machine::{self, INSERTED, Machine, PROTECTED};

/// What is wrong with the game.
type Outcome = Result<(), &'static CStr>;

/// Enter, Escape, Tab, Space, the arrows, F1 and the games' letters.
const KEYS: &[u8] = b"\r\r\x1B\t      %&'(%&'(pNZQQRSSSLHVP";
/// Page Up and Down, End, Home, Delete, F5, F6, the brackets and the letters of the Study menu.
const STUDY_KEYS: &[u8] = b"!!\"#$.ttuu\xDB\xDDABGOU";
const DIALOG_KEYS: &[u8] = b"\r\r\x1B\x1B\x1B\t\t %&'(\x08AZ1";
/// Few, so that saves are often replaced. The case of their letters tells one version from the next.
const NAMES: [&[u8]; 6] = [b"keep", b"other", b"third one", b"..\\nul", b"it's", b"a name that fills all the space"];
const TITLES: [&[u8]; 3] = [b"Two Eat One", b"Flip", b"Gomoku"];
/// Longer than any wait of the games', in ticks of 55 ms.
const LONG_PAUSE: u16 = 90;
/// The height of a title bar and of a menu bar.
const BAR: i16 = 16;

pub struct Player<'a> {
    pub machine: Machine,
    random: Random,
    file: &'a [u8],
    /// The main windows of the game's instances.
    games: [HWND; 2],
    clock: HWND,
    /// The dialogs and boxes that have been active and are still open.
    popups: [HWND; 8],
    /// The Save dialog whose button has been pressed, and the name in it.
    saving: Option<(HWND, Text<80>)>,
    /// For how many more events a game may end, since it may have been told to.
    may_end: u8,
    cut_is_due: bool,
}

impl<'a> Player<'a> {
    pub fn new(machine: Machine, random: Random, file: &'a [u8]) -> Self {
        let (games, clock, popups) = Default::default();
        Self { machine, random, file, games, clock, popups, saving: None, may_end: 0, cut_is_due: false }
    }

    pub fn run(&mut self, events: u16) -> Outcome {
        (0..events).try_for_each(|_| self.event())?;
        self.check_answers()?;
        if self.random.below(3) == 0 {
            return self.close_games();
        }
        // The power goes in the middle of some write, or at the latest after these events.
        let write = 1 + self.random.below(24);
        self.machine.write_numbers(c"cut at write", &[write as i16]);
        self.machine.cut_power_at_write(write);
        self.cut_is_due = true;
        (0..events / 4).try_for_each(|_| self.event())
    }

    fn event(&mut self) -> Outcome {
        if self.games == [HWND::NULL; 2] {
            return self.start_first_game();
        }
        let window = active();
        let is_ours = self.games.contains(&root(window)) && exists(window);
        let is_popup = is_ours && !self.games.contains(&window);
        match self.random.below(200) {
            0..3 if machine::is_on_floppy() => self.handle_floppy(),
            3..6 => self.tile(),
            6..14 => {
                self.machine.write(c"pause", b"");
                self.pause(LONG_PAUSE);
            }
            14..24 => self.click_anywhere(),
            _ if !is_ours || desktop::is_icon(window) => self.bring_up_game(),
            _ if may_be_question(window) => self.answer(window),
            24..110 if desktop::is_save_dialog(window) => self.save(window),
            110..130 if exists(desktop::item(window, LIST)) => self.delete(window),
            130..150 if is_popup => self.click_in(window),
            _ if is_popup => self.strike(DIALOG_KEYS),
            24..32 => self.use_menu(window),
            32..140 => self.click_in(window),
            140..152 => self.strike(STUDY_KEYS),
            _ => self.strike(KEYS),
        }
        self.pause(1);
        self.look()
    }

    /// Lets time pass, in steps short enough for the timers that follow one another.
    fn pause(&mut self, ticks: u16) {
        const STEP: u16 = 10;
        for _ in 0..ticks.div_ceil(STEP) {
            self.machine.tick(ticks.min(STEP));
            input::settle();
        }
    }

    /// Notes the windows that have come and gone.
    fn look(&mut self) -> Outcome {
        let window = active();
        if let Some((dialog, name)) = self.saving.take() {
            if !desktop::is_save_dialog(dialog) {
                self.machine.write(c"=saved ", name.to_bytes());
            } else if may_be_question(window) && desktop::parent(window) == dialog {
                self.saving = Some((dialog, name));
            }
        }
        let is_game = |window| {
            let title = desktop::text(window);
            desktop::has_menu(window) && TITLES.iter().any(|it| title.to_bytes().starts_with(it))
        };
        for game in self.games.iter_mut().filter(|game| !game.is_null() && !is_game(**game)) {
            *game = HWND::NULL;
            if self.may_end == 0 {
                return Err(c"the game ended by itself");
            }
        }
        self.may_end = self.may_end.saturating_sub(1);
        let main = root(window);
        if !self.games.contains(&main) && is_game(main) {
            self.games[usize::from(!self.games[0].is_null())] = main;
        } else if desktop::text(window).to_bytes() == b"Clock" {
            self.clock = window;
        }
        self.popups.iter_mut().filter(|popup| !desktop::is_popup(**popup)).for_each(|popup| *popup = HWND::NULL);
        if desktop::is_popup(window)
            && !self.popups.contains(&window)
            && let Some(free) = self.popups.iter_mut().find(|popup| popup.is_null())
        {
            *free = window;
        }
        Ok(())
    }

    fn start_first_game(&mut self) -> Outcome {
        const PATIENCE: u16 = 20;
        self.start_game();
        for _ in 0..PATIENCE {
            self.look()?;
            if self.games != [HWND::NULL; 2] {
                return Ok(());
            }
            self.pause(1);
        }
        Err(c"the game did not open its window")
    }

    /// The zoomed window that hides `window`.
    fn hiding(&self, window: HWND) -> Option<HWND> {
        self.games.into_iter().chain([self.clock]).find(|&other| other != window && desktop::is_zoomed(other))
    }

    /// Ends the zoom that hides `window`, as a player would have to. Returns false if a box is in the way.
    fn uncover(&mut self, window: HWND) -> bool {
        if let Some(zoomed) = self.hiding(window).filter(|&zoomed| is_enabled(zoomed)) {
            self.system_command(c"unzoom", zoomed, sys::SC_ZOOM);
        }
        self.hiding(window).is_none()
    }

    fn start_game(&mut self) {
        if !self.uncover(HWND::NULL) {
            return;
        }
        self.set_drive(self.machine.drive() | INSERTED);
        self.machine.write(c"start ", self.file);
        desktop::start(self.file, true);
        self.pause(LONG_PAUSE / 4);
    }

    fn some_game(&mut self) -> HWND {
        let first = self.random.pick(&self.games);
        if first.is_null() { HWND(self.games[0].0 | self.games[1].0) } else { first }
    }

    fn set_drive(&mut self, switches: u8) {
        if machine::is_on_floppy() && switches != self.machine.drive() {
            let states = [c"eject", c"insert", c"eject", c"protect"];
            self.machine.write(states[usize::from(switches)], b"");
            self.machine.set_drive(switches);
        }
    }

    /// A fault lasts only until the next such event, so that most saves succeed.
    fn handle_floppy(&mut self) {
        if self.machine.drive() != INSERTED {
            return self.set_drive(INSERTED);
        }
        match self.random.below(8) {
            0 => self.set_drive(0),
            1 => self.set_drive(INSERTED | PROTECTED),
            _ if self.cut_is_due => {}
            2 => {
                let spare = self.random.below(4);
                self.machine.write_numbers(c"fill but for", &[spare as i16]);
                machine::fill(Some(spare));
            }
            _ => {
                self.machine.write(c"make room", b"");
                machine::fill(None);
            }
        }
    }

    fn tile(&mut self) {
        let game = self.some_game();
        let (name, window, command) = match self.random.below(8) {
            0 if self.games.contains(&HWND::NULL) => return self.start_game(),
            1 if desktop::text(self.clock).to_bytes() != b"Clock" => {
                if self.uncover(HWND::NULL) {
                    self.machine.write(c"start CLOCK.EXE", b"");
                    desktop::start(b"CLOCK.EXE", false);
                }
                return;
            }
            1 => (c"close the clock", self.clock, sys::SC_CLOSE),
            2 | 3 => (c"close", game, sys::SC_CLOSE),
            4 => (c"icon", game, sys::SC_ICON),
            _ => (c"zoom", game, sys::SC_ZOOM),
        };
        if is_enabled(window) && self.uncover(window) {
            self.system_command(name, window, command);
        }
    }

    fn system_command(&mut self, name: &CStr, window: HWND, command: u16) {
        self.machine.write(name, b"");
        self.allow_end(command == sys::SC_CLOSE);
        input::post(window, sys::WM_SYSCOMMAND, command, 0);
    }

    fn allow_end(&mut self, allowed: bool) {
        if allowed {
            self.may_end = 2;
        }
    }

    fn bring_up_game(&mut self) {
        self.machine.write(c"switch", b"");
        let game = self.some_game();
        self.turn_to(game);
    }

    /// Activates a game, or the box that it waits for.
    fn turn_to(&mut self, game: HWND) {
        if !self.uncover(game) {
            return;
        }
        let mut windows = [game].into_iter().chain(self.popups);
        desktop::bring_up(windows.find(|&window| is_enabled(window) && root(window) == game).unwrap_or_default());
        input::settle();
    }

    fn strike(&mut self, keys: &[u8]) {
        let key = self.random.pick(keys);
        self.machine.write_numbers(c"key", &[key.into()]);
        input::strike(key.into());
    }

    fn click_anywhere(&mut self) {
        let (game, popup) = (self.some_game(), self.random.pick(&self.popups[..3]));
        let window = self.random.pick(&[game, game, popup, popup, self.clock]);
        self.click_in(if exists(window) { window } else { game });
    }

    fn click_in(&mut self, window: HWND) {
        let rect = desktop::bounds(window);
        // The board is in the middle, so the mean of two numbers hits it more often.
        let mut within = |low: i16, high: i16| {
            let mut offset = || self.random.below((high - low) as u16) as i16;
            low + (offset() + offset()) / 2
        };
        let point = Point::new(within(rect.left, rect.right), within(rect.top, rect.bottom));
        let hit = desktop::at(point);
        match [hit, desktop::parent(hit)].into_iter().find(|&it| may_be_question(it)) {
            // Its corner brings it to the front, and is no button.
            Some(question) => {
                let rect = desktop::bounds(question);
                let corner = Point::new(rect.right - 8, rect.top + 8);
                if desktop::at(corner) == question {
                    self.click(LEFT, corner);
                }
            }
            // The MS-DOS Executive could delete saves too.
            None if desktop::text(root(hit)).to_bytes().starts_with(b"MS-DOS") => {}
            None => {
                // Two clicks on the system menu's box close a window.
                self.allow_end(point.y < rect.top + BAR);
                let button = if self.random.below(20) == 0 { RIGHT } else { LEFT };
                self.click(button, point);
            }
        }
    }

    fn click(&mut self, button: u16, point: Point) {
        self.machine.write_numbers(if button == LEFT { c"click" } else { c"right" }, &[point.x, point.y]);
        input::drag(button, point, point);
    }

    /// Clicks a control, unless something covers it or its dialog waits for a box.
    fn press(&mut self, control: HWND) -> bool {
        let point = desktop::centre(control);
        let is_free = desktop::at(point) == control && is_enabled(desktop::parent(control));
        if is_free {
            self.click(LEFT, point);
        }
        is_free
    }

    fn use_menu(&mut self, game: HWND) {
        let rect = desktop::bounds(game);
        let title = Point::new(rect.left + 8 + self.random.below(440) as i16, rect.top + BAR + BAR / 2);
        let item = Point::new(title.x, title.y + BAR + self.random.below(150) as i16);
        if desktop::at(title) == game {
            self.machine.write_numbers(c"menu", &[title.x, title.y, item.y]);
            self.allow_end(true);
            input::drag(LEFT, title, item);
        }
    }

    /// Enter and Space must never be what destroys something, so they count as No, and Yes takes a Tab first.
    fn answer(&mut self, question: HWND) {
        if self.random.below(3) == 0 {
            return self.strike(b"\r \x1B");
        }
        // These are all the things that it may be asking.
        let owner = desktop::parent(question);
        if desktop::is_save_dialog(owner) {
            self.machine.write(c"=replacing ", desktop::text(desktop::item(owner, NAME)).to_bytes());
        }
        let is_replacing = self.saving.as_ref().is_some_and(|&(dialog, _)| dialog == owner);
        if exists(desktop::item(owner, LIST)) && !is_replacing {
            self.machine.write(c"=deleting ", desktop::chosen_save(owner).to_bytes());
        }
        self.allow_end(self.games.contains(&owner));
        self.strike(b"\t");
        self.strike(b" ");
    }

    fn save(&mut self, dialog: HWND) {
        const EM_SETSEL: u16 = sys::WM_USER + 1;
        let field = desktop::item(dialog, NAME);
        let mut name = Text::<32>::new();
        for &letter in self.random.pick(&NAMES) {
            name.push_byte(self.random.pick(&[letter, letter.to_ascii_uppercase()]));
        }
        if !self.press(field) {
            return;
        }
        self.machine.write(c"type ", name.to_bytes());
        input::post(field, EM_SETSEL, 0, sys::MAKELONG(0, 0x7FFF));
        name.to_bytes().iter().for_each(|&letter| input::post(field, sys::WM_CHAR, letter.into(), 1));
        let typed = desktop::text(field);
        if self.press(desktop::item(dialog, OK)) {
            self.saving = Some((dialog, typed));
        }
    }

    fn delete(&mut self, dialog: HWND) {
        self.click_in(desktop::item(dialog, LIST));
        self.press(desktop::item(dialog, DELETE));
    }

    /// Dismisses whatever is open, until `game` itself has the keyboard.
    fn return_to(&mut self, game: HWND) -> Outcome {
        const PATIENCE: u16 = 30;
        if let Some(zoomed) = self.hiding(game).filter(|&zoomed| !is_enabled(zoomed)) {
            self.return_to(zoomed)?;
        }
        for _ in 0..PATIENCE {
            let window = active();
            if !exists(game) || (window == game && is_enabled(game) && !desktop::is_icon(game)) {
                return Ok(());
            } else if window == game || root(window) != game {
                self.turn_to(game);
            } else {
                // Not every box takes Escape, and a list of saves must get no Enter.
                self.strike(if exists(desktop::item(window, LIST)) { b"\x1B" } else { b"\x1B\r" });
            }
            self.pause(1);
            self.look()?;
        }
        Err(c"the game's boxes and dialogs cannot be dismissed")
    }

    fn check_answers(&mut self) -> Outcome {
        self.saving = None;
        self.set_drive(INSERTED);
        if self.games == [HWND::NULL; 2] {
            self.start_first_game()?;
        }
        for game in self.games.into_iter().filter(|game| !game.is_null()) {
            self.return_to(game)?;
            if !exists(game) {
                continue;
            }
            self.strike(&[sys::VK_F1 as u8]);
            self.pause(1);
            if active() == game || root(active()) != game {
                return Err(c"the game does not answer F1");
            }
            self.return_to(game)?;
        }
        self.machine.write(c"=answers", b"");
        Ok(())
    }

    /// With a sound disk, a game closes without a question.
    fn close_games(&mut self) -> Outcome {
        if machine::is_on_floppy() {
            self.machine.write(c"make room", b"");
            machine::fill(None);
        }
        for game in self.games.into_iter().filter(|game| !game.is_null()) {
            self.return_to(game)?;
            self.system_command(c"close", game, sys::SC_CLOSE);
            self.pause(LONG_PAUSE / 4);
            self.look()?;
            if self.games.contains(&game) {
                return Err(c"the game does not close");
            }
        }
        Ok(())
    }
}
