//! What a learner would do without the checker: port the answer to loom's types, and write a test.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::timing::{self, Timed};

/// A search that takes longer is counted as taking this long, which flatters the baseline.
pub const LIMIT: Duration = Duration::from_secs(10);

const MANIFEST: &str = r#"
[package]
name = "baseline"
edition = "2024"

[dependencies]
loom = "0.7"

[workspace]
"#;

pub struct Baseline {
    dir: PathBuf,
}

/// The hand-written test for an exercise, if it has one.
pub fn test_for(id: &str) -> Option<&'static str> {
    match id {
        "bounded-buffer" | "monitor-buffer" => Some(include_str!("../baseline/buffer.rs")),
        "barber" | "fifo-barber" => Some(include_str!("../baseline/barber.rs")),
        _ => None,
    }
}

impl Baseline {
    pub fn create(dir: PathBuf, lock_file: &Path) -> Result<Self> {
        fs::create_dir_all(dir.join("src"))?;
        fs::write(dir.join("Cargo.toml"), MANIFEST)?;
        fs::copy(lock_file, dir.join("Cargo.lock"))?;
        fs::write(dir.join("src/toolkit.rs"), include_str!("../baseline/toolkit.rs"))?;
        Ok(Self { dir })
    }

    /// From an empty `target/` to a built test.
    pub fn cold_build(&self, test: &str, answer: &str) -> Result<f64> {
        self.save(test, answer)?;
        // The workbook patches `generator`, and the baseline has loom as it is published.
        timing::time(&mut timing::command("cargo", &self.dir, "fetch"))?
            .expect(true, "cargo fetch")?;
        timing::time(&mut self.cargo_test("--no-run"))?.expect(true, "the baseline's build")
    }

    /// From an edit to the verdict. `None` if loom's types do not compile the answer.
    pub fn edit_to_verdict(&self, test: &str, answer: &str) -> Result<Option<Timed>> {
        self.save(test, answer)?;
        let timed = timing::time_within(&mut self.cargo_test(""), LIMIT, &self.dir)?;
        let compiles = timing::time(&mut self.cargo_test("--no-run"))?.succeeded == Some(true);
        Ok(compiles.then_some(timed))
    }

    /// Test and answer are one crate, so an edit costs one call of the compiler.
    fn save(&self, test: &str, answer: &str) -> Result<()> {
        let ported =
            answer.replace("std::sync", "loom::sync").replace("std::thread", "loom::thread");
        let modules = "\nmod toolkit;\n#[cfg(test)]\nmod scenario;\n";
        fs::write(self.dir.join("src/scenario.rs"), test)?;
        Ok(fs::write(self.dir.join("src/lib.rs"), ported + modules)?)
    }

    fn cargo_test(&self, options: &str) -> Command {
        let arguments = format!("test --offline --release --lib {options}");
        let mut command = timing::command("cargo", &self.dir, &arguments);
        command.env("LOOM_MAX_PREEMPTIONS", "2").env("RUST_BACKTRACE", "0");
        command
    }
}
