//! `workbook trace`

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{self, PathBuf};
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use checker::catalog::Exercise;
use checker::course::Course;
use checker::report;
use checker::verdict::{Grade, Verdict};

use super::check::{self, Answer};
use super::status_line;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    answer: Answer,
    /// Where to write the page [default: .workbook/traces/<id>.html]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Only write the page, and print its path
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, course: &Course) -> Result<ExitCode> {
        let (exercise, options) = self.answer.resolve(course)?;
        let grade = status_line::grade(course, exercise, options)?;
        if !matches!(grade.verdict, Verdict::Fail(_)) {
            check::print_report(course, exercise, &grade)?;
            eprintln!("\nThere is no failure to step through.");
            return Ok(ExitCode::FAILURE);
        }
        let page = write_page(course, exercise, &grade, self.output)?;
        if !self.no_open {
            open_page(&page);
        }
        println!("{}", page.display());
        Ok(ExitCode::SUCCESS)
    }
}

pub fn write_page(
    course: &Course,
    exercise: &Exercise,
    grade: &Grade,
    output: Option<PathBuf>,
) -> Result<PathBuf> {
    let usual = || course.workbook.state_dir().join("traces").join(format!("{}.html", exercise.id));
    let page = path::absolute(output.unwrap_or_else(usual))?;
    ensure!(
        may_replace(&page)?,
        "{} holds something that is not a page: give `--output` another path",
        page.display()
    );
    let html = report::html(&course.workbook, exercise, grade)?;
    // Not by renaming, since the output may be a link or a pipe.
    fs::create_dir_all(page.parent().unwrap_or(&page))
        .and_then(|()| fs::write(&page, html))
        .with_context(|| format!("cannot write {}", page.display()))?;
    Ok(page)
}

/// A slip of `--output` for `--file` must not cost an answer.
fn may_replace(path: &path::Path) -> Result<bool> {
    let is_page = path.extension().is_some_and(|kind| kind == "html");
    Ok(is_page
        || !path.is_file()
        || fs::read(path)?.trim_ascii().first().is_none_or(|&it| it == b'<'))
}

/// A script that reads the output wants no browser.
pub fn open_page(page: &path::Path) {
    if io::stdout().is_terminal() && open::that_detached(page).is_err() {
        eprintln!("No browser could be started, so open the page yourself.");
    }
}
