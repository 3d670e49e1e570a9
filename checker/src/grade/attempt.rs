//! One grading of one answer: the things that it builds, each made once, by whoever needs it first.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use protocol::{Outcome, symptom};
use tempfile::TempDir;

use super::compile::{Compiler, World, entry_point};
use super::diagnostics::Diagnostics;
use super::engine::{self, Engine, Libraries};
use super::scenarios::{self, Scenarios};
use super::source::{self, Traits};
use super::{Cancel, Options, inputs};
use crate::catalog::{Details, Exercise};
use crate::verdict::{Grade, SourceFile, Verdict};
use crate::workbook::Workbook;

/// Why a grading cannot go on.
#[derive(Clone)]
pub enum Halt {
    Verdict(Verdict),
    Error(String),
}

impl<E: Into<anyhow::Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(format!("{:#}", error.into()))
    }
}

pub type Step<T> = Result<T, Halt>;

/// The answer compiled as a crate of its own.
pub struct Library {
    path: PathBuf,
    pub sources: Vec<SourceFile>,
    pub traits: Traits,
    pub warnings: Diagnostics,
}

pub struct Program {
    pub path: PathBuf,
    /// The folder that the file names in its traces start from.
    pub base: PathBuf,
    pub sources: Vec<PathBuf>,
}

pub struct Attempt<'a> {
    pub workbook: &'a Workbook,
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub options: &'a Options,
    pub details: Details,
    pub began: SystemTime,
    pub scratch: TempDir,
    /// Stops the compilers whose work is no longer wanted.
    pub builds: Cancel,
    root: SourceFile,
    libraries: Libraries,
    scenarios: OnceLock<Step<Scenarios>>,
    library: OnceLock<Step<Library>>,
    real: OnceLock<Step<Program>>,
    model: OnceLock<Step<Program>>,
}

fn once<T>(cell: &OnceLock<Step<T>>, make: impl FnOnce() -> Step<T>) -> Step<&T> {
    cell.get_or_init(make).as_ref().map_err(Halt::clone)
}

impl<'a> Attempt<'a> {
    pub fn new(
        workbook: &'a Workbook,
        engine: &'a Engine,
        exercise: &'a Exercise,
        options: &'a Options,
        root: SourceFile,
    ) -> Result<Self> {
        let began = SystemTime::now();
        let libraries = engine.libraries(workbook, options)?;
        let scratches = workbook.cache_dir().join("scratch");
        engine::remove_litter(&scratches);
        let scratch = fs::create_dir_all(&scratches).and_then(|()| TempDir::new_in(&scratches));
        Ok(Self {
            workbook,
            engine,
            exercise,
            options,
            details: exercise.details()?,
            began,
            scratch: scratch.with_context(|| format!("cannot write in {}", scratches.display()))?,
            builds: options.cancel.part(),
            root,
            libraries,
            scenarios: OnceLock::new(),
            library: OnceLock::new(),
            real: OnceLock::new(),
            model: OnceLock::new(),
        })
    }

    /// The answer just as cargo would compile it. Only its diagnostics are shown.
    pub fn library(&self) -> Step<&Library> {
        once(&self.library, || self.build_library(World::Real, self.scratch.path()))
    }

    /// The answer on real threads.
    pub fn real(&self) -> Step<&Program> {
        once(&self.real, || self.build_around(self.library()?, World::Real, self.scratch.path()))
    }

    /// The answer in the model. A flawed answer waits for this build alone, so it is a single call.
    pub fn model(&self) -> Step<&Program> {
        once(&self.model, || {
            let mut compiler = self.program("model", World::Model, self.scratch.path())?;
            // The compiler looks for the submodules of standard input in its own folder.
            compiler.debuggable(false).command.current_dir(self.answer_dir());
            let source = entry_point(&self.adapter(), Some(&self.root.text));
            self.link(compiler, &source, self.answer_dir(), World::Model)
        })
    }

    /// The answer in the model, as a debugger wants it.
    pub fn debuggable_model(&self, dir: &Path) -> Step<Program> {
        self.library()?;
        self.build_around(&self.build_library(World::Model, dir)?, World::Model, dir)
    }

    pub fn scenarios(&self) -> Step<&Scenarios> {
        once(&self.scenarios, || Ok(scenarios::build(self, &self.libraries)?))
    }

    pub fn sources(&self) -> Vec<SourceFile> {
        match self.library.get() {
            Some(Ok(library)) => library.sources.clone(),
            _ => vec![self.root.clone()],
        }
    }

    pub fn conclude(&self, outcome: Step<Outcome>) -> Result<Grade> {
        self.options.cancel.check()?;
        let (verdict, coverage) = match outcome {
            Err(Halt::Error(error)) => return Err(anyhow!(error)),
            Err(Halt::Verdict(verdict)) => (verdict, Vec::new()),
            Ok(Outcome { coverage, failure, .. }) => {
                let verdict =
                    failure.map_or(Verdict::Pass, |failure| match &*failure.violation.symptom {
                        symptom::TODO => Verdict::Todo(failure.violation.site),
                        symptom::ENGINE_FAULT => Verdict::Inconclusive(format!(
                            "The checker broke down, which says nothing about your answer: {}",
                            failure.violation.message
                        )),
                        _ => Verdict::Fail(Box::new(failure)),
                    });
                (verdict, coverage)
            }
        };
        Ok(Grade { verdict, sources: self.sources(), coverage })
    }

    fn build_library(&self, world: World, dir: &Path) -> Step<Library> {
        let mut compiler = Compiler::new(self.engine, &self.libraries, "answer", dir);
        compiler.library().world(world).debuggable(world == World::Model);
        if self.details.toolkit {
            compiler.toolkit(world);
        }
        // Joined to `.`, since a name that begins with `-` would be an option.
        let shown = self.workbook.shown(&self.root.path);
        let file = if shown.starts_with('-') { Path::new(".").join(shown) } else { shown.into() };
        compiler.command.current_dir(&self.workbook.root).arg(file);
        if world == World::Model {
            compiler.command.arg("--cap-lints=allow");
        }
        let (succeeded, diagnostics) = self.run(&mut compiler, "")?;
        if !succeeded {
            return Err(Halt::Verdict(match world {
                World::Real => {
                    Verdict::CompileError(diagnostics.explain_errors(self.details.toolkit))
                }
                World::Model => Verdict::Inconclusive(diagnostics.explain_gap()),
            }));
        }
        let others = inputs::read_dep_info(&compiler.dep_info_path(), &self.workbook.root)?;
        let submodule = |path: PathBuf| {
            let name = path.strip_prefix(self.answer_dir()).unwrap_or(&path).display().to_string();
            Some(SourceFile { name, text: source::read(&path).ok()?, path })
        };
        let submodules =
            others.into_iter().filter(|path| *path != self.root.path).filter_map(submodule);
        let sources: Vec<_> = [self.root.clone()].into_iter().chain(submodules).collect();
        let traits = Traits::of(&sources);
        if let Some(escape) = traits.escape {
            return Err(Halt::Verdict(Verdict::Inconclusive(format!(
                "The answer has {escape}, and the checker cannot see what threads do in there. \
                 Write it with `std` alone."
            ))));
        }
        Ok(Library { path: compiler.library_path(), sources, traits, warnings: diagnostics })
    }

    fn build_around(&self, library: &Library, world: World, dir: &Path) -> Step<Program> {
        let mut compiler = self.program("program", world, dir)?;
        compiler.debuggable(world == World::Model).link_file("answer", &library.path);
        self.link(compiler, &entry_point(&self.adapter(), None), &self.workbook.root, world)
    }

    fn program(&self, name: &'static str, world: World, dir: &Path) -> Step<Compiler<'_>> {
        let mut compiler = Compiler::new(self.engine, &self.libraries, name, dir);
        compiler.program(&self.scenarios()?.library, world);
        Ok(compiler)
    }

    fn link(
        &self,
        mut compiler: Compiler<'_>,
        source: &str,
        base: &Path,
        world: World,
    ) -> Step<Program> {
        // What is wrong with the answer by itself says more than a failed link does.
        let (succeeded, diagnostics) =
            self.run(&mut compiler, source).or_else(|halt| self.library().and(Err(halt)))?;
        if !succeeded {
            return Err(Halt::Verdict(match world {
                World::Real => Verdict::CompileError(diagnostics.explain_mismatch(self.exercise)?),
                // The facade is to blame only if the same code does compile with `std`.
                World::Model => {
                    self.real().map(|_| Verdict::Inconclusive(diagnostics.explain_gap()))?
                }
            }));
        }
        let sources = inputs::read_dep_info(&compiler.dep_info_path(), base)?;
        Ok(Program { path: compiler.program_path(), base: base.to_owned(), sources })
    }

    fn run(&self, compiler: &mut Compiler<'_>, source: &str) -> Step<(bool, Diagnostics)> {
        let (succeeded, messages) = self.builds.compile(&mut compiler.command, source)?;
        let diagnostics = Diagnostics::parse(&messages);
        if !succeeded && !diagnostics.blame_the_source() {
            return Err(anyhow!("the compiler failed:\n{}", diagnostics.rendered_errors()).into());
        }
        Ok((succeeded, diagnostics))
    }

    fn adapter(&self) -> PathBuf {
        self.exercise.solutions_dir.join("adapter.rs")
    }

    fn answer_dir(&self) -> &Path {
        self.root.path.parent().unwrap_or(&self.workbook.root)
    }
}
