//! The command lines that turn an answer into a program.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::engine::{Engine, Libraries};

/// What stands for `std`, `core` and `toolkit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum World {
    Real,
    Model,
}

/// One call of `rustc`.
pub struct Compiler<'a> {
    pub command: Command,
    libraries: &'a Libraries,
    name: &'static str,
    out_dir: PathBuf,
}

impl<'a> Compiler<'a> {
    pub fn new(
        engine: &Engine,
        libraries: &'a Libraries,
        name: &'static str,
        out_dir: &Path,
    ) -> Self {
        let mut command = engine.rustc();
        command.args(["--edition=2024", "--emit=link,dep-info", "--crate-name", name]);
        command.args(["--error-format=json", "--json=diagnostic-rendered-ansi"]);
        command.arg("--out-dir").arg(out_dir).arg(joined("-Ldependency=", &libraries.dir));
        Self { command, libraries, name, out_dir: out_dir.to_owned() }
    }

    pub fn library(&mut self) -> &mut Self {
        self.command.arg("--crate-type=rlib");
        self
    }

    /// A program whose source, from [`entry_point`], comes on standard input.
    pub fn program(&mut self, scenarios: &Path, world: World) -> &mut Self {
        self.command.args(["-", "--crate-type=bin", "--cap-lints=allow", "-Ccodegen-units=1"]);
        self.link("engines", if world == World::Model { "engines" } else { "host" });
        self.link("stage", "stage").link_file("scenarios", scenarios).world(world).toolkit(world)
    }

    pub fn world(&mut self, world: World) -> &mut Self {
        if world == World::Model {
            self.link("std", "facade").link("core", "facade_core");
        }
        self
    }

    pub fn toolkit(&mut self, world: World) -> &mut Self {
        self.link("toolkit", if world == World::Model { "facade_toolkit" } else { "toolkit" })
    }

    /// Debug information is most of a link's time, and only a debugger wants it.
    pub fn debuggable(&mut self, debuggable: bool) -> &mut Self {
        self.command.arg(if debuggable { "-Cdebuginfo=2" } else { "-Cstrip=symbols" });
        self
    }

    pub fn link(&mut self, alias: &str, library: &str) -> &mut Self {
        self.link_file(alias, &self.libraries.path(library))
    }

    pub fn link_file(&mut self, alias: &str, library: &Path) -> &mut Self {
        self.command.arg("--extern").arg(joined(&format!("{alias}="), library));
        self
    }

    pub fn program_path(&self) -> PathBuf {
        self.out_dir.join(self.name).with_extension(EXE_EXTENSION)
    }

    pub fn library_path(&self) -> PathBuf {
        self.out_dir.join(format!("lib{}.rlib", self.name))
    }

    pub fn dep_info_path(&self) -> PathBuf {
        self.out_dir.join(self.name).with_extension("d")
    }
}

fn joined(prefix: &str, path: &Path) -> OsString {
    [prefix.as_ref(), path.as_os_str()].into_iter().collect()
}

/// A program that serves the exercise's scenarios.
///
/// With `answer`, that text is the crate's root, which saves a call of the compiler and keeps its
/// lines, its `crate::` paths and any `main` of its own. Otherwise it is the crate `answer`.
pub fn entry_point(adapter: &Path, answer: Option<&str>) -> String {
    let (text, answer) = answer.map_or(("", "::answer"), |text| (text, "crate"));
    format!(
        r#"#![no_main]{text}
mod __workbook {{
    use {answer} as answer;
    use ::scenarios;
    #[path = {adapter:?}]
    mod adapter;
    #[unsafe(export_name = "main")]
    extern "C" fn serve() -> i32 {{
        ::engines::serve(adapter::scenarios)
    }}
}}
"#
    )
}
