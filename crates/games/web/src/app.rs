//! What a running game holds, how an input changes it, and what the page is told.

use crate::catalogue::{self, Catalogue, page};
use crate::dialogs::{Deed, Purpose};
use crate::folder::Folder;
use crate::protocol::{Form, Input, Output, Start, Task, View, Words};
use crate::screen::Screen;
use crate::tables::Tables;
use crate::{Controller, Event, Scene, browser, menus, speech};
use alloc::string::String;
use alloc::vec::Vec;
use any_game::{AnyArt, Position};
use boardgame::files::{self, Disk, Fault, Storage};
use boardgame::{Effects, Game, Name};
use commands::{Command, Dialog};
use core::mem::take;
use picture::Slide;
use texts::wording::cause_of;
use texts::{caption, label, notice};

/// Each game's folder in the sources, which is its name in an address too, and how it is chosen.
const GAMES: [(&str, fn()); 3] = [
    ("twoeat", any_game::choose::<twoeat::TwoEatOne>),
    ("flip", any_game::choose::<flip::Flip>),
    ("gomoku", any_game::choose::<gomoku::Gomoku>),
];
/// The file that has the tag of the language which the player chose.
const LANGUAGE_FILE: &[u8] = b"LANGUAGE";
/// How long the computer thinks before the browser has its turn.
const THINKING_MILLISECONDS: f64 = 8.0;
const SLIDE_FRAME_MILLISECONDS: f64 = 40.0;

pub struct App {
    pub controller: Controller,
    pub storage: Storage,
    pub folder: Folder,
    pub tables: Tables,
    pub words: Catalogue,
    /// The open dialogs, with the uppermost last.
    pub dialogs: Vec<(Purpose, Form)>,
    pub dialog_count: u32,
    pub output: Output,
    game: &'static str,
    screen: Screen,
    /// What the page shows. During a slide it is the scene before the move.
    scene: Scene,
    /// The frames of a slide that have yet to pass, and when the first one will have.
    slide: (Vec<Slide>, f64),
    pause_ends: Option<f64>,
    is_picture_stale: bool,
    is_view_stale: bool,
    /// Why the game could not be kept, the last time that was tried.
    refusal: Option<Fault>,
    /// The lines of the picture that a screen reader need not say again.
    spoken: Option<Vec<String>>,
}

impl App {
    /// Goes on from where the last visit ended.
    pub fn start(input: Input) -> Self {
        let Input::Start(Start { game, language, preferred, seed, tab }) = input else { panic!("not started") };
        let (game, choose) = GAMES.into_iter().find(|known| known.0 == game).unwrap_or(GAMES[0]);
        choose();
        let mut folder = Folder { tab };
        let stored = folder.read_all(LANGUAGE_FILE).ok().map(|tag| catalogue::from_latin_1(&tag));
        let tag = language.iter().chain(&stored).chain(&preferred).find_map(|tag| catalogue::tag_for(tag));

        let (mut controller, mut storage) = (Controller::new(seed), Storage::default());
        _ = files::tidy_for::<Position>(&mut folder);
        let settings = storage.read_settings(&mut folder, &mut controller);
        let resumed = if tab > 0 { storage.resume(&mut folder, &mut controller) } else { Ok(()) };
        let mut app = Self {
            scene: Scene::of(&controller),
            controller,
            storage,
            folder,
            tables: Tables::default(),
            words: Catalogue::new(tag.unwrap_or("en"), game),
            dialogs: Vec::new(),
            dialog_count: 0,
            output: Output::default(),
            game,
            screen: Screen::new(),
            slide: (Vec::new(), 0.0),
            pause_ends: Some(0.0),
            is_picture_stale: true,
            is_view_stale: true,
            refusal: None,
            spoken: None,
        };
        app.output.words = Some(app.page_words());
        app.report(notice::CANNOT_RESUME, resumed);
        app.report(notice::CANNOT_READ_SETTINGS, settings);
        app
    }

    /// `file` has the bytes that come with some inputs.
    pub fn handle(&mut self, input: Input, file: &[u8]) -> Output {
        self.is_view_stale |= !matches!(input, Input::Wake);
        match input {
            Input::Resize(width, height) => {
                self.screen.resize(width, height);
                (self.is_picture_stale, self.spoken) = (true, None);
            }
            Input::Wake => self.wake(),
            Input::Answer(answer) => self.answer(&answer),
            Input::File(name) => self.take_file(&name, file),
            Input::Table(name, status) => self.take_table(name.as_bytes(), status, file),
            Input::Link => self.take_link(file),
            Input::Text => self.take_pasted(file),
            Input::CannotPaste => self.tell(page::CANNOT_PASTE),
            Input::CannotCopy(text) => self.offer_to_copy(text),
            _ if !self.dialogs.is_empty() => {}
            Input::Press(x, y) => self.board_event(self.screen.event_at(x, y, &self.scene)),
            Input::Release(x, y) => {
                if let Some(cell) = self.screen.cell_at(x, y) {
                    self.board_event(Event::Release(cell));
                }
            }
            Input::Cancel => self.board_event(Event::Cancel),
            Input::Key(name) => self.output.is_key_used = self.key(&name),
            Input::Command(id) => self.command(id),
            Input::Start(_) => {}
        }
        self.output()
    }

    pub fn board_event(&mut self, event: Event) {
        // A save from a floppy may hold a game that was played over a link.
        if matches!(event, Event::Press(_) | Event::Choose) && self.controller.is_adjourned() {
            self.tell(notice::ADJOURNED);
        } else {
            self.propose(event);
        }
    }

    pub fn propose(&mut self, event: Event) {
        self.confirm(event, Deed::Send(event));
    }

    /// Does `deed`, which loses what `event` would. If that is anything, the player is asked first.
    pub fn confirm(&mut self, event: Event, deed: Deed) {
        if commands::replaces_game(&self.controller, event) {
            self.check_saves();
        }
        match commands::question_before(&self.controller, event) {
            Some(question) => self.ask(question, deed),
            None => self.carry_out(deed),
        }
    }

    pub fn check_saves(&mut self) {
        self.storage.check_saves(&mut self.folder, &mut self.controller);
    }

    pub fn send(&mut self, event: Event) {
        if commands::asks_for_table(&event) {
            self.tables.forget_failures();
        }
        let effects = self.controller.handle(event);
        if effects.changed {
            self.follow(&effects);
        }
        if let Some(notice) = effects.notice {
            self.tell(picture::notice::<AnyArt>(notice));
        }
    }

    /// Sees to all that `effects` ask for, and keeps the game.
    pub fn follow(&mut self, effects: &Effects) {
        let (now, settings) = (browser::milliseconds(), *self.controller.settings());
        (self.is_picture_stale, self.is_view_stale) = (true, true);
        if let Some(step) = effects.played {
            let slides = Position::spec().pieces_move && settings.slide && self.slide.0.is_empty();
            self.slide = (Slide::frames(step).filter(|_| slides).collect(), now + SLIDE_FRAME_MILLISECONDS);
            self.output
                .tasks
                .extend(speech::of_move(step, &Scene::of(&self.controller), &self.words).map(Task::Announce));
        }
        self.output.tasks.extend(self.controller.sound(effects).map(|sound| Task::Play(sound.notes())));
        if effects.pause {
            self.pause_ends = Some(now + f64::from(settings.pause_milliseconds()));
        }
        self.storage.note(&self.controller, effects);
        self.refusal = self.write_all().err();
    }

    /// A tab may be closed at any moment, and the browser's storage is quick, so nothing waits.
    fn write_all(&mut self) -> Result<(), Fault> {
        let name = Name::new(const { label::UNFINISHED_GAME.english() });
        while self.storage.is_behind(&self.controller)
            && self.storage.write_part(&mut self.folder, &self.controller, &name, &browser::local_time())?
        {}
        Ok(())
    }

    fn may_think(&mut self) -> bool {
        self.dialogs.is_empty()
            && self.slide.0.is_empty()
            && self.tables.are_ready(&self.controller, &mut self.output.tasks)
    }

    fn wake(&mut self) {
        let now = browser::milliseconds();
        if !self.slide.0.is_empty() && now >= self.slide.1 {
            self.slide.0.remove(0);
            (self.slide.1, self.is_picture_stale) = (now + SLIDE_FRAME_MILLISECONDS, true);
            return;
        }
        if self.pause_ends.take_if(|end| now >= *end).is_some() {
            self.send(Event::PauseOver);
        }
        // With nothing to think about, one slice lets the controller know whether it has its table.
        while self.may_think() && (self.controller.is_thinking() || self.controller.wants_table()) {
            let effects = self.tables.think(&mut self.controller);
            if effects.changed {
                self.follow(&effects);
            }
            if !self.controller.is_thinking() || browser::milliseconds() - now > THINKING_MILLISECONDS {
                break;
            }
        }
    }

    pub fn set_language(&mut self, tag: &'static str) {
        self.words = Catalogue::new(tag, self.game);
        (self.output.words, self.spoken, self.is_picture_stale) = (Some(self.page_words()), None, true);
        let written = self.folder.write(LANGUAGE_FILE, tag.as_bytes());
        self.report(notice::CANNOT_KEEP_LANGUAGE, written);
    }

    fn page_words(&self) -> Words {
        let (words, about) = (&self.words, menus::item_of(Command::Open(Dialog::About)));
        Words {
            language: words.tag,
            title: words.say(texts::game::TITLE),
            games: GAMES.map(|(game, _)| (game, Catalogue::new(words.tag, game).say(texts::game::TITLE))).into(),
            menus: words.say(page::MENUS),
            board: words.say(page::BOARD),
            games_label: words.say(page::GAMES),
            full_screen: words.say(page::FULL_SCREEN),
            about: (about.binding.id, words.say(about.label)),
            floppy: (menus::FLOPPY, words.say(page::FLOPPY)),
            same_code: words.say(page::SAME_CODE),
            credit: words.say(page::CREDIT),
            copied: words.say(page::COPIED),
            tap_again: words.say(page::TAP_AGAIN),
            crashed: words.say(page::CRASHED),
        }
    }

    /// All that the page has not been told yet.
    pub fn output(&mut self) -> Output {
        if take(&mut self.is_picture_stale) {
            if self.slide.0.is_empty() {
                self.scene = Scene::of(&self.controller);
            }
            self.output.picture = self.screen.paint(&self.scene, self.slide.0.first(), &self.controller, &self.words);
            self.announce_new_lines();
        }
        if take(&mut self.is_view_stale) {
            self.output.view = Some(View {
                menus: self.menus(),
                tools: self.tools(),
                dialogs: self.dialogs.iter().map(|(_, form)| form.clone()).collect(),
                warning: self.refusal.map(|fault| self.words.say(caption::NOT_SAVING.with(cause_of(fault)))),
                would_lose_game: self.refusal.is_some() && self.controller.is_at_stake(),
            });
        }
        let now = browser::milliseconds();
        let thought = (self.may_think() && self.controller.is_thinking()).then_some(now);
        let moments = [thought, self.pause_ends, self.slide.0.first().map(|_| self.slide.1)];
        self.output.wake_after = moments.into_iter().flatten().reduce(f64::min).map(|moment| moment - now);
        take(&mut self.output)
    }

    /// Has a screen reader say what is new on the plaques, once the computer has nothing more to add.
    fn announce_new_lines(&mut self) {
        let Some(picture) = self.output.picture.as_ref() else { return };
        let is_passing = self.controller.is_thinking() || self.controller.is_awaited() || !self.slide.0.is_empty();
        if self.spoken.is_some() && is_passing {
            return;
        }
        let lines = Vec::from_iter(picture.lines.iter().map(|line| String::from(line.text.trim())));
        if let Some(old) = &self.spoken {
            // A count means nothing without the piece beside it, and has been said with the move.
            let is_news = |line: &&String| !old.contains(line) && line.parse::<u8>().is_err();
            let new = Vec::from_iter(lines.iter().filter(is_news).map(String::as_str));
            self.output.tasks.extend((!new.is_empty()).then(|| Task::Announce(new.join(" "))));
        }
        self.spoken = Some(lines);
    }
}
