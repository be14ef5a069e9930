//! Compares the compilers on each group of kernels.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cargo_win16::OptLevel;
use clap::ValueEnum;
use host_tools::Tool;

use crate::Workspace;
use crate::compilers::{BCC, Compiler};
use crate::kernel_timing::{CYCLES, Figure, Kernel, Programs};

#[derive(clap::Args)]
#[group(id = "kernel_options")]
pub struct Options {
    /// Your copy of Microsoft C 4.0: its disks, or a folder of its files
    #[arg(long, value_name = "PATH")]
    msc: Option<PathBuf>,
    /// Your copy of Open Watcom: the folder that holds `binl` and `lib286`
    #[arg(long, value_name = "DIR")]
    watcom: Option<PathBuf>,
    /// The groups of kernels
    #[arg(long, value_delimiter = ',', default_value = "first,tuning")]
    group: Vec<Group>,
    /// Only these kernels of those groups
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    kernel: Vec<String>,
    /// The kernels' figures
    #[arg(long, value_delimiter = ',', default_value = "dosbox,8088,bytes")]
    figure: Vec<Figure>,
    /// Only our compiler at `s`, beside any that --msc and --watcom name
    #[arg(long)]
    ours: bool,
    /// Check the kernels' checksums, and show no figures
    #[arg(long, conflicts_with = "figure")]
    check: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    /// The eight that the code generator was first tuned on
    First,
    /// More to tune on
    Tuning,
    /// Those that are kept aside, and never tuned on
    Aside,
}

impl Group {
    fn title(self) -> &'static str {
        match self {
            Self::First => "The first eight",
            Self::Tuning => "The kernels for tuning",
            Self::Aside => "The kernels kept aside",
        }
    }

    fn kernels(self) -> &'static [Kernel] {
        match self {
            Self::First => &kernels::ALL,
            Self::Tuning => &kernels::tuning::ALL,
            Self::Aside => &kernels::aside::ALL,
        }
    }
}

/// A column of the tables.
struct Contestant {
    name: &'static str,
    /// Of these, the best counts for each figure.
    settings: Vec<Compiler>,
    is_timed_on_8088: bool,
}

impl Contestant {
    fn new(name: &'static str, compiler: Compiler) -> Self {
        Self { name, settings: vec![compiler], is_timed_on_8088: false }
    }

    fn ours() -> Self {
        Self::new("Ours, `s`", Compiler::Ours(OptLevel::Size))
    }

    fn on_8088(self) -> Self {
        Self { is_timed_on_8088: true, ..self }
    }

    /// For each figure, the best cost of each kernel, unless it is not measured.
    fn measure(&self, workspace: &Workspace, kernels: &[Kernel], figures: &[Figure]) -> Result<Vec<Option<Vec<f64>>>> {
        let unmeasured =
            |&figure| (figure != Figure::Mame || self.is_timed_on_8088).then(|| vec![f64::INFINITY; kernels.len()]);
        let mut columns: Vec<_> = figures.iter().map(unmeasured).collect();
        for compiler in &self.settings {
            let programs = Programs::build(workspace, compiler, kernels)?;
            for (&figure, column) in figures.iter().zip(&mut columns) {
                if let Some(best) = column {
                    let costs = programs.measure(workspace, figure)?;
                    best.iter_mut().zip(costs).for_each(|(best, cost)| *best = best.min(cost));
                }
            }
        }
        Ok(columns)
    }
}

impl Options {
    pub fn tools(&self) -> Vec<Tool> {
        let wants = |figure| self.figure.contains(&figure);
        let tools = [(Tool::DosBox, true), (BCC, !self.ours), (mame::MAME, wants(Figure::Mame))];
        tools.into_iter().filter_map(|(tool, is_needed)| is_needed.then_some(tool)).collect()
    }

    fn kernels(&self, group: Group) -> Vec<Kernel> {
        let is_wanted = |(name, _): &Kernel| self.kernel.is_empty() || self.kernel.iter().any(|wanted| wanted == name);
        group.kernels().iter().copied().filter(is_wanted).collect()
    }

    fn watcom(&self, name: &'static str, model: char) -> Result<Option<Contestant>> {
        let Some(root) = self.watcom.as_ref().map(std::path::absolute).transpose()? else { return Ok(None) };
        let settings = ["-oxs", "-oxt"].map(|goal| Compiler::Watcom { root: root.clone(), goal, model }).into();
        Ok(Some(Contestant { name, settings, is_timed_on_8088: false }))
    }
}

pub fn print(workspace: &Workspace, options: &Options) -> Result<()> {
    let names: Vec<_> = options.group.iter().flat_map(|group| group.kernels()).map(|&(name, _)| name).collect();
    for name in &options.kernel {
        ensure!(names.contains(&name.as_str()), "the chosen groups have no kernel `{name}`, only {}", names.join(", "));
    }

    let mut small = vec![Contestant::ours().on_8088()];
    if !options.ours {
        small.push(Contestant::new("Ours, `3`", Compiler::Ours(OptLevel::Three)));
        small.push(Contestant::new("bcc", Compiler::Bcc));
    }
    if let Some(path) = &options.msc {
        small.push(Contestant::new("Microsoft C 4.0", Compiler::microsoft(path)?));
    }
    small.extend(options.watcom("Open Watcom", 's')?.map(Contestant::on_8088));
    for &group in &options.group {
        compare(workspace, options, &format!("### {}", group.title()), group, &small)?;
    }

    if !options.ours && options.group.contains(&Group::First) {
        let far = [Contestant::new("Every call far", Compiler::OursFar), Contestant::ours()];
        compare(workspace, options, "## Far calls", Group::First, &far)?;
        let mut large = vec![Contestant::new("Large model", Compiler::OursLarge), Contestant::ours()];
        large.extend(options.watcom("Open Watcom, `-ml`", 'l')?);
        compare(workspace, options, "## The large model", Group::First, &large)?;
    }
    Ok(())
}

fn compare(
    workspace: &Workspace,
    options: &Options,
    heading: &str,
    group: Group,
    contestants: &[Contestant],
) -> Result<()> {
    let kernels = options.kernels(group);
    if kernels.is_empty() {
        return Ok(());
    }
    let measure = |it: &Contestant| {
        it.measure(workspace, &kernels, &options.figure).with_context(|| format!("measuring {}", it.name))
    };
    let results = contestants.iter().map(measure).collect::<Result<Vec<_>>>()?;
    println!("{heading}\n");
    if options.check {
        println!("Every checksum agrees with the host's.\n");
        return Ok(());
    }
    for (index, figure) in options.figure.iter().enumerate() {
        let title = match figure {
            Figure::Dosbox => &format!("Milliseconds at {CYCLES} cycles"),
            Figure::Mame => "Milliseconds on MAME's 8088",
            Figure::Bytes => "Bytes of code",
        };
        let columns = contestants.iter().zip(&results);
        let columns: Vec<_> = columns.filter_map(|(it, result)| Some((it.name, result[index].as_deref()?))).collect();
        if !columns.is_empty() {
            println!("{}", table(title, &kernels, &columns));
        }
    }
    Ok(())
}

fn geometric_mean(costs: &[f64]) -> f64 {
    (costs.iter().map(|cost| cost.ln()).sum::<f64>() / costs.len() as f64).exp()
}

fn table(title: &str, kernels: &[Kernel], columns: &[(&str, &[f64])]) -> String {
    let (names, costs): (Vec<_>, Vec<_>) = columns.iter().copied().unzip();
    let mut text = format!("| {title} | {} |\n|---|{}\n", names.join(" | "), "--:|".repeat(names.len()));
    let mut row = |title: &str, decimals: usize, cell: &dyn Fn(&[f64]) -> f64| {
        let cells: Vec<_> = costs.iter().map(|column| format!("{:.decimals$}", cell(column))).collect();
        text += &format!("| {title} | {} |\n", cells.join(" | "));
    };
    for (index, (kernel, _)) in kernels.iter().enumerate() {
        row(kernel, 0, &|column| column[index]);
    }
    row("Geometric mean", 0, &geometric_mean);
    if let [first, _, ..] = costs[..] {
        row("The first column, as a share of this one", 2, &|column| geometric_mean(first) / geometric_mean(column));
        let worst = |column: &[f64]| first.iter().zip(column).map(|(ours, theirs)| ours / theirs).fold(0.0, f64::max);
        row("The same, on its worst kernel", 2, &worst);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_ends_with_the_means_and_the_worst_ratio() {
        let expected = "\
| Bytes | Ours | Theirs |
|---|--:|--:|
| sieve | 20 | 160 |
| crc16 | 80 | 40 |
| Geometric mean | 40 | 80 |
| The first column, as a share of this one | 1.00 | 0.50 |
| The same, on its worst kernel | 1.00 | 2.00 |
";
        let columns = [("Ours", &[20.0, 80.0][..]), ("Theirs", &[160.0, 40.0])];
        assert_eq!(table("Bytes", &kernels::ALL[..2], &columns), expected);
    }
}
