//! Writes an exercise's crate from `solutions/`, since all that is under `exercises/` is the
//! learner's to change or delete.

use std::path::PathBuf;

use anyhow::Result;
use checker::catalog::Exercise;
use checker::files::{self, Tree};

/// What the exercise's `src/` holds before it is started.
pub fn pristine(exercise: &Exercise) -> Result<Tree> {
    Ok(Tree::from([(PathBuf::from("lib.rs"), files::read_text(&exercise.stub())?.into())]))
}

/// Writes the manifest and the stub, where they are missing.
pub fn complete(exercise: &Exercise) -> Result<()> {
    let manifest_path = exercise.crate_dir.join("Cargo.toml");
    if files::read_if_present(&manifest_path)?.is_none_or(|text| text.trim_ascii().is_empty()) {
        files::write_atomically(&manifest_path, manifest(exercise)?.as_bytes())?;
    }
    if !exercise.answer().exists() {
        files::write_atomically(
            &exercise.answer(),
            files::read_text(&exercise.stub())?.as_bytes(),
        )?;
    }
    Ok(())
}

/// A crate of its own for `.workbook/interviews/<number>/`, outside the workspace.
pub fn scratch_crate(exercise: &Exercise) -> Result<Tree> {
    let mut manifest =
        format!("[package]\nname = \"{}\"\nedition = \"2024\"\n\n[workspace]\n", exercise.id);
    if exercise.details()?.toolkit {
        manifest += "\n[dependencies]\ntoolkit = { path = \"../../../exercises/toolkit\" }\n";
    }
    // The workbook's own alias would look for the checker in this crate's workspace.
    let alias =
        "[alias]\nworkbook = \"run --quiet --manifest-path ../../../checker/Cargo.toml --\"\n";
    Ok(Tree::from([
        (".cargo/config.toml".into(), alias.into()),
        ("Cargo.toml".into(), manifest.into()),
        ("src/lib.rs".into(), files::read_text(&exercise.stub())?.into()),
    ]))
}

fn manifest(exercise: &Exercise) -> Result<String> {
    let details = exercise.details()?;
    let mut manifest = format!(
        "[package]\n\
         name = \"{}\"\n\
         description = {:?}\n\
         version.workspace = true\n\
         edition.workspace = true\n\
         rust-version.workspace = true\n\
         license.workspace = true\n\
         publish.workspace = true\n\n\
         [lib]\n\
         path = \"src/lib.rs\"\n",
        exercise.id, details.title
    );
    if details.toolkit {
        manifest += "\n[dependencies]\ntoolkit.workspace = true\n";
    }
    Ok(manifest)
}
