//! File operations that leave nothing half written, whenever the process is killed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// Files by their paths within some folder.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// Leaves `path` with its old contents or its new ones, never a mixture. Makes missing folders.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let draft = draft_of(path);
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create(&draft)?;
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the folder `dir` appear with all of `tree` in it, or not at all.
pub fn create_tree(dir: &Path, tree: &Tree) -> Result<()> {
    let draft = draft_of(dir);
    for (path, contents) in tree {
        write_atomically(&draft.join(path), contents)?;
    }
    fs::rename(&draft, dir).with_context(|| format!("cannot create {}", dir.display()))
}

/// The files under `dir`, without the hidden ones that editors leave. A missing folder has none.
pub fn read_tree(dir: &Path) -> Result<Tree> {
    let mut tree = Tree::new();
    if !dir.exists() {
        return Ok(tree);
    }
    let is_visible = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(dir).min_depth(1).into_iter().filter_entry(is_visible) {
        let path = entry?.into_path();
        if path.is_file()
            && let Some(contents) = read_if_present(&path)?
        {
            tree.insert(path.strip_prefix(dir)?.to_owned(), contents);
        }
    }
    Ok(tree)
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Without a byte-order mark or carriage returns, as the compiler sees it.
pub fn as_compiled(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The numbers that name entries of `dir`, in order.
pub fn numbered_entries(dir: &Path) -> Result<Vec<u32>> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let mut numbers = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        numbers.extend(entry?.file_name().to_string_lossy().parse::<u32>());
    }
    numbers.sort_unstable();
    Ok(numbers)
}

/// The number after the highest that names an entry of `dir`.
pub fn next_number(dir: &Path) -> Result<u32> {
    Ok(numbered_entries(dir)?.last().map_or(1, |last| last + 1))
}

/// A hidden neighbour of `path`: a rename is atomic only within one file system.
fn draft_of(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().display();
    path.with_file_name(format!(".{name}.{:08x}.draft", fastrand::u32(..)))
}
