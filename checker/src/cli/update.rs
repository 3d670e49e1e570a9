//! `workbook update`
//!
//! Nothing is deleted, and the steps are ordered so that running it again finishes an update that
//! was cut short.

use std::fs;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, ensure};
use checker::catalog::Exercise;
use checker::files;
use checker::workbook::Workbook;
use walkdir::WalkDir;

use super::{bundle, scaffold};

/// Where a file left over from another version would change a build or a verdict.
const SWEPT: [&str; 2] = ["checker", "solutions"];

pub fn run(workbook: &Workbook) -> Result<()> {
    refuse_downgrade(workbook)?;
    let _lock = workbook.lock()?;
    let updates = workbook.state_dir().join("updates");
    let attic = updates.join(files::next_number(&updates)?.to_string());
    let mut update = Update { workbook, attic, changes: 0 };

    if bundle::was_built_from(workbook) {
        update.restore_missing()?;
    } else {
        update.renew()?;
    }
    workbook.exercises()?.iter().try_for_each(scaffold::complete)?;

    if update.changes == 0 {
        println!("This program has nothing newer for this workbook.");
        println!(
            "For a newer one, `git pull` in a clone, or install `workbook` again and rerun this."
        );
    } else {
        println!("Updated {} file(s). Your answers are as you left them.", update.changes);
    }
    if update.attic.exists() {
        println!("What was replaced is kept in {}", workbook.shown(&update.attic));
    }
    Ok(())
}

struct Update<'a> {
    workbook: &'a Workbook,
    /// Where replaced files go.
    attic: PathBuf,
    changes: usize,
}

impl Update<'_> {
    /// For a workbook's own program, which is out of date wherever the two differ.
    fn restore_missing(&mut self) -> Result<()> {
        let root = &self.workbook.root;
        let mut missing = bundle::files().filter(|(path, _)| !root.join(path).exists());
        missing.try_for_each(|(path, contents)| self.install(path, contents))
    }

    fn renew(&mut self) -> Result<()> {
        // Only the old stubs tell an untouched exercise from an answer, so these go first.
        for exercise in self.workbook.exercises()? {
            self.carry_over(&exercise)?;
        }
        for (path, contents) in bundle::files() {
            self.install(path, contents)?;
        }
        SWEPT.into_iter().try_for_each(|folder| self.sweep(folder))
    }

    /// Renews the exercise's stub if it is untouched, and follows a change of its number.
    fn carry_over(&mut self, old: &Exercise) -> Result<()> {
        let Some((folder, new_stub)) = bundled_stub(&old.id) else { return Ok(()) };
        let text = |bytes: &[u8]| files::as_compiled(&String::from_utf8_lossy(bytes));
        let old_stub = files::read_if_present(&old.stub())?.as_deref().map(text);
        if let Some(answer) = files::read_if_present(&old.answer())?.as_deref().map(text)
            && answer != text(new_stub)
            && old_stub != Some(text(new_stub))
        {
            if old_stub == Some(answer) {
                self.install(old.answer().strip_prefix(&self.workbook.root)?, new_stub)?;
            } else {
                println!(
                    "The stub of {} has changed: compare your answer with solutions/{folder}/stub.rs",
                    old.id
                );
            }
        }
        let crate_dir = old.crate_dir.with_file_name(folder);
        if old.crate_dir.exists() && !crate_dir.exists() {
            relocate(&old.crate_dir, &crate_dir)?;
            println!("exercises/{} is now exercises/{folder}", old.folder());
        }
        Ok(())
    }

    fn install(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        let destination = self.workbook.root.join(path);
        match files::read_if_present(&destination)? {
            Some(old) if old == contents => return Ok(()),
            Some(old) => files::write_atomically(&self.attic.join(path), &old)?,
            None => {}
        }
        self.changes += 1;
        files::write_atomically(&destination, contents)?;
        Ok(bundle::permit_script(&destination, contents)?)
    }

    /// Moves to the attic what this version does not have.
    fn sweep(&mut self, folder: &str) -> Result<()> {
        let root = &self.workbook.root;
        let mut walk = WalkDir::new(root.join(folder)).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next().transpose()? {
            let path = entry.path().strip_prefix(root)?;
            if bundle::holds(path) {
                continue;
            }
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            if !entry.file_name().to_string_lossy().starts_with('.') {
                relocate(entry.path(), &self.attic.join(path))?;
                self.changes += 1;
            }
        }
        Ok(())
    }
}

/// The folder that this version gives the exercise, and its stub.
fn bundled_stub(id: &str) -> Option<(&'static str, &'static [u8])> {
    bundle::files().find_map(|(path, contents)| {
        let folder = path.to_str()?.strip_prefix("solutions/")?.strip_suffix("/stub.rs")?;
        (folder.split_once('-')?.1 == id).then_some((folder, contents))
    })
}

fn relocate(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))
        .and_then(|()| fs::rename(from, to))
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// A manifest that gives no version is damaged, and the update mends it.
fn refuse_downgrade(workbook: &Workbook) -> Result<()> {
    let parts =
        |version: &str| version.split('.').map(|n| n.parse::<u32>().ok()).collect::<Vec<_>>();
    let read_version = || {
        let manifest: toml::Table =
            fs::read_to_string(workbook.root.join("Cargo.toml")).ok()?.parse().ok()?;
        Some(manifest.get("workspace")?.get("package")?.get("version")?.as_str()?.to_owned())
    };
    let ours = env!("CARGO_PKG_VERSION");
    if let Some(theirs) = read_version() {
        ensure!(
            parts(&theirs) <= parts(ours),
            "this workbook is version {theirs}, newer than this program ({ours}): \
             install `workbook` again first"
        );
    }
    Ok(())
}
