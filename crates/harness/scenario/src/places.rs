//! Named points and regions, which let one script serve screens of different shapes.

use std::collections::HashMap;

use harness_common::{Adapter, Point, Region, System};

use super::words::{self, Parsed, Words};

/// The region that `expect` compares unless it is told another.
pub(super) const DEFAULT_REGION: &str = "screen";

#[derive(Default)]
pub(super) struct Places {
    points: HashMap<(String, System), Point>,
    regions: HashMap<(String, System), Region>,
}

impl Places {
    /// `point NAME  SYSTEM X,Y ...`
    pub fn define_point(&mut self, words: &mut Words) -> Parsed<()> {
        let name = words.name("a name")?;
        for (system, point) in for_systems(words, Words::point)? {
            self.points.insert((name.clone(), system), point);
        }
        Ok(())
    }

    /// `region NAME  SYSTEM X,Y WxH ...`
    pub fn define_region(&mut self, words: &mut Words) -> Parsed<()> {
        let name = words.name("a name")?;
        for (system, region) in for_systems(words, rectangle)? {
            self.regions.insert((name.clone(), system), all_on_screen(region, system)?);
        }
        Ok(())
    }

    /// `client  wine X,Y WxH`
    pub fn client_area(words: &mut Words) -> Parsed<Region> {
        if !words.take("wine") {
            return Err("expected `wine`: on the other systems a window is always in the same place".into());
        }
        all_on_screen(rectangle(words)?, System::Wine)
    }

    /// `grid a4 d1  SYSTEM X,Y X,Y ...`: evenly spaced points between two opposite corners.
    pub fn define_grid(&mut self, words: &mut Words) -> Parsed<()> {
        let (first, last) = (square(words)?, square(words)?);
        for (system, (from, to)) in for_systems(words, |words| Ok((words.point()?, words.point()?)))? {
            for (column, x) in spread((first.0, from.x), (last.0, to.x)) {
                for (row, y) in spread((first.1, from.y), (last.1, to.y)) {
                    self.points.insert((format!("{}{row}", char::from(column)), system), Point { x, y });
                }
            }
        }
        Ok(())
    }

    /// Reads a position, or the name of one.
    pub fn point(&self, words: &mut Words, system: System) -> Parsed<Point> {
        let word = words.name("a point")?;
        let point = match look_up(&self.points, &word, system) {
            Some(&point) => point,
            None if word.contains(',') => words::point(&word)?,
            None => return Err(format!("no point `{word}` has been defined for {system}")),
        };
        on_screen(point, system)
    }

    pub fn region(&self, name: &str, system: System) -> Parsed<Region> {
        match (look_up(&self.regions, name, system), name, system) {
            (Some(&region), ..) => Ok(region),
            (None, DEFAULT_REGION, System::Wine) => Err(format!(
                "text on Wine depends on the host's fonts: name a part with none, as in `region {name} wine 10,60 400x300`"
            )),
            (None, DEFAULT_REGION, _) => Ok(Region::whole(system.screen_size())),
            (None, ..) => Err(format!("no region `{name}` has been defined for {system}")),
        }
    }
}

/// The other releases and the real DOSes share the places of the system with their display, unless they have their own.
fn look_up<'a, T>(places: &'a HashMap<(String, System), T>, name: &str, system: System) -> Option<&'a T> {
    let on = |system| places.get(&(name.to_owned(), system));
    on(system).or_else(|| {
        on(if let System::Other(_) = system { System::Windows(Adapter::Ega) } else { system.pictured_as() })
    })
}

fn on_screen(point: Point, system: System) -> Parsed<Point> {
    let (width, height) = system.screen_size();
    let inside = point.x < width && point.y < height;
    inside.then_some(point).ok_or(format!("{},{} is off the {width}x{height} screen of {system}", point.x, point.y))
}

fn all_on_screen(region: Region, system: System) -> Parsed<Region> {
    let Region { corner, size } = region;
    let last = Point { x: corner.x.saturating_add(size.0 - 1), y: corner.y.saturating_add(size.1 - 1) };
    on_screen(last, system).map(|_| region)
}

/// `X,Y WxH`
fn rectangle(words: &mut Words) -> Parsed<Region> {
    Ok(Region { corner: words.point()?, size: words.size()? })
}

/// One or more of `SYSTEM VALUE`.
fn for_systems<T: Copy>(words: &mut Words, value: impl Fn(&mut Words) -> Parsed<T>) -> Parsed<Vec<(System, T)>> {
    let groups = words.each(|words| Ok((System::group(&words.name("a system")?)?, value(words)?)))?;
    Ok(groups.into_iter().flat_map(|(systems, value)| systems.into_iter().map(move |system| (system, value))).collect())
}

/// A column letter and a row number.
fn square(words: &mut Words) -> Parsed<(u8, u8)> {
    let word = words.name("a corner such as a4")?;
    let parsed = match word.as_bytes() {
        [column @ b'a'..=b'z', ..] => word[1..].parse().ok().map(|row| (*column, row)),
        _ => None,
    };
    parsed.ok_or(format!("`{word}` is not a letter and a number, such as a4"))
}

/// Each index between two ends, with its coordinate.
fn spread(first: (u8, u16), last: (u8, u16)) -> impl Iterator<Item = (u8, u16)> {
    let (low, high) = (first.min(last), first.max(last));
    let step = (f64::from(high.1) - f64::from(low.1)) / f64::from((high.0 - low.0).max(1));
    (low.0..=high.0).map(move |index| (index, (f64::from(low.1) + step * f64::from(index - low.0)).round() as u16))
}
