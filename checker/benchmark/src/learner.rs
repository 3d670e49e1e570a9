//! A fresh workbook, used as a learner would use it.

use std::cell::Cell;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use checker::catalog::Exercise;
use checker::workbook::Workbook;

use crate::timing;

pub struct Learner {
    pub workbook: Workbook,
    edits: Cell<u32>,
}

impl Learner {
    /// Clones what is committed in `origin`.
    pub fn clone_from(origin: &Path, root: PathBuf) -> Result<Self> {
        timing::time(timing::command("git", origin, "clone .").arg(&root))?
            .expect(true, "git clone")?;
        let learner = Self { workbook: Workbook { root }, edits: Cell::new(0) };
        timing::time(&mut learner.cargo("fetch"))?.expect(true, "cargo fetch")?;
        Ok(learner)
    }

    /// Saves `answer` with a new comment at its end, so that no cached verdict holds.
    pub fn save(&self, exercise: &Exercise, answer: &Path) -> Result<()> {
        self.edits.update(|edits| edits + 1);
        let text = format!("{}// edit {}\n", fs::read_to_string(answer)?, self.edits.get());
        Ok(fs::write(exercise.answer(), text)?)
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        timing::command("cargo", &self.workbook.root, arguments)
    }

    /// Grades this exercise alone, whatever other ids hold its id.
    pub fn cargo_test(&self, exercise: &Exercise) -> Command {
        self.cargo(&format!("test -p checker {} -- --exact", exercise.id))
    }

    /// The program itself, as when it is installed.
    pub fn workbook(&self, arguments: &str) -> Command {
        let root = &self.workbook.root;
        let mut command = timing::command(root.join("target/debug/workbook"), root, arguments);
        // Only what cargo starts is told this.
        command.env_remove("RUSTUP_TOOLCHAIN");
        command
    }

    pub fn edit_to_verdict(&self, exercise: &Exercise, answer: &Path, right: bool) -> Result<f64> {
        self.save(exercise, answer)?;
        timing::time(&mut self.cargo_test(exercise))?.expect(right, &self.workbook.shown(answer))
    }

    /// From a save to the verdict's first line, in a running `watch`.
    pub fn watch(&self, exercise: &Exercise, answer: &Path, verdict: &str) -> Result<f64> {
        self.save(exercise, answer)?;
        let mut command = self.workbook(&format!("watch {}", exercise.id));
        let mut watch = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(watch.stdout.take().context("no output")?).lines();
        let headline = format!("{}: {verdict}", exercise.id);
        let mut await_verdict = || {
            let found = lines.by_ref().map_while(Result::ok).find(|line| line.contains(&headline));
            found.context("`watch` ended early")
        };
        await_verdict()?;
        let seconds = timing::typical(|| {
            self.save(exercise, answer)?;
            let began = Instant::now();
            await_verdict()?;
            Ok(began.elapsed().as_secs_f64())
        });
        writeln!(watch.stdin.take().context("no input")?, "q")?;
        watch.wait()?;
        seconds
    }
}
