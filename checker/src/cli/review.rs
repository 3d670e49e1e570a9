//! `workbook review`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::slice;

use anstream::println;
use anyhow::{Context, Result, bail};
use checker::catalog::{Exercise, Specimen};
use checker::course::Course;
use checker::diagnose::diagnose;
use checker::disguise::disguise;
use checker::files;
use checker::grade::Options;
use checker::state::Review;
use checker::verdict::{Grade, Verdict};
use fastrand::Rng;

use super::dialogue::Dialogue;
use super::{check, interview, solution, status_line, style};

#[derive(clap::Args)]
pub struct Args {
    /// An id, a number, or a part of an id [default: one that you have solved, or else any]
    exercise: Option<String>,
    /// Draw by this number alone, so that a class or a friend gets the same answer
    #[arg(long)]
    seed: Option<u64>,
}

/// One draw in so many is of a right answer, though the workbook has far more wrong ones.
const RIGHT_ONE_IN: u8 = 3;

#[derive(Clone, Copy)]
enum Opinion {
    Right,
    Wrong { line: Option<u32> },
}

impl Args {
    pub fn run(self, course: &Course) -> Result<()> {
        let workbook = &course.workbook;
        let (exercise, specimen) = self.draw(course)?;
        interview::refuse_help(workbook, exercise)?;
        let source = disguise(&files::read_text(&specimen.path)?);
        present(course, exercise, &source)?;
        let Some(opinion) = ask_opinion(&Dialogue::open(), source.lines().count()) else {
            println!("No opinion was given, so nothing is recorded.");
            return Ok(());
        };

        // The disguised text is what is graded, so that the report's lines are the ones shown.
        let file = keep(course, &source)?;
        let options = Options { file: Some(file.clone()), ..Options::default() };
        let grade = status_line::grade(course, exercise, options)?;
        println!();
        check::print_report(course, exercise, &grade)?;
        let correct = settle(opinion, &grade)?;

        let specimen_name = workbook.shown(&specimen.path);
        println!("It was {specimen_name}\n{}", style::prose(&solution::summary(&specimen.path)?));
        if grade.verdict != Verdict::Pass {
            let (id, file) = (&exercise.id, workbook.shown(&file));
            println!("Step through it: cargo workbook trace {id} --file {file}");
        }
        let (hits, all) = workbook.change_state(|state| {
            state.reviews.push(Review { specimen: specimen_name, correct });
            (state.reviews.iter().filter(|review| review.correct).count(), state.reviews.len())
        })?;
        println!("\nYou have judged {hits} of {all} correctly.");
        Ok(())
    }

    /// Unless it is seeded, it prefers a specimen that the learner has not yet judged correctly.
    fn draw<'a>(&self, course: &'a Course) -> Result<(&'a Exercise, Specimen)> {
        let mut rng = self.seed.map_or_else(Rng::new, Rng::with_seed);
        let exercises = match &self.exercise {
            Some(name) => slice::from_ref(course.find(name)?),
            None => &course.exercises,
        };
        let mut exercises = Vec::from_iter(exercises);
        let mut reviews = Vec::new();
        if self.seed.is_none() {
            let state = course.workbook.state()?;
            prefer(&mut exercises, |exercise| interview::allows_help(&state, exercise));
            prefer(&mut exercises, |exercise| course.is_solved(exercise));
            reviews = state.reviews;
        }
        let exercise = rng.choice(exercises).context("there is no exercise")?;

        let mut specimens = exercise.specimens()?;
        let is_right = rng.u8(..RIGHT_ONE_IN) == 0;
        prefer(&mut specimens, |specimen| specimen.pitfall.is_none() == is_right);
        prefer(&mut specimens, |specimen| {
            let name = course.workbook.shown(&specimen.path);
            !reviews.iter().any(|review| review.correct && review.specimen == name)
        });
        Ok((exercise, rng.choice(specimens).context("there is no specimen")?))
    }
}

/// Keeps only the preferred candidates, if there are any.
fn prefer<T>(candidates: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

fn present(course: &Course, exercise: &Exercise, source: &str) -> Result<()> {
    let details = exercise.details()?;
    println!("{}\n", style::bold(format!("Review: {}", details.title)));
    for (index, line) in source.lines().enumerate() {
        println!("{} {line}", style::dim(format!("{:3} |", index + 1)));
    }
    println!("\n{}", style::bold("A right answer keeps all of these:"));
    details.verified.iter().for_each(|rule| println!("{}", style::hanging("  - ", rule)));
    println!("The whole contract is in {}\n", course.workbook.shown(&exercise.stub()));
    Ok(())
}

fn ask_opinion(dialogue: &Dialogue, length: usize) -> Option<Opinion> {
    let is_right = dialogue.ask_until("Is it right or wrong? [r/w]", |reply| match reply {
        "r" | "right" => Some(true),
        "w" | "wrong" => Some(false),
        _ => None,
    })?;
    if is_right {
        return Some(Opinion::Right);
    }
    let prompt = format!("On which line? [1-{length}, or Enter to pass]");
    let line = dialogue.ask_until(&prompt, |reply| match reply.parse::<u32>() {
        Ok(line) => (1..=length).contains(&(line as usize)).then_some(Some(line)),
        Err(_) => reply.is_empty().then_some(None),
    });
    Some(Opinion::Wrong { line: line.flatten() })
}

fn keep(course: &Course, source: &str) -> Result<PathBuf> {
    let _lock = course.workbook.lock()?;
    let reviews = course.workbook.state_dir().join("reviews");
    let file = reviews.join(files::next_number(&reviews)?.to_string()).join("lib.rs");
    files::write_atomically(&file, source.as_bytes())?;
    Ok(file)
}

/// Says how the opinion compares with the verdict, and returns whether they agree.
fn settle(opinion: Opinion, grade: &Grade) -> Result<bool> {
    let (correct, remark) = match (&grade.verdict, opinion) {
        (Verdict::Pass, Opinion::Right) => (true, "It is right.".to_owned()),
        (Verdict::Pass, Opinion::Wrong { .. }) => (false, "No schedule breaks it.".to_owned()),
        (Verdict::Fail(_), Opinion::Right) => (false, "It is wrong, as shown above.".to_owned()),
        (Verdict::Fail(failure), Opinion::Wrong { line }) => {
            let marks = diagnose(failure, &grade.sources).marks;
            let marked = marks.iter().map(|mark| mark.site.line).collect();
            (true, format!("It is wrong. {}", compare_lines(line, &marked)))
        }
        _ => bail!("the checker reached no verdict on this answer, so nothing is recorded"),
    };
    let lead = if correct { style::good("Well judged.") } else { style::bad("Not this time.") };
    println!("\n{lead} {}", remark.trim_end());
    Ok(correct)
}

/// A fault can be blamed on more lines than the report marks, so a miss is not counted.
fn compare_lines(guess: Option<u32>, marked: &BTreeSet<u32>) -> String {
    let listed = marked.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    match guess {
        _ if marked.is_empty() => String::new(),
        Some(line) if marked.contains(&line) => format!("The trace points to line {line} too."),
        Some(line) => format!("You said line {line}; the trace points to {listed}."),
        None => format!("The trace points to {listed}."),
    }
}
