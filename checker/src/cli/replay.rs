//! `workbook replay`

use std::ffi::OsString;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use checker::catalog::Exercise;
use checker::course::Course;
use checker::grade::Options;
use checker::verdict::Verdict;
use protocol::Schedule;

use super::check::{self, Answer};
use super::{status_line, style};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    answer: Answer,
}

impl Args {
    pub fn run(self, course: &Course) -> Result<ExitCode> {
        let (exercise, options) = self.answer.resolve(course)?;
        let id = &exercise.id;
        let Some(schedule) = failing_schedule(course, exercise, options.clone())? else {
            return Ok(ExitCode::FAILURE);
        };

        println!("{}", style::bold(format!("Replaying {id}: {}", schedule.scenario)));
        let replay = course.grader.replay(exercise, &options, &schedule)?;
        println!();
        if replay.grade.verdict == Verdict::Pass {
            ensure!(
                !replay.grade.coverage.is_empty(),
                "{id} no longer has that scenario: run `cargo workbook check {id}` for a new schedule"
            );
            println!("That schedule no longer fails. To try the others: cargo workbook check {id}");
        } else {
            check::print_report(course, exercise, &replay.grade)?;
        }
        if !replay.debug_command.is_empty() {
            let words: Vec<_> = replay.debug_command.iter().map(quoted).collect();
            println!("\nTo debug this run, put `rust-gdb --args` or `rust-lldb --` before:");
            println!("{}", words.join(" "));
        }
        Ok(check::exit_code(&replay.grade))
    }
}

/// The schedule that was kept, or else one found now. If there is none, it says why.
fn failing_schedule(
    course: &Course,
    exercise: &Exercise,
    options: Options,
) -> Result<Option<Schedule>> {
    if options.file.is_none()
        && let Some(kept) = course.workbook.state()?.notes(&exercise.id).schedule
    {
        return Ok(Some(kept));
    }
    let grade = status_line::grade(course, exercise, options)?;
    let why = match &grade.verdict {
        Verdict::Fail(failure) if failure.schedule.is_some() => {
            return Ok(failure.schedule.clone());
        }
        Verdict::Fail(_) => "No schedule was recorded for this failure, so it cannot be replayed.",
        _ => "There is no failure to replay.",
    };
    check::print_report(course, exercise, &grade)?;
    eprintln!("\n{why}");
    Ok(None)
}

/// `word` as a shell must be given it.
fn quoted(word: &OsString) -> String {
    shell_escape::escape(word.to_string_lossy()).into_owned()
}
