//! The compiler, and the compiled crates that every answer is linked with.
//!
//! Cargo builds those crates along with the checker. They are then copied into a folder that is
//! named after their sources, so that an edit is compiled by `rustc` alone.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use super::Options;
use super::inputs::{self, digest};
use crate::workbook::Workbook;

/// All that a verdict depends on, besides the toolchain, the answer and its exercise.
const SOURCES: [&str; 6] = [
    "Cargo.lock",
    "Cargo.toml",
    "checker/crates",
    "checker/src/grade",
    "checker/src/grade.rs",
    "exercises/toolkit/src",
];
/// Scratch folders and engines that are older than this belong to no running command.
const LITTER_AGE: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Engine {
    rustc: PathBuf,
    /// Holds everything that is compiled or cached for this version of the engine.
    pub dir: PathBuf,
}

/// Each crate's library, by name.
pub struct Libraries {
    pub dir: PathBuf,
    files: BTreeMap<String, PathBuf>,
}

impl Libraries {
    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.join(&self.files[name])
    }
}

impl Engine {
    pub fn identify(workbook: &Workbook) -> Result<Self> {
        let (rustc, contents) = thread::scope(|scope| {
            let contents = scope.spawn(|| read_sources(workbook));
            (locate_rustc(workbook), contents.join().expect("reading files does not panic"))
        });
        let (rustc, contents) = (rustc?, contents?);
        let installed =
            fs::canonicalize(&rustc).and_then(|path| Ok((fs::metadata(&path)?.modified()?, path)));
        let installed = installed.with_context(|| format!("cannot find {}", rustc.display()))?;
        let version = digest((installed, contents, env!("CARGO_PKG_VERSION")));
        Ok(Self { rustc, dir: workbook.cache_dir().join(format!("engines/{version:016x}")) })
    }

    pub fn rustc(&self) -> Command {
        Command::new(&self.rustc)
    }

    pub fn libraries(&self, workbook: &Workbook, options: &Options) -> Result<Libraries> {
        let (dir, index) = (self.dir.join("libraries"), self.dir.join("libraries.json"));
        let _lock = lock(&dir)?;
        if let Some(files) = inputs::load(&index) {
            return Ok(Libraries { dir, files });
        }
        options.report("building the engines, which happens once");
        let mut files = BTreeMap::new();
        for (name, built) in build(workbook)? {
            let file = PathBuf::from(built.file_name().unwrap_or_default());
            fs::copy(&built, dir.join(&file))
                .with_context(|| format!("cannot copy {}", built.display()))?;
            files.insert(name, file);
        }
        inputs::store(&index, &files)?;
        remove_litter(&workbook.cache_dir().join("engines"));
        Ok(Libraries { dir, files })
    }
}

/// The compiler itself, so that no later call goes through rustup.
fn locate_rustc(workbook: &Workbook) -> Result<PathBuf> {
    let compiler =
        |sysroot: &Path| sysroot.join("bin/rustc").with_extension(env::consts::EXE_EXTENSION);
    if let Some(rustc) = chosen_toolchain().map(|it| compiler(&it)).filter(|it| it.is_file()) {
        return Ok(rustc);
    }
    let sysroot = output(tool("RUSTC", "rustc").args(["--print", "sysroot"]), workbook)?;
    Ok(compiler(Path::new(sysroot.trim_end())))
}

/// What rustup told cargo to use. Asking `rustc` would add a tenth to a flawed answer's wait.
fn chosen_toolchain() -> Option<PathBuf> {
    let (home, name) = (env::var_os("RUSTUP_HOME")?, env::var_os("RUSTUP_TOOLCHAIN")?);
    env::var_os("RUSTC").is_none().then(|| Path::new(&home).join("toolchains").join(name))
}

fn read_sources(workbook: &Workbook) -> Result<Vec<Vec<u8>>> {
    let walk = |top: &&str| WalkDir::new(workbook.root.join(top)).sort_by_file_name();
    let mut contents = Vec::new();
    for entry in SOURCES.iter().flat_map(walk) {
        let entry =
            entry.context("the checker's own files are incomplete: run `workbook update`")?;
        let kind = entry.path().extension().unwrap_or_default();
        if kind == "rs" || kind == "toml" || kind == "lock" {
            contents.push(fs::read(entry.path())?);
        }
    }
    Ok(contents)
}

/// Makes the folder, and keeps other graders out of it until the file is dropped.
pub fn lock(dir: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(dir)?;
        let file = File::create(dir.join("lock"))?;
        file.lock()?;
        io::Result::Ok(file)
    };
    lock().with_context(|| format!("cannot write in {}", dir.display()))
}

/// Clears away what killed or outdated graders left in `dir`.
pub fn remove_litter(dir: &Path) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|file| file.modified()).map(|time| time.elapsed());
        if age.is_ok_and(|age| age.is_ok_and(|age| age > LITTER_AGE)) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

/// Asks for just what `cargo test -p checker` has built, so that cargo has only to say where it is.
fn build(workbook: &Workbook) -> Result<Vec<(String, PathBuf)>> {
    let mut cargo = tool("CARGO", "cargo");
    cargo.args(["build", "--package=checker", "--lib", "--message-format=json-render-diagnostics"]);
    let messages = output(&mut cargo, workbook)?;
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let library = |Artifact { target, filenames }| {
        let is_library = |file: &PathBuf| {
            file.extension()
                .is_some_and(|kind| kind == "rlib" || kind == env::consts::DLL_EXTENSION)
        };
        Some((target.name, filenames.into_iter().find(is_library)?))
    };
    Ok(artifacts.filter_map(library).collect())
}

fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

fn output(command: &mut Command, workbook: &Workbook) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.current_dir(&workbook.root).output();
    let output = output
        .with_context(|| format!("cannot start `{name}`: install Rust, and put it on the PATH"))?;
    ensure!(
        output.status.success(),
        "`{name}` failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
