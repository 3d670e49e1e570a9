//! `workbook interview`
//!
//! All of an interview is on the disk: its record in the state, and its answer in a scratch crate.
//! So the command can be stopped in any way at any time, and running it again carries on.

mod debrief;
mod history;
mod questions;
mod sitting;

use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result, ensure};
use checker::catalog::Exercise;
use checker::course::Course;
use checker::files;
use checker::state::{self, Interview, State};
use checker::workbook::Workbook;

use super::scaffold;
use sitting::Sitting;

#[derive(clap::Args)]
pub struct Args {
    /// An id, a number, or a part of an id [default: the open interview, or else a surprise]
    exercise: Option<String>,
    /// How long you have [default: the exercise's usual time, and five minutes to ask questions]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=600))]
    minutes: Option<u32>,
    /// Hand in the open interview's answer as it is
    #[arg(long, exclusive = true)]
    finish: bool,
    /// End the open interview with no verdict
    #[arg(long, exclusive = true)]
    abandon: bool,
    /// Show your interviews so far
    #[arg(long, exclusive = true)]
    history: bool,
}

const MINUTES_FOR_QUESTIONS: u32 = 5;

impl Args {
    pub fn run(self, course: &Course) -> Result<()> {
        let state = course.workbook.state()?;
        if self.history {
            history::print(&course.workbook, &state);
            return Ok(());
        }
        if self.finish || self.abandon {
            let open = state.open_interview().context(
                "no interview is open: start one with `cargo workbook interview [exercise]`",
            )?;
            if self.abandon {
                return sitting::abandon(&course.workbook, open);
            }
            return Sitting::new(course, open.clone())?.finish();
        }

        let named = self.exercise.as_deref().map(|name| course.find(name)).transpose()?;
        let interview = match state.open_interview() {
            Some(open) => {
                let is_same = named.is_none_or(|exercise| exercise.id == open.exercise)
                    && self.minutes.is_none_or(|minutes| minutes == open.minutes);
                ensure!(
                    is_same,
                    "your interview on {} is still open: `cargo workbook interview` carries on \
                     with it, and `--finish` or `--abandon` ends it",
                    open.exercise
                );
                println!("Carrying on. The clock has been running.\n");
                open.clone()
            }
            None => {
                let exercise = named.map_or_else(|| surprise(course, &state), Ok)?;
                begin(&course.workbook, exercise, self.minutes)?
            }
        };
        Sitting::new(course, interview)?.sit()
    }
}

/// False while an interview on `exercise` has time left.
pub fn allows_help(state: &State, exercise: &Exercise) -> bool {
    let running = state.open_interview().filter(|open| open.seconds_left() > 0);
    running.is_none_or(|open| open.exercise != exercise.id)
}

pub fn refuse_help(workbook: &Workbook, exercise: &Exercise) -> Result<()> {
    ensure!(
        allows_help(&workbook.state()?, exercise),
        "there is no help during your interview on {}: end it with `cargo workbook interview \
         --finish` or `--abandon`",
        exercise.id
    );
    Ok(())
}

/// One of the exercises that have been sat least often, the important ones more likely.
fn surprise<'a>(course: &'a Course, state: &State) -> Result<&'a Exercise> {
    let sittings = |e: &Exercise| state.interviews.iter().filter(|i| i.exercise == e.id).count();
    let fewest = course.exercises.iter().map(sittings).min();
    let mut lots = Vec::new();
    for exercise in course.exercises.iter().filter(|e| Some(sittings(e)) == fewest) {
        let importance = usize::from(exercise.details()?.importance);
        lots.extend(vec![exercise; importance * importance]);
    }
    fastrand::choice(lots).context("there is no exercise")
}

fn begin(workbook: &Workbook, exercise: &Exercise, minutes: Option<u32>) -> Result<Interview> {
    let minutes = minutes.unwrap_or(exercise.details()?.minutes + MINUTES_FOR_QUESTIONS);
    let scratch = scaffold::scratch_crate(exercise)?;
    workbook.change_state(|state| {
        ensure!(state.open_interview().is_none(), "another interview has just been started");
        // Past the folders too, which outlive a damaged state.
        let unused = files::next_number(&interviews_dir(workbook))?;
        let interview = Interview {
            number: state.interviews.last().map_or(unused, |last| unused.max(last.number + 1)),
            exercise: exercise.id.clone(),
            started: state::now(),
            minutes,
            asked: Vec::new(),
            ending: None,
        };
        files::create_tree(&scratch_dir(workbook, &interview), &scratch)?;
        state.interviews.push(interview.clone());
        Ok(interview)
    })?
}

fn interviews_dir(workbook: &Workbook) -> PathBuf {
    workbook.state_dir().join("interviews")
}

fn scratch_dir(workbook: &Workbook, interview: &Interview) -> PathBuf {
    interviews_dir(workbook).join(interview.number.to_string())
}

fn answer_file(workbook: &Workbook, interview: &Interview) -> PathBuf {
    scratch_dir(workbook, interview).join("src").join("lib.rs")
}
